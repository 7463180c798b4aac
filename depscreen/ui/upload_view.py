"""From files to a result: upload, samples, whose files they are, and what was read."""

from dataclasses import replace
from functools import partial

import streamlit as st

from depscreen.errors import ChoiceNeeded, InputError
from depscreen.intake.files import WHISPER, Intake, read_files
from depscreen.io.amounts import counted
from depscreen.io.choices import Choices
from depscreen.io.sources import Source, find_sources
from depscreen.language.quotation import RiskQuotation
from depscreen.paths import SAMPLES
from depscreen.report.safety import not_read, notice_for
from depscreen.report.wording import MODALITIES
from depscreen.scoring.result import Screening
from depscreen.ui import controls, fields, transcription, warm, widgets
from depscreen.ui.shell import whose
from depscreen.ui.workspace import PackMissing, Visit, Workspace

_PURPOSE = (
    "depscreen reads one person's interview and shows whether it points to depression, and why. "
    "It is a screen, not a diagnosis. Files are read here, and nothing is stored."
)
_SAMPLES = {
    "low_mood": ("Low mood", "A positive screen, with words that raise the safety notice."),
    "well": ("Well", "A negative screen."),
    "poor_quality": ("Too poor to judge", "Too little to go on: the models decline, and say why."),
}
_EXPLAINED_LATER = {"face", "joint"}
"""The networks, whose attributions are slow and are not on this page."""
_RISK = "Its words touch on suicide or self-harm."
_PASTED = "Pasted transcript"
_ACCEPTED = (
    "Any of a transcript, audio or video, OpenFace output and actigraphy: loose files, a folder, "
    "or a .zip or .tar.gz"
)


def current_result(workspace: Workspace) -> Screening | None:
    """Screen what is loaded, unless there is first a question for the user."""
    visit = workspace.visit
    widgets.to_the_top((visit.number, workspace.asking, len(visit.intake.files)))
    with st.container():
        if not visit.result:
            st.title("Screen a session")
            st.write(_PURPOSE)
        if visit.opened and (earlier := workspace.put_aside):
            st.button("Back to the session that was open", on_click=workspace.begin, args=[earlier])
        if workspace.asking:
            _ask_whose(workspace, workspace.waiting[0])
            return None
        if workspace.waiting:
            _still_waiting(workspace)
        if not visit.result:
            whose(workspace, None)
            _try_to_screen(workspace)
    return visit.result


def _try_to_screen(workspace: Workspace) -> None:
    visit = workspace.visit
    if visit.draft:
        _show_unscored_safety(visit)
        transcription.review(workspace, visit.draft)
    elif visit.intake:
        try:
            _screen(workspace)
        except (InputError, PackMissing) as error:
            _show_unscored_safety(visit)
            if isinstance(error, ChoiceNeeded):
                _ask(visit, error)
            elif isinstance(error, InputError):
                widgets.problem(error)
        except Exception:
            _show_unscored_safety(visit)
            raise
    elif visit.intake.files:
        _show_unscored_safety(visit)


def _read(workspace: Workspace, sources: list[Source]) -> Intake:
    embedding = workspace.load_pack().card.needs_face_embedding
    with widgets.progress_bar("Reading the files") as progress:
        return read_files(sources, face_embedding=embedding, progress=progress)


def files_and_upload(workspace: Workspace) -> None:
    visit = workspace.visit
    if visit.intake.files:
        refused = any(note.status == "refused" for note in visit.intake.files)
        with st.expander("Files: what was read and what was skipped", refused or not visit.result):
            _files(workspace)
    if visit.occupied:
        st.subheader("Add files, or screen someone else")
    widgets.drop_zone(workspace, _ACCEPTED, partial(_take, workspace), folders=True)
    _paste(workspace)
    st.page_link("pages/interview.py", label="Or give the guided interview", icon=":material/mic:")
    if not visit.occupied or visit.sample:
        _samples(workspace)


def _take(workspace: Workspace, sources: list[Source]) -> None:
    intake = _read(workspace, sources)
    if workspace.visit.occupied and not intake and not _unscored_safety(Visit(intake)):
        reasons = (
            note.detail if note.status == "refused" else f"{note.name}: {note.detail}"
            for note in intake.files
        )
        unusable = "Nothing in that upload could be used. What was loaded stays as it was."
        raise InputError("\n".join([unusable, *reasons, _unchecked(intake)]))
    workspace.receive(intake)


def _paste(workspace: Workspace) -> None:
    with st.expander("Or paste a transcript"):
        pasted = st.text_area(
            "The transcript, with a speaker's name before each turn if more than one person speaks",
            height=200,
            **fields.bound(*fields.remembered(workspace, "pasted")),
        )
        if not (st.button("Screen this text") and pasted.strip()):
            return
        name = f"{_PASTED} {workspace.uploads}.txt"
        try:
            _take(workspace, [Source.from_bytes(name, pasted.encode())])
        except InputError as error:
            widgets.problem(error)
            return
    workspace.typed["pasted"] = ""
    widgets.finish_upload(workspace)
    st.rerun()


def _samples(workspace: Workspace) -> None:
    st.subheader("Or try an invented sample")

    def offer(title: str, shows: str) -> bool:
        with st.container(horizontal=True, vertical_alignment="center", key=f"captioned-{title}"):
            wanted = st.button(title, width=340)
            widgets.small(shows)
        return wanted

    with st.container(gap="xsmall"):
        chosen = [name for name, words in _SAMPLES.items() if offer(*words)]
        demonstration = offer(
            "Demonstration: words, voice and face fused",
            "Models trained on simulated people, to show what training on a cohort gives.",
        )
    if chosen or demonstration:
        sources = find_sources(SAMPLES / (chosen[0] if chosen else "low_mood"))
        if demonstration:
            sources = [source for source in sources if "actigraphy" not in source.name]
        pack = "demonstration" if demonstration else None
        workspace.begin(Visit(_read(workspace, sources), sample=True, pack=pack))
        st.rerun()


def _screen(workspace: Workspace) -> None:
    visit = workspace.visit
    with widgets.progress_bar("Loading the models") as progress:
        from depscreen.intake.assemble import assemble
        from depscreen.language.corrections import carried_over
        from depscreen.language.reader import with_reading
        from depscreen.scoring.screen import screen

        session = assemble(visit.intake, visit.choices, confirm_face=True)
        session = with_reading(session, progress=progress)
        reading = session.reading and carried_over(session.reading, visit.overruled)
        result = screen(
            replace(session, reading=reading),
            workspace.load_pack(),
            explain=MODALITIES.keys() - _EXPLAINED_LATER,
            progress=progress,
            **workspace.settings,
        )
    visit.session, visit.result = session, result.replace(**visit.record)
    st.rerun()


def _unscored_safety(visit: Visit) -> tuple[RiskQuotation, ...]:
    warm.wait()
    from depscreen.scoring.early_safety import early_safety

    read = visit.intake, visit.choices, visit.draft
    if visit.unscored_safety[0] != read:
        intake = visit.intake
        if visit.draft:
            intake = intake.with_transcript(visit.draft, WHISPER)
        visit.unscored_safety = read, early_safety(intake, visit.choices)
    return visit.unscored_safety[1]


def _show_unscored_safety(visit: Visit, about: str = "Nothing is scored yet.") -> None:
    with st.container():
        if found := _unscored_safety(visit):
            notice = notice_for(found)
            widgets.safety(replace(notice, detail=f"{about} {notice.detail}"))
        if warning := _unchecked(visit.intake):
            widgets.problem(warning)


def _unchecked(intake: Intake) -> str:
    refused = [note.name for note in intake.files if note.status == "refused"]
    return f"Safety: {not_read(refused)} Ask directly." if refused else ""


def _described(arrival: Visit) -> str:
    if arrival.interview:
        return f"The guided interview that was finished at {arrival.arrived:%H:%M:%S}"
    notes = arrival.intake.files
    return ", ".join(note.name for note in notes if note.status == "read" or not arrival.intake)


def _still_waiting(workspace: Workspace) -> None:
    """No one's words are quoted here, above someone else's result."""
    urgent = [arrival for arrival in workspace.waiting if _unscored_safety(arrival)]
    with st.container(horizontal=True, vertical_alignment="center", key="heading-waiting"):
        widgets.panel(
            "alert" if urgent else "caution",
            f"Waiting, and not part of what is below: {counted(len(workspace.waiting), 'session')}",
            *(f"{_described(each)}. {_RISK * (each in urgent)}" for each in workspace.waiting),
        )
        st.button("Go to the next", on_click=setattr, args=[workspace, "asking", True])


def _ask_whose(workspace: Workspace, arrival: Visit) -> None:
    _show_unscored_safety(arrival, "This has just arrived.")
    waiting = arrival.intake
    result, loaded = workspace.visit.result, {note.name for note in workspace.visit.intake.files}
    replaced = [
        note.name for note in waiting.files if note.status == "read" and note.name in loaded
    ]
    widgets.panel(
        "notice",
        "Same person or new?",
        f"New: {_described(arrival)}.",
        f"Now loaded: {result.label}." if result and result.label else "",
        f"Adding them replaces the earlier {', '.join(replaced)}." if replaced else "",
        "“New person” erases what is loaded now. To save its report first, decide later.",
    )
    answer = partial(workspace.answer, arrival)
    with st.container(horizontal=True):
        if not workspace.visit.opened:
            same = f"same-{arrival.number}"
            st.button("Same person: add them", key=same, on_click=answer, args=["same"])
        new = f"new-{arrival.number}"
        st.button("New person: start again", key=new, on_click=answer, args=["new"])
        st.button("Decide later", on_click=setattr, args=[workspace, "asking", False])
        if arrival.interview:
            widgets.erase("Discard it", "This erases the new interview.", answer, "nobody")
        else:
            st.button("Cancel", on_click=answer, args=["nobody"])


def _ask(visit: Visit, choice: ChoiceNeeded) -> None:
    widgets.panel("notice", choice.question)
    if choice.topic == "audio" and visit.intake.audio:
        transcription.offer(visit, visit.intake.audio)
    if choices := controls.answered(choice, visit.choices, visit.intake.portraits):
        visit.choices = choices
        st.rerun()


def _files(workspace: Workspace) -> None:
    visit = workspace.visit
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
        if any(note.name == WHISPER for note in notes) and not visit.draft:
            st.button("Correct the transcript", on_click=transcription.reopen, args=[visit])
        if visit.interview and st.button("Correct the answers", disabled=workspace.interview.begun):
            workspace.reopen_interview()
            st.switch_page("pages/interview.py")
