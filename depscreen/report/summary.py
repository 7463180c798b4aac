"""A result in a clinician's words. The page and the PDF both lay out this one summary."""

from dataclasses import dataclass

from depscreen.explain.types import ExpressionExplanation
from depscreen.features.inputs import Inputs
from depscreen.io.amounts import counted
from depscreen.language.detection import language_name
from depscreen.models.card import UNLIKE_EVIDENCE
from depscreen.report import wording
from depscreen.report.quotes import Quote
from depscreen.report.safety import Safety, safety_notice
from depscreen.report.wording import clock, percent, setting_percent
from depscreen.schema import Decision, Modality
from depscreen.scoring.fusion import inconclusive_band
from depscreen.scoring.outcome import SETTING_NAMES, Outcome
from depscreen.scoring.phq import CUT_OFF
from depscreen.scoring.result import Screening, Shown

_QUOTED = 2


@dataclass(frozen=True)
class SymptomRow:
    name: str
    state: str
    quotes: tuple[Quote, ...]


@dataclass(frozen=True)
class ModelLine:
    name: str
    status: str
    effect: str
    basis: str


@dataclass(frozen=True)
class Summary:
    banners: tuple[str, ...]
    safety: Safety
    symptoms: tuple[SymptomRow, ...]
    probability_title: str
    probability: str
    interval: str
    severity: str
    decision: Decision
    verdict: str
    reason: str
    settings: str
    admissions: tuple[Quote, ...]
    questionnaire: str
    disagreement: str
    models: tuple[ModelLine, ...]
    quality: tuple[tuple[str, str], ...]
    warnings: tuple[str, ...]
    observed_face: tuple[tuple[str, str], ...]
    limits: tuple[str, ...]
    pack: str


def summarise(result: Screening) -> Summary:
    outcome, pack, settings = result.outcome, result.pack, result.settings
    revision = _revision(result)
    banners = {wording.DEMONSTRATION: pack.demonstration, wording.INVENTED: result.invented}
    subject = "Demonstration probability" if pack.demonstration else "Probability of depression"
    setting = SETTING_NAMES[settings.setting] if settings.setting else "not chosen"
    return Summary(
        banners=tuple(text for text, shown in banners.items() if shown),
        safety=safety_notice(result),
        symptoms=_symptoms(result),
        probability_title=f"{subject}, from {wording.modality_list(outcome.counted)}"
        if outcome.counted
        else "No model counted",
        probability="No estimate"
        if outcome.probability is None
        else percent(outcome.probability, threshold=outcome.threshold),
        interval="95% interval {} to {}".format(*map(percent, outcome.interval))
        if outcome.interval
        else "",
        severity=_severity(result),
        decision=outcome.decision,
        verdict=wording.DECISIONS[outcome.decision],
        reason=_reason(result, outcome),
        settings=(
            f"Threshold {setting_percent(outcome.threshold)} · "
            f"prevalence {setting_percent(settings.prevalence)} · care setting: {setting} · "
            f"fusion: {wording.FUSIONS[settings.fusion].lower()}"
        ),
        admissions=tuple(map(Quote.of, result.admissions)),
        questionnaire=_questionnaire(result),
        disagreement=_disagreement(result, outcome),
        models=tuple(_model_line(result, outcome, modality) for modality in result.scores),
        quality=tuple(_quality(result.inputs).items()),
        warnings=(revision, *result.warnings) if revision else result.warnings,
        observed_face=tuple(
            (measure.name, wording.quantity(measure.value, measure.unit))
            for measure in result.observed_face
        ),
        limits=_limits(result, outcome),
        pack=f"Pack {pack.name}, {pack.created}, digest {pack.digest}; depscreen {pack.software}",
    )


def _symptoms(result: Screening) -> tuple[SymptomRow, ...]:
    """No rows where nothing was read, since then nothing is known to be left uncovered."""
    if result.reading is None or result.reading.unread:
        return ()
    return tuple(
        SymptomRow(
            wording.SYMPTOMS[symptom],
            wording.STATES[finding.state],
            tuple(map(Quote.of, finding.quotations[:_QUOTED])),
        )
        for symptom, finding in result.symptoms.items()
    )


def _reason(result: Screening, outcome: Outcome) -> str:
    if outcome.evidence is None:
        return "No model that counts could score this session. The reasons are below."
    if outcome.held_back:
        return "The estimate is below the threshold, but a symptom was acknowledged and not scored."
    start = setting_percent(result.settings.prevalence)
    band = inconclusive_band(result.settings.prevalence, outcome.threshold)
    if band and outcome.decision == "inconclusive":
        low, high = map(percent, band)
        return f"The evidence is weak: from {low} to {high} is too near the starting {start}."
    caution = ""
    if not outcome.validated:
        limited = ", so that is the most allowed" if outcome.limited else ""
        caution = f" These inputs have not been validated together{limited}."
    return (
        f"From a starting {start}, the evidence {wording.odds_change(outcome.evidence)}.{caution}"
    )


def _severity(result: Screening) -> str:
    rule, severity = result.severity_rule, result.severity
    if not (rule and severity):
        return ""
    model = result.pack.models[next(iter(rule.terms))]
    held = (
        f" Such a range held the total for {rule.coverage:.0%} of held-out people "
        f"({model.calibrated_on.name})."
        if rule.coverage is not None
        else ""
    )
    unlike = " They typed their answers; in interviews it may hold for fewer."
    return (
        f"Estimated {severity.scale}, from {wording.modality_list(tuple(rule.terms))}: "
        f"{severity.estimate:.0f} ({severity.low} to {severity.high}).{held}"
        f"{unlike if held and model.unlike(result.inputs) else ''}"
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
        f"The two disagree: the {result.phq.name} is {'at or above' if raised else 'below'} its "
        f"cut-off of {CUT_OFF} and the model is {outcome.decision}. The questionnaire is the "
        "better validated; ask further."
    )


def _model_line(result: Screening, outcome: Outcome, modality: Modality) -> ModelLine:
    name, score = wording.MODALITIES[modality], result.scores[modality]
    if score.evidence is None:
        return ModelLine(name, "Declined", score.reason or "", "")
    model = result.pack.models[modality]
    basis = f"Training data: {model.corpus.name}; outcome: {model.corpus.outcome}. {model.caveat}"
    if model.reference:
        basis = f"Compared with {model.reference}. {basis}"
    if modality in outcome.not_counted:
        effect = outcome.not_counted[modality]
        if isinstance(score.explanation, ExpressionExplanation):
            effect += f" Negative emotions: {score.explanation.negative_share:.0%} of those shown."
        return ModelLine(name, "Not counted", effect, basis.strip())
    step = next(step for step in outcome.steps if step.modality == modality)
    weight = "" if step.weight == 1 else f", weight {step.weight:.2f}"
    if result.settings.fusion == "soft_vote":
        weight = ", as one vote"
    effect = (
        f"Moves it from {percent(step.before)} to {percent(step.after)} "
        f"(evidence {score.evidence:+.2f}{weight})."
    )
    if score.evidence in model.bounds(result.inputs):
        unlike = model.unlike(result.inputs) and abs(score.evidence) == UNLIKE_EVIDENCE
        effect += (
            " That is its limit for an interview, as it was calibrated on typed answers."
            if unlike
            else " That is the most that it may give."
        )
    return ModelLine(name, "Counted", effect, basis.strip())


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
        "Its interval shows only how exactly the models were calibrated on their own cohorts.",
    ]
    if not outcome.validated:
        limits.append("The models learned from different people; their fusion is not validated.")
    for modality in outcome.counted:
        model, name = result.pack.models[modality], wording.MODALITIES[modality]
        shortcut = model.evaluation.shortcut_warning if model.evaluation else None
        if remarks := " ".join(filter(None, [*model.warnings, shortcut])):
            limits.append(f"{name}: {remarks}")
    return tuple(limits) if outcome.counted else ()
