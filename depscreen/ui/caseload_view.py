"""The Caseload page."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import TYPE_CHECKING

import streamlit as st

from depscreen.errors import InputError
from depscreen.io.amounts import counted
from depscreen.io.choices import Choices
from depscreen.io.sources import Source
from depscreen.models.pack import Pack
from depscreen.report.safety import safety_notice
from depscreen.report.spreadsheet import to_csv
from depscreen.report.summary import Summary, summarise
from depscreen.report.wording import modality_list
from depscreen.scoring.outcome import Settings
from depscreen.ui import access, controls, fields, measures_view, reference_view, warm, widgets
from depscreen.ui.workspace import PERSONAL, Workspace

if TYPE_CHECKING:
    from depscreen.scoring.caseload import Case

_ON_A_PAGE = 25


@dataclass
class Row:
    """A session's files stay, for another pack to score. `digest` is the last pack's."""

    name: str
    sources: Sequence[Source]
    choices: Choices
    case: "Case | None" = None
    digest: str = ""
    measures: dict[str, object] | None = None


def choose(workspace: Workspace) -> None:
    with st.expander("Add sessions", not workspace.caseload):
        _choose(workspace)


def _choose(workspace: Workspace) -> None:
    st.write("Each subfolder or archive is one session. Further uploads add to the table.")
    warm.wait()
    from depscreen.scoring.caseload import find_sessions, group_sessions

    add = partial(_add, workspace.caseload, controls.untimed_audio(workspace))
    label = "A folder of sessions, one zip of it, or an archive for each session"
    widgets.drop_zone(workspace, label, lambda sources: add(group_sessions(sources)), folders=True)
    if not access.paths_allowed():
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input(
            "Or a folder on this computer",
            **fields.bound(*fields.remembered(workspace, "caseload")),
        )
        wanted = st.button("Screen this folder")
    with st.container():
        try:
            if wanted and typed.strip():
                add(find_sessions(access.server_path(typed)))
                st.rerun()
        except InputError as error:
            widgets.problem(error)


def _add(rows: list[Row], choices: Choices, sessions: Mapping[str, Sequence[Source]]) -> None:
    """The same files keep their row. Other files under the same name may be someone else's."""

    def contents(sources: Sequence[Source]) -> set[tuple[str, int, int]]:
        return {(source.name, source.size, source.revision) for source in sources}

    for name, sources in sessions.items():
        namesakes = [row for row in rows if row.name == name or row.name.startswith(f"{name} (")]
        if same := [row for row in namesakes if contents(row.sources) == contents(sources)]:
            same[0].choices, same[0].digest, same[0].measures = choices, "", None
        else:
            number = f" ({len(namesakes) + 1})" if namesakes else ""
            rows.append(Row(name + number, sources, choices))


def _screen(workspace: Workspace) -> list["Case"]:
    """Score the rows that the pack in use has not."""
    from depscreen.scoring.caseload import screen_all

    pack = workspace.clinic_pack()
    due = [row for row in workspace.caseload if row.digest != pack.card.digest]
    if due:
        with widgets.progress_bar("Screening sessions") as progress:
            for done, row in enumerate(due):
                progress("Screening sessions", done / len(due))
                [case] = screen_all({row.name: row.sources}, pack, row.choices)
                row.case = _renewed(row.case, case, pack) if row.case else case
                row.digest = pack.card.digest
    return [row.case for row in workspace.caseload if row.case]


def _renewed(case: "Case", again: "Case", pack: Pack) -> "Case":
    """The case with its new scores. What was typed stays, as do flags if the files have gone."""
    from depscreen.language.corrections import carried_over
    from depscreen.scoring.screen import overrule

    if old := case.record:
        typed = dict(old) | dict(old.settings)
        kept = {name: typed[name] for name in PERSONAL if typed[name]}
        if again.result:
            again.result = again.result.replace(**kept)
            if reading := again.result.reading and again.words and again.words.reading:
                for sentence in carried_over(reading, old.overruled).sentences:
                    if sentence.overruled is not None:
                        again.result = overrule(again.result, pack, sentence, sentence.marks)
        elif again.unscored:
            safety = again.unscored.safety or old.safety or None
            again.unscored = again.unscored.replace(safety=safety, **kept)
    vars(case).update(vars(again))
    return case


def results(workspace: Workspace) -> None:
    from depscreen.report.caseload import caseload_table, zip_of_reports
    from depscreen.scoring.caseload import by_urgency

    if not workspace.caseload:
        return
    with st.container():
        cases = _screen(workspace)
    for case in cases:
        case.result = case.result and case.result.replace(
            **{"threshold": None} | workspace.settings
        )
    cases = by_urgency(cases)
    with st.container():
        if flagged := [case for case in cases if case.safety_flag]:
            title = f"Safety: {counted(len(flagged), 'session')} to assess today"
            widgets.panel("alert", title, "Each is listed first, with the words that raised it.")
        reference_view.announce(workspace)
        if screened := next((case.result for case in cases if case.result), None):
            controls.show(workspace, screened.pack, Settings(**workspace.settings))
    with st.container(horizontal=True, vertical_alignment="center"):
        widgets.small(
            f"{counted(len(cases), 'session')} · Models: {workspace.clinic_pack().card.name}"
        )
        widgets.download("Download CSV", "caseload.csv", lambda: to_csv(caseload_table(cases)))
        widgets.download("Download PDFs", "caseload.zip", partial(zip_of_reports, cases))
        measures_view.offer(workspace.caseload)
        warning = "This erases the table, with its safety flags and your notes."
        widgets.erase("Clear the table", warning, workspace.caseload.clear)
    rows = {id(row.case): row for row in workspace.caseload}
    shown = widgets.paged(workspace, "Sessions", cases, _ON_A_PAGE)
    summaries = {id(case): summarise(case.result) for case in shown if case.result}
    remarks = Counter(remark for each in summaries.values() for remark in _left_out(each))
    shared = [remark for remark, uses in remarks.items() if 1 < uses == len(summaries)]
    with st.container(gap="xsmall"):
        with st.container():
            widgets.small(*(f"In every session below: {remark}" for remark in shared))
        for case in shown:
            _row(workspace, rows[id(case)], case, summaries.get(id(case)), shared)
    reference_view.show(workspace)


def _left_out(summary: Summary) -> list[str]:
    return [f"{names}, not counted. {reason}" for names, reason in summary.left_out]


def _row(
    workspace: Workspace, row: Row, case: "Case", summary: Summary | None, shared: list[str]
) -> None:
    with st.container(border=True, gap="xsmall", key=f"case-{id(row)}"):
        with st.container(horizontal=True, vertical_alignment="center", key=f"heading-{id(row)}"):
            st.html(_headline(case, summary))
            if case.result and st.button("Open", key=f"open-{id(row)}"):
                workspace.open(case)
                st.switch_page("pages/screen.py")
        if case.record and (notice := safety_notice(case.record)).kind:
            widgets.safety(notice)
        if summary:
            present = ", ".join(each.name for each in summary.symptoms if each.kind == "present")
            widgets.small(
                present and f"Read as present: {present.lower()}.",
                summary.questionnaire,
                *(remark for remark in _left_out(summary) if remark not in shared),
                *summary.warnings,
            )
        elif case.choice:
            widgets.text(case.choice.question)
            if choices := controls.answered(case.choice, row.choices, {}, key=f"{id(row)}-"):
                row.choices, row.digest = choices, ""
                st.rerun()
        else:
            widgets.text(case.problem)


def _headline(case: "Case", summary: Summary | None) -> str:
    record, parts = case.record, [widgets.tag("notice", "Not screened")]
    if case.result and summary:
        verdict = summary.verdict if summary.tone == "caution" else summary.tone.capitalize()
        parts = [widgets.tag(summary.tone, verdict)]
        if inputs := case.result.outcome.counted:
            parts.append(f"<b>{summary.probability}</b> from {modality_list(inputs)}")
        parts += [widgets.tag("hint", banner) for banner in summary.banners]
    if not record or (record.safety is None and not record.safety_flag):
        parts.append(widgets.tag("notice", "Safety not checked"))
    about = [record.label, str(record.settings.date)] if record else [case.name]
    about += [case.name] * (not case.name.startswith(about[0]))
    name, *rest = map(escape, about)
    return f'<p class="whose">{" · ".join([f"<b>{name}</b>", *rest])} {" ".join(parts)}</p>'
