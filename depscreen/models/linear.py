"""A ridge regression on a few named measures, which scores and explains with numpy alone."""

from pathlib import Path
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import PrivateAttr
from safetensors.numpy import load_file, save_file

from depscreen.explain.types import MeasuresExplanation
from depscreen.features.measure import Measure
from depscreen.models.base import WEIGHTS_FILE, Examples, Features, Model, OnEpoch, ignore_epoch
from depscreen.session import Session

_PENALTIES_PER_PERSON = np.logspace(-2, 1, 7)
_NO_SPREAD = 1e-9


class Caption(NamedTuple):
    """How a measure is shown. A `skewed` one enters the regression as log(1 + value)."""

    name: str
    unit: str = ""
    skewed: bool = False


class _Learned(NamedTuple):
    """An entry for each measure. `centre` and `weights` apply after skew is taken out."""

    lowest: NDArray[np.float64]
    highest: NDArray[np.float64]
    typical: NDArray[np.float64]
    centre: NDArray[np.float64]
    weights: NDArray[np.float64]


class LinearModel(Model):
    """Regresses the questionnaire score, or else the label, on `features["measures"]`.

    The score is in standard deviations of the training people, from midway between the two
    classes, so scores from different folds are comparable whichever penalty each chose.
    """

    labels: ClassVar[dict[str, Caption]]
    """The measures, in the order of the feature vector."""

    _learned: _Learned = PrivateAttr()

    def vector(self, measures: NamedTuple) -> NDArray[np.float64]:
        return np.array([getattr(measures, field) for field in self.labels], dtype=np.float64)

    def fit(self, examples: Examples, *, seed: int, on_epoch: OnEpoch = ignore_epoch) -> None:
        from sklearn.linear_model import RidgeCV

        rows = np.array([features["measures"] for features in examples.features])
        graded = np.isfinite(examples.severity).all() and np.ptp(examples.severity) > 0
        # With one row a person, the leave-one-out choice of penalty leaves out whole people.
        by_person = examples.averaging
        measures, depressed = by_person @ self._unskewed(rows), by_person @ examples.labels
        target = by_person @ examples.severity if graded else depressed

        spread = measures.std(axis=0)
        spread[spread < _NO_SPREAD] = np.inf
        ridge = RidgeCV(alphas=_PENALTIES_PER_PERSON * len(target)).fit(measures / spread, target)
        weights = ridge.coef_ / spread
        classes = [
            share @ measures / share.sum() for share in (depressed, 1 - depressed) if share.any()
        ]
        self._learned = _Learned(
            lowest=rows.min(axis=0),
            highest=rows.max(axis=0),
            typical=np.median(by_person @ rows, axis=0),
            centre=np.mean(classes, axis=0),
            weights=weights / max((measures @ weights).std(), _NO_SPREAD),
        )

    def score(self, features: Features) -> float:
        return float(self._pushes(features).sum())

    def explain(self, session: Session, features: Features) -> MeasuresExplanation:
        columns = features["measures"], self._learned.typical, self._pushes(features)
        return MeasuresExplanation(
            measures=tuple(
                Measure(name=label.name, value=value, unit=label.unit, typical=typical, push=push)
                for label, value, typical, push in zip(self.labels.values(), *columns, strict=True)
            )
        )

    def save(self, folder: Path) -> None:
        save_file(self._learned._asdict(), folder / WEIGHTS_FILE)

    def load(self, folder: Path) -> None:
        self._learned = _Learned(**load_file(folder / WEIGHTS_FILE))

    def _pushes(self, features: Features) -> NDArray[np.float64]:
        """Each measure's part of the score. Values are held to the range seen in training."""
        learned = self._learned
        within = np.clip(features["measures"], learned.lowest, learned.highest)
        return (self._unskewed(within) - learned.centre) * learned.weights

    def _unskewed(self, measures: NDArray[np.float64]) -> NDArray[np.float64]:
        skewed = [label.skewed for label in self.labels.values()]
        return np.log1p(measures, out=measures.copy(), where=skewed)
