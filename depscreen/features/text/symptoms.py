"""How strongly each symptom is admitted and denied, in a way that long talk does not inflate."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from depscreen.language.labels import SYMPTOMS, Symptom
from depscreen.language.reading import Mention, Reading, Sentence

CORE: tuple[Symptom, ...] = ("interest", "mood", "worth", "suicide")
"""The symptoms that no illness, shift work or baby explains."""

ADMITTED = slice(0, len(SYMPTOMS))
DENIED = slice(len(SYMPTOMS), 2 * len(SYMPTOMS))
ANXIETY = 2 * len(SYMPTOMS)
WIDTH = ANXIETY + 1

SLIGHT = 1.5
"""The degree below which a symptom is slight."""
NOT_DISCUSSED = (
    "Mood was not discussed. Ask how they have been feeling over the last two weeks, and whether "
    "they still enjoy things."
)

_UNSAID = 1.5
"""The weight of what was not said, so that one remark does not fill the scale."""
_PAST, _ANY_DENIAL = 0.5, 0.2
"""Talk of a symptom's past, and denials of any symptom, make a stray admission count for less."""
_STEEPNESS = 4
"""A severe remark then weighs five ordinary ones, and a slight one very little."""
_IN_GRIEF = 0.5
_OTHERS_THAT_SUFFICE = 4


class Levels(NamedTuple):
    """`shares`, shape (sentences, `WIDTH`), is each sentence's part of each level, from 0 to 1.

    `discussed` says whether mood came up at all, and `core` whether a `CORE` symptom is present and
    more than slight.
    """

    sentences: list[Sentence]
    shares: NDArray[np.float64]
    discussed: bool
    core: bool


def symptom_levels(reading: Reading) -> Levels:
    """A level is the weight of the remarks on its side, over all the weight on that symptom.

    It rises with each admission, and never with what is denied, past or someone else's. A sentence
    that is repeated word for word counts once.
    """
    spoken = (each for each in reading.sentences if each.origin == "speech" and each.marks)
    sentences = list({_gist(each): each for each in reversed(list(spoken))}.values())[::-1]
    weights, past = np.zeros((len(sentences), WIDTH)), np.zeros(len(SYMPTOMS))
    touched, core = set(), False
    for row, sentence in enumerate(sentences):
        weights[row, ANXIETY] = "anxiety" in sentence.marks.topics
        for mention in sentence.marks.mentions:
            column, sure = SYMPTOMS.index(mention.symptom), mention.certainty**2
            if mention.stance == "denied":
                weights[row, DENIED.start + column] = sure
            elif mention.stance == "past":
                past[column] += sure
            elif mention.stance == "present" and not is_explained(sentence, mention):
                grieving = _IN_GRIEF if "grief" in sentence.marks.topics else 1
                weights[row, column] = grieving * sure * (mention.degree / 2) ** _STEEPNESS
                core |= mention.symptom in CORE and mention.degree >= SLIGHT
            else:
                continue
            touched.add(mention.symptom)
    totals = weights.sum(axis=0)
    either, dilution = totals[ADMITTED] + totals[DENIED], _ANY_DENIAL * totals[DENIED].sum()
    whole = np.concatenate([either + _PAST * past + dilution, either, totals[ANXIETY:] + dilution])
    discussed = not touched.isdisjoint(CORE) or len(touched) >= _OTHERS_THAT_SUFFICE
    return Levels(sentences, weights / (whole + _UNSAID), discussed, core)


def is_explained(sentence: Sentence, mention: Mention) -> bool:
    """Whether the participant puts it down to the body, or to being high."""
    causes = {"bodily_cause", "elation"} & set(sentence.marks.topics)
    return bool(causes) and mention.symptom not in ("worth", "suicide")


def _gist(sentence: Sentence) -> object:
    said = [(each.symptom, each.stance) for each in sentence.marks.mentions]
    return sentence.text.casefold(), *said
