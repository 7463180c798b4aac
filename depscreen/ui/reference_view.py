"""Making a reference for face and voice from the sessions on the Caseload page."""

import streamlit as st

from depscreen.errors import InputError
from depscreen.io.amounts import listed
from depscreen.models.pack import MANIFEST, check_destination, write_pack
from depscreen.report.wording import MODALITIES
from depscreen.schema import Conversation
from depscreen.ui import access, fields, packs, widgets
from depscreen.ui.workspace import Workspace

_MADE = "reference-made"
_KINDS: dict[str, Conversation] = {
    "Clinical interviews": "clinical",
    "Relaxed conversations": "relaxed",
}


def announce(workspace: Workspace) -> None:
    """Say what was made, for as long as it is the pack in use."""
    if said := workspace.typed.get(f"{_MADE}-{workspace.pack}"):
        widgets.panel("changed", *said)
        widgets.to_the_top(workspace.pack)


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


def _make(workspace: Workspace, typed: str, kind: Conversation) -> None:
    from depscreen.training.reference import FEWEST_SESSIONS, make_reference

    if not typed:
        raise InputError("Name a new folder to keep the reference in.")
    folder = access.server_path(typed)
    if (folder / MANIFEST).exists():
        raise InputError(f"{folder} already holds models. Name a new folder.")
    check_destination(folder, overwrite=False)
    screened = [row for row in workspace.caseload if row.case and row.case.result]
    if len(screened) < FEWEST_SESSIONS:
        raise InputError(
            f"A reference needs {FEWEST_SESSIONS} screened sessions, and the table has "
            f"{len(screened)}. Add more, or answer the questions in its rows."
        )
    with widgets.progress_bar("Measuring sessions") as progress:
        made = make_reference(
            {row.name: row.sources for row in screened},
            workspace.clinic_pack(),
            {row.name: row.choices for row in screened},
            name=folder.name,
            conversation=kind,
            progress=progress,
        )
    write_pack(folder, made.card, made.models)
    packs.use(workspace, str(folder))
    sizes = listed(f"{MODALITIES[name].lower()} in {size}" for name, size in made.sessions.items())
    workspace.typed[f"{_MADE}-{workspace.pack}"] = (
        f"Your reference, {folder.name}, is now in use",
        f"Of {len(workspace.caseload)} sessions, it measured the {sizes}.",
        *made.notes,
        *(f"Left out {who}: {why}" for who, why in made.skipped.items()),
    )
