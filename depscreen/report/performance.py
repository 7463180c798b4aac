"""Which held-out scores speak for a result, and what they say at the threshold in force."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from depscreen.evaluation.curves import OperatingPoint, operating_point, out_of_100, roc
from depscreen.evaluation.metrics import Estimate
from depscreen.evaluation.scores import SEXES, Scores
from depscreen.models.card import PackCard
from depscreen.report.chart import INK, MODALITY_COLOURS
from depscreen.report.wording import (
    FUSION_NOT_VALIDATED,
    MODALITIES,
    modality_list,
    setting_percent,
)
from depscreen.schema import Modality
from depscreen.scoring.outcome import Settings


@dataclass(frozen=True)
class Measured:
    """One model's or one fusion's held-out scores, under the settings in force."""

    name: str
    colour: str
    scores: Scores
    corpus: str
    prevalence: float
    threshold: float

    @property
    def point(self) -> OperatingPoint:
        return operating_point(self.scores, prevalence=self.prevalence, threshold=self.threshold)

    @property
    def in_brief(self) -> str:
        point = self.point
        return (
            f"{self.name}, AUC {roc(self.scores).auc:.2f}: sensitivity "
            f"{point.sensitivity.value:.0%}, specificity {point.specificity.value:.0%}"
        )

    @property
    def at_threshold(self) -> str:
        def share(estimate: Estimate) -> str:
            return f"{estimate.value:.0%} ({estimate.low:.0%} to {estimate.high:.0%})"

        point, scored = self.point, self.scores.scored
        return (
            f"{self.name}: sensitivity {share(point.sensitivity)} and specificity "
            f"{share(point.specificity)} on {scored.size} people whom it had not seen, "
            f"{scored.positives} of them depressed ({self.corpus})."
        )

    @property
    def predictive_values(self) -> str:
        point = self.point
        values = {
            "Positive": point.positive_predictive_value,
            "negative": point.negative_predictive_value,
        }
        shown = (
            f"{side} predictive value {'undefined' if value is None else f'{value:.0%}'}"
            for side, value in values.items()
        )
        return f"{' and '.join(shown)}, at {setting_percent(self.prevalence)} prevalence."

    @property
    def by_sex(self) -> list[str]:
        groups = {sex: self.scores.where(self.scores.sex == sex) for sex in SEXES}
        return [
            replace(self, name=sex.capitalize(), scores=scores).at_threshold
            for sex, scores in groups.items()
            if scores.measurable
        ]

    @property
    def hundred(self) -> list[list[str]]:
        """A table, header first, of 100 people at the sensitivity and specificity in force."""
        point, depressed = self.point, round(100 * self.prevalence)
        found = round(depressed * point.sensitivity.value)
        cleared = round((100 - depressed) * point.specificity.value)
        return [
            [self.name, "At or above", "Below"],
            [f"{depressed} with depression", str(found), str(depressed - found)],
            [f"{100 - depressed} without", str(100 - depressed - cleared), str(cleared)],
        ]

    @property
    def undecided(self) -> str:
        people = out_of_100(self.scores, prevalence=self.prevalence, threshold=self.threshold)
        unclear = people.depressed["inconclusive"] + people.others["inconclusive"]
        return f"In all, {unclear} of the 100 would be called inconclusive."


def measured(pack: PackCard, modalities: Sequence[Modality], settings: Settings) -> Measured | None:
    """These models together, if the same held-out people gave input to them all."""
    scores = pack.scores(modalities, fusion=settings.fusion, prevalence=settings.prevalence)
    if scores is None:
        return None
    first, fused = modalities[0], len(modalities) > 1
    name = f"Fused {modality_list(tuple(modalities))}" if fused else MODALITIES[first]
    corpus = pack.models[first].calibrated_on
    return Measured(
        name + (" (simulated people)" if corpus.kind == "simulated" else ""),
        INK if fused else MODALITY_COLOURS[first],
        scores,
        corpus.name,
        settings.prevalence,
        settings.threshold_for(pack),
    )


def behind(
    pack: PackCard, counted: Sequence[Modality], settings: Settings
) -> tuple[list[Measured], str]:
    """The fusion's own scores if it was measured. If not, its parts', and a warning."""
    if together := measured(pack, counted, settings):
        return [together], ""
    fused = [modality for modality in counted if modality in pack.fusion]
    parts = [[modality] for modality in counted if modality not in fused]
    each = (measured(pack, part, settings) for part in [*parts, fused] if part)
    return [one for one in each if one], FUSION_NOT_VALIDATED if len(counted) > 1 else ""
