"""Run a study's arms on the same folds, and set each against the first."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import JsonValue

from depscreen.cohorts.cohort import Cohort
from depscreen.errors import InputError
from depscreen.evaluation.metrics import auc_difference, measure
from depscreen.evaluation.scores import Scores
from depscreen.models.base import Model
from depscreen.progress import Progress, silent
from depscreen.schema import Modality
from depscreen.training.extraction import extract_for, glimpse
from depscreen.training.fitting import Fitted, run_fits
from depscreen.training.judging import judge
from depscreen.training.plan import enough, make_plan
from depscreen.training.recipe import Recipe, with_options
from depscreen.training.studies import STUDIES, Arm
from depscreen.training.table import Table


@dataclass(frozen=True, eq=False)
class Comparison:
    """`summary` has a row an arm; `predictions` a row for each arm, seed and recording."""

    summary: pd.DataFrame
    predictions: pd.DataFrame
    method: str
    notes: tuple[str, ...]


def compare(
    cohort: Cohort,
    study: str,
    recipe: Recipe,
    cache: Path,
    *,
    options: Mapping[str, JsonValue] | None = None,
    final: bool = False,
    progress: Progress = silent,
) -> Comparison:
    """Each of the recipe's repeats is a seed. `final` scores the test split instead of the folds.

    `options`, such as `epochs`, go to every system that has them.
    """
    if study not in STUDIES:
        raise InputError(f"There is no study named {study!r}. Choose from {', '.join(STUDIES)}.")
    arms = STUDIES[study](glimpse(cohort, cache, progress))
    table, arms, notes = _prepare(cohort, arms, options or {}, cache, progress)
    if final and (recipe.pool_splits or "test" not in table.column("split")):
        raise InputError("--final scores the official test split, and this cohort has none.")

    # Where one arm is trained on one sex, all are measured on that sex.
    sexes = {sex for arm in arms if (sex := arm.recipe(recipe).only_sex)}
    reported = np.isin(table.column("sex"), [*sexes]) if sexes else np.ones(len(table.labels), bool)
    runner = _Runner(table, recipe, final, progress)
    scores: dict[str, Scores] = {}
    predictions = []
    for arm in arms:
        seeds, rows, evidence, cuts, rank = map(np.concatenate, zip(*runner.run(arm), strict=True))
        kept = reported[rows]
        listing = {name: table.column(name)[rows] for name in ("person", "sex", "label")}
        who = table.people[rows], table.labels[rows], listing["sex"].astype(str)
        scores[arm.name] = Scores(*who, evidence, cuts, rank).where(kept)
        listing |= {"seed": seeds, "evidence": evidence, "cut": cuts, "score": rank}
        predictions.append(pd.DataFrame({"arm": arm.name, **listing})[kept])

    method = "the official test split" if final else make_plan(table, runner.seeded[0]).method
    if table.corpus.kind == "simulated":
        notes.append(table.corpus.population)
    return Comparison(
        pd.DataFrame(_summarise(scores)),
        pd.concat(predictions).rename(columns={"person": "participant"}),
        f"{table.corpus.name}: {method}; seeds: {recipe.repeats}",
        (*notes, *(f"Skipped {who}: {why}" for who, why in table.problems)),
    )


def _prepare(
    cohort: Cohort,
    arms: Sequence[Arm],
    options: Mapping[str, JsonValue],
    cache: Path,
    progress: Progress,
) -> tuple[Table, list[Arm], list[str]]:
    """Extract for every arm, and keep the arms that the cohort has input for."""
    choices = with_options([choice for arm in arms for choice in arm.systems], options)
    table, adapted = extract_for(cohort, choices, cache, progress=progress)
    remaining = iter(adapted)
    kept, notes = [], []
    for arm in arms:
        systems = tuple(next(remaining) for _ in arm.systems)
        if all(enough(table, table.usable(choice.create().feature_key)) for choice in systems):
            kept.append(replace(arm, systems=systems))
        else:
            notes.append(f"Left out {arm.name}: too few people have its input.")
    if not kept:
        raise InputError("This cohort does not have the inputs that the study needs.")
    return table, kept, notes


class _Runner:
    """Fits each system once for each seed, however many arms use it."""

    def __init__(self, table: Table, recipe: Recipe, final: bool, progress: Progress) -> None:
        self.table, self.final, self.progress = table, final, progress
        self.seeded = [
            recipe.model_copy(update={"seed": recipe.seed + repeat, "repeats": 1})
            for repeat in range(recipe.repeats)
        ]
        self._fitted: dict[tuple[str, str | None, int], Fitted[Model]] = {}

    def run(self, arm: Arm) -> Iterator[tuple[NDArray[np.generic], ...]]:
        """For each seed: that seed, the held-out rows, their evidence, cuts and rank."""
        for recipe in map(arm.recipe, self.seeded):
            plan = make_plan(self.table, recipe)
            folds = [plan.final] if self.final else plan.folds
            fitted: dict[Modality, Fitted[Model]] = {}
            for choice in arm.systems:
                model, key = choice.create(), (repr(choice), recipe.only_sex, recipe.seed)
                if key not in self._fitted:
                    self._fitted[key] = run_fits(
                        model,
                        model.feature_key,
                        self.table,
                        folds,
                        name=f"{arm.name}, seed {recipe.seed}",
                        progress=self.progress,
                    )
                fitted[model.modality] = self._fitted[key]
            judged, _ = judge(self.table, fitted, folds, recipe)
            fused = judged.scores(judged.modalities, fusion=arm.fusion)
            seeds = np.full(len(judged.rows), recipe.seed)
            yield seeds, judged.rows, fused.evidence, fused.cuts, fused.rank


def _summarise(scores: Mapping[str, Scores]) -> Iterator[dict[str, object]]:
    reference = next(iter(scores.values()))
    for name, arm in scores.items():
        row: dict[str, object] = {"arm": name}
        if arm.measurable:
            gain = auc_difference(arm, reference)
            for figure, value in [*measure(arm), *([("auc_gain", gain)] if gain else [])]:
                if isinstance(value, int):
                    row[figure] = value
                else:
                    row |= {
                        figure: value and value.value,
                        f"{figure}_low": value and value.low,
                        f"{figure}_high": value and value.high,
                    }
        yield row
