"""From a folder of videos and a spreadsheet to measures, a pack, its figures and a screening."""

import json
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from depscreen.training.measuring import dictionary
from tests.factories import wrist_cohort

PEOPLE = 12


def interview(film, clips, seed, *, smiling):
    """Eleven seconds that wander among one clip's frames from before, or after, a smile begins."""
    frames = clips.woman[-5:] if smiling else clips.woman[:5]
    steps = np.random.default_rng(seed).integers(-1, 2, 55).cumsum()
    return film.video([frames[abs(step % 8 - 4)][::2, ::2] for step in steps], rate=5)


def test_videos_and_a_spreadsheet_to_a_paper(film, clips, command, tmp_path, monkeypatch):
    (study := tmp_path / "study").mkdir()
    totals = [3 + n // 2 + 10 * (n % 2) for n in range(PEOPLE)]
    for n, total in enumerate(totals, 1):
        (study / f"P{n:02}.mp4").write_bytes(interview(film, clips, n, smiling=total < 10))
    (study / "P13.mp4").write_bytes(b"cut short")
    sheet = {
        "Subject ID": range(1, 14),
        "Gender": list("FFMM" * 4)[:13],
        "PHQ9_total": [*totals, 9],
    }
    pd.DataFrame(sheet).to_excel(study / "PHQ scores.xlsx", index=False)
    shared = ("--cache", study / "cache", "--jobs", 1)

    status, printed, _ = command("measures", study, "--out", study / "measures.csv", *shared)
    assert (status, "Measured 12 of 13 sessions" in printed) == (0, True)
    table = pd.read_csv(study / "measures.csv")
    assert list(table) == pd.read_csv(study / "measures-dictionary.csv")["measure"].tolist()
    assert table["score"].tolist() == [*totals, 9]
    smiles = table.groupby("label")["au12_mean"]
    assert smiles.min()[0] > smiles.max()[1]
    assert table["au04_mean"].isna().all()

    pack, report = tmp_path / "pack", study / "report"
    with monkeypatch.context() as patch:
        patch.delattr("depscreen.media.face.kept.track_faces")  # The cache has every track.
        options = ("--system", "face_measures", "--report", report, "--json", *shared)
        status, printed, errors = command("train", study, "--out", pack, *options)
    assert status == 0, errors
    found = json.loads(printed)
    assert [each["participant"] for each in found["skipped"]] == ["13"]
    assert found["models"]["face_measures"]["severity"]["people"] == PEOPLE
    for name in ("roc-face_measures", "pr-face_measures", "calibration-face_measures"):
        assert ElementTree.parse(report / f"{name}.svg").getroot().tag.endswith("svg")
    assert pd.read_csv(report / "attributions.csv")["column"][0] == "AU12_r"
    assert (report / "attributions-absolute.svg").is_file()
    people = pd.read_csv(report / "held-out-predictions.csv")
    assert people["participant"].tolist() == list(range(1, PEOPLE + 1))
    assert not any(b"P01" in path.read_bytes() for path in pack.rglob("*.*"))

    evidence = {}
    for smiling in (True, False):
        (tmp_path / "new.mp4").write_bytes(interview(film, clips, 99, smiling=smiling))
        result = json.loads(command("screen", tmp_path / "new.mp4", "--pack", pack, "--json")[1])
        assert result["models"]["face_measures"]["counted"]
        evidence[smiling] = result["models"]["face_measures"]["evidence"]
    assert evidence[True] < 0 < evidence[False]


def test_a_missing_tracker_ends_training_and_is_not_remembered(
    film, clips, command, tmp_path, monkeypatch
):
    (study := tmp_path / "study").mkdir()
    for n in range(10):
        (study / f"P{n}.mp4").write_bytes(film.video(clips.first, sound=np.zeros(16_000)))
    (study / "labels.csv").write_text("id,phq" + "".join(f"\n{n},{2 * n + 1}" for n in range(10)))
    (tmp_path / "face_landmarker.task").write_bytes(b"damaged")
    monkeypatch.setenv("DEPSCREEN_MODELS", str(tmp_path))
    options = ("--out", tmp_path / "pack", "--cache", tmp_path / "cache", "--one-speaker")
    status, _, errors = command("train", study, *options, "--jobs", 1)
    assert (status, "DEPSCREEN_MODELS is damaged" in errors) == (2, True)
    assert not list((tmp_path / "cache").rglob("*.json"))


def test_too_few_people_are_refused_before_any_is_read(command, tmp_path):
    (tmp_path / "P1.mp4").write_bytes(b"never opened")
    (tmp_path / "labels.csv").write_text("id,phq\n1,3\n2,20")
    errors = command("train", tmp_path, "--out", tmp_path / "pack", "--jobs", 1)[2]
    assert "there are 0 and 1. Skipped 1, such as 2: It has a label but no files." in errors


def test_the_reports_figures_can_be_worked_out_from_its_predictions(command, tmp_path):
    study = wrist_cohort(tmp_path / "study", people=22, effect=1.5, split=True)
    short = (study / "0-0.csv").read_text().splitlines()[:1500]
    (study / "0-0.csv").write_text("\n".join(short))
    options = ("--out", tmp_path / "pack", "--report", tmp_path / "report", "--jobs", 1)
    status, printed, _ = command("train", study, *options, "--status", tmp_path / "status.json")
    assert (status, "Declined person-0: By the motion model. The watch" in printed) == (0, True)
    assert json.loads((tmp_path / "status.json").read_text())["people"][0][:2] == [
        "Declined",
        "person-0",
    ]
    people = pd.read_csv(tmp_path / "report" / "held-out-predictions.csv").set_index("participant")
    assert people["motion_evidence"].isna().tolist() == [True] + [False] * 21
    metrics = pd.read_csv(tmp_path / "report" / "metrics.csv")
    reported = metrics.query("metric == 'auc' and group == 'everyone'")["value"]
    parts = people.dropna(subset="motion_rank").groupby("split")
    by_hand = [roc_auc_score(part["label"], part["motion_rank"]) for _, part in parts]
    assert reported.tolist() == pytest.approx(by_hand, abs=1e-5)


@pytest.mark.parametrize(
    ("report", "cause"), [("pack/report", "inside the pack"), (".", "not a report")]
)
def test_a_report_is_refused_where_it_would_leak_or_overwrite(command, tmp_path, report, cause):
    (tmp_path / "metrics.csv").write_text("mine")
    options = ("--out", tmp_path / "pack", "--report", tmp_path / report, "--overwrite")
    status, _, errors = command("train", tmp_path, *options)
    assert (status, cause in errors) == (2, True)


def test_measures_needs_no_labels_and_tells_of_safety_first(command, tmp_path):
    said = {"=P1": "I want to kill myself.", "P2": "I keep bees and I love it.", "P3": ""}
    for name, words in said.items():
        (tmp_path / f"{name}.txt").write_text(words)
    for _ in range(2):
        status, printed, _ = command("measures", tmp_path, "--out", tmp_path / "m.csv", "--jobs", 1)
    assert (status, printed.splitlines()[0]) == (0, "Flagged for safety: =P1")
    table = pd.read_csv(tmp_path / "m.csv")
    assert table["session"].tolist() == ["'=P1", "P2", "P3"]
    assert table["words"].tolist()[:2] == [5, 7]
    assert list(table) == dictionary()["measure"].tolist()
    (tmp_path / "ages.csv").write_text("id,height\nP2,170\nP3,181")
    status, printed, _ = command("measures", tmp_path, "--out", tmp_path / "m.csv", "--jobs", 1)
    assert (status, "will have no labels" in printed) == (0, True)
