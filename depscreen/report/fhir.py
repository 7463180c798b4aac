"""A result as a FHIR R4 Bundle: the participant, a RiskAssessment and any PHQ Observation."""

import uuid
from typing import Any

from depscreen.report.summary import Summary, summarise
from depscreen.report.wording import ADMITTED, DISCLAIMER, OVERRULED
from depscreen.scoring.phq import Phq
from depscreen.scoring.result import Screening

Resource = dict[str, Any]
_PHQ9_TOTAL = {"system": "http://loinc.org", "code": "44261-6"}
_TEST_DATA = {"system": "http://terminology.hl7.org/CodeSystem/v3-ActReason", "code": "HTEST"}
_SURVEY = {"system": "http://terminology.hl7.org/CodeSystem/observation-category", "code": "survey"}
_SCALE = "probabilityDecimal is a percentage, from 0 to 100."


def to_fhir(result: Screening) -> Resource:
    summary = summarise(result)
    patient, observation, assessment = (f"urn:uuid:{uuid.uuid4()}" for _ in range(3))
    common = {"subject": {"reference": patient}}
    label = result.label.strip()
    resources: dict[str, Resource] = {
        patient: {"resourceType": "Patient"}
        | ({"identifier": [{"value": label}]} if label else {}),
        assessment: _assessment(result, summary) | common,
    }
    if result.phq:
        dated = {"effectiveDateTime": str(result.settings.date)}
        resources[observation] = _observation(result.phq, summary) | common | dated
    marked = {"meta": {"security": [_TEST_DATA]}} if summary.banners else {}
    return {
        "resourceType": "Bundle",
        "type": "collection",
        "entry": [{"fullUrl": url, "resource": item | marked} for url, item in resources.items()],
    }


def _assessment(result: Screening, summary: Summary) -> Resource:
    """`basis` names the counted inputs only: the questionnaire never enters the estimate."""
    prediction: Resource = {
        "outcome": {"text": summary.probability_title},
        "qualitativeRisk": {"text": summary.verdict},
        "rationale": " ".join(
            [
                summary.reason,
                *(f"{each}." for each in (summary.interval, summary.settings) if each),
                _SCALE,
            ]
        ),
    }
    if result.probability is not None:
        prediction["probabilityDecimal"] = round(100 * result.probability, 1)
    notes = [
        *summary.banners,
        " ".join(map(str, [summary.safety, *summary.safety.quotes])),
        DISCLAIMER,
        *(f"{row.name}: {row.state.lower()}." for row in summary.symptoms),
        summary.severity,
        *(f"{OVERRULED}: {change}" for change in summary.overruled),
        *(f"{model.name}: {model.status.lower()}. {model.effect}" for model in summary.models),
        *(f"{ADMITTED}: {quote}" for quote in summary.admissions),
        *summary.warnings,
        *summary.limits,
        summary.disagreement,
        result.note.strip(),
    ]
    basis = [
        {"display": f"{model.name}. {model.basis}"}
        for model in summary.models
        if model.status == "Counted"
    ]
    return {
        "resourceType": "RiskAssessment",
        "status": "preliminary",
        "occurrenceDateTime": str(result.settings.date),
        "method": {"text": summary.pack},
        **({"basis": basis} if basis else {}),
        "prediction": [prediction],
        "note": [{"text": _plain(note)} for note in notes if note],
    }


def _plain(text: str) -> str:
    """A note is Markdown to FHIR, so links, images and HTML are escaped."""
    return text.translate({ord(mark): f"\\{mark}" for mark in "\\`*_[]<>"})


def _observation(phq: Phq, summary: Summary) -> Resource:
    coding = {"coding": [_PHQ9_TOTAL]} if phq.name == "PHQ-9" else {}
    value = (
        {"dataAbsentReason": {"text": "Too many items were left out."}}
        if phq.total is None
        else {"valueInteger": phq.total}
    )
    return {
        "resourceType": "Observation",
        "status": "final",
        "category": [{"coding": [_SURVEY]}],
        "code": {"text": f"{phq.name} total score", **coding},
        **value,
        "note": [{"text": summary.questionnaire}],
    }
