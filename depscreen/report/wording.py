"""The words and number formats that every rendering shares."""

import math
import re

from depscreen.io.amounts import listed
from depscreen.language.labels import Risk, Symptom
from depscreen.language.reading import State
from depscreen.models.card import PackCard
from depscreen.schema import Decision, Fusion, Modality

DISCLAIMER = "Research use. An estimate from a screening model, not a diagnosis."
DEMONSTRATION = "Demonstration: trained on simulated people"
INVENTED = "Invented session: this is not a real person"
ADMITTED = "Symptoms that were admitted, and not scored"
AS_READ = "As a model read the transcript. It can be wrong: check each against the words."
HUNDRED = "Out of 100 people, on each side of this threshold"
OVERRULED = "Changed by the clinician"
FUSION_NOT_VALIDATED = (
    "These were tested on different people, not validated together, so each has its own curve."
)

MODALITIES: dict[Modality, str] = {
    "text": "Words",
    "speech": "Voice",
    "face_measures": "Face",
    "face": "Face network",
    "motion": "Activity",
    "expression": "Expression",
    "joint": "Words, voice and face together",
}
SAFETY: dict[Risk, str] = {
    "stated": "Safety: assess today, whatever the result",
    "hint": "Safety: ask about suicide today",
    "history": "Safety: a history to note",
}
RISKS: dict[Risk, str] = {"stated": "Stated", "hint": "Hint", "history": "History"}
SYMPTOMS: dict[Symptom, str] = {
    "interest": "Loss of interest",
    "mood": "Low mood",
    "sleep": "Disturbed sleep",
    "energy": "Tiredness",
    "appetite": "Changed appetite",
    "worth": "Guilt or worthlessness",
    "concentration": "Poor concentration",
    "psychomotor": "Slowed or restless",
    "suicide": "Thoughts of death or self-harm",
}
STATES: dict[State, str] = {
    "present": "Present",
    "denied": "Denied",
    "past": "Past",
    "unknown": "Not covered",
}
DECISIONS: dict[Decision, str] = {
    "positive": "Positive: at or above threshold",
    "negative": "Negative: below threshold; does not rule out depression",
    "inconclusive": "Inconclusive",
}
FUSIONS: dict[Fusion, str] = {"evidence": "Add the evidence", "soft_vote": "Soft vote"}


def percent(share: float, *, threshold: float | None = None) -> str:
    """A whole percentage: never a claim of certainty, nor on the wrong side of a `threshold`."""
    whole = round(100 * share)
    if not 0 < whole < 100:
        return "over 99%" if whole else "under 1%"
    if threshold is not None and (share >= threshold) != (whole >= round(100 * threshold, 6)):
        return f"just {'over' if share >= threshold else 'under'} {whole}%"
    return f"{whole}%"


def nearest(total: float) -> int:
    """As people round: 18.5 is 19."""
    return math.floor(total + 0.5)


def setting_percent(share: float) -> str:
    """A threshold or prevalence, as it was set."""
    return f"{100 * share:.3g}%"


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def modality_list(modalities: tuple[Modality, ...]) -> str:
    """The inputs that these models read. Both models of the face read the same one."""
    inputs = ("face_measures" if modality == "face" else modality for modality in modalities)
    return listed(MODALITIES[modality].lower() for modality in dict.fromkeys(inputs))


def tab_name(pack: PackCard, modality: Modality) -> str:
    model = pack.models.get(modality)
    return MODALITIES[modality] + " (simulated)" * bool(model and model.corpus.kind == "simulated")


def pack_line(pack: PackCard) -> str:
    return f"Models: {pack.name} of {pack.created}, version {pack.digest}"


def quantity(value: float, unit: str = "") -> str:
    """Two or three significant digits, without an exponent."""
    number = (
        f"{value:,.0f}"
        if abs(value) >= 100
        else f"{round(value, 2 if abs(value) >= 0.1 else 3):.3g}"
    )
    return f"{number}{'' if unit.startswith('%') else ' '}{unit}".strip()


def file_stem(words: str) -> str:
    """Words as a file name that is safe on any system."""
    return re.sub(r"[^\w-]+", "_", words)
