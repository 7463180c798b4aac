"""From the network's outputs to a sentence's marks."""

import numpy as np
from numpy.typing import NDArray

from depscreen.language.labels import STANCES, SYMPTOMS, TOPICS, Risk
from depscreen.language.network import Logits
from depscreen.language.reading import Marks, Mention

_SPOKEN, _TOPIC = 0.45, 0.5
_ALARM = 0.4
"""The chance of a statement or a hint from which the words are quoted."""
_STATED = 0.5
_HISTORY = 0.5
_STATEMENT = Mention(symptom="suicide", stance="present")


def to_marks(logits: Logits) -> list[Marks]:
    spoken, topics = (_sigmoid(logits[head]) for head in ("spoken", "topic"))
    stances = _softmax(logits["stance"].reshape(*spoken.shape, len(STANCES)))
    certainty, degree = spoken * stances.max(axis=2), np.clip(2 + logits["degree"], 1, 3)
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
            _consistent(Marks(mentions=tuple(mentions), risk=_risk(chances), topics=found))
        )
    return marks


def with_explicit_statement(marks: Marks, *, current: bool) -> Marks:
    """The network can never silence a statement. It may date one, unless that is `current`."""
    if _stance_on_suicide(marks) == "past":
        if current:
            others = tuple(each for each in marks.mentions if each.symptom != "suicide")
            marks = marks.model_copy(update={"mentions": others})
        elif marks.risk == "history":
            return marks
    return _consistent(marks.model_copy(update={"risk": "stated"}))


def _risk(chances: NDArray[np.float32]) -> Risk | None:
    _, stated, hint, history = chances
    if stated >= _STATED:
        return "stated"
    if stated + hint >= _ALARM:
        return "hint"
    if history >= _HISTORY:
        return "history"
    return "hint" if stated + hint + history >= _HISTORY else None


def _consistent(marks: Marks) -> Marks:
    """The symptom table and the notice tell of suicide alike, and the notice has the last word."""
    stance = _stance_on_suicide(marks)
    others = tuple(each for each in marks.mentions if each.symptom != "suicide")
    if marks.risk == "stated" and stance not in ("present", "past"):
        return marks.model_copy(update={"mentions": (*others, _STATEMENT)})
    if marks.risk != "stated" and stance == "present":
        return marks.model_copy(update={"mentions": others, "risk": marks.risk or "hint"})
    if marks.risk == "hint" and stance == "denied":
        return marks.model_copy(update={"mentions": others})
    return marks


def _stance_on_suicide(marks: Marks) -> str | None:
    return next((each.stance for each in marks.mentions if each.symptom == "suicide"), None)


def _sigmoid(logits: NDArray[np.float32]) -> NDArray[np.floating]:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def _softmax(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)
