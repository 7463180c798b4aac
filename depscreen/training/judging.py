"""Turn raw scores into held-out evidence, making every choice on other people than those scored."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from depscreen.evaluation.calibration import Calibration, fit_calibration, fit_weights, macro_f1_cut
from depscreen.evaluation.scores import Column, HeldOut, Scores, person_weights
from depscreen.evaluation.severity import Severity, SeverityRule, fit_severity, rule_for
from depscreen.schema import Fusion, Modality
from depscreen.scoring.fusion import INCONCLUSIVE_EVIDENCE
from depscreen.training.fitting import Fitted, scoring_rows
from depscreen.training.plan import Fold, enough
from depscreen.training.recipe import Recipe
from depscreen.training.table import Table


@dataclass(frozen=True, eq=False)
class Rules:
    """All that is learned from held-out scores. `cut` applies to the combined evidence."""

    calibrations: dict[Modality, Calibration]
    weights: tuple[dict[Modality, float], ...] = ()
    cut: float = 0.0
    severity: tuple[SeverityRule, ...] = ()

    def evidence(self, raw: NDArray[np.float64]) -> NDArray[np.float64]:
        """Raw scores, shape (rows, models), as evidence."""
        columns = zip(self.calibrations.values(), raw.T, strict=True)
        return np.column_stack([calibration.evidence(column) for calibration, column in columns])


@dataclass(frozen=True, eq=False)
class Judged:
    """Held-out rows of a table. `raw` and `evidence` have a column a modality.

    `folds` says which of the `rules` each row is under.
    """

    table: Table
    rules: Sequence[Rules]
    folds: NDArray[np.intp]
    rows: NDArray[np.intp]
    raw: NDArray[np.float64]
    evidence: NDArray[np.float64]

    @classmethod
    def join(
        cls, table: Table, parts: Sequence[tuple[Rules, NDArray[np.intp], NDArray[np.float64]]]
    ) -> "Judged":
        """Apply each part's rules to its rows' raw scores."""
        pieces = [
            (np.full(len(rows), fold), rows, raw, rules.evidence(raw))
            for fold, (rules, rows, raw) in enumerate(parts)
        ]
        columns: list[Any] = [np.concatenate(piece) for piece in zip(*pieces, strict=True)]
        return cls(table, [rules for rules, _, _ in parts], *columns)

    @property
    def modalities(self) -> list[Modality]:
        return list(self.rules[0].calibrations)

    def scores(self, modalities: Sequence[Modality], *, fusion: Fusion = "evidence") -> Scores:
        """One model alone or several fused, with a row for every held-out recording."""
        held_out = self._held_out(np.arange(len(self.rows)), self.table.people[self.rows])
        prevalence = float(self.table.labels[self.rows].mean())
        scores = held_out.scores(modalities, fusion=fusion, prevalence=prevalence)
        if fusion != "evidence" or len(modalities) == 1 < len(self.modalities):
            return scores
        return replace(scores, cuts=np.array([rules.cut for rules in self.rules])[self.folds])

    def severity(self, row: int, modalities: Sequence[Modality]) -> tuple[Severity, float] | None:
        """One row's estimated total, and the training mean, under rules learned without it."""
        raw = {
            modality: score
            for modality, score in zip(self.modalities, self.raw[row].tolist(), strict=True)
            if modality in modalities and np.isfinite(score)
        }
        rule = rule_for(self.rules[self.folds[row]].severity, raw)
        return (rule.apply(raw), rule.mean) if rule else None

    def shuffled(self) -> HeldOut:
        """These scores for a pack, in an order drawn from the scores, not from the ids."""
        people = self.table.people[self.rows]
        secret = np.frombuffer(np.nan_to_num(self.raw).tobytes(), dtype=np.uint32)
        people = np.random.default_rng(secret).permutation(people.max() + 1)[people]
        # With one person out at a time, a fold's number would follow the ids' order.
        first = np.argsort(people, kind="stable")
        kept = list(dict.fromkeys(self.folds[first].tolist()))
        renumbered = replace(
            self,
            rules=[self.rules[fold] for fold in kept],
            folds=np.array([kept.index(fold) for fold in self.folds.tolist()]),
        )
        return renumbered._held_out(first, people)

    def _held_out(self, order: NDArray[np.intp], people: NDArray[np.int64]) -> HeldOut:
        def stored(values: NDArray[np.float64]) -> tuple[float | None, ...]:
            return tuple(np.where(np.isnan(values), np.array(None), values.round(5))[order])

        rows = self.rows[order]
        return HeldOut(
            people=people[order].tolist(),
            labels=self.table.labels[rows].tolist(),
            sex=self.table.column("sex")[rows].tolist(),
            folds=self.folds[order].tolist(),
            weights=tuple(rules.weights for rules in self.rules),
            columns={
                modality: Column(
                    raw=stored(self.raw[:, column]),
                    evidence=stored(self.evidence[:, column]),
                    supplied=self.table.supplied(modality)[rows].tolist(),
                    slopes=tuple(rules.calibrations[modality].slope for rules in self.rules),
                )
                for column, modality in enumerate(self.modalities)
            },
        )


def _sets(
    table: Table, rows: NDArray[np.intp], usable: NDArray[np.bool_], fewest: int
) -> Iterator[tuple[list[int], NDArray[np.bool_]]]:
    """Each set of columns that is `usable` for enough people, and which rows those are."""
    for size in range(1, usable.shape[1] + 1):
        for columns in map(list, combinations(range(usable.shape[1]), size)):
            having = np.logical_and.reduce(usable[:, columns], axis=1)
            if enough(table, rows[having], fewest):
                yield columns, having


def shares_people(table: Table, rows: NDArray[np.intp], raw: NDArray[np.float64]) -> bool:
    """Whether enough people were scored by more than one model to learn and measure a fusion."""
    return enough(table, rows[(~np.isnan(raw)).sum(axis=1) > 1])


def calibrate(
    table: Table, rows: NDArray[np.intp], raw: NDArray[np.float64], cap: float | None = None
) -> Calibration:
    """One model's calibration, from the held-out rows that it did not decline."""
    scored = rows[~np.isnan(raw)]
    weights = person_weights(table.people[scored])
    return fit_calibration(raw[~np.isnan(raw)], table.labels[scored], weights, cap=cap)


def learn_rules(
    table: Table,
    rows: NDArray[np.intp],
    raw: NDArray[np.float64],
    modalities: Sequence[Modality],
    recipe: Recipe,
    fewest: int,
) -> Rules:
    """What held-out `raw` scores, shape (rows, models), teach of each model and set of models."""
    labels, people, totals = table.labels[rows], table.people[rows], table.severity[rows]
    rules = Rules(
        {
            each: calibrate(table, rows, column, recipe.evidence_caps.get(each))
            for each, column in zip(modalities, raw.T, strict=True)
        }
    )
    evidence, scored = rules.evidence(raw), ~np.isnan(raw)
    weights = []
    for columns, having in _sets(table, rows, scored, fewest):
        if len(columns) > 1:
            outcome = labels[having], person_weights(people[having])
            found = np.ones(len(columns))
            if recipe.learn_weights:
                found = fit_weights(evidence[having][:, columns], *outcome)
            names = [modalities[column] for column in columns]
            # A weight above 1 would undo a cap.
            found = found.clip(
                max=[1 if name in recipe.evidence_caps else np.inf for name in names]
            )
            weights.append(dict(zip(names, found.round(5).tolist(), strict=True)))
    scale = table.corpus.scale
    severity = [
        fit_severity(
            {modalities[column]: raw[having, column] for column in columns},
            totals[having],
            person_weights(people[having]),
            scale,
        )
        for columns, having in _sets(table, rows, scored & np.isfinite(totals)[:, None], fewest)
        if scale
    ]
    rules = replace(rules, weights=tuple(weights), severity=tuple(severity))
    if not (weights or recipe.macro_f1_threshold):
        return rules
    fused = Judged.join(table, [(rules, rows, raw)]).scores(modalities).scored
    cut = macro_f1_cut(fused.evidence, fused.labels, fused.weights)
    if not recipe.macro_f1_threshold:
        # Beyond the inconclusive band, evidence for depression would be called negative.
        cut = float(np.clip(cut, -INCONCLUSIVE_EVIDENCE, INCONCLUSIVE_EVIDENCE))
    return replace(rules, cut=cut)


def judge(
    table: Table, fitted: Mapping[Modality, Fitted[Any]], folds: Sequence[Fold], recipe: Recipe
) -> tuple[Judged, Rules]:
    """The folds' outer rows under rules from their inner ones, and the last fold's rules."""
    parts = []
    for fold in folds:
        inner, outer = (
            np.column_stack([scores.scores(fits) for scores in fitted.values()])
            for fits in (fold.inner, [fold.outer])
        )
        rules = learn_rules(
            table, scoring_rows(fold.inner), inner, list(fitted), recipe, fold.fewest
        )
        parts.append((rules, scoring_rows([fold.outer]), outer))
    return Judged.join(table, parts), parts[-1][0]
