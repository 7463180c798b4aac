"""The Caseload page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from depscreen.errors import InputError
from depscreen.io.choices import Choices
from depscreen.io.sources import Source
from depscreen.report.safety import notice_for
from depscreen.report.spreadsheet import to_csv
from depscreen.report.wording import SAFETY
from depscreen.scoring.outcome import Settings
from depscreen.ui import access, controls, fields, warm, widgets
from depscreen.ui.workspace import PERSONAL, Workspace

if TYPE_CHECKING:
    from depscreen.scoring.caseload import Case


@dataclass
class Row:
    """A session's files stay, for another pack to score. `digest` is the last pack's."""

    name: str
    sources: Sequence[Source]
    choices: Choices
    case: "Case | None" = None
    digest: str = ""


def choose(workspace: Workspace) -> None:
    st.write("Each subfolder or archive is one session. Further uploads add to the table.")
    warm.wait()
    from depscreen.scoring.caseload import find_sessions, group_sessions

    add = partial(_add, workspace.caseload, controls.untimed_audio(workspace))
    label = "An archive for each session, or a folder of sessions"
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
        except InputError as error:
            widgets.problem(error)


def _add(rows: list[Row], choices: Choices, sessions: Mapping[str, Sequence[Source]]) -> None:
    """The same files keep their row. Other files under the same name may be someone else's."""

    def contents(sources: Sequence[Source]) -> set[tuple[str, int, int]]:
        return {(source.name, source.size, source.revision) for source in sources}

    for name, sources in sessions.items():
        namesakes = [row for row in rows if row.name == name or row.name.startswith(f"{name} (")]
        if same := [row for row in namesakes if contents(row.sources) == contents(sources)]:
            same[0].choices, same[0].digest = choices, ""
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
                row.case = _renewed(row.case, case) if row.case else case
                row.digest = pack.card.digest
    return [row.case for row in workspace.caseload if row.case]


def _renewed(case: "Case", again: "Case") -> "Case":
    """The case with its new scores. What was typed stays, as do flags if the files have gone."""
    if old := case.result:
        if again.result:
            typed = dict(old) | dict(old.settings)
            again.result = again.result.replace(**{name: typed[name] for name in PERSONAL})
        case.unscored_safety = old.safety or ()
    again.unscored_safety = () if again.result else again.unscored_safety or case.unscored_safety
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
    table = caseload_table(cases)
    if screened := next((case.result for case in cases if case.result), None):
        controls.show(workspace, screened.pack, Settings(**workspace.settings), wide=True)
        widgets.small(f"Models: {screened.pack.name}")
    if flagged := [case.name for case in cases if case.safety_flag]:
        widgets.panel("alert", SAFETY["stated"], ", ".join(flagged))
    percent = st.column_config.NumberColumn(format="%.0f%%")
    selection = st.dataframe(
        table.assign(probability=100 * table["probability"]).rename(columns=str.capitalize),
        hide_index=True,
        column_order=["Session", "Safety", "Decision", "Probability", "Counted", "Remarks"],
        column_config={"Probability": percent},
        placeholder="",
        on_select="rerun",
        selection_mode="single-cell",
    ).selection
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names = [case.name for case in cases]
        row = selection["cells"][0][0] if selection["cells"] else 0
        case = cases[names.index(st.selectbox("Session", names, index=row, width=320))]
        if st.button("Open its result", type="primary", disabled=not case.result) and case.result:
            workspace.open(case)
            st.switch_page("pages/screen.py")
        widgets.download("Download CSV", "caseload.csv", partial(to_csv, table))
        widgets.download("Download PDFs", "caseload.zip", partial(zip_of_reports, cases))
        warning = "This erases the table, with its safety flags and your notes."
        widgets.erase("Clear the table", warning, workspace.caseload.clear)
    if case.unscored_safety:
        widgets.safety(notice_for(case.unscored_safety))
    if case.problem:
        widgets.problem(case.problem)
