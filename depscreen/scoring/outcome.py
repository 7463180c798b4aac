"""The scoring rules: which models count, and what they add up to under the user's settings."""

import datetime as dt
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import cast

import numpy as np
from pydantic import Field

from depscreen.features.inputs import Inputs
from depscreen.io.amounts import listed
from depscreen.models.card import ModelCard, PackCard
from depscreen.schema import CareSetting, Conversation, Decision, Fusion, Modality, Stored
from depscreen.scoring.fusion import DEFAULT_PREVALENCE, combine, decide, posterior, weigh

RECENT = dt.timedelta(days=14)
"""How far from the interview a wrist recording may lie and still describe the same episode."""

SETTING_NAMES: dict[CareSetting, str] = {
    "general": "general population",
    "specialist": "specialist mental health care",
}
CONVERSATION_NAMES: dict[Conversation, str] = {
    "relaxed": "a relaxed conversation",
    "clinical": "a clinical interview",
}
_Z = 1.959964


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
            return float(posterior(pack.cut, self.prevalence))
        return self.prevalence


@dataclass(frozen=True)
class Step:
    """How one counted model moved the probability, after those before it."""

    modality: Modality
    weight: float
    before: float
    after: float


@dataclass(frozen=True)
class Outcome:
    """`evidence`, `probability` and its 95% `interval` are None when no counted model scored.

    `validated` says that held-out people gave the counted inputs together, and `limited` that their
    sum was cut short because none did.
    `held_back` is set where an unscored "yes" to a symptom kept the result from being negative.
    """

    evidence: float | None
    probability: float | None
    decision: Decision
    threshold: float
    steps: tuple[Step, ...]
    not_counted: dict[Modality, str]
    held_back: bool = False
    interval: tuple[float, float] | None = None
    validated: bool = True
    limited: bool = False

    @property
    def counted(self) -> tuple[Modality, ...]:
        return tuple(step.modality for step in self.steps)


def conclude(
    evidence: Mapping[Modality, float],
    pack: PackCard,
    inputs: Inputs,
    settings: Settings,
    *,
    admitted: bool,
) -> Outcome:
    """Fuse the evidence of the models that count. `admitted` is a symptom that none weighed."""
    not_counted = {
        modality: reason
        for modality in evidence
        if (reason := why_not_counted(modality, pack, inputs, settings))
    }
    counted = [modality for modality in evidence if modality not in not_counted]
    threshold, prevalence = settings.threshold_for(pack), settings.prevalence
    if not counted:
        return Outcome(None, None, "inconclusive", threshold, (), not_counted)

    values = np.array([evidence[modality] for modality in counted])
    weights, limit = weigh(counted, pack.weights)
    if settings.fusion == "soft_vote":
        weights = [1.0] * len(counted)
    fuse = partial(combine, weights=weights, fusion=settings.fusion, prevalence=prevalence)
    # Row i holds the first i + 1 models' evidence and zero for the rest.
    running = fuse(np.tril([values] * len(counted)), limit=limit)
    path = [prevalence, *posterior(running, prevalence).tolist()]
    # Each calibration's error is carried through the fusion, and they add in quadrature.
    errors = np.diag(
        [pack.models[each].calibration.standard_error(evidence[each]) for each in counted]
    )
    margin = _Z * np.linalg.norm(fuse(values + errors) - fuse(values - errors)) / 2
    low, high = posterior(running[-1] + np.array([-margin, margin]), prevalence).tolist()
    decision = cast(
        Decision, decide(running[-1], prevalence=prevalence, threshold=threshold).item()
    )
    held_back = admitted and decision == "negative"
    return Outcome(
        evidence=float(running[-1]),
        probability=path[-1],
        decision="inconclusive" if held_back else decision,
        threshold=threshold,
        steps=tuple(map(Step, counted, weights, path, path[1:])),
        not_counted=not_counted,
        held_back=held_back,
        interval=(low, high),
        validated=limit == math.inf,
        limited=bool(abs(running[-1]) >= limit),
    )


def mislabelled(model: ModelCard, pack: PackCard) -> str | None:
    """Why no calibration could make this model count, or None."""
    if model.corpus.kind == "stand_in":
        return "It was trained on emotion labels, not on depression."
    if model.corpus.kind == "simulated" and not pack.demonstration:
        return "It was trained on simulated people, so it says nothing of this person's health."
    return None


def never_counts(model: ModelCard, pack: PackCard) -> str | None:
    """Why this model is only ever shown, or None if it can count."""
    chance = None if model.calibration.slope else "In testing it did no better than chance."
    return mislabelled(model, pack) or chance


def stale_activity(inputs: Inputs, settings: Settings) -> str | None:
    """Why the wrist recording may not describe the episode at the interview, or None."""
    worn = inputs.actigraphy
    if not (worn and worn.first_day and worn.last_day):
        return None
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
    return None


def other_tracker(model: ModelCard, tracker: str | None) -> str | None:
    """Why a face that `tracker` measured cannot be compared with the model's, or None."""
    known = model.limits.trackers
    if tracker is None or tracker in known or not known:
        return None
    return (
        f"It learned from faces measured by {listed(known)}, and this one was measured by "
        f"{tracker}, on another scale."
    )


def why_not_counted(
    modality: Modality, pack: PackCard, inputs: Inputs, settings: Settings
) -> str | None:
    model = pack.models[modality]
    limits = model.limits
    if reason := never_counts(model, pack):
        return reason
    if modality == "motion" and (reason := stale_activity(inputs, settings)):
        return reason
    if limits.setting not in (None, settings.setting):
        return f"It counts only once the care setting is {SETTING_NAMES[limits.setting]}."
    if reason := other_tracker(model, inputs.face.tracker if inputs.face else None):
        return reason
    if limits.presumed and settings.conversation is None:
        return None
    if limits.conversation not in (None, settings.conversation):
        return (
            f"It counts only when the recording is {CONVERSATION_NAMES[limits.conversation]}, or "
            "against a reference of your own recordings."
        )
    return None
