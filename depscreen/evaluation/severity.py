"""From raw scores to a questionnaire total with an interval, and how well that does."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from depscreen.evaluation.metrics import Draws, Estimate, resample
from depscreen.evaluation.scores import Scores
from depscreen.schema import Modality, Stored

COVERAGE = 0.8
"""The share of people whose total an interval is meant to hold."""

HIGHEST = {"PHQ": 27, "PHQ-9": 27, "PHQ-8": 24, "BDI": 63, "MADRS": 60}


class Severity(Stored):
    """An estimated total on the questionnaire `scale`."""

    scale: str
    estimate: float
    low: int
    high: int


class Term(Stored):
    """One model's part: slope·score, with the score held to the range that was seen."""

    slope: float
    lowest: float
    highest: float


class SeverityRule(Stored):
    """The regression of a questionnaire on one set of models' held-out raw scores.

    `margins` go from the estimate to the ends of its interval, and `span` bounds all three. `mean`
    is the cohort's. `coverage` is the share of held-out people whose total the interval held.
    """

    scale: str
    terms: dict[Modality, Term]
    offset: float
    margins: tuple[float, float]
    span: tuple[float, float]
    mean: float
    coverage: float | None = None

    @property
    def informative(self) -> bool:
        return any(term.slope for term in self.terms.values())

    def apply(self, raw: Mapping[Modality, float]) -> Severity:
        total = self.offset + sum(
            term.slope * min(max(raw[modality], term.lowest), term.highest)
            for modality, term in self.terms.items()
        )
        estimate, low, high = np.clip(total + np.array([0, *self.margins]), *self.span).tolist()
        low, high = min(round(low), int(estimate)), max(round(high), int(np.ceil(estimate)))
        return Severity(scale=self.scale, estimate=round(estimate, 1), low=low, high=high)


class SeverityMetrics(Stored):
    """Held-out errors in points of `scale`, beside those of predicting the training mean."""

    scale: str
    people: int
    mae: Estimate
    rmse: Estimate
    concordance: Estimate
    coverage: Estimate
    mean_mae: Estimate
    mean_rmse: Estimate


def rule_for(rules: Sequence[SeverityRule], scored: Collection[Modality]) -> SeverityRule | None:
    """Of the rules that need no other model, the one that uses most, and then the most exact."""
    usable = (rule for rule in rules if rule.terms.keys() <= set(scored))
    return min(usable, key=lambda rule: (-len(rule.terms), np.ptp(rule.margins)), default=None)


def fit_severity(
    raw: Mapping[Modality, NDArray[np.float64]],
    totals: NDArray[np.float64],
    weights: NDArray[np.float64],
    scale: str,
) -> SeverityRule:
    """Least squares with no negative slope. The margins are conformal quantiles of its errors."""
    from scipy.optimize import nnls

    scores = np.column_stack(list(raw.values()))
    centre, mean = np.average(scores, axis=0, weights=weights), np.average(totals, weights=weights)
    root = np.sqrt(weights)
    slopes = nnls((scores - centre) * root[:, None], (totals - mean) * root)[0]
    errors = totals - mean - (scores - centre) @ slopes
    upper = min(1.0, (1 + COVERAGE) / 2 * (1 + 1 / weights.sum()))
    below, above = np.quantile(errors, [1 - upper, upper], weights=weights, method="inverted_cdf")
    return SeverityRule(
        scale=scale,
        terms={
            modality: Term(slope=slope, lowest=column.min(), highest=column.max())
            for (modality, column), slope in zip(raw.items(), slopes, strict=True)
        },
        offset=mean - centre @ slopes,
        margins=(below, above),
        span=(0, HIGHEST[scale]) if scale in HIGHEST else (totals.min(), totals.max()),
        mean=mean,
    )


def measure_severity(
    rows: Scores,
    totals: NDArray[np.float64],
    estimates: Sequence[Severity],
    means: NDArray[np.float64],
) -> SeverityMetrics:
    """`rows` says whose each total, estimate and training mean is. Concordance is Lin's."""
    weights = resample(rows)

    def average(values: NDArray[np.float64] | NDArray[np.bool_]) -> Draws:
        return weights @ values / weights.sum(axis=1)

    guess, low, high = np.array([(each.estimate, each.low, each.high) for each in estimates]).T
    squared = average((guess - totals) ** 2)
    if_unrelated = average(guess**2 + totals**2) - 2 * average(guess) * average(totals)
    draws = {
        "mae": average(np.abs(guess - totals)),
        "rmse": np.sqrt(squared),
        "concordance": 1 - squared / (if_unrelated + 1e-12),
        "coverage": average((low <= totals) & (totals <= high)),
        "mean_mae": average(np.abs(means - totals)),
        "mean_rmse": np.sqrt(average((means - totals) ** 2)),
    }
    figures = {name: Estimate.from_draws(values) for name, values in draws.items()}
    return SeverityMetrics(scale=estimates[0].scale, people=rows.size, **figures)
