"""Score a pack on another cohort, and recalibrate it there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed, effective_n_jobs
from numpy.typing import NDArray

from depscreen.cohorts.cohort import Cohort, Recording
from depscreen.cohorts.overlap import seen_in_training
from depscreen.errors import InputError
from depscreen.models.base import Model
from depscreen.models.card import ModelCard
from depscreen.models.pack import Pack
from depscreen.progress import Progress, silent
from depscreen.schema import Modality
from depscreen.scoring.outcome import CONVERSATION_NAMES, mislabelled, never_counts, other_tracker
from depscreen.training.assembly import from_cohort
from depscreen.training.assessment import Findings, Shortcuts, assess, score_shortcuts
from depscreen.training.extraction import extract
from depscreen.training.fitting import score_rows, scoring_rows
from depscreen.training.judging import Judged, Rules, learn_rules
from depscreen.training.plan import Fold, Plan, enough, make_plan
from depscreen.training.recipe import Recipe
from depscreen.training.table import Table
from depscreen.training.train import Trained


@dataclass(frozen=True, eq=False)
class _Scored:
    """A pack's raw scores, shape (rows, models), on the people of a cohort that it has not seen."""

    table: Table
    modalities: list[Modality]
    raw: NDArray[np.float64]
    notes: list[str]


def evaluate(cohort: Cohort, pack: Pack, cache: Path, *, progress: Progress = silent) -> Findings:
    """Measure the pack as it is. Nothing is fitted but the baselines."""
    scored = _score(cohort, pack, cache, progress)
    table, models = scored.table, pack.card.models
    rows = np.arange(len(table.recordings))
    scale = table.corpus.scale
    rules = Rules(
        {modality: models[modality].calibration for modality in scored.modalities},
        pack.card.weights,
        pack.card.cut,
        tuple(rule for rule in pack.card.severity if scale and rule.scale.startswith(scale)),
    )
    judged = Judged.join(table, [(rules, rows, scored.raw)])
    evidence = [
        list(map(models[modality].evidence, raw, (row.inputs for row in table.overviews)))
        for modality, raw in zip(scored.modalities, scored.raw.T, strict=True)
    ]
    baselines: Shortcuts = {}
    if enough(table, np.ones(len(rows), dtype=bool)):
        plan = _plan(table)
        order = np.argsort(scoring_rows(plan.final.inner))
        baselines = {
            name: values[order] for name, values in score_shortcuts(table, plan.folds).items()
        }
    found = assess(
        replace(judged, evidence=np.transpose(evidence)),
        baselines,
        f"tested on {table.corpus.name}",
        fusing=[each for each in scored.modalities if not _uncounted(each, pack, table)],
    )
    if not found.models:
        raise InputError("The pack scored too few people: it takes both depressed ones and others.")
    return Findings(
        found, None, table.problems, tuple(scored.notes), table.corpus.kind == "simulated"
    )


def recalibrate(
    cohort: Cohort, pack: Pack, cache: Path, *, name: str, progress: Progress = silent
) -> Trained:
    """Keep the models, and learn calibration, weights and threshold anew on this cohort.

    The new pack's curves come from folds, so no one is scored under rules that they helped to set.
    It holds only the models that this cohort can calibrate and that can count.
    """
    scored = _score(cohort, pack, cache, progress)
    table, old = scored.table, pack.card
    if (table.corpus.kind == "simulated") != old.demonstration:
        raise InputError("Real and simulated people cannot calibrate each other's models.")
    columns = [
        column
        for column, modality in enumerate(scored.modalities)
        if not mislabelled(old.models[modality], old)
        and enough(table, ~np.isnan(scored.raw[:, column]))
    ]
    if not columns:
        raise InputError("No model that counts scored enough people of this cohort to calibrate.")
    modalities, raw = [scored.modalities[column] for column in columns], scored.raw[:, columns]
    caps = {modality: old.models[modality].limits.evidence_cap for modality in modalities}
    recipe = Recipe(evidence_caps={modality: cap for modality, cap in caps.items() if cap})

    def rules_from(fold: Fold) -> Rules:
        rows = np.flatnonzero(fold.outer.training)
        return learn_rules(table, rows, raw[rows], modalities, recipe, fold.fewest)

    plan = _plan(table)
    held = [(fold, np.flatnonzero(fold.outer.scoring)) for fold in plan.folds]
    judged = Judged.join(table, [(rules_from(fold), rows, raw[rows]) for fold, rows in held])
    found = assess(
        judged,
        score_shortcuts(table, plan.folds),
        f"recalibrated on {table.corpus.name}, {plan.method}",
    )

    def moved_here(modality: Modality) -> ModelCard:
        """Its caveat told of the old calibration, so it no longer goes beside each score."""
        card = old.models[modality]
        kept = card.limits.model_dump(include={"setting", "evidence_cap"})
        earlier = [f"Before recalibration: {card.caveat}"] * bool(card.caveat)
        facts = {
            "recalibrated_on": table.corpus_for(modality),
            "limits": table.limits(modality).model_copy(update=kept),
            "caveat": "",
            "warnings": (*card.warnings, *earlier),
        }
        return card.model_copy(update=facts)

    part = from_cohort(
        name,
        {modality: moved_here(modality) for modality in modalities},
        {modality: pack.model(modality) for modality in modalities},
        rules=rules_from(plan.final),
        judged=judged,
        found=found,
        seen={*old.seen, *table.digests(plan.final.outer.training)},
    )
    if dropped := [modality for modality in old.models if modality not in modalities]:
        scored.notes.append(f"Not calibrated here, so not in the new pack: {', '.join(dropped)}.")
    findings = Findings(found, None, table.problems, tuple(scored.notes), old.demonstration)
    return Trained(part.card, part.models, findings)


def _uncounted(modality: Modality, pack: Pack, table: Table) -> str | None:
    """Why the model would count for no one in this cohort, whose faces share one tracker."""
    model, trackers = pack.card.models[modality], table.limits(modality).trackers
    return never_counts(model, pack.card) or other_tracker(model, next(iter(trackers), None))


def _plan(table: Table) -> Plan:
    return make_plan(table, Recipe(pool_splits=True))


def _score(cohort: Cohort, pack: Pack, cache: Path, progress: Progress) -> _Scored:
    cards: dict[Modality, ModelCard] = {
        name: card for name, card in pack.card.models.items() if name != "expression"
    }
    corpora = [corpus for card in cards.values() for corpus in (card.corpus, card.calibrated_on)]
    models = {modality: pack.model(modality) for modality in cards}
    unseen = [
        recording
        for recording in cohort.recordings
        if not any(seen_in_training(recording, cohort, corpus) for corpus in corpora)
    ]
    _require_anyone(unseen, cohort)
    table = extract(
        replace(cohort, recordings=unseen), [*models.values()], cache, progress=progress
    )
    seen = set(pack.card.seen)
    copies = np.array([not seen.isdisjoint(overview.digests) for overview in table.overviews])
    new = ~np.isin(table.people, table.people[copies])
    table = table.where(new.tolist())
    _require_anyone(table.recordings, cohort)
    left_out = len(cohort.recordings) - len(unseen) + int((~new).sum())
    notes = [
        f"Left out {left_out} sessions of people that the pack learned from. Outside the public "
        "corpora, such a person is recognised only by a recording that is in both cohorts."
    ]
    present: list[Modality] = [modality for modality in models if table.supplied(modality).any()]
    if not present:
        raise InputError(f"The pack reads {', '.join(models)}, and this cohort has none of them.")
    columns = []
    for done, modality in enumerate(present):
        progress(f"Scoring {modality}", done / len(present))
        columns.append(_raw_scores(models[modality], table))
        if reason := _uncounted(modality, pack, table):
            notes.append(f"The {modality} model is not counted. {reason}")
        elif kind := cards[modality].limits.conversation:
            notes.append(f"The {modality} model counts only in {CONVERSATION_NAMES[kind]}.")
    return _Scored(table, present, np.column_stack(columns), notes)


def _require_anyone(recordings: Sequence[Recording], cohort: Cohort) -> None:
    if not recordings:
        raise InputError(
            f"The pack learned from everyone in {cohort.corpus.name}, so a score there would "
            "flatter it. Its held-out results are on the Performance page and in `depscreen facts`."
        )


def _raw_scores(model: Model, table: Table) -> NDArray[np.float64]:
    key = model.feature_key
    shares = np.array_split(np.arange(len(table.entries)), effective_n_jobs(None))
    return np.concatenate(
        Parallel()(
            delayed(score_rows)(model, key, table.entries_with(key), rows) for rows in shares
        )
    )
