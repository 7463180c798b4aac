"""Speech to text on the page, and the lines in which the clinician corrects it."""

from dataclasses import replace
from functools import partial

import streamlit as st

from depscreen.errors import DepscreenError
from depscreen.intake.files import WHISPER
from depscreen.report.wording import clock
from depscreen.session import Audio, Transcript
from depscreen.ui import fields, widgets
from depscreen.ui.workspace import Visit, Workspace

_LINES = 20
_SPEAKERS = {"Work it out": None, "One: the participant": 1, "Two": 2}


def listen(audio: Audio, speakers: int | None) -> Transcript | None:
    """Whisper's transcript. If there is none, the page says why."""
    with widgets.progress_bar("Loading the speech-to-text model") as progress:
        from depscreen.media.transcribe import transcribe

        try:
            transcript = transcribe(audio, speakers=speakers, progress=progress)
        except DepscreenError as error:
            widgets.problem(error)
            return None
    if not transcript.turns:
        widgets.problem("No words were heard in the recording.")
    return transcript if transcript.turns else None


def offer(visit: Visit, audio: Audio) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        wanted = st.button("Transcribe it on this computer", type="primary")
        speakers = st.selectbox("How many people speak?", _SPEAKERS, width=220)
    if wanted and (transcript := listen(audio, _SPEAKERS[speakers])):
        visit.draft = transcript
        st.rerun()


def reopen(visit: Visit) -> None:
    visit.void()
    visit.draft = visit.intake.transcript


def review(workspace: Workspace, draft: Transcript) -> None:
    """Nothing is scored until the clinician accepts the transcript."""
    visit = workspace.visit
    widgets.panel(
        "notice",
        "Check the transcript before it is scored",
        "Correct the words or the speaker of any line. A missed “not” matters.",
    )
    if audio := visit.intake.audio:
        widgets.player(audio, 0, audio.duration_s)
    lines = widgets.paged(workspace, "Lines", range(len(draft.turns)), _LINES)
    with st.container(gap="xsmall"):
        for number in lines:
            _line(visit, draft, number)
    with st.container(horizontal=True):
        if st.button("Use this transcript", type="primary"):
            spoken = Transcript(tuple(turn for turn in draft.turns if turn.text.strip()))
            visit.change(visit.intake.with_transcript(spoken, WHISPER))
            st.rerun()
        warning = "This erases the transcript under review, with your corrections."
        widgets.erase("Discard it", warning, lambda: visit.change(visit.intake))


def _line(visit: Visit, draft: Transcript, number: int) -> None:
    def correct(name: str, value: str) -> None:
        if visit.draft:
            turns = list(visit.draft.turns)
            turns[number] = replace(turns[number], **{name: value})  # type: ignore[arg-type]
            visit.draft = replace(visit.draft, turns=tuple(turns))

    turn, name = draft.turns[number], f"{number}-{visit.number}"
    speakers = {"Speaker 1", "Speaker 2", *(turn.speaker for turn in draft.turns if turn.speaker)}
    with st.container(horizontal=True):
        with st.container(width=50):
            widgets.small("" if turn.start_s is None else clock(turn.start_s))
        if turn.speaker:
            st.selectbox(
                f"Speaker of line {number + 1}",
                label_visibility="collapsed",
                width=140,
                **fields.chosen(
                    f"speaker-{name}", turn.speaker, partial(correct, "speaker"), sorted(speakers)
                ),
            )
        st.text_area(
            f"Words of line {number + 1}",
            label_visibility="collapsed",
            height="content",
            **fields.bound(f"words-{name}", turn.text, partial(correct, "text")),
        )
