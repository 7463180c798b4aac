"""The one place where a pack's card is put together."""

import datetime as dt
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from depscreen import __version__
from depscreen.evaluation.metrics import auc_estimate
from depscreen.models.base import Model
from depscreen.models.card import ModelCard, PackCard
from depscreen.models.pack import Pack
from depscreen.schema import Modality
from depscreen.training.assessment import Assessment, severity_of
from depscreen.training.judging import Judged, Rules


@dataclass(frozen=True)
class Part:
    """Models, with a card that holds all that was learned and measured of them."""

    card: PackCard
    models: dict[Modality, Model]

    def with_facts(self, modality: Modality, **facts: object) -> "Part":
        cards = self.card.models | {modality: self.card.models[modality].model_copy(update=facts)}
        return Part(self.card.model_copy(update={"models": cards}), self.models)


def assemble(
    name: str,
    cards: Mapping[Modality, ModelCard],
    models: Mapping[Modality, Model],
    **learned: object,
) -> Part:
    """Date the card, and tie each model's facts to the version of its features."""
    card = {
        "name": name,
        "created": dt.date.today(),
        "software": __version__,
        "demonstration": all(card.corpus.kind == "simulated" for card in cards.values()),
        "models": {
            modality: card.model_copy(update={"features": models[modality].feature_key})
            for modality, card in cards.items()
        },
    }
    return Part(PackCard.model_validate(card | learned), dict(models))


def from_cohort(
    name: str,
    cards: Mapping[Modality, ModelCard],
    models: Mapping[Modality, Model],
    *,
    rules: Rules,
    judged: Judged,
    found: Assessment,
    test: Assessment | None = None,
    seen: Collection[str],
) -> Part:
    """Models under the `rules` that one cohort gave, with its held-out scores and findings."""
    measured = {
        modality: card.model_copy(
            update={
                "calibration": rules.calibrations[modality],
                "evaluation": found.models.get(modality),
                "test": test.models.get(modality) if test else None,
            }
        )
        for modality, card in cards.items()
    }
    without = {
        modality: judged.scores([other for other in cards if other != modality])
        for modality in (cards if found.fused else ())
    }
    return assemble(
        name,
        measured,
        models,
        weights=rules.weights,
        severity=[
            rule.model_copy(update={"coverage": errors.coverage.value})
            for rule in rules.severity
            if rule.informative and (errors := severity_of(judged, list(rule.terms)))
        ],
        fused=found.fused,
        fused_test=test.fused if test else None,
        ablation={
            modality: auc_estimate(rest) for modality, rest in without.items() if rest.measurable
        },
        cut=rules.cut,
        held_out=[judged.shuffled()],
        seen=sorted(seen),
    )


def revised(name: str, pack: Pack) -> Part:
    """All of a pack under a new name, to change something in it."""
    made = {"name", "created", "software", "digest", "models"}
    learned = {field: value for field, value in pack.card if field not in made}
    models = {modality: pack.model(modality) for modality in pack.card.models}
    return assemble(name, pack.card.models, models, **learned)
