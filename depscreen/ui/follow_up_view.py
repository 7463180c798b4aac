"""The Follow-up page."""

import streamlit as st

from depscreen.errors import InputError
from depscreen.io.amounts import counted
from depscreen.report import trend
from depscreen.report.summary import summarise
from depscreen.scoring.result import Screening, parse_result
from depscreen.ui import widgets
from depscreen.ui.workspace import Workspace


def upload(workspace: Workspace) -> None:
    label = "Results saved from the Report page. Nothing is stored here between sessions."
    for source in (sources := widgets.drop_zone(workspace, label, type="json")):
        try:
            result = parse_result(source.read(), source.name)
        except InputError as error:
            workspace.typed.setdefault("unopened", []).append(str(error))
        else:
            workspace.saved += [result] * (result not in workspace.saved)
    if sources:
        widgets.finish_upload(workspace)
        st.rerun()
    for message in workspace.typed.pop("unopened", []):
        widgets.problem(message)


def history(workspace: Workspace) -> None:
    people: dict[str, list[Screening]] = {}
    for number, result in enumerate(workspace.saved, 1):
        name = result.label.strip() or f"No label (result {number})"
        people.setdefault(name + " (invented)" * result.invented, []).append(result)
    if not people:
        return
    name = st.selectbox("Participant", people, width=360)
    if len(people) > 1:
        widgets.small(f"There are {counted(len(people), 'label')}. A trend takes one label only.")
    results = sorted(people[name], key=lambda result: result.settings.date)
    if len(results) > 1:
        _trend(results)
    for number, result in enumerate(results):
        summary = summarise(result)
        about, button = st.columns([6, 1], vertical_alignment="center")
        with about:
            widgets.panel(
                "alert" if result.safety_flag else "notice",
                f"{result.settings.date} · {summary.probability} · {summary.verdict}",
                " · ".join([*summary.banners, *[summary.safety.title] * result.safety_flag]),
                summary.questionnaire,
                f"{summary.probability_title}. {summary.pack}",
            )
        if button.button("Open result", key=f"open-{number}"):
            workspace.open(result)
            st.switch_page("pages/screen.py")


def _trend(results: list[Screening]) -> None:
    if len(trend.probability_series(results)) > 1:
        widgets.problem(
            "These results come from different packs, inputs or settings. Each kind has its own "
            "colour, and no line joins them: do not read the gap between them as a change."
        )
    if charts := trend.trend_charts(results):
        widgets.side_by_side(charts, "trend")
    widgets.small(
        *trend.questionnaire_changes(results), "No model has been validated for tracking change."
    )
