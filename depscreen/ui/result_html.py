"""The parts of a summary as HTML, for assets/style.css to lay out."""

from collections.abc import Iterable
from html import escape

from depscreen.report.measures import HEADINGS, MeasureGroup, MeasureRow
from depscreen.report.summary import Gauge, Summary
from depscreen.report.wording import AS_READ, setting_percent
from depscreen.ui.widgets import quotation, quotations, tag

_QUOTED = 2


def _lines(style: str, *lines: str) -> str:
    return "".join(f'<p class="{style}">{escape(line)}</p>' for line in lines if line)


def answer(summary: Summary) -> str:
    """The estimate and any entered questionnaire, whichever leads first, then what counted."""
    estimate = (
        f'<div class="panel {summary.tone}{" second" * bool(summary.lead)}" role="status">'
        f"<p>{escape(summary.probability_title)}</p>"
        f'<div class="answer"><span class="probability">{escape(summary.probability)}</span>'
        f'<span class="meaning"><span class="verdict">{escape(summary.verdict)}</span>'
        f"{_lines('small', summary.interval)}</span></div>"
        f"{_gauge(summary.gauge) if summary.gauge and not summary.lead else ''}"
        f"{_lines('small', summary.reason)}{_lines('severity', summary.severity)}"
        f"{_lines('small', summary.severity_note)}</div>"
    )
    parts = [estimate]
    if summary.lead:
        total, meaning = map(escape, summary.lead)
        parts.insert(
            0,
            f'<div class="panel positive"><div class="answer"><span class="total">{total}</span>'
            f'<span class="meaning band">{meaning}</span></div>'
            f"{_lines('small', summary.disagreement)}</div>",
        )
    elif summary.questionnaire:
        parts.append(
            f'<div class="panel {"caution" if summary.disagreement else "notice"}">'
            f"<p><b>{escape(summary.questionnaire)}</b></p>{_lines('', summary.disagreement)}</div>"
        )
    return f'<div class="stacked">{"".join(parts)}{_counted(summary)}</div>'


def _gauge(gauge: Gauge) -> str:
    def span(style: str, low: float, high: float) -> str:
        return f'<i class="{style}" style="left:{low:.1%};width:{high - low:.1%}"></i>'

    key = ""
    if gauge.band:
        key = f'<b style="{"right" if gauge.threshold < 0.5 else "left"}:0">Inconclusive zone</b>'
    place = min(max(gauge.threshold, 0.09), 0.91)
    return (
        f'<div class="gauge">{span("unclear", *gauge.band) if gauge.band else ""}'
        f"{span('interval', *gauge.interval)}"
        f'<i class="threshold" style="left:{gauge.threshold:.1%}"></i>'
        f'<i class="here" style="left:{gauge.probability:.1%}"></i>'
        f'<span style="left:{place:.1%}">Threshold {setting_percent(gauge.threshold)}</span>'
        f"{key}</div>"
    )


def _counted(summary: Summary) -> str:
    rows = [
        f"<tr><td>{escape(line.name)}</td><td>{escape(line.effect)}</td>"
        f'<td class="small">{line.taught_by}</td></tr>'
        for line in summary.models
        if line.status == "Counted"
    ]
    left_out = "".join(
        f'<p class="small"><b>{escape(names)}, not counted.</b> {escape(reason)}</p>'
        for names, reason in summary.left_out
    )
    return f'<div><table class="counted named">{"".join(rows)}</table>{left_out}</div>'


def symptoms(summary: Summary) -> str:
    rows = (
        f"<tr><td>{row.name}</td><td>{tag(row.kind, row.state)}</td>"
        f"<td>{_lines('entered', row.entered)}{quotations(row.quotes, _QUOTED)}</td></tr>"
        for row in summary.symptoms
    )
    return f'{_lines("small", AS_READ)}<table class="sheet named symptoms">{"".join(rows)}</table>'


def prompts(summary: Summary) -> str:
    items = (
        f"<li><b>{each.subject}.</b> {escape(each.ask)}{''.join(map(quotation, each.quotes))}</li>"
        for each in summary.prompts
    )
    return f'<ul class="prompts">{"".join(items)}</ul>'


def measures(groups: Iterable[MeasureGroup]) -> str:
    head = "".join(f"<th>{heading}</th>" for heading in HEADINGS)
    body = "".join(
        f'<tr><td colspan="4"><b>{group.name}</b> <span class="small">{escape(group.remark)}</span>'
        f"</td></tr>{''.join(map(_measure, group.rows))}"
        for group in groups
    )
    return f'<table class="sheet measures"><tr>{head}</tr>{body}</table>'


def _measure(row: MeasureRow) -> str:
    place = ""
    if row.percentile is not None:
        place = f'<span class="place"><i style="left:{row.percentile}%"></i></span>{row.percentile}'
    cells = (*map(escape, (row.name, row.value, row.typical)), place)
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
