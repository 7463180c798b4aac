"""From files to a result: upload, samples, whose files they are, and what was read."""

from dataclasses import replace

import streamlit as st

from depscreen.errors import ChoiceNeeded, InputError
from depscreen.intake.files import Intake, read_files
from depscreen.io.choices import Choices
from depscreen.io.sources import Source, find_sources
from depscreen.language import encoder
from depscreen.paths import SAMPLES
from depscreen.report.summary import Quote
from depscreen.report.wording import SAFETY
from depscreen.scoring.result import Screening
from depscreen.ui import transcription, widgets
from depscreen.ui.shell import banners
from depscreen.ui.workspace import Visit, Workspace

_SAMPLES = {"low_mood": "Low mood", "well": "Well", "poor_quality": "Too poor to judge"}
_ACCEPTED = (
    "Any of a transcript, audio or video, OpenFace output and actigraphy: loose files, a folder, "
    "or a .zip or .tar.gz"
)


def current_result(workspace: Workspace) -> Screening | None:
    """Screen what is loaded, unless there is first a question for the user."""
    visit = workspace.visit
    if not visit.result:
        st.title("Screen a session")
        st.write("Upload one participant's files. They are read here, and nothing is stored.")
    if visit.opened and (earlier := workspace.put_aside):
        st.button("Back to the session that was open", on_click=workspace.begin, args=[earlier])
    if workspace.waiting:
        _ask_whose(workspace, workspace.waiting)
        if workspace.waiting:
            return None
    if visit.draft:
        transcription.review(visit, visit.draft)
    elif visit.intake and not visit.result:
        try:
            _screen(workspace)
        except ChoiceNeeded as choice:
            _unscored_safety(visit)
            _ask(visit, choice)
        except InputError as error:
            _unscored_safety(visit)
            widgets.problem(error)
    banners(workspace, visit.result)
    return visit.result


def read(workspace: Workspace, sources: list[Source]) -> Intake:
    embedding = workspace.load_pack().card.needs_face_embedding
    with widgets.progress_bar("Reading the files") as progress:
        return read_files(sources, face_embedding=embedding, progress=progress)


def files_and_upload(workspace: Workspace) -> None:
    visit = workspace.visit
    if visit.intake.files:
        refused = any(note.status == "refused" for note in visit.intake.files)
        with st.expander("Files: what was read and what was skipped", refused or not visit.result):
            _files(visit)
    if visit.occupied:
        st.subheader("Add files, or screen someone else")
    if sources := widgets.drop_zone(workspace, _ACCEPTED, folders=True):
        workspace.receive(read(workspace, sources))
        widgets.finish_upload(workspace)
        st.rerun()
    if not visit.occupied or visit.sample:
        _samples(workspace)
    if not encoder.is_downloaded():
        st.info(
            "The text encoder is downloaded once, from huggingface.co, and nothing about a "
            "participant is sent. Without a network, the words are not scored and the rest works."
        )


def _samples(workspace: Workspace) -> None:
    st.subheader("Or try an invented sample")
    with st.container(horizontal=True):
        chosen = [name for name, title in _SAMPLES.items() if st.button(title)]
        demonstration = st.button(
            "Demonstration: words, voice and face fused",
            help="A pack trained on simulated people, to show what training on a cohort gives.",
        )
    if chosen or demonstration:
        sources = find_sources(SAMPLES / (chosen[0] if chosen else "low_mood"))
        if demonstration:
            sources = [source for source in sources if "actigraphy" not in source.name]
        pack = "demonstration" if demonstration else None
        workspace.begin(Visit(read(workspace, sources), sample=True, pack=pack))
        st.rerun()


def _screen(workspace: Workspace) -> None:
    visit = workspace.visit
    stage = (
        "Loading the models" if encoder.is_downloaded() else "Downloading the text encoder, once"
    )
    with widgets.progress_bar(stage) as progress:
        from depscreen.intake.assemble import assemble
        from depscreen.scoring.screen import screen

        session = assemble(visit.intake, visit.choices, confirm_face=True)
        result = screen(session, workspace.load_pack(), progress=progress, **workspace.settings)
    unread = [f"Not used: {note.detail}" for note in session.files if note.status == "refused"]
    visit.session = session
    visit.result = result.replace(warnings=(*unread, *result.warnings), **visit.record)
    st.rerun()


def _unscored_safety(visit: Visit) -> None:
    from depscreen.scoring.early_safety import early_safety

    if quotations := early_safety(visit.intake, visit.choices):
        about = "Nothing is scored yet, but these words touch on suicide or self-harm."
        widgets.panel("alert", SAFETY, about, quotes=map(Quote.of, quotations))


def _ask_whose(workspace: Workspace, arrival: Visit) -> None:
    waiting = arrival.intake
    if not waiting:
        widgets.panel(
            "caution",
            "Nothing in that upload could be used. What was loaded stays as it was.",
            *(
                note.detail if note.status == "refused" else f"{note.name}: {note.detail}"
                for note in waiting.files
            ),
        )
        workspace.waiting = None
        return
    result, loaded = workspace.visit.result, {note.name for note in workspace.visit.intake.files}
    replaced = [
        note.name for note in waiting.files if note.status == "read" and note.name in loaded
    ]
    widgets.panel(
        "notice",
        "Same person or new?",
        f"New files: {', '.join(note.name for note in waiting.files if note.status == 'read')}.",
        f"Now loaded: {result.label}." if result and result.label else "",
        f"Adding them replaces the earlier {', '.join(replaced)}." if replaced else "",
    )
    with st.container(horizontal=True):
        if not workspace.visit.opened:
            st.button("Same person: add them", on_click=workspace.add_waiting)
        st.button("New person: start again", on_click=workspace.begin, args=[arrival])
        st.button("Cancel", on_click=workspace.drop_waiting)


def _ask(visit: Visit, choice: ChoiceNeeded) -> None:
    widgets.panel("notice", choice.question)
    if choice.topic == "audio" and visit.intake.audio:
        transcription.offer(visit, visit.intake.audio)
    for number, (label, fields) in enumerate(choice.answers.items()):
        with st.container(horizontal=True, vertical_alignment="center"):
            if isinstance(face := fields.get("video_face"), int):
                st.image(visit.intake.portraits[face], width=140)
            # A speaker's name and words are the user's text, and a button's label is Markdown.
            quoting = choice.topic == "speaker"
            chosen = st.button(
                "This is the participant" if quoting else label, key=f"answer-{number}"
            )
            if quoting:
                widgets.text(label)
        if chosen:
            visit.choices = replace(visit.choices, **fields)  # type: ignore[arg-type]
            st.rerun()


def _files(visit: Visit) -> None:
    notes = visit.intake.files
    widgets.table([(note.status.capitalize(), note.name, note.detail) for note in notes])
    if visit.sample:
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Remove a file", [note.name for note in notes], index=None, width=360)
        if st.button("Remove", disabled=name is None) and name:
            visit.change(visit.intake.without(name))
            st.rerun()
        if visit.result and visit.choices != Choices():
            st.button("Ask again who is who", on_click=visit.change, args=[visit.intake])
        if any(note.name == transcription.NAME for note in notes) and not visit.draft:
            st.button("Correct the transcript", on_click=transcription.reopen, args=[visit])
