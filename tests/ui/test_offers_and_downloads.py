import io
import zipfile

import pandas as pd

from depscreen.intake.files import read_files
from depscreen.io.sources import Source
from depscreen.models.pack import load_pack
from depscreen.report.figures import pack_files
from depscreen.ui import measures_view
from tests.scoring.test_mandarin import LOW
from tests.ui.pressing import click


def test_the_mandarin_pack_is_taken_for_one_person_only(open_app):
    app = open_app()
    workspace = app.session_state["workspace"]
    workspace.receive(read_files([Source.from_bytes("talk.txt", LOW.encode())]))
    click(app.run(), "Score this person with the mandarin models")
    assert workspace.visit.result.outcome.counted == ("text",)
    assert workspace.clinic_pack().card.name == "starter"


def test_a_caseload_is_measured_for_download(open_app, tmp_path):
    for name in ("p1", "p2"):
        (tmp_path / f"{name}.txt").write_text("I keep bees.")
    app = open_app().switch_page("pages/caseload.py").run()
    app.text_input[0].set_value(str(tmp_path)).run()
    click(app, "Screen this folder")
    click(app, "Measure the sessions")
    assert "Download measures" in [each.proto.label for each in app.get("download_button")]
    data = measures_view._zipped(app.session_state["workspace"].caseload)
    table = pd.read_csv(io.BytesIO(zipfile.ZipFile(io.BytesIO(data)).read("measures.csv")))
    assert table[["session", "words"]].to_numpy().tolist() == [["p1", 3], ["p2", 3]]


def test_figures_from_simulated_people_say_so():
    files = pack_files(load_pack("demonstration").card)
    assert {"roc-fused.svg", "pr-text.svg", "calibration-speech.svg"} <= files.keys()
    assert all(b"simulated" in content for content in files.values())
