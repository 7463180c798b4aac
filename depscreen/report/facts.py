"""Model Facts and evaluation tables, as plain text for the page and the command line."""

from collections.abc import Mapping

import numpy as np

from depscreen.evaluation.metrics import Metrics
from depscreen.evaluation.severity import COVERAGE, SeverityMetrics
from depscreen.io.amounts import listed
from depscreen.models.card import UNLIKE_EVIDENCE, Evaluation, ModelCard, PackCard
from depscreen.report.wording import DISCLAIMER, modality_list
from depscreen.schema import Modality
from depscreen.scoring.outcome import CONVERSATION_NAMES, RECENT, SETTING_NAMES, never_counts

_FIGURES = {
    "auc": "AUC",
    "average_precision": "Average precision",
    "sensitivity": "Sensitivity",
    "specificity": "Specificity",
    "macro_f1": "Macro-F1",
    "mcc": "MCC",
    "brier": "Brier score",
    "calibration_slope": "Calibration slope",
    "calibration_intercept": "Calibration intercept",
}


def metrics_table(evaluation: Evaluation) -> list[list[str]]:
    """A table, header first, with a column for everyone and one for each sex."""
    groups: Mapping[str, Metrics] = {
        "Everyone": evaluation.overall,
        **{sex.capitalize(): metrics for sex, metrics in evaluation.by_sex.items()},
    }
    return [
        ["", *groups],
        ["People (depressed)", *(f"{m.people} ({m.positives})" for m in groups.values())],
        ["Declined", *(str(metrics.declined) for metrics in groups.values())],
        *(
            [title, *(str(getattr(metrics, figure) or "undefined") for metrics in groups.values())]
            for figure, title in _FIGURES.items()
        ),
    ]


def baselines_table(evaluation: Evaluation) -> list[list[str]]:
    return [
        ["Baseline", "Its AUC", "The model's lead", "Beaten"],
        *(
            [
                baseline.name,
                str(baseline.auc),
                str(baseline.lead),
                "yes" if baseline.beaten else "no",
            ]
            for baseline in evaluation.baselines
        ),
    ]


def validation(evaluation: Evaluation, *, simulated: bool) -> str:
    overall = evaluation.overall
    correlation = evaluation.correlation
    return (
        f"{'Simulated people, so not accuracy: ' if simulated else ''}"
        f"AUC {overall.auc} on {overall.people} people, {overall.positives} of them depressed "
        f"({evaluation.method})."
        + (f" Correlation with the questionnaire: {correlation:.2f}." if correlation else "")
        + (f" {severity(evaluation.severity)}" if evaluation.severity else "")
    )


def severity(found: SeverityMetrics) -> str:
    return (
        f"Estimating the {found.scale}: MAE {found.mae} and RMSE {found.rmse}, against "
        f"{found.mean_mae.value:.2f} and {found.mean_rmse.value:.2f} from predicting the mean; "
        f"concordance {found.concordance}. Its {COVERAGE:.0%} interval held the total for "
        f"{found.coverage.value:.0%} of {found.people} people."
    )


def model_facts(pack: PackCard, modality: Modality) -> dict[str, str]:
    model = pack.models[modality]
    corpus, measurements = model.corpus, filter(None, [model.evaluation, model.test])
    shortcut = model.evaluation.shortcut_warning if model.evaluation else None
    simulated = corpus.kind == "simulated"
    facts = {
        "Summary": model.summary,
        "Outcome": corpus.outcome,
        "Inputs": model.inputs,
        "Training data": f"{corpus.name}. {corpus.population}",
        "Recalibrated on": model.recalibrated_on.name if model.recalibrated_on else "",
        "Reference": model.reference
        and f"Centred on {model.reference}, which are taken to hold about as much depression as "
        "the training data did. The validation below was not repeated on them.",
        "Terms": corpus.terms,
        "Validation": " ".join(
            [*(validation(each, simulated=simulated) for each in measurements), *model.checks]
        ),
        "Use": f"{_use(pack, modality, model)} {DISCLAIMER}",
        "Warnings": " ".join(filter(None, [model.caveat, *model.warnings, shortcut])),
        "System": ", ".join([model.system, *(f"{k}={v}" for k, v in model.options.items())]),
    }
    return {heading: text for heading, text in facts.items() if text}


def _use(pack: PackCard, modality: Modality, model: ModelCard) -> str:
    if reason := never_counts(model, pack):
        return f"Shown, never counted. {reason}"
    least, most = np.exp([-model.calibration.least, model.calibration.most])
    rules = [
        f"Counted. At most it multiplies the odds by {most:.1f} or divides them by {least:.1f}."
    ]
    if model.calibrated_on.typed and max(least, most) > (unlike := np.exp(UNLIKE_EVIDENCE)):
        rules.append(f"For speech or an interview, by no more than {unlike:.0f}.")
    if modality in pack.fusion:
        together = modality_list(tuple(pack.fusion))
        rules.append(f"Its weight is 1 alone, and {pack.fusion[modality]:.2f} among {together}.")
    if model.limits.conversation:
        rules.append(f"Only for {CONVERSATION_NAMES[model.limits.conversation]}.")
    if model.limits.trackers:
        rules.append(f"Only for a face measured by {listed(model.limits.trackers)}.")
    if model.limits.setting:
        rules.append(f"Only in the {SETTING_NAMES[model.limits.setting]} setting.")
    if modality == "motion":
        rules.append(f"Only for a recording within {RECENT.days} days of the interview.")
    if model.limits.evidence_cap:
        rules.append(f"Its evidence is capped at ±{model.limits.evidence_cap}.")
    return " ".join(rules)
