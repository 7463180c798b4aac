"""The scoring rules: which models count, and what they add up to under the user's settings."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

import numpy as np
from pydantic import Field

from depscreen.features.inputs import Inputs
from depscreen.models.card import ModelCard, PackCard
from depscreen.schema import CareSetting, Conversation, Decision, Fusion, Modality, Stored
from depscreen.scoring.fusion import DEFAULT_PREVALENCE, combine, decide, posterior

RECENT = dt.timedelta(days=14)
"""How far from the interview a wrist recording may lie and still describe the same episode."""

SETTING_NAMES: dict[CareSetting, str] = {
    "general": "general population",
    "specialist": "specialist mental health care",
}


class Settings(Stored):
    """What the user may change without rerunning a model. `date` is the interview's.

    With no `threshold`, the default follows the prevalence.
    """

    threshold: float | None = Field(default=None, gt=0, lt=1)
    prevalence: float = Field(default=DEFAULT_PREVALENCE, gt=0, lt=1)
    fusion: Fusion = "evidence"
    setting: CareSetting | None = None
    conversation: Conversation | None = None
    date: dt.date = Field(default_factory=dt.date.today)

    def threshold_for(self, pack: PackCard) -> float:
        """The threshold in force: the user's, else the pack's, else the prevalence."""
        if self.threshold is not None:
            return self.threshold
        if pack.cut:
            return float(np.clip(np.round(posterior(pack.cut, self.prevalence), 2), 0.01, 0.99))
        return self.prevalence


@dataclass(frozen=True)
class Step:
    """How one counted model moved the probability, after those before it."""

    modality: Modality
    before: float
    after: float


@dataclass(frozen=True)
class Outcome:
    """`evidence` and `probability` are None when no counted model scored.

    `held_back` is set where an unscored "yes" to a symptom kept the result from being negative.
    """

    evidence: float | None
    probability: float | None
    decision: Decision
    threshold: float
    steps: tuple[Step, ...]
    not_counted: dict[Modality, str]
    held_back: bool = False

    @property
    def counted(self) -> tuple[Modality, ...]:
        return tuple(step.modality for step in self.steps)


def conclude(
    evidence: Mapping[Modality, float],
    pack: PackCard,
    inputs: Inputs,
    settings: Settings,
    *,
    admitted_symptom: bool,
) -> Outcome:
    """Fuse the evidence of the models that scored and that count."""
    not_counted = {
        modality: reason
        for modality in evidence
        if (reason := _why_not_counted(modality, pack, inputs, settings))
    }
    counted = [modality for modality in evidence if modality not in not_counted]
    threshold, prevalence = settings.threshold_for(pack), settings.prevalence
    if not counted:
        return Outcome(None, None, "inconclusive", threshold, (), not_counted)

    # Row i holds the first i + 1 models' evidence and zero for the rest.
    running = combine(
        np.tril([[evidence[modality] for modality in counted]] * len(counted)),
        [pack.models[modality].weight for modality in counted],
        fusion=settings.fusion,
        prevalence=prevalence,
    )
    path = [prevalence, *posterior(running, prevalence).tolist()]
    decision = cast(
        Decision, decide(running[-1], prevalence=prevalence, threshold=threshold).item()
    )
    held_back = admitted_symptom and decision == "negative"
    return Outcome(
        evidence=float(running[-1]),
        probability=path[-1],
        decision="inconclusive" if held_back else decision,
        threshold=threshold,
        steps=tuple(map(Step, counted, path, path[1:])),
        not_counted=not_counted,
        held_back=held_back,
    )


def never_counts(model: ModelCard, pack: PackCard) -> str | None:
    """Why this model is only ever shown, or None if it can count."""
    if model.corpus.kind == "stand_in":
        return "It was trained on emotion labels, not on depression."
    if model.corpus.kind == "simulated" and not pack.demonstration:
        return "It was trained on simulated people, so it says nothing of this person's health."
    return None


def _why_not_counted(
    modality: Modality, pack: PackCard, inputs: Inputs, settings: Settings
) -> str | None:
    model = pack.models[modality]
    if reason := never_counts(model, pack):
        return reason
    worn = inputs.actigraphy
    if modality == "motion" and worn and worn.first_day and worn.last_day:
        if settings.date - worn.last_day > RECENT:
            return (
                f"The recording ended on {worn.last_day}, over two weeks before the interview "
                f"date ({settings.date})."
            )
        if worn.first_day - settings.date > RECENT:
            return (
                f"The recording began on {worn.first_day}, over two weeks after the interview "
                f"date ({settings.date})."
            )
    if model.limits.setting not in (None, settings.setting):
        return f"It counts only once the care setting is {SETTING_NAMES[model.limits.setting]}."
    return None
