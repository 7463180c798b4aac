"""What is learned from held-out scores: calibration, fusion weights and the threshold."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import Field

from depscreen.schema import Stored
from depscreen.scoring.fusion import logit, posterior

WEIGHT_PRIOR = 2.0
"""Precision of the prior that draws fusion weights towards 1, the weight of independent models."""


class Calibration(Stored):
    """Turns a raw score into evidence: slope·score + offset, kept between `least` and `most`.

    The default gives no evidence at all. The line's standard error is `error` at evidence of
    `pivot`, and grows by `tilt` with each unit of evidence from there.
    """

    slope: float = Field(default=0.0, ge=0)
    offset: float = 0.0
    least: float = 0.0
    most: float = 0.0
    pivot: float = 0.0
    error: float = 0.0
    tilt: float = 0.0

    def evidence(self, scores: ArrayLike) -> NDArray[np.float64]:
        return np.clip(self.slope * np.asarray(scores) + self.offset, self.least, self.most)

    def standard_error(self, evidence: float) -> float:
        return float(np.hypot(self.error, self.tilt * (evidence - self.pivot)))


def fit_calibration(
    scores: NDArray[np.float64],
    labels: NDArray[np.int64],
    weights: NDArray[np.float64],
    *,
    cap: float | None = None,
) -> Calibration:
    """Logistic regression of labels on held-out scores, less the cohort's own log odds.

    `weights` make each person count once; the classes are not reweighted.
    """
    if len(np.unique(labels)) < 2 or np.ptp(scores) < 1e-9:
        return Calibration()
    centre, spread = scores.mean(), scores.std()
    standard = (scores - centre) / spread
    (slope,), intercept = _fit_non_negative(standard[:, None], labels, weights, prior=0.0)
    if slope == 0:
        return Calibration()
    offset = intercept - logit(np.average(labels, weights=weights))
    seen = slope * standard + offset
    least, most = np.clip([seen.min(), seen.max()], -(cap or np.inf), cap or np.inf)
    line = Calibration(
        slope=slope / spread, offset=offset - slope * centre / spread, least=least, most=most
    )
    return held_to(line, seen, labels, weights)


def held_to(
    line: Calibration,
    evidence: NDArray[np.float64],
    labels: NDArray[np.int64],
    weights: NDArray[np.float64],
) -> Calibration:
    """`line` within the limits, and with the errors, that these people's `evidence` supports."""
    fitted = posterior(evidence, np.average(labels, weights=weights))
    information = fitted * (1 - fitted) * weights
    pivot = np.average(evidence, weights=information)
    return line.model_copy(
        update={
            "least": max(line.least, -_supported(-evidence, 1 - labels, weights)),
            "most": min(line.most, _supported(evidence, labels, weights)),
            "pivot": float(pivot),
            "error": float(information.sum() ** -0.5),
            "tilt": float((information @ (evidence - pivot) ** 2 + 1e-6) ** -0.5),
        }
    )


def _supported(
    scores: NDArray[np.float64], labels: NDArray[np.int64], weights: NDArray[np.float64]
) -> float:
    """The highest log likelihood ratio of any top group, had one more person there been a 0.

    So no probability passes the best held-out precision, and n others allow a ratio of n + 1.
    """
    level = np.unique(-scores, return_inverse=True)[1]
    found, alarms = (np.cumsum(np.bincount(level, weights * each)) for each in (labels, 1 - labels))
    return float(np.log(np.max(found / found[-1] * (alarms[-1] + 1) / (alarms + 1))))


def fit_weights(
    evidence: NDArray[np.float64], labels: NDArray[np.int64], weights: NDArray[np.float64]
) -> NDArray[np.float64]:
    """A non-negative weight for each column of held-out `evidence`; NaN adds nothing."""
    return _fit_non_negative(np.nan_to_num(evidence), labels, weights, prior=WEIGHT_PRIOR)[0]


def _fit_non_negative(
    columns: NDArray[np.float64],
    labels: NDArray[np.int64],
    weights: NDArray[np.float64],
    *,
    prior: float,
) -> tuple[NDArray[np.float64], float]:
    """Platt's softened targets keep it modest where a small cohort happens to be separable."""
    from scipy.optimize import minimize

    others, depressed = np.bincount(labels, weights, minlength=2)
    targets = np.where(labels == 1, (depressed + 1) / (depressed + 2), 1 / (others + 2))
    design = np.column_stack([columns, np.ones(len(columns))])

    def loss(coefficients: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logits = design @ coefficients
        drift = np.append(coefficients[:-1] - 1, 0)
        value = weights @ (np.logaddexp(0, logits) - logits * targets) + prior * drift @ drift / 2
        return value, (weights * (posterior(logits, 0.5) - targets)) @ design + prior * drift

    bounds = [(0, None)] * columns.shape[1] + [(None, None)]
    best = minimize(loss, np.zeros(design.shape[1]), jac=True, bounds=bounds).x
    return best[:-1], float(best[-1])


def macro_f1_cut(
    evidence: NDArray[np.float64], labels: NDArray[np.int64], weights: NDArray[np.float64]
) -> float:
    """The cut, midway between two scores, with the highest macro-F1; the nearest to 0 of equals."""
    levels, level = np.unique(evidence, return_inverse=True)
    if len(levels) < 2:
        return 0.0
    missed = np.cumsum(np.bincount(level, weights * labels), dtype=np.float64)
    cleared = np.cumsum(np.bincount(level, weights * (1 - labels)), dtype=np.float64)
    found, alarms = missed[-1] - missed[:-1], cleared[-1] - cleared[:-1]
    quality = macro_f1(found, alarms, missed[:-1], cleared[:-1])
    cuts = ((levels[:-1] + levels[1:]) / 2)[np.isclose(quality, quality.max())]
    return float(cuts[np.abs(cuts).argmin()])


def macro_f1(
    found: NDArray[np.float64],
    alarms: NDArray[np.float64],
    missed: NDArray[np.float64],
    cleared: NDArray[np.float64],
) -> NDArray[np.float64]:
    """The mean F1 of both classes, from true and false positives, then false and true negatives."""
    wrong = alarms + missed + 1e-12
    return found / (2 * found + wrong) + cleared / (2 * cleared + wrong)
