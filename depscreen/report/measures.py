"""Each measure of voice, face and activity, with its unit and its place in the reference."""

from dataclasses import dataclass

from depscreen.explain.types import FaceExplanation, MeasuresExplanation
from depscreen.features.measure import Measure
from depscreen.report.wording import MODALITIES, quantity
from depscreen.schema import Modality
from depscreen.scoring.result import Screening

HEADINGS = ("Measure", "This person", "Usual", "Percentile")


@dataclass(frozen=True)
class MeasureRow:
    """`percentile` is its place in the reference, whose median is `typical`."""

    name: str
    value: str
    typical: str
    percentile: int | None


@dataclass(frozen=True)
class MeasureGroup:
    name: str
    remark: str
    rows: tuple[MeasureRow, ...]


def by_influence(explanation: MeasuresExplanation | FaceExplanation) -> list[Measure]:
    return sorted(explanation.measures, key=lambda measure: -abs(measure.push or 0))


def measure_group(
    result: Screening, modality: Modality, *, most: int | None = None
) -> MeasureGroup | None:
    """None for a model that has no named measures."""
    found = result.scores[modality].explanation
    if not (isinstance(found, MeasuresExplanation | FaceExplanation) and found.measures):
        return None
    model, shown = result.pack.models[modality], by_influence(found)[:most]
    reference = model.reference or f"the people it learned from ({model.corpus.name})"
    status = "Counted" if modality in result.outcome.counted else "Not counted"
    remark = f"{status}. Compared with {reference}."
    if len(shown) < len(found.measures):
        remark += f" The {len(shown)} that weighed most, of {len(found.measures)}."
    return MeasureGroup(MODALITIES[modality], remark, tuple(map(_row, shown)))


def _row(measure: Measure) -> MeasureRow:
    sign = "%" * measure.unit.startswith("%")
    typical = "" if measure.typical is None else quantity(measure.typical, sign)
    value = quantity(measure.value, measure.unit)
    return MeasureRow(measure.name, value, typical, measure.percentile)
