"""The chart of how each model moved the probability."""

from depscreen.report.chart import (
    MUTED,
    Axis,
    Bars,
    Chart,
    Label,
    direction,
)
from depscreen.report.wording import MODALITIES, percent
from depscreen.scoring.result import Screening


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
        "How each input moved the probability",
        Axis(range=(0, min(1.15, 1.3 * max(ends) + 0.02)), percent=True),
        Axis(categories=["Prevalence", *(MODALITIES[step.modality] for step in steps)]),
        [Bars(starts, ends, colours), *labels],
        height=80 + 34 * len(ends),
    )
