"""Measure held-out evidence: overall, by sex, and against the shortcuts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from depscreen.cohorts.cohort import Problem
from depscreen.evaluation.metrics import auc_difference, auc_estimate, measure, measure_by_sex
from depscreen.evaluation.scores import SEXES, Scores, person_weights
from depscreen.evaluation.severity import SeverityMetrics, measure_severity
from depscreen.models.card import Baseline, Evaluation
from depscreen.schema import Modality
from depscreen.training import shortcuts
from depscreen.training.fitting import Learner, run_fits
from depscreen.training.judging import Judged, shares_people
from depscreen.training.plan import Fit, Fold
from depscreen.training.recipe import Choice
from depscreen.training.table import Table

Shortcuts = dict[str, NDArray[np.float64]]
"""Each baseline's held-out score for the same rows as a `Judged`."""

_LEARNED = {
    "recording length and quality alone": shortcuts.QUALITY,
    "the interviewer's words alone": shortcuts.INTERVIEWER,
}


@dataclass(frozen=True)
class Assessment:
    """Each model, and their fusion where people gave several modalities."""

    models: dict[Modality, Evaluation]
    fused: Evaluation | None

    def named(self) -> dict[str, Evaluation]:
        named: dict[str, Evaluation] = {str(name): found for name, found in self.models.items()}
        return named | ({"fused": self.fused} if self.fused else {})


@dataclass(frozen=True)
class Findings:
    """What `train` and `evaluate` report. `test` is the official test split, scored once."""

    held_out: Assessment
    test: Assessment | None
    problems: tuple[Problem, ...]
    notes: tuple[str, ...]
    simulated: bool

    def to_dict(self) -> dict[str, object]:
        def figures(assessment: Assessment) -> dict[str, object]:
            return {name: found.to_dict() for name, found in assessment.named().items()}

        return {
            "models": figures(self.held_out),
            **({"test": figures(self.test)} if self.test else {}),
            "simulated": self.simulated,
            "skipped": [{"participant": who, "reason": why} for who, why in self.problems],
            "notes": list(self.notes),
        }


def score_shortcuts(table: Table, folds: Sequence[Fold]) -> Shortcuts:
    """Each baseline that the cohort allows, learned in the models' own folds."""
    found = {"the majority class": np.zeros(sum(int(fold.outer.scoring.sum()) for fold in folds))}
    if set(table.column("sex")) >= set(SEXES):
        found["sex alone"] = np.concatenate([_score_by_sex(table, fold.outer) for fold in folds])
    for name, key in _LEARNED.items():
        if table.usable(key).any():
            learner = shortcuts.ShortcutLearner(standardise=key == shortcuts.QUALITY)
            found[name] = _held_out(learner, key, table, folds)
    return found


def score_rivals(
    table: Table, folds: Sequence[Fold], rivals: Mapping[Modality, Choice]
) -> dict[Modality, Shortcuts]:
    """The held-out scores of each modality's simple rival, in the same folds."""
    found = {}
    for modality, rival in rivals.items():
        model = rival.create()
        scores = _held_out(model, model.feature_key, table, folds)
        found[modality] = {f"its simple rival, {rival.system}": scores}
    return found


def _held_out(
    learner: Learner, key: str, table: Table, folds: Sequence[Fold]
) -> NDArray[np.float64]:
    outer = [fold.outer for fold in folds]
    return run_fits(learner, key, table, [Fold(fit, ()) for fit in outer]).scores(outer)


def _score_by_sex(table: Table, fit: Fit) -> NDArray[np.float64]:
    """+1 for the sex that is more often depressed in the training rows, -1 for the other."""
    sex = table.column("sex")
    code = (sex == "female").astype(float) - (sex == "male")
    labels, weights = table.labels[fit.training], person_weights(table.people[fit.training])
    tilt = (weights * code[fit.training]) @ (labels - np.average(labels, weights=weights))
    return np.sign(tilt.round(9)) * code[fit.scoring]


def assess(
    judged: Judged,
    baselines: Shortcuts,
    method: str,
    *,
    fusing: Sequence[Modality] | None = None,
    rivals: Mapping[Modality, Shortcuts] | None = None,
) -> Assessment:
    """Each model, and the fusion of those in `fusing`: by default, of all."""
    table = judged.table

    def evaluate(modalities: Sequence[Modality]) -> Evaluation | None:
        scores = judged.scores(modalities)
        kept = scores.where(np.any([table.supplied(each) for each in modalities], 0)[judged.rows])
        if not kept.measurable:
            return None
        own = rivals.get(modalities[0], {}) if rivals and len(modalities) == 1 else {}
        rank = np.where(np.isnan(scores.evidence), np.nan, scores.rank)
        return Evaluation(
            method=method,
            overall=measure(kept),
            by_sex=measure_by_sex(kept),
            chosen_threshold=bool(kept.cuts.any()),
            baselines=against(scores, baselines | own),
            correlation=_correlation(rank, table.severity[judged.rows]),
            severity=severity_of(judged, modalities),
        )

    models = {modality: evaluate([modality]) for modality in judged.modalities}
    fusing = judged.modalities if fusing is None else fusing
    raw = judged.raw[:, [modality in fusing for modality in judged.modalities]]
    fused = evaluate(fusing) if shares_people(table, judged.rows, raw) else None
    return Assessment({modality: found for modality, found in models.items() if found}, fused)


def severity_of(judged: Judged, modalities: Sequence[Modality]) -> SeverityMetrics | None:
    """How near the questionnaire these models come, each row under rules learned without it."""
    totals = judged.table.severity[judged.rows]
    estimates, means, kept = [], [], np.zeros(len(totals), dtype=bool)
    for row in np.flatnonzero(np.isfinite(totals)).tolist():
        if found := judged.severity(row, modalities):
            kept[row] = True
            estimates.append(found[0])
            means.append(found[1])
    if not estimates:
        return None
    people = judged.scores(modalities).where(kept)
    return measure_severity(people, totals[kept], estimates, np.array(means))


def against(scores: Scores, baselines: Shortcuts) -> tuple[Baseline, ...]:
    found = []
    for name, values in baselines.items():
        rival = replace(scores, evidence=scores.evidence * 0 + values, rank=values)
        if rival.measurable and auc_estimate(rival).value < 0.5:
            # Holding people out turns a shortcut that knows nothing against them. It is at chance.
            rival = replace(rival, rank=values * 0)
        if lead := auc_difference(scores, rival):
            found.append(Baseline(name=name, auc=auc_estimate(rival), lead=lead))
    return tuple(found)


def _correlation(raw: NDArray[np.float64], severity: NDArray[np.float64]) -> float | None:
    known = ~np.isnan(raw + severity)
    if known.sum() < 3 or not (np.ptp(raw[known]) and np.ptp(severity[known])):
        return None
    return round(float(np.corrcoef(raw[known], severity[known])[0, 1]), 6)
