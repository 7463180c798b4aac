"""From the network's outputs to a sentence's marks."""

import numpy as np
from numpy.typing import NDArray

from depscreen.language.labels import STANCES, SYMPTOMS, TOPICS, Risk
from depscreen.language.network import Logits
from depscreen.language.reading import Marks, Mention

_SPOKEN, _TOPIC = 0.45, 0.5
_LIKELY = 0.5
_HINT_ODDS = 0.55
"""The odds of a statement or a hint from which a short reply is quoted."""
_SENTENCES_AT_THOSE_ODDS = {False: 8, True: 50}
"""A longer talk has more chances to mislead, so the odds asked for grow in step with its length.
They grow more slowly where the participant is low, since a hint is then likelier to be one."""
_LOW = [SYMPTOMS.index(symptom) for symptom in ("interest", "mood", "worth")]
_SURELY = 0.9
_STATEMENT = Mention(symptom="suicide", stance="present")


def to_marks(logits: Logits) -> list[Marks]:
    """For all the sentences of one transcript."""
    spoken, topics = (_sigmoid(logits[head]) for head in ("spoken", "topic"))
    stances = _softmax(logits["stance"].reshape(*spoken.shape, len(STANCES)))
    certainty, degree = spoken * stances.max(axis=2), np.clip(2 + logits["degree"], 1, 3)
    low = (spoken * stances[..., STANCES.index("present")])[:, _LOW].max(initial=0) >= _SURELY
    odds = _HINT_ODDS * max(1, len(spoken) / _SENTENCES_AT_THOSE_ODDS[bool(low)])
    marks = []
    for row, chances in enumerate(_softmax(logits["risk"])):
        mentions = (
            Mention(
                symptom=SYMPTOMS[column],
                stance=STANCES[stances[row, column].argmax()],
                certainty=round(float(certainty[row, column]), 2),
                degree=round(float(degree[row, column]), 1),
            )
            for column in np.flatnonzero(spoken[row] >= _SPOKEN)
        )
        found = tuple(TOPICS[column] for column in np.flatnonzero(topics[row] >= _TOPIC))
        marks.append(
            _consistent(
                Marks(
                    mentions=tuple(mentions), risk=_risk(chances, odds / (1 + odds)), topics=found
                )
            )
        )
    return marks


def with_explicit_statement(marks: Marks, *, current: bool) -> Marks:
    """The network can never silence a statement. It may date one, unless that is `current`."""
    if _stance_on_suicide(marks) == "past":
        if current:
            marks = _with_suicide(marks)
        elif marks.risk == "history":
            return marks
    return _consistent(marks.model_copy(update={"risk": "stated"}))


def with_hedge(marks: Marks) -> Marks:
    """A denial that is less than clear is worth asking about."""
    if marks.risk or _stance_on_suicide(marks) != "denied":
        return marks
    return _consistent(marks.model_copy(update={"risk": "hint"}))


def as_note_of_risk(marks: Marks) -> Marks:
    """In a clinician's note "she" is the participant, so only the past makes it history."""
    stands = marks.risk == "stated" or (marks.risk and _stance_on_suicide(marks) == "past")
    return Marks(risk=marks.risk if stands else "hint")


def _risk(chances: NDArray[np.float32], bar: float) -> Risk | None:
    """A likely statement is always quoted: below the bar, as a hint."""
    _, stated, hint, history = chances
    if stated >= max(_LIKELY, bar):
        return "stated"
    if stated >= _LIKELY or stated + hint >= bar:
        return "hint"
    if history >= _LIKELY:
        return "history"
    return "hint" if stated + hint + history >= max(_LIKELY, bar) else None


def _consistent(marks: Marks) -> Marks:
    """The symptom table and the notice tell of suicide alike, and the notice has the last word."""
    stance = _stance_on_suicide(marks)
    if marks.risk == "stated" and stance not in ("present", "past"):
        return _with_suicide(marks, _STATEMENT)
    if marks.risk != "stated" and stance == "present":
        return _with_suicide(marks).model_copy(update={"risk": marks.risk or "hint"})
    if marks.risk == "hint" and stance == "denied":
        return _with_suicide(marks)
    return marks


def _with_suicide(marks: Marks, *mention: Mention) -> Marks:
    """With this mention of suicide, or none, in place of their own."""
    others = (each for each in marks.mentions if each.symptom != "suicide")
    return marks.model_copy(update={"mentions": (*others, *mention)})


def _stance_on_suicide(marks: Marks) -> str | None:
    return next((each.stance for each in marks.mentions if each.symptom == "suicide"), None)


def _sigmoid(logits: NDArray[np.float32]) -> NDArray[np.floating]:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def _softmax(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)
