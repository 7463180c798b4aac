import pandas as pd
import pytest

from depscreen.intake.files import read_files
from depscreen.io.sources import Source
from depscreen.report.safety import safety_notice
from depscreen.scoring.result import parse_result
from tests.ui.pressing import click, words

UNCHECKED = "rest.docx could not be read, so any words in it were not fully checked."


def opened_with(open_app, files):
    app = open_app()
    sources = [Source.from_bytes(name, content) for name, content in files.items()]
    app.session_state["workspace"].receive(read_files(sources))
    return app.run()


def test_a_lone_file_that_is_refused_is_said_to_be_unchecked(open_app):
    assert UNCHECKED in words(opened_with(open_app, {"rest.docx": b"PK\x03\x04"}))


@pytest.mark.parametrize(
    ("talk", "said"),
    [(b"I keep bees.", "only partly checked"), (b"I want to kill myself.", "More may have been")],
)
def test_a_refused_file_beside_a_transcript_is_in_the_safety_notice(open_app, talk, said):
    app = opened_with(open_app, {"talk.txt": talk, "rest.docx": b"PK\x03\x04"})
    saved = app.session_state["workspace"].visit.result.to_json()
    for notice in (words(app), str(safety_notice(parse_result(saved.encode(), "saved")))):
        assert said in notice
        assert UNCHECKED in notice
        assert "no passage was read" not in notice


def test_any_watch_can_be_named(open_app):
    minutes = pd.date_range("2024-03-01", periods=120, freq="min")
    table = pd.DataFrame({"timestamp": minutes, "activity": range(120)}).to_csv(index=False)
    app = opened_with(open_app, {"wrist.csv": table.encode()})
    app.text_input[0].set_value("MotionWatch 8")
    click(app, "Use this name")
    assert app.session_state["workspace"].visit.result.inputs.actigraphy.device == "MotionWatch 8"
