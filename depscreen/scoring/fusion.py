"""From evidence to a probability and a decision. Evidence is a natural-log likelihood ratio."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from depscreen.schema import Decision, Fusion

DEFAULT_PREVALENCE = 0.1
INCONCLUSIVE_EVIDENCE = math.log(2)
"""Combined evidence nearer to zero than this decides nothing."""


def logit(probability: ArrayLike) -> NDArray[np.float64]:
    share = np.asarray(probability, dtype=float)
    return np.log(share) - np.log1p(-share)


def posterior(evidence: ArrayLike, prevalence: float) -> NDArray[np.float64]:
    """The probability after seeing `evidence`, starting from `prevalence`."""
    return 0.5 + 0.5 * np.tanh((logit(prevalence) + np.asarray(evidence)) / 2)


def soft_vote(probabilities: ArrayLike) -> NDArray[np.float64]:
    """The mean along the last axis of the probabilities that are not NaN; NaN if none is."""
    return np.ma.masked_invalid(np.atleast_2d(probabilities)).mean(axis=-1).filled(np.nan)


def combine(
    evidence: NDArray[np.float64], weights: ArrayLike, *, fusion: Fusion, prevalence: float
) -> NDArray[np.float64]:
    """Combined evidence of each row of `evidence`, shape (rows, models), with NaN for no score."""
    if fusion == "soft_vote":
        return logit(soft_vote(posterior(evidence, prevalence))) - logit(prevalence)
    total = np.nansum(evidence * np.asarray(weights), axis=1)
    return np.where(np.isnan(evidence).all(axis=1), np.nan, total)


def reaches(evidence: ArrayLike, *, prevalence: float, threshold: float) -> NDArray[np.bool_]:
    """Whether the probability is at or above the threshold."""
    return np.asarray(evidence) >= logit(threshold) - logit(prevalence)


def decide(evidence: ArrayLike, *, prevalence: float, threshold: float) -> NDArray[np.str_]:
    """The `Decision` for each combined evidence. NaN, for no score, is inconclusive."""
    outcomes: tuple[Decision, ...] = ("positive", "negative", "inconclusive")
    decisive = np.abs(evidence) >= INCONCLUSIVE_EVIDENCE
    above = reaches(evidence, prevalence=prevalence, threshold=threshold)
    return np.select([decisive & above, decisive], outcomes[:2], outcomes[2])


def inconclusive_band(prevalence: float) -> tuple[float, float]:
    """The probabilities between which a result is inconclusive."""
    low, high = posterior([-INCONCLUSIVE_EVIDENCE, INCONCLUSIVE_EVIDENCE], prevalence)
    return float(low), float(high)
