"""Curves and operating points from held-out scores, at the prevalence and threshold in force."""

from dataclasses import dataclass
from functools import lru_cache
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from depscreen.evaluation.metrics import Estimate, auc, resample, sweep
from depscreen.evaluation.scores import Scores
from depscreen.schema import Decision
from depscreen.scoring.fusion import decide, logit, posterior, reaches

Floats = NDArray[np.float64]
_GRID = np.linspace(0, 1, 51)
_Z = 1.959964


@dataclass(frozen=True, eq=False)
class Roc:
    """The ROC curve and its 95% bands.

    `low` and `high` are sensitivities at the false-positive rates of `grid`. `alarm_band`, shape
    (2, points), holds the false-positive rates at the sensitivities of `recall`.
    """

    false_positive_rate: Floats
    sensitivity: Floats
    grid: Floats
    low: Floats
    high: Floats
    recall: Floats
    alarm_band: Floats
    auc: float

    def precision_band(self, prevalence: float) -> tuple[Floats, Floats]:
        high, low = precision(self.recall, self.alarm_band, prevalence)
        return low, high


@dataclass(frozen=True)
class OperatingPoint:
    """What the threshold alone does to the people who were scored. Counts are of people."""

    found: float
    missed: float
    alarms: float
    cleared: float
    sensitivity: Estimate
    specificity: Estimate
    positive_predictive_value: float | None
    negative_predictive_value: float | None


@dataclass(frozen=True)
class Hundred:
    """How many of 100 people get each decision. Those declined count as inconclusive."""

    depressed: dict[Decision, int]
    others: dict[Decision, int]


@lru_cache(maxsize=32)
def roc(everyone: Scores) -> Roc:
    scores = everyone.scored
    weights = resample(scores)
    found, alarms = (counts / counts[:, -1:] for counts in sweep(scores, weights))

    def band(grid: Floats, along: Floats, values: Floats) -> Floats:
        curves = [np.interp(grid, *curve) for curve in zip(along[1:], values[1:], strict=True)]
        return np.percentile(curves, [2.5, 97.5], axis=0)

    low, high = band(_GRID, alarms, found)
    area = auc(scores, weights[:1]).item()
    return Roc(
        alarms[0],
        found[0],
        _GRID,
        low,
        high,
        _GRID[1:],
        band(_GRID[1:] - 1e-9, found, alarms),
        area,
    )


def precision(sensitivity: Floats, false_positive_rate: Floats, prevalence: float) -> Floats:
    """The positive predictive value at `prevalence`; NaN where no one is flagged."""
    true = sensitivity * prevalence
    flagged = true + false_positive_rate * (1 - prevalence)
    return np.divide(true, flagged, out=np.full(np.shape(flagged), np.nan), where=flagged > 0)


def wilson(successes: float, trials: float) -> Estimate:
    """A proportion with Wilson's 95% interval."""
    centre = (successes + _Z**2 / 2) / (trials + _Z**2)
    variance = max(successes * (trials - successes) / trials, 0) + _Z**2 / 4
    half = _Z * variance**0.5 / (trials + _Z**2)
    return Estimate(value=successes / trials, low=max(centre - half, 0), high=min(centre + half, 1))


def operating_point(everyone: Scores, *, prevalence: float, threshold: float) -> OperatingPoint:
    scores = everyone.scored
    flagged = reaches(scores.counted, prevalence=prevalence, threshold=threshold)
    cleared, alarms, missed, found = np.bincount(
        2 * scores.labels + flagged, scores.weights, minlength=4
    ).tolist()
    sensitivity, specificity = wilson(found, found + missed), wilson(cleared, cleared + alarms)
    hit, spared = np.array(sensitivity.value), np.array(specificity.value)
    positive, negative = (
        None if np.isnan(value) else float(value)
        for value in (
            precision(hit, 1 - spared, prevalence),
            precision(spared, 1 - hit, 1 - prevalence),
        )
    )
    return OperatingPoint(
        found, missed, alarms, cleared, sensitivity, specificity, positive, negative
    )


def out_of_100(scores: Scores, *, prevalence: float, threshold: float) -> Hundred:
    decisions = decide(scores.counted, prevalence=prevalence, threshold=threshold)
    outcomes: tuple[Decision, ...] = get_args(Decision)

    def share_out(label: int, people: int) -> dict[Decision, int]:
        weights = scores.weights * (scores.labels == label)
        shares = np.array([weights[decisions == outcome].sum() for outcome in outcomes])
        exact = people * shares / shares.sum()
        whole = np.floor(exact).astype(int)
        whole[np.argsort(whole - exact, kind="stable")[: people - whole.sum()]] += 1
        return dict(zip(outcomes, whole.tolist(), strict=True))

    depressed = round(100 * prevalence)
    return Hundred(share_out(1, depressed), share_out(0, 100 - depressed))


def calibration_bins(everyone: Scores, bins: int = 5) -> list[tuple[float, Estimate]]:
    """Predicted against observed shares in equal-sized groups, at the cohort's own prevalence."""
    scores = everyone.scored
    predicted, weights = posterior(scores.evidence, scores.prevalence), scores.weights
    group = np.searchsorted(np.quantile(predicted, np.arange(1, bins) / bins), predicted)
    return [
        (
            float(np.average(predicted[rows], weights=weights[rows])),
            wilson(weights[rows] @ scores.labels[rows], weights[rows].sum()),
        )
        for rows in (group == number for number in np.unique(group))
    ]


def net_benefit(
    everyone: Scores, thresholds: Floats, *, prevalence: float
) -> tuple[Floats, Floats]:
    """The decision curve of following the threshold, and that of treating everyone."""
    scores = everyone.scored
    flagged = scores.counted >= (logit(thresholds) - logit(prevalence))[:, None]
    sensitivity, alarms = (
        np.average(flagged, axis=1, weights=scores.weights * (scores.labels == label))
        for label in (1, 0)
    )
    harm = (1 - prevalence) * thresholds / (1 - thresholds)
    return sensitivity * prevalence - alarms * harm, prevalence - harm
