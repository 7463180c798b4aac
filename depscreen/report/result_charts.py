"""Charts of one result: the gauge, and how each model moved the probability."""

from depscreen.report.chart import (
    INK,
    MUTED,
    Axis,
    Band,
    Bars,
    Chart,
    Label,
    Line,
    Mark,
    Points,
    direction,
)
from depscreen.report.wording import MODALITIES, percent, setting_percent
from depscreen.scoring.fusion import inconclusive_band
from depscreen.scoring.result import Screening


def gauge(result: Screening) -> Chart:
    outcome = result.outcome
    band = inconclusive_band(result.settings.prevalence, outcome.threshold)
    marks: list[Mark] = [
        *([Band(band, (-1, -1), (1, 1), INK, "Inconclusive")] if band else []),
        Line((0, 1), (0, 0), MUTED),
        Line(
            [outcome.threshold] * 2,
            (-1, 1),
            INK,
            f"Threshold {setting_percent(outcome.threshold)}",
            dashed=True,
        ),
    ]
    if outcome.probability is not None and outcome.interval:
        side = 1 if outcome.decision == "positive" else -1
        colour = INK if outcome.decision == "inconclusive" else direction(side)
        marks.append(Band(outcome.interval, (-0.3, -0.3), (0.3, 0.3), colour, "95% interval"))
        marks.append(Points([outcome.probability], [0], colour, "This session", size=20))
    return Chart("", Axis(range=(0, 1), percent=True), Axis(range=(-1, 1), hidden=True), marks, 110)


def contributions(result: Screening) -> Chart:
    steps, prevalence = result.outcome.steps, result.settings.prevalence
    starts = [0, *(step.before for step in steps)]
    ends = [prevalence, *(step.after for step in steps)]
    colours = [MUTED, *(direction(step.after - step.before) for step in steps)]
    labels = [
        Label(max(start, end), row, f"{'down to ' if end < start else ''}{percent(end)}")
        for row, (start, end) in enumerate(zip(starts, ends, strict=True))
    ]
    return Chart(
        "",
        Axis(range=(0, min(1.15, 1.3 * max(ends) + 0.02)), percent=True),
        Axis(categories=["Prevalence", *(MODALITIES[step.modality] for step in steps)]),
        [Bars(starts, ends, colours), *labels],
        height=45 + 34 * len(ends),
    )
