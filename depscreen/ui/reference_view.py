"""Making a reference for face and voice from the sessions on the Caseload page."""

import streamlit as st

from depscreen.errors import InputError
from depscreen.models.pack import MANIFEST, check_destination, write_pack
from depscreen.schema import Conversation
from depscreen.ui import access, fields, packs, widgets
from depscreen.ui.workspace import Workspace

_KINDS: dict[str, Conversation] = {
    "Clinical interviews": "clinical",
    "Relaxed conversations": "relaxed",
}


def show(workspace: Workspace) -> None:
    from depscreen.training.reference import FEWEST_SESSIONS

    if not access.paths_allowed():
        return
    with st.expander("Make these sessions your reference for face and voice"):
        st.write(
            "How much people smile, and how fast they speak, depends on the occasion. Given "
            f"{FEWEST_SESSIONS} or more of your own recordings of one kind, face and voice are "
            "compared with those, and count. No diagnosis is needed, and no recording is kept."
        )
        kind = st.radio(
            "They are all",
            horizontal=True,
            **fields.chosen(*fields.remembered(workspace, "kind", next(iter(_KINDS))), _KINDS),
        )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            typed = st.text_input(
                "A new folder to keep the reference in",
                **fields.bound(*fields.remembered(workspace, "reference")),
            )
            wanted = st.button("Make it and use it")
        try:
            if wanted:
                _make(workspace, typed.strip(), _KINDS[kind])
                st.rerun()
        except InputError as error:
            widgets.problem(error)
        widgets.small(*workspace.typed.get("referenced", ()))


def _make(workspace: Workspace, typed: str, kind: Conversation) -> None:
    from depscreen.training.reference import make_reference

    if not typed:
        raise InputError("Name a new folder to keep the reference in.")
    folder = access.server_path(typed)
    if (folder / MANIFEST).exists():
        raise InputError(f"{folder} already holds models. Name a new folder.")
    check_destination(folder, overwrite=False)
    with widgets.progress_bar("Measuring sessions") as progress:
        made = make_reference(
            {row.name: row.sources for row in workspace.caseload},
            workspace.clinic_pack(),
            {row.name: row.choices for row in workspace.caseload},
            name=folder.name,
            conversation=kind,
            progress=progress,
        )
    write_pack(folder, made.card, made.models)
    packs.use(workspace, str(folder))
    workspace.typed["referenced"] = (
        f"The reference is in use, from {max(made.sessions.values())} sessions.",
        *made.notes,
        *(f"Left out {who}: {why}" for who, why in made.skipped.items()),
    )
