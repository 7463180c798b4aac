"""Bring an older saved result up to today's format, keeping a record of what it showed."""

import math
from collections.abc import Callable

import numpy as np

from depscreen.features.inputs import Inputs
from depscreen.models.card import ModelCard
from depscreen.models.migrations import Fields, upgrade_card
from depscreen.scoring.fusion import INCONCLUSIVE_EVIDENCE, combine, posterior, reaches
from depscreen.scoring.outcome import Settings, stale_activity

FORMAT = 2


def upgrade_result(fields: Fields) -> Fields:
    """`fields` are as they were stored, and are changed in place."""
    for step in _STEPS[fields["format"] - 1 :]:
        step(fields)
    return fields | {"format": FORMAT}


def _to_format_2(fields: Fields) -> None:
    fields["shown"] = _shown_in_format_1(fields)
    upgrade_card(fields["pack"], 1)
    fields["bare_yeses"] = fields.pop("admissions")
    for quotation in fields["safety"] or ():
        quotation["kind"] = "stated"  # Every one was shown in red.
    if transcript := fields["inputs"]["transcript"]:
        # Format 1 did not say whether anyone else spoke, so take the cautious reading.
        transcript["interviewed"] = transcript["turns"] > 1
    inputs = Inputs.model_validate(fields["inputs"])
    for modality, score in fields["scores"].items():
        if score["evidence"] is not None:
            model = ModelCard.model_validate(fields["pack"]["models"][modality])
            score["evidence"] = float(np.clip(score["evidence"], *model.bounds(inputs)))


def _shown_in_format_1(fields: Fields) -> Fields:
    """The outcome under the rules of depscreen 0.1.0, which did not store it."""
    settings, pack = Settings.model_validate(fields["settings"]), fields["pack"]
    stale = stale_activity(Inputs.model_validate(fields["inputs"]), settings)
    kinds = ("real", "simulated") if pack["demonstration"] else ("real",)
    counted = {
        modality: (score["evidence"], model["weight"])
        for modality, score in fields["scores"].items()
        if score["evidence"] is not None
        and (model := pack["models"][modality])["corpus"]["kind"] in kinds
        and model["limits"]["setting"] in (None, settings.setting)
        and not (modality == "motion" and stale)
    }
    prevalence = settings.prevalence
    by_default = np.clip(posterior(pack["cut"], prevalence).round(2), 0.01, 0.99)
    threshold = settings.threshold or float(by_default if pack["cut"] else prevalence)
    probability, decision = None, "inconclusive"
    if counted:
        evidence, weights = np.array(list(counted.values())).T
        total = combine(evidence[None], weights, fusion=settings.fusion, prevalence=prevalence)[0]
        probability = float(posterior(total, prevalence))
        if abs(total) >= INCONCLUSIVE_EVIDENCE:
            below = "inconclusive" if fields["admissions"] else "negative"
            above = reaches(total, prevalence=prevalence, threshold=threshold)
            decision = "positive" if above else below
    return {
        "settings": fields["settings"],
        "probability": probability,
        "decision": decision,
        "threshold": threshold,
        "counted": list(counted),
        "phq_total": _phq_total_in_format_1(fields["phq"]["answers"]) if fields["phq"] else None,
    }


def _phq_total_in_format_1(answers: list[int | None]) -> int | None:
    given = [answer for answer in answers if answer is not None]
    if len(answers) - len(given) > 2:
        return None
    return math.floor(sum(given) * len(answers) / len(given) + 0.5)


_STEPS: tuple[Callable[[Fields], None], ...] = (_to_format_2,)
