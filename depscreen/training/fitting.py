"""Run a plan's fits through joblib, each distinct training set once."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, Protocol, TypeVar

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray

from depscreen.errors import Declined
from depscreen.models.base import Epoch, Examples, Features, OnEpoch
from depscreen.progress import Progress, silent
from depscreen.training.cache import CacheFolder
from depscreen.training.plan import Fit, Fold
from depscreen.training.table import Table

OnCurve = Callable[[str, Sequence[Epoch]], None]
"""Called with a system's name and its learning curve as each fit ends."""


def ignore_curve(system: str, curve: Sequence[Epoch]) -> None:
    """Show no learning curves."""


class Learner(Protocol):
    def fit(self, examples: Examples, *, seed: int, on_epoch: OnEpoch = ...) -> None: ...
    def score(self, features: Features) -> float: ...


AnyLearner = TypeVar("AnyLearner", bound=Learner)


@dataclass(frozen=True, eq=False)
class Fitted(Generic[AnyLearner]):
    """Raw scores from every fit, and the learner and learning curve of the one that was kept."""

    by_fit: dict[tuple[bytes, int], NDArray[np.float64]]
    learner: AnyLearner | None
    curve: Sequence[Epoch]

    def scores(self, fits: Sequence[Fit]) -> NDArray[np.float64]:
        """The scores of each fit's scoring rows, joined; NaN where it declined."""
        return np.concatenate([self.by_fit[_identity(fit)][fit.scoring] for fit in fits])


def _identity(fit: Fit) -> tuple[bytes, int]:
    return fit.training.tobytes(), fit.seed


def scoring_rows(fits: Sequence[Fit]) -> NDArray[np.intp]:
    """The table rows that `Fitted.scores` answers for."""
    return np.concatenate([np.flatnonzero(fit.scoring) for fit in fits])


def run_fits(
    learner: AnyLearner,
    key: str,
    table: Table,
    folds: Sequence[Fold],
    *,
    keep: Fit | None = None,
    name: str = "",
    progress: Progress = silent,
    on_curve: OnCurve = ignore_curve,
) -> Fitted[AnyLearner]:
    """Fit copies of `learner` on the features cached under `key`, for all that `folds` need."""
    jobs: dict[tuple[bytes, int], Fit] = {}
    for fit in (fit for fold in folds for fit in (fold.outer, *fold.inner)):
        scoring = jobs.get(_identity(fit), fit).scoring | fit.scoring
        jobs[_identity(fit)] = Fit(fit.training, scoring, fit.seed)
    kept = _identity(keep) if keep else None
    entries = table.entries_with(key)
    run = partial(_run, learner, key, entries, table.labels, table.people, table.severity)
    progress(f"Training {name}", 0)
    outcomes = Parallel(return_as="generator")(
        delayed(run)(fit, identity == kept) for identity, fit in jobs.items()
    )
    by_fit: dict[tuple[bytes, int], NDArray[np.float64]] = {}
    final: tuple[AnyLearner | None, Sequence[Epoch]] = (None, ())
    for identity, (scores, fitted, curve) in zip(jobs, outcomes, strict=True):
        by_fit[identity] = scores
        progress(f"Training {name}", len(by_fit) / len(jobs))
        if curve:
            on_curve(name, curve)
        if identity == kept:
            final = (fitted, curve)
    return Fitted(by_fit, *final)


def score_rows(
    learner: Learner, key: str, entries: Sequence[CacheFolder | None], rows: NDArray[np.intp]
) -> NDArray[np.float64]:
    """Raw scores, NaN where there are no features or the learner declines."""

    def score(entry: CacheFolder | None) -> float:
        try:
            return learner.score(entry.features(key)) if entry else np.nan
        except Declined:
            return np.nan

    scores = np.array([score(entries[row]) for row in rows], dtype=float)
    return np.where(np.isfinite(scores), scores, np.nan)


def _run(
    template: AnyLearner,
    key: str,
    entries: Sequence[CacheFolder | None],
    labels: NDArray[np.int64],
    people: NDArray[np.int64],
    severity: NDArray[np.float64],
    fit: Fit,
    keep: bool,
) -> tuple[NDArray[np.float64], AnyLearner | None, list[Epoch]]:
    features = {
        row: entry.features(key) for row, entry in enumerate(entries) if entry and fit.training[row]
    }
    rows = list(features)
    scores, curve = np.full(len(entries), np.nan), list[Epoch]()
    if len(set(labels[rows])) < 2:
        return scores, None, curve
    learner = copy.deepcopy(template)
    examples = Examples(list(features.values()), labels[rows], people[rows], severity[rows])
    learner.fit(examples, seed=fit.seed, on_epoch=curve.append)
    scores[fit.scoring] = score_rows(learner, key, entries, np.flatnonzero(fit.scoring))
    return scores, learner if keep else None, curve
