"""Readings with given marks, for testing what follows from them without the network."""

from depscreen.language.reading import Marks, Mention, Reading, Sentence


def said(symptom, stance="present", degree=2, *topics):
    return Marks(mentions=(Mention(symptom=symptom, stance=stance, degree=degree),), topics=topics)


def reading_with(*marks, **fields):
    sentences = (
        Sentence(number=n, exchange=0, text=f"Sentence {n}.", marks=each, **fields)
        for n, each in enumerate(marks)
    )
    return Reading(sentences=tuple(sentences), language="en")
