"""The frame around every page: navigation, sign-in, style, and the session's workspace."""

import gc

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from depscreen.errors import DepscreenError
from depscreen.models.pack import load_pack
from depscreen.paths import ASSETS, ROOT
from depscreen.report.wording import DEMONSTRATION, DISCLAIMER, INVENTED
from depscreen.scoring.result import Screening
from depscreen.ui import access, logs, warm, widgets
from depscreen.ui.workspace import Workspace

_MAIN = {"screen": "Screen", "explain": "Explain", "performance": "Performance", "report": "Report"}
_MORE = {
    "interview": "Guided interview",
    "caseload": "Caseload",
    "follow_up": "Follow-up",
    "train": "Train",
}
_WORKSPACE = "workspace"


def _navigation() -> StreamlitPage:
    def pages(titles: dict[str, str]) -> list[StreamlitPage]:
        return [
            st.Page(ROOT / "pages" / f"{name}.py", title=title, default=name == "screen")
            for name, title in titles.items()
        ]

    return st.navigation({"": pages(_MAIN), "More": pages(_MORE)}, position="top")


def run() -> None:
    logs.withhold_messages()
    logo = str(ASSETS / "logo.svg")
    st.set_page_config(page_title="depscreen", page_icon=logo, layout="wide")
    page = _navigation()
    st.logo(logo)
    st.html(ASSETS / "style.css")
    access.require_sign_in()
    workspace = st.session_state.setdefault(_WORKSPACE, Workspace())
    widgets.turn_to(page.title)
    workspace.sweep()
    try:
        page.run()
    except DepscreenError as error:
        widgets.problem(error)
    finally:
        workspace.sweep()
    st.divider()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(DISCLAIMER)
        st.button("Clear session", on_click=_clear, help="Forget every file, answer and result.")
        if access.is_shared():
            st.button("Sign out", on_click=_sign_out)
    warm.start(workspace.pack)


def begin(title: str = "", *, of_result: bool = False) -> Workspace:
    """Start a page: its title, and the marks of the pack or, if it is `of_result`, the result."""
    if _WORKSPACE not in st.session_state:
        # On a cold server, Streamlit runs a linked page by itself, without app.py and its sign-in.
        _navigation()
        st.rerun()
    workspace: Workspace = st.session_state[_WORKSPACE]
    if title:
        st.title(title)
        banners(workspace, workspace.visit.result if of_result else None)
    return workspace


def banners(workspace: Workspace, result: Screening | None) -> None:
    marks = [DEMONSTRATION] * (
        result.pack if result else load_pack(workspace.pack).card
    ).demonstration
    if marks := marks + [INVENTED] * bool(result and result.invented):
        widgets.panel("caution", " · ".join(marks))


def require_result(workspace: Workspace) -> Screening:
    if workspace.visit.result is None:
        st.page_link("pages/screen.py", label="Upload a session or try a sample, on Screen")
        raise DepscreenError("There is no result yet.")
    return workspace.visit.result


def _clear() -> None:
    st.session_state[_WORKSPACE].clear()
    st.session_state.clear()
    widgets.free_uploads()
    gc.collect()


def _sign_out() -> None:
    _clear()
    st.logout()
