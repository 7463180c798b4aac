import csv
import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from depscreen.paths import ROOT, SAMPLES
from tests.factories import TODAY, pdf_text, wrist_csv

LOW = SAMPLES / "low_mood"


def test_help_imports_nothing_heavy():
    script = "import sys, depscreen.cli; print({'numpy', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "set()\n"


def test_a_console_without_unicode_still_gets_its_output():
    command = [sys.executable, "-m", "depscreen", "facts"]
    assert b"PHQ-9" in subprocess.check_output(
        command, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )


def test_json_is_alone_on_standard_output_and_matches_python(command, low_mood):
    status, output, errors = command("screen", LOW, "--json")
    assert (status, errors) == (0, "")
    assert json.loads(output) == low_mood.to_dict()


def test_the_shell_leaves_face_and_pdf_to_a_second_process_with_the_same_result(low_mood, tmp_path):
    script = "import os, sys, depscreen.cli; os.cpu_count = lambda: 2; depscreen.cli.main()"
    script += "; sys.exit('torch' in sys.modules or 'typst' in sys.modules)"
    command = [sys.executable, "-c", script, "screen", LOW, "--json", "--pdf", tmp_path / "a.pdf"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
    shell, python = json.loads(done.stdout), low_mood.to_dict()
    face, expected = (each["models"].pop("face") for each in (shell, python))
    assert (shell, done.stderr) == (python, b"")
    assert face["evidence"] == pytest.approx(expected["evidence"])
    assert face["attributions"] == pytest.approx(expected["attributions"], abs=1e-5)
    assert "not wake up" in pdf_text((tmp_path / "a.pdf").read_bytes())


def test_a_saved_result_reports_again_at_another_threshold(command, tmp_path):
    saved, pdf, fhir = (tmp_path / name for name in ("saved.json", "report.pdf", "fhir.json"))
    assert (
        "Positive"
        in command("screen", LOW / "transcript.csv", "--save", saved, "--phq=1,1,,1,1,1,1,1")[1]
    )
    _, output, _ = command("report", saved, "--threshold=0.99", "--pdf", pdf, "--fhir", fhir)
    assert "Negative" in output
    assert "PHQ-8: 8 of 24" in pdf_text(pdf.read_bytes())
    assert len(json.loads(fhir.read_text())["entry"]) == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["screen", "~nobody-here/x.csv"], "x.csv"),
        (["simulate", "nowhere", "--effect=nan"], "finite"),
        (["train", SAMPLES, "--out=nowhere", "--cache=nowhere/cache"], "inside the pack"),
        (["screen", LOW / "audio.ogg"], "--one-speaker"),
        (["screen", LOW, "--threshold=10"], "threshold"),
        (["screen", LOW, "--phq=1,2"], "answers"),
        (["screen", LOW, "--pack=nowhere"], "not a pack"),
        (["screen", LOW, "--pdf=nowhere/report.pdf"], "Cannot write"),
        (["screen", LOW, "--save", LOW / "session.json"], "overwritten"),
        (["train", SAMPLES, "--out=nowhere"], "not a cohort"),
        (["train", SAMPLES, "--out=nowhere", "--set=magic=1"], "option magic"),
        (["batch", LOW, "--out=nowhere.csv"], "no sessions"),
    ],
)
def test_bad_input_is_one_line_and_exit_two(command, arguments, cause):
    status, output, errors = command(*arguments)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors


def test_a_batch_puts_safety_first_and_gives_a_bad_session_a_row(command, tmp_path):
    caseload = tmp_path / "caseload"
    for name in ("=broken", "empty", "wrist"):
        (caseload / name).mkdir(parents=True)
    (caseload / "=broken" / "audio.wav").write_bytes(b"RIFF")
    (caseload / "wrist" / "week.csv").write_text(wrist_csv(0, 4))
    with zipfile.ZipFile(caseload / "zipped.zip", "w") as archive:
        archive.write(LOW / "transcript.csv", "transcript.csv")
    outputs = ["--out", tmp_path / "out.csv", "--pdfs", tmp_path / "out.zip"]
    assert command("batch", caseload, *outputs, "--setting=general", f"--date={TODAY}")[0] == 0
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["session"], row["safety"], row["counted"]) for row in rows] == [
        ("zipped.zip", "FLAG", "text"),
        ("wrist", "not checked", "motion"),
        ("'=broken", "not checked", ""),
        ("empty", "not checked", ""),
    ]
    assert "audio.wav" in rows[2]["remarks"]
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        assert archive.namelist() == ["001_zipped.pdf", "002_wrist.pdf"]


def test_a_session_that_cannot_be_scored_still_raises_its_safety_flag(command, tmp_path):
    (tmp_path / "stalled").mkdir()
    (tmp_path / "stalled" / "talk.txt").write_text(
        "Ann: How are you?\nBo: I want to kill myself.\n" * 2
    )
    (tmp_path / "loose.txt").write_text("I feel fine.")
    for _ in range(2):
        assert "Safety flags: 1" in command("batch", tmp_path, "--out", tmp_path / "out.csv")[1]
    stalled, loose = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert "kill myself" in stalled["remarks"]
    assert (loose["session"], loose["decision"]) == ("loose.txt", "not screened")
    assert command("batch", tmp_path, "--out", tmp_path / "stalled" / "talk.txt")[0] == 2


def test_a_transcript_from_whisper_screens_once_the_participant_is_named(command, tmp_path):
    shutil.copy(SAMPLES / "poor_quality" / "audio.ogg", tmp_path)
    assert command("transcribe", tmp_path / "audio.ogg", "--out", tmp_path / "audio.vtt")[0] == 0
    assert "--participant" in command("screen", tmp_path)[2]
    assert command("screen", tmp_path, "--participant=Speaker 1")[0] == 0


def test_real_files_of_each_kind_are_scored(command, data, tmp_path):
    with zipfile.ZipFile(data / "depresjon.zip") as archive:
        week = archive.read("condition/condition_1.csv").splitlines(keepends=True)[: 7 * 1440 + 1]
    (tmp_path / "week.csv").write_bytes(b"".join(week))
    with (data / "mood_answers/dep_wor_data.csv").open() as answers:
        (tmp_path / "answer.txt").write_text(next(csv.DictReader(answers))["Deptext"])
    files = {
        "face": data / "samples/openface/openfacer_a.csv",
        "motion": tmp_path / "week.csv",
        "speech": data / "eatd/t_1/neutral.ogg",
        "text": tmp_path / "answer.txt",
    }
    answers = {"motion": ["--device=AW4"], "speech": ["--one-speaker"]}
    for modality, path in files.items():
        summary = json.loads(command("screen", path, *answers.get(modality, []), "--json")[1])
        statuses = {name: model["status"] for name, model in summary["models"].items()}
        assert statuses == {name: "scored" for name in statuses if name.startswith(modality)}
        assert modality in statuses
        assert (summary["probability"] is not None) is (modality == "text")


def test_files_are_written_though_the_output_is_no_longer_read(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "depscreen", "screen", LOW / "actigraphy.csv", "--save"]
    with os.fdopen(writing, "w") as closed:
        done = subprocess.run(
            [*command, tmp_path / "a.json"], stdout=closed, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr) == (0, b"")
    assert (tmp_path / "a.json").exists()
