"""The Follow-up page."""

import datetime as dt
from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from depscreen.errors import InputError
from depscreen.io.amounts import counted
from depscreen.io.sources import Source
from depscreen.report import trend
from depscreen.report.safety import safety_notice
from depscreen.report.summary import summarise
from depscreen.scoring.result import Screening, parse_result
from depscreen.ui import warm, widgets
from depscreen.ui.workspace import Workspace

if TYPE_CHECKING:
    from depscreen.scoring.caseload import Case


def upload(workspace: Workspace) -> None:
    label = "Results saved from the Report page. Nothing is stored here between sessions."
    widgets.drop_zone(workspace, label, partial(add, workspace.saved), type="json")


def add(saved: list["Case"], sources: list[Source]) -> None:
    """Open each result that can be opened. One saved again takes its earlier copy's place."""
    warm.wait()
    from depscreen.scoring.caseload import Case

    refusals = []
    for source in sources:
        try:
            result = _dated(parse_result(source.read(), source.name), source.name)
        except InputError as error:
            refusals.append(str(error))
            continue
        if copies := [case for case in saved if case.result and _same_visit(case.result, result)]:
            copies[0].result = result
        else:
            saved.append(Case(source.name, result))
    if refusals:
        raise InputError("\n".join(refusals))


def _dated(result: Screening, name: str) -> Screening:
    if result.settings.date > dt.date.today():
        raise InputError(
            f"{name} is dated {result.settings.date}, which is in the future. Screen the session "
            "again with its true date, and save it."
        )
    return result


def _person(result: Screening) -> tuple[str, bool]:
    return " ".join(result.label.casefold().split()), result.invented


def _same_visit(one: Screening, other: Screening) -> bool:
    """A changed mark changes the score of the words, and does not make another visit."""
    marked = one.overruled or other.overruled

    def visit(result: Screening) -> tuple[object, ...]:
        scores = {
            name: each.evidence
            for name, each in result.scores.items()
            if not (marked and name == "text")
        }
        return _person(result), result.settings.date, result.inputs, scores

    return visit(one) == visit(other)


def by_person(saved: list["Case"]) -> dict[str, list[tuple["Case", Screening]]]:
    """Each person's visits by date, under the first spelling of their label."""
    people: dict[str, list[tuple[Case, Screening]]] = {}
    spellings: dict[tuple[str, bool], str] = {}
    for number, case in enumerate(saved, 1):
        if result := case.result:
            name = f"No label (result {number})"
            if result.label.strip():
                name = spellings.setdefault(_person(result), result.label.strip())
            people.setdefault(name + " (invented)" * result.invented, []).append((case, result))
    return {
        name: sorted(visits, key=lambda visit: visit[1].settings.date)
        for name, visits in people.items()
    }


def history(workspace: Workspace) -> None:
    people = by_person(workspace.saved)
    if not people:
        return
    name = st.selectbox("Participant", people, width=360)
    if len(people) > 1:
        widgets.small(f"There are {counted(len(people), 'label')}. A trend takes one label only.")
    results = [result for _, result in people[name]]
    with st.container():
        if flagged := [result for result in results if result.safety_flag]:
            widgets.safety(safety_notice(flagged[-1]))
        if len(results) > 1:
            _trend(results)
        _symptoms(results)
    st.subheader("Visits")
    for (case, result), when in zip(people[name], trend.visit_names(results), strict=True):
        summary = summarise(result)
        about, button = st.columns([5, 1], vertical_alignment="center")
        with about:
            widgets.panel(
                widgets.SAFETY_STYLES[summary.safety.kind or "history"],
                f"{when} · {summary.probability} · {summary.verdict}",
                " · ".join([summary.probability_title, *summary.banners]),
                summary.severity,
                summary.questionnaire,
                summary.safety.title if summary.safety.kind else "",
                quotes=summary.safety.quotes,
                leading=summary.safety.leading,
            )
        with button:
            if st.button("Open result", key=f"open-{id(case)}"):
                workspace.open(case)
                st.switch_page("pages/screen.py")
            warning = f"This takes the visit of {when} off this page. Its file is not touched."
            widgets.erase("Remove", warning, workspace.saved.remove, case, yes="Yes, remove")


def _trend(results: list[Screening]) -> None:
    if len(trend.probability_series(results)) > 1:
        widgets.problem(
            "These results come from different models, inputs or settings. Each kind has its own "
            "colour, and no line joins them: do not read the gap between them as a change."
        )
    if charts := trend.trend_charts(results):
        widgets.side_by_side(charts, "trend")
    widgets.panel(
        "notice",
        "Has anything changed?",
        *trend.questionnaire_changes(results),
        trend.estimate_change(results),
    )
    widgets.small("No model has been validated for tracking change.")


def _symptoms(results: list[Screening]) -> None:
    if not (symptoms := trend.symptoms_by_visit(results)):
        return
    st.subheader("Symptoms by visit")
    head = "".join(f"<th>{name}</th>" for name in ["", *trend.visit_names(results)])
    body = "".join(
        f"<tr><td>{name}</td>"
        + "".join(
            f"<td>{widgets.tag(row.kind, row.state) if row else 'Not read'}</td>" for row in rows
        )
        + "</tr>"
        for name, rows in symptoms.items()
    )
    st.html(f'<div class="wide"><table class="sheet named"><tr>{head}</tr>{body}</table></div>')
