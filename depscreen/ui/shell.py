"""The frame around every page: navigation, sign-in, style, and the session's workspace."""

import gc
from html import escape

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from depscreen.errors import DepscreenError
from depscreen.paths import ASSETS, ROOT
from depscreen.report.safety import safety_notice
from depscreen.report.wording import DEMONSTRATION, DISCLAIMER, INVENTED
from depscreen.scoring.result import Screening
from depscreen.ui import access, fields, logs, packs, tabs, warm, widgets
from depscreen.ui.workspace import PackMissing, Workspace

_MAIN = {"screen": "Screen", "explain": "Explain", "performance": "Performance", "report": "Report"}
_MORE = {
    "interview": "Guided interview",
    "caseload": "Caseload",
    "follow_up": "Follow-up",
    "train": "Train",
}
_WORKSPACE = "workspace"


def _navigation(*, hidden: bool = False) -> StreamlitPage:
    def pages(titles: dict[str, str]) -> list[StreamlitPage]:
        return [
            st.Page(ROOT / "pages" / f"{name}.py", title=title, default=name == "screen")
            for name, title in titles.items()
        ]

    sections = {"": pages(_MAIN), "More": pages(_MORE)}
    return st.navigation(sections, position="hidden" if hidden else "top")


def run() -> None:
    logs.withhold_messages()
    logo = str(ASSETS / "logo.svg")
    st.set_page_config(page_title="depscreen", page_icon=logo, layout="wide")
    if _WORKSPACE not in st.session_state:
        st.session_state[_WORKSPACE] = Workspace(pack=packs.kept().chosen)
    workspace: Workspace = st.session_state[_WORKSPACE]
    page = _navigation(hidden=bool(workspace.handed_over))
    st.logo(logo)
    st.html(ASSETS / "style.css")
    tabs.watch(workspace, access.require_sign_in())
    if workspace.handed_over and page.title != _MORE["interview"]:
        st.switch_page("pages/interview.py")
    with fields.taps_in_order():
        with st.container():
            _page(workspace, page)
        if not workspace.handed_over:
            _foot(workspace)
    access.leave_when_signed_out()
    warm.start(workspace.pack)


def _page(workspace: Workspace, page: StreamlitPage) -> None:
    workspace.sweep()
    try:
        page.run()
    except PackMissing as error:
        widgets.problem(error)
        packs.choices(workspace)
    except DepscreenError as error:
        widgets.problem(error)
    finally:
        workspace.sweep()


def _foot(workspace: Workspace) -> None:
    st.divider()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(DISCLAIMER)
        everything = "every file, answer and result"
        widgets.erase("Clear session", f"This erases {everything} in this tab.", _clear, workspace)
        if access.is_shared():
            widgets.small(f"Signed in as {access.user_name()}")
            warning = f"This signs you out on every device, and erases {everything} there."
            widgets.erase("Sign out", warning, _sign_out, workspace, yes="Yes, sign out")


def begin(title: str = "", *, of_result: bool = False) -> Workspace:
    """Start a page: its title, its pack's marks and, if it is `of_result`, the safety notice."""
    if _WORKSPACE not in st.session_state:
        # On a cold server, Streamlit runs a linked page by itself, without app.py and its sign-in.
        _navigation()
        st.rerun()
    workspace: Workspace = st.session_state[_WORKSPACE]
    if title:
        st.title(title)
        result = workspace.visit.result if of_result else None
        with st.container():
            whose(workspace, result)
            if result:
                widgets.safety(safety_notice(result))
    return workspace


def whose(workspace: Workspace, result: Screening | None) -> None:
    """The line above a result: the person, the date, the pack, and whether any is not real."""
    card = result.pack if result else workspace.clinic_pack().card
    marks = [DEMONSTRATION] * card.demonstration + [INVENTED] * bool(result and result.invented)
    parts = [widgets.tag("hint", mark) for mark in marks]
    if result:
        label = f"<b>{escape(result.label)}</b> · " if result.label else ""
        parts.insert(0, f"{label}{result.settings.date} · Models: {escape(card.name)}")
    if parts:
        st.html(f'<p class="whose">{" ".join(parts)}</p>')


def require_result(workspace: Workspace) -> Screening:
    """The result, with the attributions that the Screen page did not wait for."""
    visit = workspace.visit
    if (result := visit.result) is None:
        st.page_link("pages/screen.py", label="Upload a session or try a sample, on Screen")
        raise DepscreenError("There is no result yet.")
    with st.container():
        if visit.session and result.unexplained and not visit.opened:
            with widgets.progress_bar("Working out the attributions"):
                from depscreen.scoring.screen import explained

                visit.revise(result := explained(result, visit.session, workspace.load_pack()))
    return result


def _clear(workspace: Workspace) -> None:
    workspace.clear()
    widgets.free_uploads()
    gc.collect()


def _sign_out(workspace: Workspace) -> None:
    _clear(workspace)
    access.sign_out()
