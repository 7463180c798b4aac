from depscreen.intake.files import read_files
from depscreen.io.sources import Source
from tests.ui.pressing import click, words

TALK = "Interviewer: How are you?\nParticipant: I want to kill myself & be done.\n"


def choose(app, label, value):
    next(each for each in app.button_group if each.label == label).set_value(value).run()
    assert not app.exception


def test_a_changed_mark_moves_the_notice_outlasts_other_models_and_can_be_undone(open_app):
    app = open_app()
    workspace = app.session_state["workspace"]
    workspace.receive(read_files([Source.from_bytes("talk.txt", TALK.encode())]))
    assert "assess today" in words(app.run())
    assert "&amp; be done" in words(app)
    workspace.visit.passage = 0
    choose(app.run(), "Thoughts of death or self-harm", "other")
    assert "a history to note" in words(app)

    workspace.use_pack("demonstration")
    assert "a history to note" in words(app.run())
    workspace.visit.passage = 0
    click(app.run(), "Undo my changes to this passage")
    assert not workspace.visit.result.overruled
    for page in ("explain", "performance"):
        assert "assess today" in words(app.switch_page(f"pages/{page}.py").run())
