"""Choosing the pack. The choice, and the folders of trained packs, outlast the session."""

from contextlib import suppress
from pathlib import Path

import streamlit as st
from platformdirs import user_config_path
from pydantic import BaseModel, TypeAdapter, ValidationError

from depscreen.errors import InputError
from depscreen.models.pack import MANIFEST, SHIPPED, load_pack
from depscreen.report.offer import offered_pack
from depscreen.scoring.result import Screening
from depscreen.ui import access, widgets
from depscreen.ui.workspace import Workspace


class Kept(BaseModel):
    """One user's pack, and the folders of the packs that they have trained or used."""

    chosen: str = "starter"
    trained: list[str] = []


_EVERYONE = TypeAdapter(dict[str, Kept])


def _file() -> Path:
    return user_config_path("depscreen", appauthor=False) / "packs.json"


def _everyone() -> dict[str, Kept]:
    try:
        return _EVERYONE.validate_json(_file().read_bytes())
    except (OSError, ValidationError):
        return {}


def kept() -> Kept:
    return _everyone().get(access.user(), Kept())


def keep(pack: str, *, chosen: bool) -> None:
    """List a pack for this user, and perhaps make it the one that their sessions start with."""
    mine = kept()
    mine.chosen = pack if chosen else mine.chosen
    if pack not in (*SHIPPED, *mine.trained):
        mine.trained.append(pack)
    with suppress(OSError):  # With nowhere to write, the choice lasts for this session.
        _file().parent.mkdir(parents=True, exist_ok=True)
        draft = _file().with_suffix(".part")
        draft.write_bytes(_EVERYONE.dump_json(_everyone() | {access.user(): mine}))
        draft.replace(_file())


def use(workspace: Workspace, pack: str) -> None:
    load_pack(pack)
    keep(pack, chosen=True)
    workspace.use_pack(pack)


def offer(workspace: Workspace, result: Screening) -> None:
    """For this person alone: the next is scored by the clinic's pack again."""
    visit, offered = workspace.visit, offered_pack(result)
    if offered is None or visit.opened:
        return
    widgets.panel("notice", "", offered.reason)
    if st.button(f"Score this person with the {offered.pack} models"):
        visit.pack = offered.pack
        visit.void()
        st.rerun()


def chooser(workspace: Workspace) -> None:
    card = workspace.load_pack().card
    with st.expander("Models"):
        widgets.text(f"In use: {card.name}, made on {card.created}.")
        choices(workspace)


def choices(workspace: Workspace) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        wanted = [name for name in SHIPPED if st.button(f"Use the {name} models")]
    for folder in kept().trained:
        if Path(folder, MANIFEST).is_file():
            with st.container(horizontal=True, vertical_alignment="center"):
                wanted += [folder] * st.button("Use these trained models", key=f"pack-{folder}")
                widgets.text(folder)
    try:
        if access.paths_allowed() and (typed := _typed_folder()):
            wanted.append(str(access.server_path(typed)))
        if wanted:
            use(workspace, wanted[0])
            st.rerun()
    except InputError as error:
        widgets.problem(error)


def _typed_folder() -> str:
    with st.form("pack", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input("Or the folder of models that you trained")
        return typed.strip() if st.form_submit_button("Use this folder") else ""
