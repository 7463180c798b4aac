"""Held-out evidence: the one source of every curve and figure of merit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from depscreen.schema import Fusion, Modality, Stored
from depscreen.scoring.fusion import combine, weigh

Sex = Literal["female", "male", "unknown"]
SEXES: tuple[Sex, ...] = ("female", "male")
_TINY = 1e-9


def person_weights(people: NDArray[np.int64]) -> NDArray[np.float64]:
    """Row weights under which every person counts once."""
    _, person, rows = np.unique(people, return_inverse=True, return_counts=True)
    return 1.0 / rows[person]


@dataclass(frozen=True, eq=False)
class Scores:
    """Evidence for people whom the model had not seen, NaN where it declined.

    A person has a row for each recording and each repeat of the folds, and counts once in all.
    `cuts` holds the evidence at which each row is called positive, chosen without that person.
    `rank` orders the rows for ROC and AUC. Evidence would not do: each fold has its own
    calibration, and the folds that held out the clearest people get the flattest.
    """

    people: NDArray[np.int64]
    labels: NDArray[np.int64]
    sex: NDArray[np.str_]
    evidence: NDArray[np.float64]
    cuts: NDArray[np.float64]
    rank: NDArray[np.float64]

    def _content(self) -> tuple[bytes, ...]:
        return tuple(np.asarray(column).tobytes() for column in vars(self).values())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scores) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash(self._content())

    def where(self, keep: NDArray[np.bool_]) -> "Scores":
        return Scores(*(column[keep] for column in vars(self).values()))

    @property
    def counted(self) -> NDArray[np.float64]:
        """The evidence, with NaN where a model with no slope gave none. That flags no one."""
        return np.where(self.evidence == 0, np.nan, self.evidence)

    @property
    def scored(self) -> "Scores":
        return self.where(~np.isnan(self.evidence))

    @property
    def weights(self) -> NDArray[np.float64]:
        return person_weights(self.people)

    @property
    def prevalence(self) -> float:
        return float(np.average(self.labels, weights=self.weights))

    @property
    def size(self) -> int:
        return len(np.unique(self.people))

    @property
    def positives(self) -> int:
        return len(np.unique(self.people[self.labels == 1]))

    @property
    def measurable(self) -> bool:
        """Whether both depressed people and others were scored."""
        return len(np.unique(self.scored.labels)) == 2


class Column(Stored):
    """One model's held-out scores, None where it declined or had no input.

    `slopes` are those of each fold's calibration.
    """

    raw: tuple[float | None, ...]
    evidence: tuple[float | None, ...]
    supplied: tuple[bool, ...]
    slopes: tuple[float, ...]


class HeldOut(Stored):
    """Held-out evidence of one cohort, for all the models that its people gave input to.

    In a pack, `people` are arbitrary numbers in shuffled order. They identify no one. `folds` says
    which of `weights` were learned without each row's person.
    """

    people: tuple[int, ...]
    labels: tuple[int, ...]
    sex: tuple[Sex, ...]
    folds: tuple[int, ...]
    weights: tuple[tuple[dict[Modality, float], ...], ...]
    columns: dict[Modality, Column]

    def supplied(self, modalities: Sequence[Modality]) -> NDArray[np.bool_]:
        """Which rows have input for every one of `modalities`."""
        return np.all([self.columns[modality].supplied for modality in modalities], axis=0)

    def scores(
        self,
        modalities: Sequence[Modality],
        *,
        fusion: Fusion = "evidence",
        prevalence: float = 0.5,
    ) -> Scores:
        """Every row's combined evidence, by the rules that a participant's is combined by.

        A fusion is ranked by its sum of raw scores, in the proportions that each fold learned.
        """
        evidence, raw, slopes = (
            np.array([getattr(self.columns[each], field) for each in modalities], dtype=float).T
            for field in ("evidence", "raw", "slopes")
        )
        slopes, scored = slopes[list(self.folds)], ~np.isnan(evidence)
        counted = scored & (slopes > 0)
        weights, limits = np.ones(evidence.shape), np.empty(len(evidence))
        cases, case = np.unique(np.column_stack([self.folds, counted]), axis=0, return_inverse=True)
        for number, (fold, *present) in enumerate(cases.tolist()):
            rows, columns = np.flatnonzero(case == number), np.flatnonzero(present)
            weights[np.ix_(rows, columns)], limits[rows] = weigh(
                [modalities[column] for column in columns.tolist()], self.weights[fold]
            )
        total = combine(
            np.where(counted, evidence, np.nan),
            weights,
            fusion=fusion,
            prevalence=prevalence,
            limit=limits,
        )
        total[total == 0] = _TINY  # Evidence that cancels is still counted: zero stands for none.
        total = np.where(scored.any(axis=1), np.nan_to_num(total), np.nan)

        known = np.ma.masked_invalid(raw)
        spread = known.std(axis=0).filled(0) + _TINY
        gains = slopes * spread + _TINY
        shares = gains / gains.sum(axis=1, keepdims=True) * (weights if fusion == "evidence" else 1)
        rank = (shares * ((known - known.mean(axis=0)) / spread).filled(0)).sum(axis=1)
        people, labels, sex = np.array(self.people), np.array(self.labels), np.array(self.sex)
        return Scores(people, labels, sex, total, np.zeros_like(total), rank)
