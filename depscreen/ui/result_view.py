"""The Screen page's result: safety, the answer, what was said, what to ask, and a note."""

from dataclasses import replace
from html import escape

import streamlit as st

from depscreen.report import performance_charts
from depscreen.report.chart import Chart, Line
from depscreen.report.note import record_note
from depscreen.report.performance import Measured, behind
from depscreen.report.summary import Summary, summarise
from depscreen.report.wording import ADMITTED, HUNDRED
from depscreen.scoring.result import Screening
from depscreen.ui import (
    controls,
    fields,
    packs,
    record,
    result_html,
    transcript_view,
    warm,
    widgets,
)
from depscreen.ui.shell import whose
from depscreen.ui.workspace import Workspace

_CURVE_HEIGHT = 250


@fields.fragment
def show(workspace: Workspace) -> None:
    """A fragment, so that a moved slider or a changed mark redraws this alone."""
    if (result := workspace.visit.result) is None:
        return
    summary = summarise(result)
    models, caution = behind(result.pack, result.outcome.counted, result.settings)
    with st.container(key="first-screen", gap="xsmall"):
        _heading(workspace, result)
        widgets.safety(summary.safety)
        answer, curves = st.container(key="stack-answer").columns(2, gap="medium")
        with answer, st.container(gap="xsmall"):
            st.html(result_html.answer(summary))
            packs.offer(workspace, result)
            controls.conversation(workspace, result)
        with curves, st.container(gap="xsmall"):
            controls.show(workspace, result.pack, result.settings)
            _curves(models, caution)
    with st.container():
        _findings(summary)
    with st.container():
        transcript_view.show(workspace, result, summary)
    _for_the_record(workspace, result, summary)
    with st.container():
        if summary.measures:
            st.subheader("What was measured")
            st.html(result_html.measures(summary.measures))
    with st.expander("How far to trust this result"):
        _trust(summary, models)
    if workspace.visit.session and workspace.visit.session.audio:
        warm.spectra()


def _heading(workspace: Workspace, result: Screening) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        whose(workspace, result)
        with st.popover("Enter a PHQ", icon=":material/checklist:"), st.container(gap="xsmall"):
            record.questionnaire(workspace)
        st.page_link("pages/report.py", label="Get the PDF", icon=":material/description:")


def _curves(models: list[Measured], caution: str) -> None:
    def compact(chart: Chart) -> Chart:
        marks = [replace(mark, name="") if isinstance(mark, Line) else mark for mark in chart.marks]
        return replace(chart, marks=marks, height=_CURVE_HEIGHT)

    if models:
        charts = [performance_charts.roc_chart(models), performance_charts.pr_chart(models)]
        for number, (column, chart) in enumerate(zip(st.columns(2), charts, strict=True)):
            with column:
                widgets.chart(compact(chart), f"curves-{number}")
        keys = "".join(
            f'<p class="small"><i class="dot" style="background:{model.colour}"></i>'
            f"{escape(model.in_brief)}</p>"
            for model in models
        )
        st.html(f'{keys}<p class="small">{escape(caution)}</p>')


def _findings(summary: Summary) -> None:
    if summary.warnings:
        widgets.panel("notice", "", *summary.warnings)
    if summary.admissions:
        widgets.panel("caution", ADMITTED, quotes=summary.admissions)
    if summary.symptoms:
        st.subheader("Symptoms")
        st.html(result_html.symptoms(summary))
    if summary.prompts:
        st.subheader("What to ask next")
        st.html(result_html.prompts(summary))


def _for_the_record(workspace: Workspace, result: Screening, summary: Summary) -> None:
    st.subheader("A note for the record")
    note, details = st.container(key="stack-record").columns([3, 2], gap="medium")
    note.container(key="note").code(record_note(result, summary), language=None, wrap_lines=True)
    with details:
        record.details(workspace)


def _trust(summary: Summary, models: list[Measured]) -> None:
    widgets.table(
        (line.name, line.status, f"{line.taught_by}\n{line.basis}" if line.basis else line.effect)
        for line in summary.models
    )
    if models:
        hundreds(models)
    widgets.table(summary.quality)
    widgets.small(summary.settings, *summary.limits)


def hundreds(models: list[Measured]) -> None:
    st.markdown(f"**{HUNDRED}**")
    columns = st.container(key="stack-hundreds").columns(len(models), gap="large")
    for column, model in zip(columns, models, strict=True):
        with column:
            widgets.table(model.hundred, header=True)
            widgets.small(model.at_threshold, model.predictive_values, model.undecided)
