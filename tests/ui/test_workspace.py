import gc
import subprocess
import sys
import weakref

from streamlit.runtime.pages_manager import PagesManager
from streamlit.testing.v1 import AppTest

from depscreen.intake.assemble import assemble
from depscreen.intake.files import read_files
from depscreen.intake.interview import Answer, Interview
from depscreen.paths import APP
from depscreen.ui.workspace import Workspace
from tests.factories import result_of


def hand_over(workspace, words, interview=None):
    interview = interview or Interview()
    interview.answers[0] = Answer(text=words)
    workspace.receive(read_files(interview.sources()), interview)
    return interview


def said(workspace):
    transcript = assemble(workspace.visit.intake).transcript
    return {turn.text for turn in transcript.said_by("participant")}


def test_a_second_interview_adds_to_the_first_and_a_revised_one_replaces_itself():
    workspace = Workspace()
    hand_over(workspace, "I have thought about killing myself.")
    second = hand_over(workspace, "Mostly I stay in bed and watch the rain.")
    workspace.add_waiting()
    hand_over(workspace, "I go out on Sundays.", second)
    workspace.add_waiting()
    assert said(workspace) == {"I have thought about killing myself.", "I go out on Sundays."}


def test_cancelling_gives_the_interview_back():
    workspace = Workspace()
    hand_over(workspace, "First.")
    hand_over(workspace, "Second.")
    workspace.drop_waiting()
    assert (said(workspace), workspace.interview.answers[0].text) == ({"First."}, "Second.")


def test_opening_a_saved_result_puts_the_session_aside_and_shares_nothing_with_it():
    workspace = Workspace()
    hand_over(workspace, "Today.")
    workspace.set("note", "About today")
    workspace.open(result_of({"text": 1.0}))
    assert (workspace.visit.result.note, workspace.visit.record) == ("", {})
    workspace.begin(workspace.put_aside)
    assert workspace.visit.record == {"note": "About today"}


def test_the_first_page_imports_no_heavy_library():
    script = (
        "import sys; from depscreen.ui import upload_view, packs, result_view, shell;"
        "print({'pandas', 'scipy', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_the_next_person_and_clear_session_each_free_the_last_recording(monkeypatch):
    monkeypatch.setattr("depscreen.ui.warm.start", lambda pack: None)
    # AppTest would otherwise start each run as a cold server does, without app.py.
    monkeypatch.setattr(PagesManager, "is_pages_directory_enabled", False)
    app = AppTest.from_file(str(APP), default_timeout=120).run()

    def click(label):
        next(button for button in app.button if button.label == label).click().run()

    click("Too poor to judge")
    for label in ("Well", "Clear session"):
        app.toggle[0].set_value(True).run()
        recording = weakref.ref(app.session_state["workspace"].visit.session.audio.samples)
        click(label)
        gc.collect()
        assert recording() is None
