"""The result on the Screen page: the answer first, then why, then how far to trust it."""

from html import escape

import streamlit as st

from depscreen.report import performance_charts, result_charts
from depscreen.report.performance import Measured, behind
from depscreen.report.summary import Summary, summarise
from depscreen.report.wording import ADMITTED
from depscreen.scoring.result import Screening
from depscreen.ui import controls, fields, record, warm, widgets
from depscreen.ui.shell import whose
from depscreen.ui.workspace import Workspace


@fields.fragment
def show(workspace: Workspace) -> None:
    """A fragment, so that a moved slider redraws this alone."""
    if (result := workspace.visit.result) is None:
        return
    summary = summarise(result)
    with st.container():
        widgets.safety(summary.safety)
    answer, settings = st.container(key="stack-answer").columns([3, 2], gap="large")
    with answer:
        _answer(result, summary)
    with settings:
        controls.show(workspace, result.pack, result.settings)

    if summary.symptoms:
        st.subheader("Symptoms")
        widgets.table(
            (row.name, row.state, " ".join(map(str, row.quotes))) for row in summary.symptoms
        )
    st.subheader("What each input contributed")
    reasons, steps = st.container(key="stack-reasons").columns([3, 2], gap="large")
    with reasons:
        widgets.table(
            (line.name, line.status, f"{line.effect}\n{line.basis}") for line in summary.models
        )
    with steps:
        if result.outcome.counted:
            widgets.chart(result_charts.contributions(result), "contributions")
        with st.container(horizontal=True):
            st.page_link("pages/explain.py", label="See the reasons", icon=":material/search:")
            st.page_link("pages/report.py", label="Get the PDF", icon=":material/description:")

    with st.container():
        _trust(*behind(result.pack, result.outcome.counted, result.settings))
        widgets.small(*summary.limits)
    st.subheader("Input quality")
    widgets.table(summary.quality)
    widgets.small(*summary.warnings)
    if st.toggle(
        "Label, interview date, note and PHQ",
        **fields.bound(*fields.remembered(workspace, "record", False)),
    ):
        with st.container(border=True):
            record.details(workspace)
            record.questionnaire(workspace)
    if workspace.visit.session and workspace.visit.session.audio:
        warm.spectra()


def _answer(result: Screening, summary: Summary) -> None:
    st.html(
        f'<div class="panel {summary.decision}" role="status">'
        f'<p class="small">{escape(whose(result))}</p>'
        f"<p>{escape(summary.probability_title)}</p>"
        f'<div class="answer"><span class="probability">{escape(summary.probability)}</span>'
        f'<span class="verdict">{escape(summary.verdict)}</span></div>'
        f"<p>{escape(summary.reason)}</p></div>"
    )
    if result.outcome.counted:
        widgets.chart(result_charts.gauge(result), "gauge")
    if summary.admissions:
        widgets.panel("caution", ADMITTED, quotes=summary.admissions)
    if summary.questionnaire:
        style = "caution" if summary.disagreement else "notice"
        widgets.panel(style, summary.questionnaire, summary.disagreement)


def _trust(models: list[Measured], caution: str) -> None:
    if not models:
        return
    st.subheader("How well this works on held-out people")
    widgets.small(caution, "Dots mark the threshold. Bands and brackets are 95% intervals.")
    charts = [performance_charts.roc_chart(models), performance_charts.pr_chart(models)]
    widgets.side_by_side(charts, "curves")
    hundreds(models)


def hundreds(models: list[Measured]) -> None:
    st.markdown("**Out of 100 people**, at this prevalence and threshold")
    columns = st.container(key="stack-hundreds").columns(len(models), gap="large")
    for column, model in zip(columns, models, strict=True):
        with column:
            widgets.table(model.hundred, header=True)
            widgets.small(model.at_threshold, model.predictive_values)
