"""Speech to text on the page, and the table in which the clinician corrects it."""

import streamlit as st

from depscreen.errors import DepscreenError
from depscreen.session import Audio, Transcript, Turn
from depscreen.ui import widgets
from depscreen.ui.workspace import Visit

NAME = "Transcript by Whisper"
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


def review(visit: Visit, draft: Transcript) -> None:
    """Nothing is scored until the clinician accepts the table."""
    import pandas as pd

    widgets.panel(
        "notice",
        "Check the transcript before it is scored",
        "Double-click a cell to correct the words or the speaker. A missed “not” matters.",
    )
    key = f"corrections-{visit.number}"
    # The table holds its edits against the rows that it began with.
    if key not in st.session_state or visit.draft_rows is None:
        visit.draft_rows = pd.DataFrame(map(vars, draft.turns)).drop(columns="role")
    rows = visit.draft_rows
    speakers = sorted({"Speaker 1", "Speaker 2", *rows["speaker"].dropna()})
    named = rows["speaker"].notna().any()
    edited = st.data_editor(
        rows,
        key=key,
        hide_index=True,
        disabled=["start_s", "end_s"],
        column_order=["start_s", *["speaker"] * bool(named), "text"],
        column_config={
            "start_s": st.column_config.NumberColumn("Second", format="%.1f", width=70),
            "speaker": st.column_config.SelectboxColumn(
                "Speaker", options=speakers, required=True, width=100
            ),
            "text": st.column_config.TextColumn("Words", width=900),
        },
    )
    visit.draft = Transcript(
        tuple(Turn(**row) for row in edited.fillna({"text": ""}).to_dict("records"))
    )
    with st.container(horizontal=True):
        if st.button("Use this transcript", type="primary"):
            spoken = Transcript(tuple(turn for turn in visit.draft.turns if turn.text.strip()))
            visit.change(visit.intake.with_transcript(spoken, NAME))
            st.rerun()
        st.button("Discard it", on_click=visit.change, args=[visit.intake])
    if audio := visit.intake.audio:
        widgets.player(audio, 0, audio.duration_s)
