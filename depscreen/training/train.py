"""From a cohort to fitted models, their facts and their evaluation."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from depscreen.cohorts.cohort import Cohort
from depscreen.errors import InputError
from depscreen.language.detection import language_name
from depscreen.models.base import Model
from depscreen.models.card import ModelCard
from depscreen.models.linear import LinearModel
from depscreen.progress import Progress, silent
from depscreen.schema import Modality
from depscreen.training.assembly import Part, from_cohort
from depscreen.training.assessment import Findings, assess, score_rivals, score_shortcuts
from depscreen.training.extraction import extract_for
from depscreen.training.fitting import Fitted, OnCurve, ignore_curve, run_fits
from depscreen.training.judging import Judged, judge
from depscreen.training.plan import FEWEST_IN_A_CLASS, Plan, check_size, enough, make_plan
from depscreen.training.recipe import SIMPLE_RIVALS, Choice, Recipe
from depscreen.training.table import Table


@dataclass(frozen=True)
class Trained(Part):
    """All that `write_pack` needs, and what to tell the user.

    `judged` has the people in the folds and then any in the test split, by id: not for the pack.
    """

    findings: Findings
    judged: tuple[Judged, ...] = ()


def train(
    cohort: Cohort,
    recipe: Recipe,
    cache: Path,
    *,
    name: str,
    progress: Progress = silent,
    on_curve: OnCurve = ignore_curve,
) -> Trained:
    wanted = recipe.choices()
    check_size(cohort.recordings, recipe, cohort.problems)
    rivals = {
        modality: SIMPLE_RIVALS[modality]
        for modality, choice in wanted.items()
        if modality in SIMPLE_RIVALS and not isinstance(choice.create(), LinearModel)
    }
    systems = [*wanted.values(), *rivals.values()]
    table, adapted = extract_for(cohort, systems, cache, progress=progress)
    plan = make_plan(table, recipe)
    chosen, notes = _trainable(table, plan, dict(zip(wanted, adapted, strict=False)), recipe)

    fitted: dict[Modality, Fitted[Model]] = {}
    for modality, choice in chosen.items():
        model = choice.create()
        fitted[modality] = run_fits(
            model,
            model.feature_key,
            table,
            [plan.final, *plan.folds],
            keep=plan.final.outer,
            name=choice.system,
            progress=progress,
            on_curve=on_curve,
        )

    progress("Measuring", 0)
    judged, _ = judge(table, fitted, plan.folds, recipe)
    held_out = assess(
        judged,
        score_shortcuts(table, plan.folds),
        plan.method,
        rivals=score_rivals(table, plan.folds, rivals),
    )
    tested, rules = judge(table, fitted, [plan.final], recipe)
    test = None
    if len(tested.rows):
        baselines = score_shortcuts(table, [plan.final])
        test = assess(tested, baselines, "the official test split, scored once")
    split = {"split": "train and dev" if test else "all"}

    models = {modality: fit.learner for modality, fit in fitted.items() if fit.learner}
    cards = {
        modality: ModelCard(
            system=chosen[modality].system,
            options=model.model_dump(mode="json"),
            summary=model.summary,
            inputs=model.inputs,
            corpus=table.corpus_for(modality).model_copy(update=split),
            limits=table.limits(modality).model_copy(
                update={"evidence_cap": recipe.evidence_caps.get(modality)}
            ),
            caveat=_caveat(modality, table, recipe),
            warnings=cohort.warnings,
            learning_curve=tuple(epoch[1:] for epoch in fitted[modality].curve),
            needs_face_embedding=model.needs_face_embedding,
        )
        for modality, model in models.items()
    }
    seen = table.digests(plan.final.outer.training)
    part = from_cohort(
        name, cards, models, rules=rules, judged=judged, found=held_out, test=test, seen=seen
    )
    progress("Measuring", 1)
    notes += [*cohort.notes, *cohort.warnings]
    findings = Findings(held_out, test, table.problems, tuple(notes), part.card.demonstration)
    return Trained(part.card, part.models, findings, (judged, tested) if test else (judged,))


def _trainable(
    table: Table, plan: Plan, choices: dict[Modality, Choice], recipe: Recipe
) -> tuple[dict[Modality, Choice], list[str]]:
    """The systems that enough people have features for, and why any other is left out."""
    kept, notes = {}, []
    for modality, choice in choices.items():
        key, supplied = choice.create().feature_key, table.supplied(modality)
        usable = table.usable(key)
        if enough(table, usable & plan.final.outer.training):
            kept[modality] = choice
        elif supplied.any() or recipe.require_all:
            refusals = Counter(
                table.entries[row].note(key) for row in np.flatnonzero(~usable).tolist()
            )
            notes.append(
                f"{choice.system} was not trained: it needs usable input from {FEWEST_IN_A_CLASS} "
                f"people of each class. {''.join(why for why, _ in refusals.most_common(1))}"
            )
    if not kept or (notes and recipe.require_all):
        raise InputError(notes[0] if notes else "The cohort has no input that a model reads.")
    return kept, notes


def _caveat(modality: Modality, table: Table, recipe: Recipe) -> str:
    remarks = []
    if recipe.only_sex:
        remarks.append(f"Trained and checked on {recipe.only_sex} participants only.")
    if modality == "speech" and table.language and table.corpus.kind == "real":
        remarks.append(f"Checked on {language_name(table.language)} speech only.")
    return " ".join(remarks)
