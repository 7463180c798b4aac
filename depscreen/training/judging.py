"""Turn raw scores into held-out evidence, making every choice on other people than those scored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from depscreen.evaluation.calibration import Calibration, fit_calibration, fit_weights, macro_f1_cut
from depscreen.evaluation.scores import Column, HeldOut, Scores, person_weights
from depscreen.models.card import Limits
from depscreen.schema import Fusion, Modality
from depscreen.scoring.fusion import INCONCLUSIVE_EVIDENCE, combine
from depscreen.training.fitting import Fitted, scoring_rows
from depscreen.training.plan import Fold, enough
from depscreen.training.recipe import Recipe
from depscreen.training.table import Table


@dataclass(frozen=True, eq=False)
class Rules:
    """All that is learned from held-out scores. `cut` applies to the combined evidence."""

    calibrations: dict[Modality, Calibration]
    weights: NDArray[np.float64]
    cut: float

    def evidence(self, raw: NDArray[np.float64]) -> NDArray[np.float64]:
        """Raw scores, shape (rows, models), as evidence."""
        columns = zip(self.calibrations.values(), raw.T, strict=True)
        return np.column_stack([calibration.evidence(column) for calibration, column in columns])


@dataclass(frozen=True, eq=False)
class Judged:
    """Held-out rows of a table. `raw`, `evidence` and `weights` have a column a modality."""

    table: Table
    modalities: list[Modality]
    rows: NDArray[np.intp]
    raw: NDArray[np.float64]
    evidence: NDArray[np.float64]
    weights: NDArray[np.float64]
    cuts: NDArray[np.float64]

    @classmethod
    def join(
        cls, table: Table, parts: Sequence[tuple[Rules, NDArray[np.intp], NDArray[np.float64]]]
    ) -> "Judged":
        """Apply each part's rules to its rows' raw scores."""
        pieces = [
            (
                rows,
                raw,
                rules.evidence(raw),
                np.tile(rules.weights, (len(rows), 1)),
                np.full(len(rows), rules.cut),
            )
            for rules, rows, raw in parts
        ]
        columns: list[Any] = [np.concatenate(piece) for piece in zip(*pieces, strict=True)]
        return cls(table, list(parts[0][0].calibrations), *columns)

    def single(self, modality: Modality) -> Scores:
        """One model alone, with a row for every held-out recording."""
        cuts = self.cuts if len(self.modalities) == 1 else None
        return self.table.scores(self.rows, self.evidence[:, self.modalities.index(modality)], cuts)

    def fused(self, *, fusion: Fusion = "evidence", without: Modality | None = None) -> Scores:
        left_out = np.array([modality == without for modality in self.modalities])
        evidence = combine(
            np.where(left_out, self.evidence * 0, self.evidence),
            self.weights,
            fusion=fusion,
            prevalence=float(self.table.labels[self.rows].mean()),
        )
        return self.table.scores(self.rows, evidence, self.cuts if fusion == "evidence" else None)

    def held_out(self) -> HeldOut:
        """These scores for a pack, in an order drawn from the scores, not from the ids."""
        people = self.table.people[self.rows]
        secret = np.frombuffer(np.nan_to_num(self.raw).tobytes(), dtype=np.uint32)
        people = np.random.default_rng(secret).permutation(people.max() + 1)[people]
        order = np.argsort(people, kind="stable")
        rows = self.rows[order]
        return HeldOut(
            people=people[order].tolist(),
            labels=self.table.labels[rows].tolist(),
            sex=self.table.column("sex")[rows].tolist(),
            columns={
                modality: Column(
                    evidence=tuple(None if np.isnan(value) else value for value in evidence),
                    supplied=self.table.supplied(modality)[rows].tolist(),
                    weights=weights.tolist(),
                )
                for modality, evidence, weights in zip(
                    self.modalities,
                    self.evidence[order].T.round(5),
                    self.weights[order].T.round(5),
                    strict=True,
                )
            },
        )


def shares_people(table: Table, rows: NDArray[np.intp], raw: NDArray[np.float64]) -> bool:
    """Whether enough people were scored by more than one model to learn and measure a fusion."""
    several = np.zeros(len(table.recordings), dtype=bool)
    several[rows[(~np.isnan(raw)).sum(axis=1) > 1]] = True
    return enough(table, several)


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
) -> Rules:
    """Calibration, weights and threshold from held-out `raw` scores, shape (rows, models)."""
    labels, people = table.labels[rows], table.people[rows]
    calibrations = {
        modality: calibrate(table, rows, column, recipe.limits.get(modality, Limits()).evidence_cap)
        for modality, column in zip(modalities, raw.T, strict=True)
    }
    weights, cut = np.ones(len(modalities)), 0.0
    scored = ~np.isnan(raw).all(axis=1)
    evidence = Rules(calibrations, weights, cut).evidence(raw[scored])
    outcome = labels[scored], person_weights(people[scored])
    fusing = shares_people(table, rows, raw)
    if fusing and recipe.learn_weights:
        weights = fit_weights(evidence, *outcome)
    if fusing or recipe.macro_f1_threshold:
        cut = macro_f1_cut(np.nansum(evidence * weights, axis=1), *outcome)
    if not recipe.macro_f1_threshold:
        # Beyond the inconclusive band, evidence for depression would be called negative.
        cut = float(np.clip(cut, -INCONCLUSIVE_EVIDENCE, INCONCLUSIVE_EVIDENCE))
    return Rules(calibrations, weights, cut)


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
        rules = learn_rules(table, scoring_rows(fold.inner), inner, list(fitted), recipe)
        parts.append((rules, scoring_rows([fold.outer]), outer))
    return Judged.join(table, parts), parts[-1][0]
