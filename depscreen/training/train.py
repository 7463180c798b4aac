"""From a cohort to fitted models, their facts and their evaluation."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from depscreen import __version__
from depscreen.cohorts.cohort import Cohort
from depscreen.errors import InputError
from depscreen.evaluation.metrics import Estimate
from depscreen.language.detection import language_name
from depscreen.models.base import Model
from depscreen.models.card import Limits, ModelCard, PackCard
from depscreen.progress import Progress, silent
from depscreen.schema import Modality
from depscreen.training.assessment import Findings, assess, auc_estimate, score_shortcuts
from depscreen.training.extraction import extract_for
from depscreen.training.fitting import Fitted, OnCurve, ignore_curve, run_fits
from depscreen.training.judging import Judged, judge
from depscreen.training.plan import FEWEST_IN_A_CLASS, Plan, enough, make_plan
from depscreen.training.recipe import Choice, Recipe
from depscreen.training.table import Table


@dataclass(frozen=True)
class Trained:
    """All that `write_pack` needs, and what to tell the user."""

    card: PackCard
    models: dict[Modality, Model]
    findings: Findings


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
    table, adapted = extract_for(cohort, list(wanted.values()), cache, progress=progress)
    plan = make_plan(table, recipe)
    chosen, notes = _trainable(table, plan, dict(zip(wanted, adapted, strict=True)), recipe)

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
    held_out = assess(judged, score_shortcuts(table, plan.folds), plan.method)
    tested, rules = judge(table, fitted, [plan.final], recipe)
    test = None
    if len(tested.rows):
        baselines = score_shortcuts(table, [plan.final])
        test = assess(tested, baselines, "the official test split, scored once")
    corpus = table.corpus.model_copy(update={"split": "train and dev" if test else "all"})

    models = {modality: fit.learner for modality, fit in fitted.items() if fit.learner}
    cards = {
        modality: ModelCard(
            system=chosen[modality].system,
            options=model.model_dump(mode="json"),
            summary=model.summary,
            inputs=model.inputs,
            corpus=corpus,
            limits=recipe.limits.get(modality, Limits(setting=cohort.setting)),
            calibration=rules.calibrations[modality],
            weight=weight,
            evaluation=held_out.models.get(modality),
            test=test.models.get(modality) if test else None,
            caveat=_caveat(modality, table, recipe),
            warnings=cohort.warnings,
            learning_curve=tuple(epoch[1:] for epoch in fitted[modality].curve),
            needs_face_embedding=model.needs_face_embedding,
        )
        for (modality, model), weight in zip(models.items(), rules.weights, strict=True)
    }
    card = PackCard(
        name=name,
        created=dt.date.today(),
        software=__version__,
        demonstration=corpus.kind == "simulated",
        models=cards,
        fused=held_out.fused,
        fused_test=test.fused if test else None,
        ablation=ablation(judged) if held_out.fused else {},
        cut=rules.cut,
        held_out=(judged.held_out(),),
        seen=tuple(sorted(table.digests(plan.final.outer.training))),
    )
    progress("Measuring", 1)
    notes += [*cohort.notes, *cohort.warnings]
    findings = Findings(held_out, test, table.problems, tuple(notes), card.demonstration)
    return Trained(card, models, findings)


def ablation(judged: Judged) -> dict[Modality, Estimate]:
    """The fused AUC with each model's evidence withheld in turn."""
    return {
        modality: auc_estimate(judged.fused(without=modality)) for modality in judged.modalities
    }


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
