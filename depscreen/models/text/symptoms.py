"""The starter's text model: the symptoms that the reader found, weighed into one total."""

import math
from pathlib import Path
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import PrivateAttr
from safetensors.numpy import load_file, save_file

from depscreen.errors import Declined
from depscreen.explain.types import Passage, TextExplanation
from depscreen.features.text.symptoms import ADMITTED, DENIED, NOT_DISCUSSED, WIDTH, symptom_levels
from depscreen.language.labels import SYMPTOMS
from depscreen.language.network import load_network
from depscreen.models.base import WEIGHTS_FILE, Examples, Features, Model, OnEpoch, ignore_epoch
from depscreen.models.text.common import reading_of, target_of
from depscreen.schema import Modality
from depscreen.session import Session

_SIGNS = np.ones(WIDTH)
_SIGNS[DENIED] = -1
_LIKENESS = 7.0
"""How hard the weights of the nine symptoms are drawn towards their mean."""
_SHRINKAGE = 0.05
_DENIAL_SHRINKAGE = 1.0
"""A denial's weight is drawn towards zero instead, since a checklist brings out many."""
_LEAST_WEIGHT = 0.05
"""In the cohort's standard deviations, so that no symptom is ignored."""


class _Weighing(NamedTuple):
    """`midway` lies between the mean scores of depressed people and of the others.

    `top` is the highest total in the cohort.
    """

    weights: NDArray[np.float64]
    start: NDArray[np.float64]
    midway: NDArray[np.float64]
    top: NDArray[np.float64]


class SymptomModel(Model):
    """The score is the expected questionnaire total, or the label where the cohort has no totals.

    With `needs_mood_talk` it declines a talk that never came to mood. Without, as suits a cohort
    of open chat, it scores everyone.
    """

    modality: ClassVar[Modality] = "text"
    summary: ClassVar[str] = (
        "A learned reader marks each of the participant's sentences for the nine PHQ symptoms. The "
        "score is a weighted sum that rises with each symptom present and falls with each denied."
    )
    inputs: ClassVar[str] = (
        "A transcript in English, typed or spoken. What is past, someone else's or put down to a "
        "bodily cause is left out, as is a questionnaire read aloud."
    )

    needs_mood_talk: bool = False
    _learned: _Weighing = PrivateAttr()

    @property
    def feature_key(self) -> str:
        return "text-symptoms-4"

    @property
    def follows_reading(self) -> bool:
        return True

    def warm(self) -> None:
        load_network()

    def extract(self, session: Session) -> Features:
        levels = symptom_levels(reading_of(session))
        return {
            "levels": levels.shares.sum(axis=0),
            "discussed": np.array([levels.discussed]),
            "core": np.array([levels.core]),
        }

    def fit(self, examples: Examples, *, seed: int, on_epoch: OnEpoch = ignore_epoch) -> None:
        from scipy.optimize import lsq_linear

        levels = np.array([row["levels"] for row in examples.features]) * _SIGNS
        target, weights = target_of(examples), examples.weights
        centre, mean = (np.average(each, axis=0, weights=weights) for each in (levels, target))
        penalty = np.diag(np.where(_SIGNS < 0, _DENIAL_SHRINKAGE, _SHRINKAGE))
        alike = np.eye(len(SYMPTOMS)) - 1 / len(SYMPTOMS)
        penalty[ADMITTED, ADMITTED] += _LIKENESS * alike
        least = np.zeros(WIDTH)
        least[ADMITTED] = _LEAST_WEIGHT * target.std()
        root = np.sqrt(weights)
        fitted = lsq_linear(
            np.vstack([(levels - centre) * root[:, None], penalty]),
            np.concatenate([(target - mean) * root, np.zeros(WIDTH)]),
            bounds=(least, np.inf),
            method="bvls",
        ).x
        start = mean - centre @ fitted
        means = [
            np.average(start + levels @ fitted, weights=weights * (examples.labels == label))
            for label in np.unique(examples.labels)
        ]
        self._learned = _Weighing(
            fitted * _SIGNS, *np.array([[start], [np.mean(means)], [target.max()]])
        )

    def score(self, features: Features) -> float:
        if self.needs_mood_talk and not features["discussed"].item():
            raise Declined(NOT_DISCUSSED)
        return float(self._learned.start.item() + features["levels"] @ self._weights(features))

    def explain(self, session: Session, features: Features) -> TextExplanation:
        levels = symptom_levels(reading_of(session))
        pushes = levels.shares @ self._weights(features)
        said = list(zip(levels.sentences, pushes, map(any, levels.shares), strict=True))
        return TextExplanation(
            start=self._learned.start.item(),
            passages=tuple(
                Passage(text=each.text, start_s=each.start_s, question=each.question, push=push)
                for each, push, scored in said
                if scored
            ),
            set_aside=tuple(
                each.quotation for each, _, scored in said if each.marks.mentions and not scored
            ),
        )

    def save(self, folder: Path) -> None:
        save_file(self._learned._asdict(), folder / WEIGHTS_FILE)

    def load(self, folder: Path) -> None:
        self._learned = _Weighing(**load_file(folder / WEIGHTS_FILE))

    def _weights(self, features: Features) -> NDArray[np.float64]:
        """The weights, eased so that the score nears the top of the scale and never passes it.

        With no core symptom, the others cannot take it beyond the point of no evidence either.
        """
        weights, start, midway, top = self._learned
        levels = features["levels"]
        if not features["core"].item():
            upwards = levels @ weights.clip(min=0)
            weights = weights * np.where(
                weights > 0, _easing(float(upwards), (midway - start).item()), 1
            )
        return weights * _easing(float(levels @ weights), (top - start).item())


def _easing(rise: float, room: float) -> float:
    """The factor that keeps a rise within `room`, and a greater rise still greater."""
    if rise <= 0:
        return 1.0
    return 1 / math.hypot(1, rise / max(room, 1e-9))
