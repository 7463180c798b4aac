"""A linear score of a few named measures, which scores and explains with numpy alone."""

import copy
from collections.abc import Mapping, Sequence
from itertools import compress
from pathlib import Path
from typing import ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import PrivateAttr
from safetensors.numpy import load_file, save_file

from depscreen.errors import Declined
from depscreen.explain.types import Explanation, MeasuresExplanation
from depscreen.features.measure import Measure
from depscreen.io.amounts import listed
from depscreen.models.base import WEIGHTS_FILE, Examples, Features, Model, OnEpoch, ignore_epoch
from depscreen.session import Session

_PENALTIES_PER_PERSON = np.logspace(-2, 1, 7)
_NO_SPREAD = 1e-9
_PERCENTILES = np.linspace(0, 100, 21)


class Caption(NamedTuple):
    """How a measure is shown. A `skewed` one enters the regression as log(1 + value).

    `sign`, where it is not 0, is the direction that the literature gives it.
    """

    name: str
    unit: str = ""
    skewed: bool = False
    sign: int = 0


class _Learned(NamedTuple):
    """An entry for each measure. `centre`, `weights` and `shift` apply after skew is taken out.

    `typical` and `quantiles`, a row for each of `_PERCENTILES`, describe the reference. `shift` is
    how far that lies from the training cohort.
    """

    lowest: NDArray[np.float64]
    highest: NDArray[np.float64]
    typical: NDArray[np.float64]
    centre: NDArray[np.float64]
    weights: NDArray[np.float64]
    shift: NDArray[np.float64]
    quantiles: NDArray[np.float64]


class LinearModel(Model):
    """Regresses the questionnaire score, or else the label, on `features["measures"]`.

    The score is in standard deviations of the training people, from midway between the two
    classes, so scores from different folds are comparable whichever penalty each chose. Where
    every measure has a sign, there is no regression: they are standardised and added.
    """

    labels: ClassVar[dict[str, Caption]]
    """The measures, in the order of the feature vector."""

    _learned: _Learned = PrivateAttr()

    def vector(self, measures: NamedTuple) -> NDArray[np.float64]:
        return np.array([getattr(measures, field) for field in self.labels], dtype=np.float64)

    def from_measured(self, measured: Mapping[str, float]) -> Features:
        if not self.labels.keys() <= measured.keys():
            return super().from_measured(measured)
        return {"measures": np.array([measured[field] for field in self.labels])}

    def fit(self, examples: Examples, *, seed: int, on_epoch: OnEpoch = ignore_epoch) -> None:
        from sklearn.linear_model import RidgeCV

        rows = _filled(examples.features)
        graded = np.isfinite(examples.severity).all() and np.ptp(examples.severity) > 0
        # With one row a person, the leave-one-out choice of penalty leaves out whole people.
        by_person = examples.averaging
        measures, depressed = by_person @ self._unskewed(rows), by_person @ examples.labels
        target = by_person @ examples.severity if graded else depressed

        spread = measures.std(axis=0)
        spread[spread < _NO_SPREAD] = np.inf
        slopes = np.array([label.sign for label in self.labels.values()])
        if not slopes.all():
            ridge = RidgeCV(alphas=_PENALTIES_PER_PERSON * len(target))
            slopes = ridge.fit(measures / spread, target).coef_
        weights = slopes / spread
        classes = [
            share @ measures / share.sum() for share in (depressed, 1 - depressed) if share.any()
        ]
        self._learned = _Learned(
            lowest=rows.min(axis=0),
            highest=rows.max(axis=0),
            typical=np.median(by_person @ rows, axis=0),
            centre=np.mean(classes, axis=0),
            weights=weights / max((measures @ weights).std(), _NO_SPREAD),
            shift=np.zeros(len(weights)),
            quantiles=np.percentile(by_person @ rows, _PERCENTILES, axis=0),
        )

    def centred_on(self, reference: Sequence[Features]) -> Self:
        """A copy that scores the middle of `reference` as it did the middle of its cohort."""
        rows, learned, centred = _filled(reference), self._learned, copy.deepcopy(self)
        typical = np.median(rows, axis=0)
        centred._learned = learned._replace(
            typical=typical,
            shift=learned.shift + self._unskewed(typical) - self._unskewed(learned.typical),
            quantiles=np.percentile(rows, _PERCENTILES, axis=0),
        )
        return centred

    def score(self, features: Features) -> float:
        lacking = np.isnan(features["measures"]) & (self._learned.weights != 0)
        if lacking.any():
            names = (label.name for label in compress(self.labels.values(), lacking))
            raise Declined(f"The recording lacks what this model reads: {listed(names)}.")
        return float(self._pushes(features).sum())

    def explain(self, session: Session, features: Features) -> Explanation:
        return MeasuresExplanation(measures=self.measures(features))

    def measures(self, features: Features) -> tuple[Measure, ...]:
        """Each measure that was recorded, with its place in the reference and its push."""
        learned = self._learned
        columns = features["measures"], learned.typical, learned.quantiles.T, self._pushes(features)
        return tuple(
            Measure(
                name=label.name,
                value=value,
                unit=label.unit,
                typical=typical,
                percentile=_percentile(value, quantiles),
                push=push,
            )
            for label, value, typical, quantiles, push in zip(
                self.labels.values(), *columns, strict=True
            )
            if np.isfinite(value)
        )

    def save(self, folder: Path) -> None:
        save_file(self._learned._asdict(), folder / WEIGHTS_FILE)

    def load(self, folder: Path) -> None:
        size = len(self.labels)
        format_1 = {"shift": np.zeros(size), "quantiles": np.empty((0, size))}
        self._learned = _Learned(**format_1 | load_file(folder / WEIGHTS_FILE))

    def _pushes(self, features: Features) -> NDArray[np.float64]:
        """Each measure's part of the score. Values are held to the range seen in training."""
        learned = self._learned
        shifted = self._unskewed(features["measures"]) - learned.shift
        within = shifted.clip(self._unskewed(learned.lowest), self._unskewed(learned.highest))
        return np.nan_to_num(within - learned.centre) * learned.weights

    def _unskewed(self, measures: NDArray[np.float64]) -> NDArray[np.float64]:
        skewed = [label.skewed for label in self.labels.values()]
        return np.log1p(measures, out=measures.copy(), where=skewed)


def _filled(recordings: Sequence[Features]) -> NDArray[np.float64]:
    """A row a recording. A measure that one lacks takes the others' median."""
    rows = np.ma.masked_invalid([features["measures"] for features in recordings])
    return np.where(np.ma.getmaskarray(rows), np.ma.median(rows, axis=0).filled(0), rows.data)


def _percentile(value: float, quantiles: NDArray[np.float64]) -> int | None:
    """From both sides, so that a value which many share lies in the middle of them."""
    if not len(quantiles):
        return None
    upwards = np.interp(value, quantiles, _PERCENTILES)
    return round((upwards + np.interp(-value, -quantiles[::-1], _PERCENTILES[::-1])) / 2)
