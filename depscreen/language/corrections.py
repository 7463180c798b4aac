"""A clinician's changes to marks. The symptom table and the safety notice stay in step."""

from collections.abc import Iterable

from depscreen.language.labels import SYMPTOMS, Risk, Stance, Symptom
from depscreen.language.reading import Marks, Mention, Reading, Sentence


def stance_on(marks: Marks, symptom: Symptom) -> Stance | None:
    return next((each.stance for each in marks.mentions if each.symptom == symptom), None)


def with_stance(marks: Marks, symptom: Symptom, stance: Stance | None) -> Marks:
    """None takes the symptom's mark away. A change to that of suicide changes the risk too."""
    risk = marks.risk
    if symptom == "suicide":
        following: dict[Stance | None, Risk | None] = {
            "present": "stated",
            "past": "history",
            "other": risk and "history",
            "denied": "history" if risk == "history" else None,
            None: None if risk == "stated" else risk,
        }
        risk = following[stance]
    return Marks(mentions=_mentions(marks, symptom, stance), risk=risk, topics=marks.topics)


def with_risk(marks: Marks, risk: Risk | None) -> Marks:
    """A recent attempt is both stated and past, so a past mark stays under any risk."""
    stance = stance_on(marks, "suicide")
    if risk == "stated" and stance != "past":
        stance = "present"
    elif stance == "present" or (risk, stance) == ("hint", "denied"):
        stance = None
    return Marks(mentions=_mentions(marks, "suicide", stance), risk=risk, topics=marks.topics)


def _mentions(marks: Marks, symptom: Symptom, stance: Stance | None) -> tuple[Mention, ...]:
    mentions = {each.symptom: each for each in marks.mentions}
    old = mentions.pop(symptom, None)
    if old and old.stance == stance:
        return marks.mentions
    if stance:
        degree = {"degree": old.degree} if old else {}
        mentions[symptom] = Mention(symptom=symptom, stance=stance, **degree)
    return tuple(mentions[each] for each in SYMPTOMS if each in mentions)


def settled(sentence: Sentence, marks: Marks) -> Marks:
    """The reader's own marks where these say the same, so that undoing a change leaves no trace."""

    def gist(marks: Marks) -> object:
        said = {(each.symptom, each.stance) for each in marks.mentions}
        return said, marks.risk, set(marks.topics)

    own = sentence.overruled
    return own if own is not None and gist(own) == gist(marks) else marks


def carried_over(reading: Reading, overruled: Iterable[Sentence]) -> Reading:
    """A new reading with the changes made to an earlier one, wherever the words are the same."""
    for old in overruled:
        twins = {
            abs(each.number - old.number): each
            for each in reading.sentences
            if (each.text, each.question) == (old.text, old.question)
        }
        if twins:
            reading = reading.overrule(twins[min(twins)], old.marks)
    return reading
