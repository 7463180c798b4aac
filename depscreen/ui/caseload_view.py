"""The Caseload page."""

from collections.abc import Mapping, Sequence
from functools import partial

import streamlit as st

from depscreen.errors import InputError
from depscreen.io.choices import Choices
from depscreen.io.sources import Source
from depscreen.models.pack import load_pack
from depscreen.report.spreadsheet import to_csv
from depscreen.report.summary import Quote
from depscreen.report.wording import DEMONSTRATION, SAFETY
from depscreen.scoring.outcome import Settings
from depscreen.ui import access, controls, warm, widgets
from depscreen.ui.workspace import Workspace


def choose(workspace: Workspace) -> None:
    st.write("Each subfolder or archive is one session.")
    warm.wait()
    from depscreen.scoring.caseload import find_sessions, group_sessions

    run = partial(_run, workspace, controls.untimed_audio(workspace))
    try:
        label = "An archive for each session, or a folder of sessions"
        if sources := widgets.drop_zone(workspace, label, folders=True):
            run(group_sessions(sources))
        if access.paths_allowed():
            with st.container(horizontal=True, vertical_alignment="bottom"):
                typed = st.text_input(
                    "Or a folder on this computer", **widgets.remembered(workspace, "caseload")
                )
                wanted = st.button("Screen this folder")
            if wanted and typed.strip():
                run(find_sessions(access.server_path(typed)))
    except InputError as error:
        widgets.problem(error)


def _run(workspace: Workspace, choices: Choices, sessions: Mapping[str, Sequence[Source]]) -> None:
    from depscreen.scoring.caseload import screen_all

    with widgets.progress_bar("Screening sessions") as progress:
        pack = load_pack(workspace.pack)
        workspace.cases = screen_all(
            sessions, pack, choices, progress=progress, **workspace.settings
        )
    widgets.finish_upload(workspace)
    st.rerun()


def results(workspace: Workspace) -> None:
    from depscreen.report.caseload import caseload_table, zip_of_reports
    from depscreen.scoring.caseload import by_urgency

    if not workspace.cases:
        return
    for case in workspace.cases:
        case.result = case.result and case.result.replace(**workspace.settings)
    cases = by_urgency(workspace.cases)
    table = caseload_table(cases)
    if screened := next((case.result for case in cases if case.result), None):
        controls.show(workspace, screened.pack, Settings(**workspace.settings), wide=True)
        if screened.pack.demonstration:
            widgets.panel("caution", DEMONSTRATION)
    if flagged := [case.name for case in cases if case.safety_flag]:
        widgets.panel("alert", SAFETY, ", ".join(flagged))
    percent = st.column_config.NumberColumn(format="%.1f%%")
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
            workspace.open(case.result, case)
            st.switch_page("pages/screen.py")
        st.download_button(
            "Download CSV", partial(to_csv, table), "caseload.csv", on_click="ignore"
        )
        st.download_button(
            "Download PDFs", partial(zip_of_reports, cases), "caseload.zip", on_click="ignore"
        )
    if case.unscored_safety:
        widgets.panel("alert", SAFETY, quotes=map(Quote.of, case.unscored_safety))
    if case.problem:
        widgets.problem(case.problem)
