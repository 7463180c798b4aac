"""Everything that a pack says about itself: all of it but the weights."""

import datetime as dt
import math
from collections.abc import Sequence
from typing import Literal

from pydantic import JsonValue

from depscreen.evaluation.calibration import Calibration
from depscreen.evaluation.metrics import Estimate, Metrics, flat
from depscreen.evaluation.scores import HeldOut, Scores, Sex
from depscreen.evaluation.severity import SeverityMetrics, SeverityRule
from depscreen.features.inputs import Inputs
from depscreen.schema import CareSetting, Conversation, Fusion, Modality, Stored

UNLIKE_EVIDENCE = math.log(15)
"""The most evidence that input unlike the calibration cohort's can give."""
_KNEE = 0.6
"""The share of a bound up to which such evidence is left as it is."""


class Corpus(Stored):
    """Whom a model learned from, and what their labels mean.

    `kind` is "stand_in" where the label is something other than depression. A `public` corpus is
    recognised again by its name. `scale` names the questionnaire behind its severities, if it has
    any. `typed` says that its words were typed answers, with no interviewer.
    """

    name: str
    outcome: str
    population: str
    terms: str
    kind: Literal["real", "simulated", "stand_in"] = "real"
    public: bool = False
    split: Literal["all", "train and dev"] = "all"
    scale: str = ""
    typed: bool = False


class Limits(Stored):
    """When a model may count, and for how much.

    The user has to say that a recording is of the kind `conversation`, unless that is `presumed`,
    as it is of a site's own sessions. `trackers` are those that measured the faces it learned from.
    """

    setting: CareSetting | None = None
    conversation: Conversation | None = None
    presumed: bool = False
    trackers: tuple[str, ...] = ()
    evidence_cap: float | None = None


class Baseline(Stored):
    """A shortcut's AUC on the people that the model scored, and the model's lead over it."""

    name: str
    auc: Estimate
    lead: Estimate

    @property
    def beaten(self) -> bool:
        return self.lead.low > 0


class Evaluation(Stored):
    """One measurement on held-out people. `correlation` is Pearson's r with the questionnaire.

    People are called positive at evidence above zero or, with `chosen_threshold`, at a learned one.
    """

    method: str
    overall: Metrics
    by_sex: dict[Sex, Metrics] = {}
    baselines: tuple[Baseline, ...] = ()
    correlation: float | None = None
    chosen_threshold: bool = False
    severity: SeverityMetrics | None = None

    @property
    def shortcut_warning(self) -> str | None:
        unbeaten = [baseline.name for baseline in self.baselines if not baseline.beaten]
        return f"It does not clearly beat: {'; '.join(unbeaten)}." if unbeaten else None

    def to_dict(self) -> dict[str, object]:
        return flat(self.overall) | {
            "method": self.method,
            "correlation": self.correlation,
            "severity": self.severity and flat(self.severity),
            "by_sex": {sex: flat(metrics) for sex, metrics in self.by_sex.items()},
            "baselines": {
                baseline.name: {
                    "auc": baseline.auc.value,
                    "auc_ci": [baseline.auc.low, baseline.auc.high],
                    "lead_ci": [baseline.lead.low, baseline.lead.high],
                    "beaten": baseline.beaten,
                }
                for baseline in self.baselines
            },
        }


class ModelCard(Stored):
    """One model's facts.

    `evaluation` describes the held-out scores in the pack, and `test` the official test split.
    `checks` are other measurements, in sentences. `caveat` goes wherever the model's score does.
    `learning_curve` holds the training and validation loss of each epoch. `features` is the
    version of the features that it was calibrated on: its model's `feature_key` at the time.
    `reference` names the site's sessions that its measures were centred on, if any.
    """

    system: str
    options: dict[str, JsonValue]
    features: str = ""
    summary: str
    inputs: str
    corpus: Corpus
    recalibrated_on: Corpus | None = None
    reference: str = ""
    limits: Limits = Limits()
    calibration: Calibration = Calibration()
    evaluation: Evaluation | None = None
    test: Evaluation | None = None
    checks: tuple[str, ...] = ()
    caveat: str = ""
    warnings: tuple[str, ...] = ()
    learning_curve: tuple[tuple[float, float], ...] = ()
    needs_face_embedding: bool = False

    @property
    def calibrated_on(self) -> Corpus:
        return self.recalibrated_on or self.corpus

    def unlike(self, inputs: Inputs) -> bool:
        """Whether it was calibrated on typed answers, and this is speech or an interview."""
        return self.calibrated_on.typed and bool(inputs.transcript and inputs.transcript.spoken)

    def evidence(self, score: float, inputs: Inputs) -> float:
        """Unlike input often lies beyond the bounds. It nears them smoothly, to keep its order."""
        line = self.calibration
        if not self.unlike(inputs):
            return float(line.evidence(score))
        evidence, (least, most) = line.slope * score + line.offset, self.bounds(inputs)
        bound = most if evidence > 0 else least
        if evidence * bound <= _KNEE * bound**2 or not bound:
            return min(max(evidence, least), most)
        beyond = (evidence / bound - _KNEE) / (1 - _KNEE)
        return bound * (_KNEE + (1 - _KNEE) * beyond / (1 + beyond))

    def bounds(self, inputs: Inputs) -> tuple[float, float]:
        """The least and the most evidence that it can give for such input."""
        limit = UNLIKE_EVIDENCE if self.unlike(inputs) else math.inf
        return max(self.calibration.least, -limit), min(self.calibration.most, limit)


class PackCard(Stored):
    """A pack's facts and held-out scores.

    `cut` is the combined evidence at the pack's own threshold. `ablation` gives the fused AUC
    without each model. `digest` covers every file of the pack, and is set when it is loaded.
    `seen` has a one-way digest of each recording that it learned from, in sorted order.
    `weights` and `severity` have an entry for each set of inputs that enough people gave.
    """

    name: str
    created: dt.date
    software: str
    digest: str = ""
    demonstration: bool = False
    models: dict[Modality, ModelCard]
    weights: tuple[dict[Modality, float], ...] = ()
    severity: tuple[SeverityRule, ...] = ()
    fused: Evaluation | None = None
    fused_test: Evaluation | None = None
    ablation: dict[Modality, Estimate] = {}
    cut: float = 0.0
    held_out: tuple[HeldOut, ...] = ()
    seen: tuple[str, ...] = ()

    @property
    def needs_face_embedding(self) -> bool:
        return any(model.needs_face_embedding for model in self.models.values())

    @property
    def fusion(self) -> dict[Modality, float]:
        """The models that `fused` measures, with their weights; empty if there is none."""
        return max(self.weights, key=len, default={})

    def scores(
        self,
        modalities: Sequence[Modality],
        *,
        fusion: Fusion = "evidence",
        prevalence: float = 0.5,
    ) -> Scores | None:
        """Held-out evidence of these models together, if the same people gave input to them all."""
        for cohort in self.held_out:
            if modalities and set(modalities) <= set(cohort.columns):
                scores = cohort.scores(modalities, fusion=fusion, prevalence=prevalence)
                scores = scores.where(cohort.supplied(modalities))
                return scores if scores.measurable else None
        return None
