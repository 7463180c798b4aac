"""A tab's data stays in memory, and goes when the tab is closed or its sign-in ends."""

import gc
import threading
import time
from dataclasses import dataclass, field
from functools import cache

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from depscreen.ui.sign_ins import SIGN_INS, SignIn
from depscreen.ui.workspace import Workspace

_CHECK_S = 1


@dataclass
class _Tab:
    workspace: Workspace
    sign_in: SignIn | None
    connected: float = field(default_factory=time.monotonic)


_tabs: dict[str, _Tab] = {}


def watch(workspace: Workspace, sign_in: SignIn | None) -> None:
    if context := get_script_run_ctx():
        _tabs[context.session_id] = _Tab(workspace, sign_in)
        _start()


@cache
def _start() -> None:
    MultiPartParser.spool_max_size = 0  # No limit, past which an upload would go to a file.
    if runtime.exists():
        threading.Thread(target=_keep_watch, args=[runtime.get_instance()], daemon=True).start()


def _keep_watch(server: runtime.Runtime) -> None:
    """Streamlit drops a closed tab only when another closes, and cannot close an expired one."""
    kept_s = st.get_option("server.disconnectedSessionTTL") - 3 * _CHECK_S
    while True:
        time.sleep(_CHECK_S)
        for session_id, tab in list(_tabs.items()):
            if server.is_active_session(session_id):
                tab.connected = time.monotonic()
                if tab.sign_in and not SIGN_INS.stands(tab.sign_in):
                    tab.workspace.clear()
            elif time.monotonic() - tab.connected > kept_s:
                _tabs.pop(session_id).workspace.clear()
                loop = server._get_async_objs().eventloop
                loop.call_soon_threadsafe(server.close_session, session_id)
                # A download goes only at its second sweep.
                loop.call_soon_threadsafe(server.media_file_mgr.remove_orphaned_files)
                loop.call_soon_threadsafe(gc.collect)
