"""Several saved results of one participant, over time."""

import datetime as dt
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import cycle, groupby
from statistics import NormalDist

from depscreen.evaluation.severity import COVERAGE
from depscreen.report.chart import MUTED, PALETTE, Axis, Chart, Line, Mark, Points
from depscreen.report.findings import SymptomRow, symptom_rows
from depscreen.report.wording import modality_list, nearest, setting_percent
from depscreen.scoring.phq import CUT_OFF, MEANINGFUL_CHANGE
from depscreen.scoring.result import Screening

Series = dict[str, list[tuple[dt.datetime, float]]]
"""Dated values under the name of what makes them alike."""


def _timed(results: Sequence[Screening]) -> list[tuple[dt.datetime, Screening]]:
    """Results by date. Those of one day are spread over it, in the order given."""
    ordered = sorted(results, key=lambda result: result.settings.date)
    timed = []
    for date, same_day in groupby(ordered, key=lambda result: result.settings.date):
        visits, midnight = list(same_day), dt.datetime.combine(date, dt.time())
        step = dt.timedelta(days=1) / len(visits)
        timed += [(midnight + number * step, visit) for number, visit in enumerate(visits)]
    return timed


def visit_names(results: Sequence[Screening]) -> list[str]:
    """Each result's date, numbered where a day has several."""
    dates = [result.settings.date for result in results]
    totals = Counter(dates)
    return [
        f"{date}, visit {dates[:place].count(date) + 1}" if totals[date] > 1 else str(date)
        for place, date in enumerate(dates)
    ]


def probability_series(results: Sequence[Screening]) -> Series:
    """Results share a series only if pack, counted inputs, prevalence and fusion all agree."""
    series: Series = defaultdict(list)
    for moment, result in _timed(results):
        outcome, settings, pack = result.outcome, result.settings, result.pack
        if outcome.probability is not None:
            name = (
                f"{pack.name} (version {pack.digest}): {modality_list(outcome.counted)}, "
                f"prevalence {setting_percent(settings.prevalence)}"
                f"{', soft vote' if settings.fusion == 'soft_vote' else ''}"
            )
            series[name].append((moment, outcome.probability))
    return series


def questionnaire_series(results: Sequence[Screening]) -> Series:
    series: Series = defaultdict(list)
    for moment, result in _timed(results):
        if result.phq and result.phq.total is not None:
            series[result.phq.name].append((moment, result.phq.total))
    return series


def questionnaire_changes(results: Sequence[Screening]) -> list[str]:
    changes = []
    for name, points in questionnaire_series(results).items():
        if len(points) > 1:
            (began, first), (ended, last) = points[0], points[-1]
            size = "a meaningful" if abs(last - first) >= MEANINGFUL_CHANGE else "not a meaningful"
            changes.append(
                f"{name} went from {first} on {began.date()} to {last} on {ended.date()}: {size} "
                f"change, by the usual rule of {MEANINGFUL_CHANGE} points or more."
            )
    return changes


def estimate_change(results: Sequence[Screening]) -> str:
    """Jacobson and Truax's reliable change, between the last visit and the first like it."""
    *earlier, last = (result for _, result in _timed(results))
    rule, now = last.severity_rule, last.severity
    alike = (each for each in earlier if each.pack.digest == last.pack.digest)
    first = next((each for each in alike if each.severity_rule == rule), None)
    if not (rule and now and first and (then := first.severity)):
        return "The estimates of these visits cannot be compared for change."
    normal = NormalDist()
    error = (rule.margins[1] - rule.margins[0]) / (2 * normal.inv_cdf((1 + COVERAGE) / 2))
    needed = math.ceil(normal.inv_cdf(0.975) * math.sqrt(2) * error)
    began, ended = nearest(then.estimate), nearest(now.estimate)
    return (
        f"The estimated {now.scale} went from {began} on {first.settings.date} to {ended} on "
        f"{last.settings.date}: {'beyond' if abs(ended - began) >= needed else 'within'} noise. "
        f"The estimate is rough, so only a change of {needed} points or more counts."
    )


def symptoms_by_visit(results: Sequence[Screening]) -> dict[str, list[SymptomRow | None]]:
    """None stands for a visit whose words were not read. It is empty if none's were."""
    visits = [{row.name: row for row in symptom_rows(result)} for result in results]
    return {name: [rows.get(name) for rows in visits] for name in max(visits, key=len)}


def trend_charts(results: Sequence[Screening]) -> list[Chart]:
    charts = []
    moments = [moment for moment, _ in _timed(results)]
    dates = [str(moment) for moment in moments]
    days = sorted({str(moment.date()) for moment in moments})
    # Left to itself, a short axis would be marked in hours.
    x_axis = Axis(ticks=days if (moments[-1] - moments[0]).days < 7 else ())
    if series := probability_series(results):
        y_axis = Axis(range=(0, 1), percent=True)
        charts.append(Chart("Probability", x_axis, y_axis, _marks(series)))
    if series := questionnaire_series(results):
        cut_off = Line((dates[0], dates[-1]), (CUT_OFF, CUT_OFF), MUTED, "Cut-off", dashed=True)
        charts.append(
            Chart("Questionnaire", x_axis, Axis(range=(0, 27)), [cut_off, *_marks(series)])
        )
    return charts


def _marks(series: Series) -> list[Mark]:
    marks: list[Mark] = []
    for (name, points), colour in zip(series.items(), cycle(PALETTE)):
        dates, values = [str(moment) for moment, _ in points], [value for _, value in points]
        marks += [Line(dates, values, colour), Points(dates, values, colour, name)]
    return marks
