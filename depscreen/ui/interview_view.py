"""The guided interview's page."""

from functools import partial

import streamlit as st

from depscreen.errors import InputError
from depscreen.intake.interview import QUESTIONS, Answer, Interview, decode, open_draft
from depscreen.ui import transcription, upload_view, widgets
from depscreen.ui.workspace import Workspace


def questions(workspace: Workspace) -> None:
    st.write(
        "Think of the last two weeks. Answer in a few sentences, by microphone or keyboard. "
        "Only the participant should speak while recording."
    )
    if workspace.visit.interview and not workspace.interview.begun:
        st.button("Reopen the answers that were just screened", on_click=workspace.reopen_interview)
    answers = workspace.interview.answers
    for number, (question, answer) in enumerate(zip(QUESTIONS, answers, strict=True), 1):
        with st.container(border=True):
            st.subheader(f"{number}. {question}")
            voice, words = st.container(key=f"stack-answer-{number}").columns([2, 3])
            with voice:
                _record(workspace, answer, number)
            with words:
                st.text_area(
                    f"Answer {number}: type it, or correct what was heard",
                    height=130,
                    **widgets.bound(
                        f"said-{number}",
                        answer.text,
                        partial(workspace.revise_answer, number, "text"),
                    ),
                )


def _record(workspace: Workspace, answer: Answer, number: int) -> None:
    if answer.recording:
        st.audio(answer.recording)
        st.button(
            "Delete the recording",
            key=f"delete-{number}",
            on_click=workspace.revise_answer,
            args=[number, "recording", b""],
        )
        if not answer.text.strip():
            widgets.small("A recording is used only once its words are beside it.")
        return
    if recorded := st.audio_input(
        f"Speak answer {number}", key=f"speak-{number}-{workspace.uploads}"
    ):
        try:
            heard = transcription.listen(decode(recorded.getvalue()), speakers=1)
        except InputError as error:
            widgets.problem(error)
            return
        answer.recording = recorded.getvalue()
        spoken = (turn.text for turn in heard.turns) if heard else ()
        answer.text = " ".join(filter(None, [answer.text.strip(), *spoken]))
        widgets.finish_upload(workspace)
        if heard:
            st.rerun()


def finish(workspace: Workspace) -> None:
    interview = workspace.interview
    with st.container(horizontal=True):
        finished = st.button("Finish and screen", type="primary")
        st.download_button(
            "Download a draft", interview.model_dump_json, "interview-draft.json", on_click="ignore"
        )
        st.button("Start again", on_click=lambda: setattr(workspace, "interview", Interview()))
    if finished:
        _hand_over(workspace)
    with st.expander("Resume a draft"):
        if interview.begun:
            st.write("Finish these answers, or download them and start again, first.")
        elif sources := widgets.drop_zone(workspace, "A draft of an interview", type="json"):
            workspace.interview = open_draft(sources[0].read(), sources[0].name)
            widgets.finish_upload(workspace)
            st.rerun()


def _hand_over(workspace: Workspace) -> None:
    answers = workspace.interview.answers
    if any(answer.recording and not answer.text.strip() for answer in answers):
        widgets.problem("A recording has no words beside it. Type them, or delete the recording.")
    elif not workspace.interview.begun:
        widgets.problem("There are no answers yet.")
    else:
        workspace.receive(
            upload_view.read(workspace, workspace.interview.sources()), workspace.interview
        )
        workspace.interview = Interview()
        st.switch_page("pages/screen.py")
