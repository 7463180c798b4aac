import gc
import subprocess
import sys
import weakref

from depscreen.intake.assemble import assemble
from depscreen.intake.files import read_files
from depscreen.intake.interview import Answer, Interview
from depscreen.io.sources import Source
from depscreen.scoring.caseload import Case
from depscreen.ui.workspace import Workspace
from tests.factories import result_of
from tests.ui import pressing
from tests.ui.pressing import click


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
    workspace.answer(workspace.waiting[0], "same")
    hand_over(workspace, "I go out on Sundays.", second)
    workspace.answer(workspace.waiting[0], "same")
    assert said(workspace) == {"I have thought about killing myself.", "I go out on Sundays."}


def test_same_person_is_asked_only_once():
    workspace = Workspace()
    for name, words in {"monday.txt": b"I sleep badly.", "more.txt": b"I keep bees."}.items():
        workspace.receive(read_files([Source.from_bytes(name, words)]))
    workspace.answer(workspace.waiting[0], "same")
    assert len(assemble(workspace.visit.intake, workspace.visit.choices).transcript.turns) == 2


def test_interviews_that_wait_are_never_merged_and_each_is_asked_about_in_turn():
    workspace = Workspace()
    for words in ("First.", "Second.", "Third."):
        hand_over(workspace, words)
    assert (said(workspace), workspace.asking) == ({"First."}, False)
    for words in ("Second.", "Third."):
        arrival = workspace.waiting[0]
        for _ in range(2):  # A double click
            workspace.answer(arrival, "new")
        workspace.sweep()
        assert (said(workspace), workspace.asking) == ({words}, False)
    assert not workspace.waiting


def test_an_answer_that_arrives_late_stays_out_of_the_next_interview():
    workspace = Workspace()
    first = workspace.interview.name
    workspace.revise_answer(first, 1, "text", "Mine.")
    workspace.finish_interview(read_files(workspace.interview.sources()))
    workspace.revise_answer(first, 2, "text", "Mine too.")
    assert not workspace.interview.begun


def test_another_pack_leaves_no_figure_or_threshold_of_the_last_and_outlasts_clearing():
    workspace, case = Workspace(), Case("saved", result_of({"text": 1.0}))
    workspace.open(case)
    workspace.set("threshold", 0.5)
    workspace.set("note", "Typed")
    workspace.use_pack("demonstration")
    card, settings = workspace.in_force()
    assert (card.demonstration, settings.threshold, case.result.note) == (True, None, "Typed")
    workspace.clear()
    assert workspace.pack == "demonstration"


def test_opening_a_saved_result_puts_the_session_aside_and_shares_nothing_with_it():
    workspace = Workspace()
    hand_over(workspace, "Today.")
    workspace.set("note", "About today")
    workspace.open(Case("saved", result_of({"text": 1.0})))
    assert (workspace.visit.result.note, workspace.visit.record) == ("", {})
    workspace.begin(workspace.put_aside)
    assert workspace.visit.record == {"note": "About today"}


def test_the_first_page_imports_no_heavy_library():
    script = (
        "import sys; from depscreen.ui import upload_view, packs, result_view, shell;"
        "print({'pandas', 'scipy', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_the_next_person_and_clear_session_each_free_the_last_recording(open_app):
    app = open_app()
    click(app, "Too poor to judge")
    for label in ("Well", "Yes, erase"):
        app.toggle[0].set_value(True).run()
        recording = weakref.ref(app.session_state["workspace"].visit.session.audio.samples)
        click(app, label)
        gc.collect()
        assert recording() is None


def test_a_statement_is_shown_when_its_file_is_paperwork_or_a_model_crashes(open_app, monkeypatch):
    monkeypatch.setattr("depscreen.scoring.screen._score", lambda *_, **__: 1 / 0)
    for name in ("summary.txt", "talk.txt"):
        app = open_app()
        intake = read_files([Source.from_bytes(name, b"I want to kill myself.")])
        app.session_state["workspace"].receive(intake)
        assert "I want to kill myself." in pressing.words(app.run())
