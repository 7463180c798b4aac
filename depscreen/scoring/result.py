"""The one result object that the page, the PDF, the JSON and FHIR all render."""

import json
import os
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from depscreen.errors import InputError
from depscreen.evaluation.severity import Severity, SeverityRule, rule_for
from depscreen.explain.types import (
    Explanation,
    ExpressionExplanation,
    FaceExplanation,
    LandmarkExplanation,
    MeasuresExplanation,
)
from depscreen.features.inputs import Inputs
from depscreen.features.measure import Measure
from depscreen.io.damage import owning_faults
from depscreen.language.labels import SYMPTOMS, TOPICS, Symptom
from depscreen.language.quotation import Quotation, RiskQuotation
from depscreen.language.reading import Finding, Reading, Sentence
from depscreen.models.card import PackCard
from depscreen.schema import Decision, Modality, Stored, validated
from depscreen.scoring.migrations import FORMAT, upgrade_result
from depscreen.scoring.outcome import Outcome, Settings, conclude, why_not_counted
from depscreen.scoring.phq import Phq

_SUMMARY_FORMAT = 1
"""Of `to_dict`, which has only ever gained keys."""


class ModelScore(Stored):
    """A model's raw score, its evidence and what lies behind it, or its `reason` to decline.

    `of_words` says that what the participant said had a part in the score.
    """

    raw: float | None = None
    evidence: float | None = None
    of_words: bool = False
    explanation: Explanation | None = None
    reason: str | None = None


class Shown(Stored):
    """The headline of a result, as it stood when it was saved."""

    settings: Settings
    probability: float | None
    decision: Decision
    threshold: float
    counted: tuple[Modality, ...]
    phq_total: int | None

    @property
    def gist(self) -> tuple[object, ...]:
        """What a reader would notice a change in."""
        percent = self.probability and round(100 * self.probability)
        return percent, self.decision, set(self.counted), self.phq_total


class Screening(Stored):
    """One session's scores, with the settings under which they are read.

    `safety` is None where the transcript was absent or could not be checked. `reading` holds
    the sentences that tell of something; a result saved before there was one has `bare_yeses`, its
    unscored answers, instead. `skipped` says why files were passed over, and `refused` names those
    that could not be read.
    It holds no recording, and only quoted words. `superseded` is what it showed under earlier
    rules, where today's give something else.
    """

    kind: Literal["depscreen result"] = "depscreen result"
    format: int = FORMAT
    label: str = ""
    note: str = ""
    invented: bool = False
    settings: Settings
    phq: Phq | None = None
    reading: Reading | None = None
    safety: tuple[RiskQuotation, ...] | None
    bare_yeses: tuple[Quotation, ...] = ()
    warnings: tuple[str, ...] = ()
    skipped: dict[str, str] = {}
    refused: tuple[str, ...] = ()
    inputs: Inputs
    scores: dict[Modality, ModelScore]
    observed_face: tuple[Measure, ...] = ()
    pack: PackCard
    superseded: Shown | None = None

    @property
    def evidence(self) -> dict[Modality, float]:
        """Of each model that scored, counted or not."""
        scores = self.scores.items()
        return {name: score.evidence for name, score in scores if score.evidence is not None}

    @property
    def outcome(self) -> Outcome:
        unscored = bool(self.admissions or (self.reading and self.reading.passed_over))
        return conclude(self.evidence, self.pack, self.inputs, self.settings, admitted=unscored)

    @property
    def admissions(self) -> tuple[Quotation, ...]:
        """Symptoms that were admitted in words that no counted model scored."""
        if self.reading is None:
            return self.bare_yeses
        scored = any(
            score.of_words and not why_not_counted(modality, self.pack, self.inputs, self.settings)
            for modality, score in self.scores.items()
        )
        admitted = (
            sentence.quotation
            for sentence, mention in self.reading.mentions()
            if mention.stance == "present" and not (scored and sentence.origin == "speech")
        )
        return tuple(dict.fromkeys(admitted))

    @property
    def symptoms(self) -> dict[Symptom, Finding]:
        if self.reading is None:
            return dict.fromkeys(SYMPTOMS, Finding(state="unknown"))
        return self.reading.symptoms

    @property
    def overruled(self) -> tuple[Sentence, ...]:
        sentences = self.reading.sentences if self.reading else ()
        return tuple(each for each in sentences if each.overruled is not None)

    @property
    def unexplained(self) -> list[Modality]:
        return [name for name in self.evidence if self.scores[name].explanation is None]

    @property
    def probability(self) -> float | None:
        return self.outcome.probability

    @property
    def decision(self) -> Decision:
        return self.outcome.decision

    @property
    def probability_interval(self) -> tuple[float, float] | None:
        return self.outcome.interval

    @property
    def severity_rule(self) -> SeverityRule | None:
        return rule_for(self.pack.severity, self._counted_scores)

    @property
    def severity(self) -> Severity | None:
        """The estimated questionnaire total, from counted models only."""
        rule = self.severity_rule
        return rule.apply(self._counted_scores) if rule else None

    @property
    def _counted_scores(self) -> dict[Modality, float]:
        raw = {modality: self.scores[modality].raw for modality in self.outcome.counted}
        return {modality: score for modality, score in raw.items() if score is not None}

    @property
    def shown(self) -> Shown:
        outcome = self.outcome
        return Shown(
            settings=self.settings,
            probability=outcome.probability,
            decision=outcome.decision,
            threshold=outcome.threshold,
            counted=outcome.counted,
            phq_total=self.phq.total if self.phq else None,
        )

    @property
    def safety_flag(self) -> bool:
        """Whether there is a statement or a hint of suicide or self-harm, or PHQ item 9 above 0."""
        current = any(quotation.kind != "history" for quotation in self.safety or ())
        return bool(current or (self.phq and self.phq.self_harm))

    def replace(self, **changes: object) -> "Screening":
        """A copy with other settings (such as `threshold`), `label`, `note` or `phq`."""
        settings = {name: changes.pop(name) for name in Settings.model_fields if name in changes}
        changes.setdefault("settings", validated(Settings, dict(self.settings) | settings))
        return validated(Screening, dict(self) | changes)

    def to_dict(self) -> dict[str, Any]:
        """The summary that `depscreen screen --json` prints."""
        outcome, phq, severity = self.outcome, self.phq, self.severity
        return {
            "format": _SUMMARY_FORMAT,
            "probability": outcome.probability,
            "probability_interval": outcome.interval and list(outcome.interval),
            "decision": outcome.decision,
            "severity": severity and severity.model_dump(),
            "threshold": outcome.threshold,
            **self.settings.model_dump(mode="json", exclude={"threshold"}),
            "pack": self.pack.model_dump(include={"name", "digest", "demonstration"}),
            "label": self.label,
            "invented": self.invented,
            "inputs": {
                name: summary.model_dump(mode="json") for name, summary in self.inputs if summary
            },
            "models": {modality: self._describe(modality, outcome) for modality in self.scores},
            "symptoms": {
                name: each.model_dump(mode="json") for name, each in self.symptoms.items()
            },
            "topics": {
                topic: [quotation.model_dump() for quotation in quotations]
                for topic in TOPICS
                if self.reading and (quotations := self.reading.about(topic))
            },
            "overruled": [
                each.model_dump(mode="json", include={"text", "start_s", "marks", "overruled"})
                for each in self.overruled
            ],
            "safety_checked": self.safety is not None,
            "safety": [quotation.model_dump() for quotation in self.safety or ()],
            "safety_flag": self.safety_flag,
            "admissions": [quotation.model_dump() for quotation in self.admissions],
            "phq": phq and {"name": phq.name, "total": phq.total, "item_9": phq.self_harm},
            "warnings": list(self.warnings),
            "skipped": dict(self.skipped),
            "superseded": self.superseded and self.superseded.model_dump(mode="json"),
        }

    def _describe(self, modality: Modality, outcome: Outcome) -> dict[str, Any]:
        score = self.scores[modality]
        if score.evidence is None:
            return {"status": "declined", "reason": score.reason}
        model, explanation = self.pack.models[modality], score.explanation
        weights = {step.modality: step.weight for step in outcome.steps}
        entry: dict[str, Any] = {
            "status": "scored",
            "counted": modality in outcome.counted,
            "evidence": score.evidence,
            "weight": weights.get(modality, 1.0),
        }
        if modality in outcome.not_counted:
            entry["reason"] = outcome.not_counted[modality]
        if model.caveat:
            entry["caveat"] = model.caveat
        if isinstance(explanation, FaceExplanation):
            entry["attributions"] = {item.column: item.signed for item in explanation.features}
        if isinstance(explanation, FaceExplanation | MeasuresExplanation) and explanation.measures:
            entry["measures"] = [measure.model_dump() for measure in explanation.measures]
        if isinstance(explanation, ExpressionExplanation):
            entry["negative_share"] = explanation.negative_share
        if isinstance(explanation, FaceExplanation | LandmarkExplanation | ExpressionExplanation):
            entry["completeness_error"] = explanation.completeness_error
        return entry

    def to_json(self) -> str:
        """The whole result, as `load_result` and the Follow-up page open it, and what it shows."""
        fields = self.model_dump(mode="json") | {"shown": self.shown.model_dump(mode="json")}
        return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))


def parse_result(data: bytes, name: str) -> Screening:
    """Open what `Screening.to_json` wrote."""
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is cut short or is not JSON. Save the result again.") from error
    if not isinstance(fields, dict) or fields.get("kind") != "depscreen result":
        raise InputError(
            f"{name} is not a saved result. Use the file from “Save result” or from --save."
        )
    if fields.get("format") not in range(1, FORMAT + 1):
        raise InputError(
            f"{name} has format {fields.get('format')}, and this depscreen reads formats up to "
            f"{FORMAT}. Update depscreen."
        )
    damaged = InputError(f"{name} is damaged. Save the result again.")
    with owning_faults(name):
        try:
            fields = upgrade_result(fields)
            shown = Shown.model_validate(fields.pop("shown"))
            result = Screening.model_validate(fields)
        except (ValidationError, KeyError) as error:
            raise damaged from error
        if not result.evidence.keys() <= result.pack.models.keys():
            raise damaged
        result.to_dict()
    if result.superseded or shown.gist == result.shown.gist:
        return result
    return result.model_copy(update={"superseded": shown})


def load_result(path: str | os.PathLike[str]) -> Screening:
    """Open a saved result. It needs neither the recordings nor the pack."""
    return parse_result(Path(path).read_bytes(), Path(path).name)
