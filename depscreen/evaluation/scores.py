"""Held-out evidence: the one source of every curve and figure of merit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from depscreen.schema import Fusion, Modality, Stored
from depscreen.scoring.fusion import combine

Sex = Literal["female", "male", "unknown"]
SEXES: tuple[Sex, ...] = ("female", "male")


def person_weights(people: NDArray[np.int64]) -> NDArray[np.float64]:
    """Row weights under which every person counts once."""
    _, person, rows = np.unique(people, return_inverse=True, return_counts=True)
    return 1.0 / rows[person]


@dataclass(frozen=True, eq=False)
class Scores:
    """Evidence for people whom the model had not seen, NaN where it declined.

    A person has a row for each recording and each repeat of the folds, and counts once in all.
    `cuts` holds the evidence at which each row is called positive, chosen without that person.
    """

    people: NDArray[np.int64]
    labels: NDArray[np.int64]
    sex: NDArray[np.str_]
    evidence: NDArray[np.float64]
    cuts: NDArray[np.float64]

    def _content(self) -> tuple[bytes, ...]:
        return tuple(np.asarray(column).tobytes() for column in vars(self).values())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scores) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash(self._content())

    def where(self, keep: NDArray[np.bool_]) -> "Scores":
        return Scores(
            self.people[keep],
            self.labels[keep],
            self.sex[keep],
            self.evidence[keep],
            self.cuts[keep],
        )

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
    """One model's held-out evidence, None where it declined or had no input, and its weight."""

    evidence: tuple[float | None, ...]
    supplied: tuple[bool, ...]
    weights: tuple[float, ...]


class HeldOut(Stored):
    """Held-out evidence of one cohort, for all the models that its people gave input to.

    `people` are arbitrary numbers in shuffled order. They identify no one.
    """

    people: tuple[int, ...]
    labels: tuple[int, ...]
    sex: tuple[Sex, ...]
    columns: dict[Modality, Column]

    def scores(
        self,
        modalities: Sequence[Modality],
        *,
        fusion: Fusion = "evidence",
        prevalence: float = 0.5,
        weighted: bool = True,
    ) -> Scores:
        """The combined evidence of the people who supplied every one of `modalities`."""
        columns = [self.columns[modality] for modality in modalities]
        evidence = combine(
            np.array([column.evidence for column in columns], dtype=float).T,
            np.array([column.weights for column in columns]).T if weighted else 1.0,
            fusion=fusion,
            prevalence=prevalence,
        )
        everyone = Scores(
            np.array(self.people),
            np.array(self.labels),
            np.array(self.sex),
            evidence,
            np.zeros_like(evidence),
        )
        return everyone.where(np.all([column.supplied for column in columns], axis=0))
