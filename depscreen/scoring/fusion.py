"""From evidence to a probability and a decision. Evidence is a natural-log likelihood ratio."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from depscreen.schema import Decision, Fusion, Modality

DEFAULT_PREVALENCE = 0.1
INCONCLUSIVE_EVIDENCE = math.log(2)
"""Combined evidence nearer to zero than this decides nothing, unless the threshold lies farther."""
UNVALIDATED_EVIDENCE = math.log(30)
"""The most that inputs add up to when no one was ever scored on them together."""

Weights = Sequence[Mapping[Modality, float]]
"""The weights of each set of inputs that the same people gave."""

_ROUNDING = 1e-9


def logit(probability: ArrayLike) -> NDArray[np.float64]:
    share = np.asarray(probability, dtype=float)
    return np.log(share) - np.log1p(-share)


def posterior(evidence: ArrayLike, prevalence: float) -> NDArray[np.float64]:
    """The probability after seeing `evidence`, starting from `prevalence`."""
    return 0.5 + 0.5 * np.tanh((logit(prevalence) + np.asarray(evidence)) / 2)


def soft_vote(probabilities: ArrayLike) -> NDArray[np.float64]:
    """The mean along the last axis of the probabilities that are not NaN; NaN if none is."""
    return np.ma.masked_invalid(np.atleast_2d(probabilities)).mean(axis=-1).filled(np.nan)


def weigh(present: Sequence[Modality], learned: Weights) -> tuple[list[float], float]:
    """The weights of the inputs that are present, and the limit of their sum.

    Where they were not all learned together, the largest sets that were keep their weights.
    """
    weights: dict[Modality, float] = {}
    for each in sorted(learned, key=len, reverse=True):
        if each.keys() <= set(present) - weights.keys():
            weights |= each
    validated = len(present) < 2 or any(each.keys() == set(present) for each in learned)
    limit = math.inf if validated else UNVALIDATED_EVIDENCE
    return [weights.get(modality, 1.0) for modality in present], limit


def combine(
    evidence: NDArray[np.float64],
    weights: ArrayLike,
    *,
    fusion: Fusion,
    prevalence: float,
    limit: ArrayLike = math.inf,
) -> NDArray[np.float64]:
    """Combined evidence of each row of `evidence`, shape (rows, models), with NaN for no score."""
    if fusion == "soft_vote":
        total = logit(soft_vote(posterior(evidence, prevalence))) - logit(prevalence)
    else:
        total = np.nansum(evidence * np.asarray(weights), axis=1)
    total = np.clip(total, -np.asarray(limit), np.asarray(limit))
    return np.where(np.isnan(evidence).all(axis=1), np.nan, total)


def reaches(evidence: ArrayLike, *, prevalence: float, threshold: float) -> NDArray[np.bool_]:
    """Whether the probability is at or above the threshold."""
    return np.asarray(evidence) >= logit(threshold) - logit(prevalence) - _ROUNDING


def decide(evidence: ArrayLike, *, prevalence: float, threshold: float) -> NDArray[np.str_]:
    """The `Decision` for each combined evidence. NaN, for no score, is inconclusive."""
    outcomes: tuple[Decision, ...] = ("positive", "negative", "inconclusive")
    needed = INCONCLUSIVE_EVIDENCE if inconclusive_band(prevalence, threshold) else 0
    decisive = np.abs(evidence) >= needed
    above = reaches(evidence, prevalence=prevalence, threshold=threshold)
    return np.select([decisive & above, decisive], outcomes[:2], outcomes[2])


def inconclusive_band(prevalence: float, threshold: float) -> tuple[float, float] | None:
    """The probabilities that are inconclusive. There are none if the threshold lies outside."""
    if abs(logit(threshold) - logit(prevalence)) > INCONCLUSIVE_EVIDENCE + _ROUNDING:
        return None
    low, high = posterior([-INCONCLUSIVE_EVIDENCE, INCONCLUSIVE_EVIDENCE], prevalence)
    return float(low), float(high)
