"""Several saved results of one participant, over time."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle

from depscreen.report.chart import MUTED, PALETTE, Axis, Chart, Line, Mark, Points
from depscreen.report.wording import modality_list, setting_percent
from depscreen.scoring.phq import CUT_OFF, MEANINGFUL_CHANGE
from depscreen.scoring.result import Screening

Series = dict[str, list[tuple[str, float]]]
"""Dated values under the name of what makes them alike."""


def _in_order(results: Sequence[Screening]) -> list[Screening]:
    return sorted(results, key=lambda result: result.settings.date)


def probability_series(results: Sequence[Screening]) -> Series:
    """Results share a series only if pack, counted inputs, prevalence and fusion all agree."""
    series: Series = defaultdict(list)
    for result in _in_order(results):
        outcome, settings, pack = result.outcome, result.settings, result.pack
        if outcome.probability is not None:
            name = (
                f"{pack.name} ({pack.digest}): {modality_list(outcome.counted)}, "
                f"prevalence {setting_percent(settings.prevalence)}"
                f"{', soft vote' if settings.fusion == 'soft_vote' else ''}"
            )
            series[name].append((str(settings.date), outcome.probability))
    return series


def questionnaire_series(results: Sequence[Screening]) -> Series:
    series: Series = defaultdict(list)
    for result in _in_order(results):
        if result.phq and result.phq.total is not None:
            series[result.phq.name].append((str(result.settings.date), result.phq.total))
    return series


def questionnaire_changes(results: Sequence[Screening]) -> list[str]:
    changes = []
    for name, points in questionnaire_series(results).items():
        if len(points) > 1:
            (began, first), (ended, last) = points[0], points[-1]
            size = "a meaningful" if abs(last - first) >= MEANINGFUL_CHANGE else "not a meaningful"
            changes.append(
                f"{name} went from {first} on {began} to {last} on {ended}: {size} change, by the "
                f"usual rule of {MEANINGFUL_CHANGE} points or more."
            )
    return changes


def trend_charts(results: Sequence[Screening]) -> list[Chart]:
    charts = []
    dates = [str(result.settings.date) for result in _in_order(results)]
    if series := probability_series(results):
        y_axis = Axis(range=(0, 1), percent=True)
        charts.append(Chart("Probability", Axis(), y_axis, _marks(series)))
    if series := questionnaire_series(results):
        cut_off = Line((dates[0], dates[-1]), (CUT_OFF, CUT_OFF), MUTED, "Cut-off", dashed=True)
        charts.append(
            Chart("Questionnaire", Axis(), Axis(range=(0, 27)), [cut_off, *_marks(series)])
        )
    return charts


def _marks(series: Series) -> list[Mark]:
    marks: list[Mark] = []
    for (name, points), colour in zip(series.items(), cycle(PALETTE)):
        dates, values = zip(*points, strict=True)
        marks += [Line(dates, values, colour), Points(dates, values, colour, name)]
    return marks
