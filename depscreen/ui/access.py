"""Who may use a server that is reachable beyond this computer, and which folders they may name."""

import os
from pathlib import Path
from typing import Any

import streamlit as st

from depscreen.errors import InputError
from depscreen.io.sources import user_path
from depscreen.ui.sign_ins import SIGN_INS, SignIn

DATA_ROOT = "DEPSCREEN_DATA_ROOT"
_CHECK_S = 3
_LOOPBACK = {"127.0.0.1", "localhost", "::1"}
_PROXY_HEADERS = ("X-Forwarded-For", "X-Forwarded-Host", "Forwarded", "X-Real-Ip")


def _sign_in_configured() -> bool:
    return st.secrets.load_if_toml_exists() and "auth" in st.secrets


def is_shared() -> bool:
    """Whether anyone but this computer's own user may be at the browser."""
    hosts = set(st.get_option("server.allowedHosts"))
    return (
        st.get_option("server.address") not in _LOOPBACK
        or not hosts <= _LOOPBACK
        or any(header in st.context.headers for header in _PROXY_HEADERS)
        or _sign_in_configured()
    )


def _sign_in() -> SignIn | None:
    if not st.user.get("is_logged_in"):
        return None
    claims: dict[str, Any] = dict(st.user)
    return SignIn(user(), claims.get("iat", 0), claims.get("nonce", ""))


def _signed_in() -> bool:
    sign_in = _sign_in()
    return bool(_sign_in_configured() and sign_in and SIGN_INS.stands(sign_in))


def require_sign_in() -> SignIn | None:
    """On a shared server, stop the page unless the user's sign-in stands."""
    if is_shared() and not _signed_in():
        _offer_sign_in()
        st.stop()
    return _sign_in()


def _offer_sign_in() -> None:
    st.title("Sign in to use depscreen")
    if _sign_in_configured():
        if _sign_in():
            st.write("Your sign-in has ended, and whatever was open here has been erased.")
        st.button("Sign in", on_click=st.login, type="primary")
    else:
        st.error(
            "This server can be reached from other computers, and sign-in is not set up. "
            "Its operator can follow docs/deployment.md."
        )


def note_activity() -> None:
    if sign_in := _sign_in():
        SIGN_INS.use(sign_in)


def leave_when_signed_out() -> None:
    """Clear the screen of a tab that nobody touches, once its sign-in has ended."""

    @st.fragment(run_every=_CHECK_S)
    def check() -> None:
        if not _signed_in():
            st.rerun()

    if is_shared():
        check()


def sign_out() -> None:
    SIGN_INS.end(user())
    st.logout()


def user_name() -> str:
    return str(st.user.get("name") or st.user.get("email") or user())


def user() -> str:
    return str(st.user.get("sub")) if is_shared() else ""


def data_root() -> Path | None:
    root = os.environ.get(DATA_ROOT)
    return Path(root).resolve() if root else None


def paths_allowed() -> bool:
    return data_root() is not None or not is_shared()


def server_path(typed: str) -> Path:
    """A typed path, confined to the operator's folder where there is one."""
    root, text = data_root(), typed.strip().strip("\"'")
    if not paths_allowed():
        raise InputError(f"This server takes no paths until its operator sets {DATA_ROOT}.")
    if root is None:
        return user_path(text).resolve()
    path = (root / text).resolve()
    if not path.is_relative_to(root):
        raise InputError("That path lies outside the folder that this server may use.")
    return path
