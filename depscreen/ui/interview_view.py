"""The guided interview's page, for staff or, with nothing else in reach, for the participant."""

from functools import partial

import streamlit as st

from depscreen.errors import InputError
from depscreen.intake.files import read_files
from depscreen.intake.interview import Answer, Interview, decode, open_draft
from depscreen.intake.questions import QUESTIONS
from depscreen.io.sources import Source
from depscreen.language.reading import Reading
from depscreen.ui import fields, transcription, warm, widgets
from depscreen.ui.workspace import HandedOver, Workspace


def show(workspace: Workspace) -> None:
    handed_over = workspace.handed_over
    if handed_over and handed_over.finished:
        st.title("Thank you")
        with st.container():
            if handed_over.told_of_risk:
                _urge()
        st.write("Your answers are complete. Please hand this device back to a member of staff.")
    else:
        st.title("Guided interview")
        with st.container():
            if not handed_over:
                _offer_hand_over(workspace)
        with st.container(key="pinned"):
            if _tells_of_risk(workspace):
                _urge()
        _questions(workspace)
        _finish(workspace)
    if handed_over:
        _take_back(workspace, handed_over)
    else:
        _resume(workspace)


def _reading(workspace: Workspace) -> Reading:
    transcript = workspace.interview.transcript
    if workspace.heard is None or workspace.heard[0] != transcript:
        warm.wait()
        from depscreen.language.reader import read

        workspace.heard = transcript, read(transcript)
    return workspace.heard[1]


def _tells_of_risk(workspace: Workspace) -> bool:
    if not workspace.interview.transcript.turns:
        workspace.heard = None  # Erased answers are not kept.
        return False
    return any(quotation.kind != "history" for quotation in _reading(workspace).safety or ())


def _urge() -> None:
    widgets.panel(
        "alert",
        "Please speak to a member of staff now",
        "Some of what you have said suggests that you may not be safe. You do not need to finish "
        "first. If no one is with you and you are in danger, call the emergency services.",
    )


def _offer_hand_over(workspace: Workspace) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        code = st.text_input(
            "Staff code to come back (optional)", type="password", autocomplete="off", width=260
        )
        if st.button("Hand to the participant"):
            workspace.handed_over = HandedOver(code)
            st.rerun()
        widgets.small("They see these questions and answers, and no other page or person.")


def _take_back(workspace: Workspace, handed_over: HandedOver) -> None:
    st.divider()
    with st.expander("For staff"), st.form("take-back", clear_on_submit=True, border=False):
        code = ""
        if handed_over.code:
            code = st.text_input("Staff code", type="password", autocomplete="off", width=260)
        if not st.form_submit_button("Leave the participant's view"):
            return
        if code != handed_over.code:
            widgets.problem("That is not the code.")
            return
    workspace.handed_over = None
    st.switch_page("pages/screen.py" if handed_over.finished else "pages/interview.py")


def _questions(workspace: Workspace) -> None:
    st.write(
        "Think of the last two weeks. Answer in a few sentences, by microphone or keyboard. "
        "Only the participant should speak while recording."
    )
    interview = workspace.interview
    for number, (question, answer) in enumerate(interview.asked, 1):
        if number == len(QUESTIONS) + 1:
            st.write("Lastly, still thinking of the last two weeks. A few words are enough.")
        with st.container(border=True):
            st.subheader(f"{number}. {question}")
            voice, words = st.container(key=f"stack-answer-{number}").columns([2, 3])
            with voice:
                _record(workspace, answer, number)
            store = partial(workspace.revise_answer, interview.name, number, "text")
            words.text_area(
                f"Answer {number}: type it, or correct what was heard",
                height=130 if number <= len(QUESTIONS) else 68,
                **fields.bound(f"said-{number}-{interview.name}", answer.text, store),
            )


def _record(workspace: Workspace, answer: Answer, number: int) -> None:
    if answer.recording:
        st.audio(answer.recording)
        delete = partial(
            workspace.revise_answer, workspace.interview.name, number, "recording", b""
        )
        warning = f"This erases the sound of answer {number}. Its words stay."
        widgets.erase("Delete the recording", warning, delete)
        if not answer.text.strip():
            widgets.small("A recording is used only once its words are beside it.")
        return
    key = f"speak-{number}-{workspace.interview.name}-{workspace.uploads}"
    if recorded := st.audio_input(f"Speak answer {number}", key=key):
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


def _finish(workspace: Workspace) -> None:
    interview, handed_over = workspace.interview, workspace.handed_over
    with st.container(horizontal=True):
        label = "Finish" if handed_over else "Finish and screen"
        label = label if interview.follow_ups else "Continue"
        finished = st.button(label, type="primary", key=f"{label}-{interview.name}")
        if not handed_over:
            widgets.download(
                "Download a draft",
                "interview-draft.json",
                lambda: workspace.interview.model_dump_json(),
            )
        warning = "This erases every answer on this page."
        widgets.erase("Start again", warning, lambda: setattr(workspace, "interview", Interview()))
    if not finished:
        return
    if any(answer.recording and not answer.text.strip() for _, answer in interview.asked):
        widgets.problem("A recording has no words beside it. Type them, or delete the recording.")
    elif not interview.begun:
        widgets.problem("There are no answers yet.")
    elif not interview.follow_ups:
        interview.follow_up(_reading(workspace))
        st.rerun()
    else:
        if handed_over:
            handed_over.told_of_risk = _tells_of_risk(workspace)
        warm.wait()
        workspace.finish_interview(read_files(interview.sources()))
        st.switch_page("pages/interview.py" if handed_over else "pages/screen.py")


def _resume(workspace: Workspace) -> None:
    def resume(sources: list[Source]) -> None:
        if len(sources) > 1:
            raise InputError("A draft is one person's. Upload one at a time.")
        workspace.interview = open_draft(sources[0].read(), sources[0].name)

    with st.expander("Resume a draft"):
        if workspace.interview.begun:
            st.write("Finish these answers, or download them and start again, first.")
        else:
            widgets.drop_zone(workspace, "A draft of an interview", resume, type="json")
