"""A result in a clinician's words. The page and the PDF both lay out this one summary."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from depscreen.explain.types import ExpressionExplanation
from depscreen.features.inputs import Inputs
from depscreen.io.amounts import counted, listed
from depscreen.language.detection import language_name
from depscreen.models.card import UNLIKE_EVIDENCE
from depscreen.report import findings, wording
from depscreen.report.findings import Prompt, SymptomRow
from depscreen.report.measures import MeasureGroup, measure_group
from depscreen.report.quotes import Quote
from depscreen.report.safety import Safety, safety_notice
from depscreen.report.wording import clock, percent, setting_percent
from depscreen.schema import Decision, Modality
from depscreen.scoring.fusion import inconclusive_band
from depscreen.scoring.outcome import SETTING_NAMES, Outcome, Settings
from depscreen.scoring.phq import CUT_OFF
from depscreen.scoring.result import Screening, Shown

_MEASURES = 4
_ELATED = "There was talk of elation: ask about mania"
_TAUGHT_BY = {
    "real": "Learned from real people",
    "simulated": "Learned from simulated people",
    "stand_in": "Learned from emotion labels",
}


@dataclass(frozen=True)
class Gauge:
    """Places on a scale from 0 to 1. `band` is where a probability is inconclusive."""

    probability: float
    interval: tuple[float, float]
    threshold: float
    band: tuple[float, float] | None


@dataclass(frozen=True)
class ModelLine:
    name: str
    status: str
    effect: str
    basis: str
    taught_by: str = ""


@dataclass(frozen=True)
class Summary:
    """`tone` is the decision, or "caution" where that alone would reassure.

    `lead` is an entered questionnaire's total and what it means, where it outranks the estimate.
    `left_out` gives each reason for not counting an input once.
    """

    banners: tuple[str, ...]
    safety: Safety
    symptoms: tuple[SymptomRow, ...]
    prompts: tuple[Prompt, ...]
    overruled: tuple[str, ...]
    lead: tuple[str, str] | None
    gauge: Gauge | None
    probability_title: str
    probability: str
    interval: str
    severity: str
    severity_note: str
    tone: Decision | Literal["caution"]
    verdict: str
    reason: str
    settings: str
    admissions: tuple[Quote, ...]
    questionnaire: str
    disagreement: str
    models: tuple[ModelLine, ...]
    left_out: tuple[tuple[str, str], ...]
    measures: tuple[MeasureGroup, ...]
    quality: tuple[tuple[str, str], ...]
    warnings: tuple[str, ...]
    observed_face: tuple[tuple[str, str], ...]
    limits: tuple[str, ...]
    pack: str


def summarise(result: Screening) -> Summary:
    outcome, pack = result.outcome, result.pack
    revision = _revision(result)
    banners = {wording.DEMONSTRATION: pack.demonstration, wording.INVENTED: result.invented}
    subject = "Demonstration probability" if pack.demonstration else "Probability of depression"
    symptoms = findings.symptom_rows(result)
    models = tuple(_model_line(result, outcome, modality) for modality in result.scores)
    measures = (measure_group(result, modality, most=_MEASURES) for modality in result.scores)
    elated = bool(result.reading and result.reading.about("elation"))
    wary = elated and outcome.decision != "positive"
    return Summary(
        banners=tuple(text for text, shown in banners.items() if shown),
        safety=safety_notice(result),
        symptoms=symptoms,
        prompts=findings.prompts(result),
        overruled=tuple(map(findings.overruling, result.overruled)),
        lead=_lead(result, outcome),
        gauge=_gauge(result, outcome),
        probability_title=f"{subject}, from {wording.modality_list(outcome.counted)}"
        if outcome.counted
        else "Nothing could be counted",
        probability="No estimate"
        if outcome.probability is None
        else percent(outcome.probability, threshold=outcome.threshold),
        interval="95% interval {} to {}".format(*map(percent, outcome.interval))
        if outcome.interval
        else "",
        severity=_severity(result),
        severity_note=_severity_note(result),
        tone="caution" if wary else outcome.decision,
        verdict=f"{outcome.decision.capitalize()} for depression. {_ELATED}"
        if elated
        else wording.DECISIONS[outcome.decision],
        reason=_reason(result, outcome),
        settings=_settings(result.settings, outcome),
        admissions=() if symptoms else tuple(map(Quote.of, result.admissions)),
        questionnaire=_questionnaire(result),
        disagreement=_disagreement(result, outcome),
        models=models,
        left_out=_said_once(
            (line.name, line.effect) for line in models if line.status != "Counted"
        ),
        measures=tuple(filter(None, measures)),
        quality=tuple(_quality(result.inputs).items()),
        warnings=(revision, *result.warnings) if revision else result.warnings,
        observed_face=tuple(
            (measure.name, wording.quantity(measure.value, measure.unit))
            for measure in result.observed_face
        ),
        limits=_limits(result, outcome),
        pack=f"{wording.pack_line(pack)}; depscreen {pack.software}",
    )


def _settings(settings: Settings, outcome: Outcome) -> str:
    """The care setting is named once chosen, and the fusion where there is something to fuse."""
    parts = [
        f"Threshold {setting_percent(outcome.threshold)}",
        f"prevalence {setting_percent(settings.prevalence)}",
    ]
    if settings.setting:
        parts.append(f"care setting: {SETTING_NAMES[settings.setting]}")
    if len(outcome.counted) > 1:
        parts.append(f"fusion: {wording.FUSIONS[settings.fusion].lower()}")
    return " · ".join(parts)


def _gauge(result: Screening, outcome: Outcome) -> Gauge | None:
    if outcome.probability is None or outcome.interval is None:
        return None
    band = inconclusive_band(result.settings.prevalence, outcome.threshold)
    return Gauge(outcome.probability, outcome.interval, outcome.threshold, band)


def _lead(result: Screening, outcome: Outcome) -> tuple[str, str] | None:
    phq = result.phq
    if phq is None or phq.total is None or phq.total < CUT_OFF or outcome.decision == "positive":
        return None
    meaning = f"{str(phq.band).capitalize()}; the cut-off is {CUT_OFF}"
    if phq.missing:
        meaning += f" ({counted(phq.missing, 'missing item')} estimated)"
    return f"{phq.name}: {phq.total}", meaning


def _reason(result: Screening, outcome: Outcome) -> str:
    if outcome.evidence is None:
        return "Nothing that was supplied could be turned into an estimate."
    if outcome.held_back and not result.admissions:
        return "The estimate is below the threshold, but some words could not be weighed."
    if outcome.held_back:
        return "The estimate is below the threshold, but a symptom was acknowledged and not scored."
    start = setting_percent(result.settings.prevalence)
    if outcome.decision == "inconclusive":
        return f"It points neither way: it has moved too little from the prevalence of {start}."
    caution = ""
    if not outcome.validated:
        limited = ", so that is the most allowed" if outcome.limited else ""
        caution = f" These inputs have not been validated together{limited}."
    return f"It starts from the prevalence of {start}.{caution}"


def _severity(result: Screening) -> str:
    if (severity := result.severity) is None:
        return ""
    return (
        f"Estimated {severity.scale}: {wording.nearest(severity.estimate)}, "
        f"likely {severity.low} to {severity.high}"
    )


def _severity_note(result: Screening) -> str:
    """Why a high total can stand beside a modest probability, or be the same for many people."""
    if (rule := result.severity_rule) is None:
        return ""
    if all((result.scores[name].raw or 0) > term.highest for name, term in rule.terms.items()):
        return "A rough guide, and the highest estimate that is ever given."
    return f"A rough guide, pulled towards {rule.mean:.0f}: the average of the people studied."


def _severity_limit(result: Screening) -> str:
    rule, severity = result.severity_rule, result.severity
    if not (rule and severity):
        return ""
    model = result.pack.models[next(iter(rule.terms))]
    source = f"The estimated {severity.scale} is from {wording.modality_list(tuple(rule.terms))}."
    if rule.coverage is None:
        return source
    unlike = " They typed their answers; in interviews it may hold for fewer."
    return (
        f"{source} Its range held the true total for {rule.coverage:.0%} of the people tested "
        f"({model.calibrated_on.name}).{unlike * model.unlike(result.inputs)}"
    )


def _revision(result: Screening) -> str:
    """What the result showed under earlier rules, beside what the same settings give today."""
    if (then := result.superseded) is None:
        return ""
    now = result.replace(settings=then.settings).shown

    def headline(shown: Shown) -> str:
        estimate = "no estimate"
        if shown.probability is not None:
            estimate = f"{percent(shown.probability)} from {wording.modality_list(shown.counted)}"
        total = "no total" if shown.phq_total is None else f"a total of {shown.phq_total}"
        questionnaire = f", and {total} for the PHQ" if then.phq_total != now.phq_total else ""
        return f"{estimate} ({shown.decision}){questionnaire}"

    return (
        f"When it was saved, this result showed {headline(then)}. The scoring rules have since "
        f"been corrected, and with the same settings give {headline(now)}."
    )


def _questionnaire(result: Screening) -> str:
    if (phq := result.phq) is None:
        return ""
    if phq.total is None:
        return f"{phq.name}: no score. It allows {counted(phq.most_missing, 'missing item')}."
    estimated = f", with {counted(phq.missing, 'missing item')} estimated" if phq.missing else ""
    return (
        f"{phq.name}: {phq.total} of {3 * len(phq.answers)} ({phq.band}){estimated}. "
        "It is not part of the estimate."
    )


def _disagreement(result: Screening, outcome: Outcome) -> str:
    if result.phq is None or result.phq.total is None:
        return ""
    raised = result.phq.total >= CUT_OFF
    if outcome.decision != ("negative" if raised else "positive"):
        return ""
    return (
        f"The two disagree: the {result.phq.name} is {'positive' if raised else 'negative'} and "
        f"the estimate is {outcome.decision}. The questionnaire is better validated; ask further."
    )


def _model_line(result: Screening, outcome: Outcome, modality: Modality) -> ModelLine:
    name, score = wording.MODALITIES[modality], result.scores[modality]
    if score.evidence is None:
        return ModelLine(name, "Declined", score.reason or "", "")
    model = result.pack.models[modality]
    taught_by = _TAUGHT_BY[model.corpus.kind]
    basis = f"Training data: {model.corpus.name}; outcome: {model.corpus.outcome}. {model.caveat}"
    if model.reference:
        basis = f"Compared with {model.reference}. {basis}"
    if modality in outcome.not_counted:
        effect = outcome.not_counted[modality]
        if isinstance(score.explanation, ExpressionExplanation):
            effect += f" Negative emotions: {score.explanation.negative_share:.0%} of those shown."
        return ModelLine(name, "Not counted", effect, basis.strip(), taught_by)
    step = next(step for step in outcome.steps if step.modality == modality)
    before, after = percent(step.before), percent(step.after)
    effect = f"{'Raises' if step.after > step.before else 'Lowers'} it from {before} to {after}"
    if before == after:
        effect = f"Leaves it at {after}"
    elif score.evidence in model.bounds(result.inputs):
        unlike = model.unlike(result.inputs) and abs(score.evidence) == UNLIKE_EVIDENCE
        effect += f", as far as it can{' for an interview' * unlike}"
    return ModelLine(name, "Counted", f"{effect}.", basis.strip(), taught_by)


def _said_once(remarks: Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    """Each remark on a named input, under all the names that share it."""
    names: dict[str, list[str]] = defaultdict(list)
    for name, remark in remarks:
        names[remark].append(name)
    return tuple(
        (listed(each).capitalize(), re.sub("^It ", "Each ", remark) if each[1:] else remark)
        for remark, each in names.items()
    )


def _quality(inputs: Inputs) -> dict[str, str]:
    lines = {}
    if text := inputs.transcript:
        lines["Transcript"] = (
            f"{counted(text.participant_words, 'word')} from the participant, "
            f"{counted(text.turns, 'turn')} in all; {language_name(text.language)}"
        )
    if audio := inputs.audio:
        lines["Audio"] = (
            f"{clock(audio.duration_s)} long, {clock(audio.participant_s)} of it the participant; "
            f"{audio.source_rate / 1000:g} kHz; {audio.clipped_share:.1%} clipped"
        )
    if face := inputs.face:
        lines["Face"] = (
            f"{clock(face.duration_s)} long; tracked in {face.valid_frames / face.frames:.0%} of "
            f"{counted(face.frames, 'frame')}"
        )
    if worn := inputs.actigraphy:
        dates = f", {worn.first_day} to {worn.last_day}" if worn.valid_days else ""
        lines["Actigraphy"] = (
            f"{counted(worn.valid_days, 'valid day')} of {worn.days}{dates}; device: {worn.device}"
        )
    if images := inputs.images:
        lines["Pictures"] = f"a face in {images.pictures} of {images.searched} looked at"
    return lines


def _limits(result: Screening, outcome: Outcome) -> tuple[str, ...]:
    limits = [
        "The probability depends on the prevalence that was set. Check that it fits this service.",
        "Its interval allows for the studies' size, not for how this person differs from them.",
    ]
    if severity := _severity_limit(result):
        limits.append(severity)
    if not outcome.validated:
        limits.append("These inputs were studied in different people, and never tested together.")
    remarks = []
    for modality in outcome.counted:
        model, name = result.pack.models[modality], wording.MODALITIES[modality]
        shortcut = model.evaluation.shortcut_warning if model.evaluation else None
        remarks += [(name, each) for each in (*model.warnings, shortcut) if each]
    limits += map(": ".join, _said_once(remarks))
    return tuple(limits) if outcome.counted else ()
