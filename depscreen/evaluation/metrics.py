"""Figures of merit, with 95% intervals from resampling people."""

import numpy as np
from numpy.typing import NDArray

from depscreen.evaluation.calibration import macro_f1
from depscreen.evaluation.scores import SEXES, Scores, Sex
from depscreen.schema import Stored
from depscreen.scoring.fusion import logit, posterior

RESAMPLES = 1000
Draws = NDArray[np.float64]
"""Values whose first entry, or row, is for the cohort itself and the rest for its resamples."""


class Estimate(Stored):
    value: float
    low: float
    high: float

    @classmethod
    def from_draws(cls, draws: Draws) -> "Estimate":
        low, high = np.percentile(draws[1:], [2.5, 97.5])
        return cls(value=round(draws[0], 6), low=round(low, 6), high=round(high, 6))

    def __str__(self) -> str:
        return f"{self.value:.2f} ({self.low:.2f} to {self.high:.2f})"


class Metrics(Stored):
    """How a model did on the `people` that it scored; `declined` counts the others.

    The Brier score and calibration take the cohort's own prevalence as the setting.
    There is no calibration line unless the two groups' evidence overlaps.
    """

    people: int
    positives: int
    declined: int
    auc: Estimate
    average_precision: Estimate
    sensitivity: Estimate
    specificity: Estimate
    macro_f1: Estimate
    mcc: Estimate
    brier: Estimate
    calibration_slope: Estimate | None = None
    calibration_intercept: Estimate | None = None


def flat(figures: Stored) -> dict[str, object]:
    """Figures for JSON, with each estimate's interval under its name and `_ci`."""
    found: dict[str, object] = {}
    for name, figure in figures:
        if isinstance(figure, Estimate):
            found |= {name: figure.value, f"{name}_ci": [figure.low, figure.high]}
        elif figure is None:
            found |= dict.fromkeys((name, f"{name}_ci"))
        else:
            found[name] = figure
    return found


def resample(scores: Scores, resamples: int = RESAMPLES) -> Draws:
    """Row weights, shape (1 + resamples, rows), drawing depressed people and others separately."""
    _, person = np.unique(scores.people, return_inverse=True)
    # Someone may be depressed in all, in some or in none of their recordings.
    depressed = np.bincount(person, scores.labels)
    kinds = np.sign(depressed) + (depressed == np.bincount(person))
    generator = np.random.default_rng(0)
    times = np.ones((1 + resamples, len(depressed)))
    for group in (kinds == kind for kind in np.unique(kinds)[::-1]):
        size = int(group.sum())
        times[1:, group] = generator.multinomial(size, np.full(size, 1 / size), resamples)
    return times[:, person] * scores.weights


def sweep(scores: Scores, weights: Draws) -> tuple[Draws, Draws]:
    """True and false positives as the cut falls from above every score to below all."""
    order = np.argsort(-scores.rank, kind="stable")
    last_of_tie = np.append(np.diff(scores.rank[order]) != 0, True)
    found, alarms = (
        np.pad(np.cumsum((weights * member)[:, order], axis=1)[:, last_of_tie], ((0, 0), (1, 0)))
        for member in (scores.labels, 1 - scores.labels)
    )
    return found, alarms


def auc(scores: Scores, weights: Draws) -> Draws:
    found, alarms = sweep(scores, weights)
    return np.trapezoid(found, alarms, axis=1) / (found[:, -1] * alarms[:, -1])


def auc_difference(first: Scores, second: Scores) -> Estimate | None:
    """The first's AUC less the second's, on the rows that both scored, resampled together."""
    both = ~np.isnan(first.evidence + second.evidence)
    first, second = first.where(both), second.where(both)
    if not first.measurable:
        return None
    weights = resample(first)
    own, other = auc(first, weights), auc(second, weights)
    lead, hidden = Estimate.from_draws(own - other), _hidden(_pairs(first))
    return _widened(lead, hidden * np.isclose(own[0], 1), hidden * np.isclose(other[0], 1))


def measure(everyone: Scores) -> Metrics:
    """All figures of merit. `everyone` must be measurable."""
    scores = everyone.scored
    weights, labels = resample(scores), scores.labels
    flagged = scores.counted >= scores.cuts
    found, alarms = weights @ (flagged * labels), weights @ (flagged * (1 - labels))
    missed, cleared = weights @ (~flagged * labels), weights @ (~flagged * (1 - labels))
    margins = (found + alarms) * (found + missed) * (cleared + alarms) * (cleared + missed)
    errors = (posterior(scores.evidence, scores.prevalence) - labels) ** 2
    draws = {
        "auc": auc(scores, weights),
        "average_precision": _average_precision(scores, weights),
        "sensitivity": found / (found + missed),
        "specificity": cleared / (cleared + alarms),
        "macro_f1": macro_f1(found, alarms, missed, cleared),
        "mcc": (found * cleared - alarms * missed) / np.sqrt(margins + 1e-12),
        "brier": weights @ errors / weights.sum(axis=1),
    }
    if _overlap(scores):
        draws["calibration_slope"], draws["calibration_intercept"] = _calibration_line(
            scores, weights
        )
    figures = {name: Estimate.from_draws(values) for name, values in draws.items()}
    depressed, others = scores.positives, len(np.unique(scores.people[labels == 0]))
    trials = dict.fromkeys(("auc", "average_precision", "macro_f1", "mcc"), _pairs(scores))
    for name, count in (trials | {"sensitivity": depressed, "specificity": others}).items():
        figures[name] = _at_an_end(figures[name], count, least=-1 if name == "mcc" else 0)
    return Metrics(
        people=scores.size,
        positives=scores.positives,
        declined=everyone.size - scores.size,
        **figures,
    )


def measure_by_sex(everyone: Scores) -> dict[Sex, Metrics]:
    groups = {sex: everyone.where(everyone.sex == sex) for sex in SEXES}
    return {sex: measure(group) for sex, group in groups.items() if group.measurable}


def auc_estimate(everyone: Scores) -> Estimate:
    scores = everyone.scored
    return _at_an_end(Estimate.from_draws(auc(scores, resample(scores))), _pairs(scores))


def _pairs(scores: Scores) -> int:
    return min(len(np.unique(scores.people[scores.labels == label])) for label in (0, 1))


def _hidden(trials: int) -> float:
    """The exact binomial bound on the share of an outcome that so many trials never showed."""
    return 1 - 0.025 ** (1 / trials)


def _at_an_end(figure: Estimate, trials: int, *, least: int = 0) -> Estimate:
    """No resample holds an error, or a success, that the cohort lacks."""
    reach = (1 - least) * _hidden(trials)
    return _widened(figure, reach * (figure.value == 1), reach * (figure.value == least))


def _widened(figure: Estimate, down: float, up: float) -> Estimate:
    low, high = min(figure.low, figure.value - down), max(figure.high, figure.value + up)
    return Estimate(value=figure.value, low=round(low, 6), high=round(high, 6))


def _average_precision(scores: Scores, weights: Draws) -> Draws:
    found, alarms = sweep(scores, weights)
    precision = found / (found + alarms + 1e-12)
    return (np.diff(found, axis=1) * precision[:, 1:]).sum(axis=1) / found[:, -1]


def _overlap(scores: Scores) -> bool:
    depressed, others = (scores.evidence[scores.labels == label] for label in (1, 0))
    return bool(depressed.min() < others.max() and others.min() < depressed.max())


def _calibration_line(scores: Scores, weights: Draws) -> tuple[Draws, Draws]:
    """Logistic regression of labels on evidence, over the cohort's log odds: ideally 1 and 0.

    All resamples are fitted at once by Newton's method. A faint ridge keeps separable ones finite.
    """
    design = np.column_stack([scores.evidence, np.ones(len(scores.evidence))])
    products = (design[:, :, None] * design[:, None, :]).reshape(-1, 4)
    ridge = 0.01
    line = np.zeros((len(weights), 2))
    for _ in range(12):
        fitted = posterior(line @ design.T + logit(scores.prevalence), 0.5)
        gradient = (weights * (scores.labels - fitted)) @ design - ridge * line
        curvature = ((weights * fitted * (1 - fitted)) @ products).reshape(-1, 2, 2)
        step = np.linalg.solve(curvature + ridge * np.eye(2), gradient[..., None])[..., 0]
        line += step / np.maximum(1, np.abs(step).max(axis=1, keepdims=True))
    return line[:, 0], line[:, 1]
