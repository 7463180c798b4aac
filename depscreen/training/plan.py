"""Nested folds by person: who is scored, and whose scores make the choices for them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from depscreen.cohorts.cohort import Problem, Recording
from depscreen.errors import InputError
from depscreen.evaluation.folds import person_folds
from depscreen.training.recipe import Recipe
from depscreen.training.table import Table

Mask = NDArray[np.bool_]
FEWEST_IN_A_CLASS = 5
FEWEST_IN_A_FOLDS_CLASS = 3
"""What is left of that when one fold of three is held out."""
_INNER_FOLDS = 5


@dataclass(frozen=True, eq=False)
class Fit:
    """One model to fit: the rows that it learns from and the rows that it scores."""

    training: Mask
    scoring: Mask
    seed: int


@dataclass(frozen=True, eq=False)
class Fold:
    """`outer` scores people who are reported on. `inner` never sees them, and makes the choices.

    A rule is learned for each set of inputs that the `fewest` people of each class gave.
    """

    outer: Fit
    inner: tuple[Fit, ...]
    fewest: int = FEWEST_IN_A_FOLDS_CLASS


@dataclass(frozen=True, eq=False)
class Plan:
    """`final` gives the pack's model, is calibrated on the `folds`, and scores any test split."""

    folds: tuple[Fold, ...]
    final: Fold
    method: str


def enough(table: Table, rows: Mask | NDArray[np.intp], fewest: int = FEWEST_IN_A_CLASS) -> bool:
    """Whether these rows hold enough people of both classes to train on."""
    people, labels = table.people[rows], table.labels[rows]
    return all(len(np.unique(people[labels == label])) >= fewest for label in (0, 1))


def check_size(
    recordings: Sequence[Recording], recipe: Recipe, skipped: Sequence[Problem] = ()
) -> None:
    """Refuse too few people or folds, which can be known before any recording is read."""
    if recipe.folds in (1, 2):
        raise InputError("Nested evaluation needs at least 3 folds, or 0 to leave one person out.")
    sex = recipe.only_sex
    people = {
        (each.person, each.label)
        for each in recordings
        if (recipe.pool_splits or each.split != "test") and sex in (None, each.sex)
    }
    depressed = sum(label for _, label in people)
    if min(depressed, len(people) - depressed) < FEWEST_IN_A_CLASS:
        why = [f"Skipped {len(skipped)}, such as {who}: {reason}" for who, reason in skipped[:1]]
        needed = (
            f"Training needs at least {FEWEST_IN_A_CLASS} depressed people and "
            f"{FEWEST_IN_A_CLASS} others{f' of sex {sex}' if sex else ''} outside the test split, "
            f"and there are {depressed} and {len(people) - depressed}."
        )
        raise InputError(" ".join([needed, *why]))


def make_plan(table: Table, recipe: Recipe) -> Plan:
    """With five folds, the inner ones are the other four, so many of the fits coincide."""
    check_size(table.recordings, recipe, table.problems)
    test = (table.column("split") == "test") & (not recipe.pool_splits)
    included = np.ones_like(test) if not recipe.only_sex else table.column("sex") == recipe.only_sex
    pool = ~test
    people = len(np.unique(table.groups[pool]))
    count = min(recipe.folds or people, people)

    def fit(training: Mask, scoring: Mask, seed: int) -> Fit:
        return Fit(training & included, scoring & included, seed)

    folds = []
    for seed in range(recipe.seed, recipe.seed + recipe.repeats):
        number = np.full(len(pool), -1)
        number[pool] = person_folds(table.groups[pool], table.labels[pool], folds=count, seed=seed)
        for held in range(count):
            rest = pool & (number != held)
            parts = (rest & (number % _INNER_FOLDS == part) for part in range(_INNER_FOLDS))
            inner = tuple(fit(rest & ~part, part, seed) for part in parts if part.any())
            folds.append(Fold(fit(rest, number == held, seed), inner))

    unit = "dyad" if any(table.column("group")) else "person"
    method = f"leaving one {unit} out" if count == people else f"{count}-fold by {unit}"
    if recipe.repeats > 1:
        method += f", repeated {recipe.repeats} times"
    outer = tuple(fold.outer for fold in folds)
    final = Fold(fit(pool, test, recipe.seed), outer, FEWEST_IN_A_CLASS)
    return Plan(tuple(folds), final, method)
