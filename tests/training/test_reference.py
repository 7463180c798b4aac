"""A clinic where everyone smiles far less than NEVIA's people did."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest

from depscreen import load_pack, load_session, screen
from depscreen.cohorts.registry import open_cohort
from depscreen.models.pack import Pack, write_pack
from depscreen.report.facts import model_facts
from depscreen.training.evaluate import evaluate
from depscreen.training.extraction import extract
from depscreen.training.plan import make_plan
from depscreen.training.recipe import Choice, Recipe
from depscreen.training.train import train


def write_face(path, seed, smile):
    noise = np.random.default_rng(seed).uniform(0, 0.02, (3, 120))
    table = {"frame": np.arange(1, 121), "timestamp": np.arange(120) / 10}
    table |= {"confidence": 0.98, "success": 1}
    units = dict(
        zip(["AU12_r", "AU14_r", "AU15_r"], np.add(noise, [[smile], [0.6], [0.05]]), strict=True)
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    pd.DataFrame(table | units).to_csv(path, index=False)


@pytest.fixture
def site(tmp_path):
    for number in range(21):
        write_face(tmp_path / "site" / f"p{number}" / "face.csv", number, 0.02 * number)
    return tmp_path / "site"


def test_a_reference_makes_the_sites_typical_face_typical_and_counted(site, command, tmp_path):
    shutil.copytree(site / "p0", site / "twin")
    arguments = ["--out", tmp_path / "ours", "--conversation", "clinical", "--json"]
    status, output, _ = command("reference", site, *arguments)
    report = json.loads(output)
    assert (status, report["sessions"]) == (0, {"face_measures": 21})
    assert "copy" in report["skipped"]["twin"]
    assert "No reference was made for the voice" in report["notes"][0]

    middle, pack = load_session(site / "p10"), load_pack(tmp_path / "ours")
    before, after = screen(middle), screen(middle, pack)
    assert (before.scores["face_measures"].evidence, before.outcome.counted) == (0.5, ())
    assert after.outcome.counted == ("face_measures",)
    assert abs(after.outcome.evidence) < 0.3
    assert after.scores["face_measures"].explanation.measures[0].percentile == 50
    assert after.replace(conversation="relaxed").outcome.counted == ()
    assert "21 sessions of ours" in model_facts(pack.card, "face_measures")["Reference"]
    assert pack.card.models["speech"] == load_pack().card.models["speech"]
    assert not any(b"p10" in path.read_bytes() for path in pack.folder.glob("*.json"))


def test_too_few_sessions_or_two_kinds_write_nothing(site, command, tmp_path):
    for name, kind in {"p1": "relaxed", "p2": "clinical"}.items():
        (site / name / "session.json").write_text(json.dumps({"conversation": kind}))
    assert "reference of each kind" in command("reference", site, "--out", tmp_path / "ours")[2]
    for name in ("p1", "p2"):
        (site / name / "face.csv").write_text("")
    status, _, errors = command("reference", site, "--out", tmp_path / "ours")
    assert (status, "19 sessions" in errors, (tmp_path / "ours").exists()) == (2, True, False)


def test_a_face_network_is_reported_beside_its_rival_and_keeps_its_tracker(site, tmp_path):
    rows = [(f"p{number}", f"p{number}", int(number < 10)) for number in range(21)]
    pd.DataFrame(rows, columns=["participant", "path", "label"]).to_csv(
        site / "manifest.csv", index=False
    )
    network = Choice(system="window_lstm_early", options={"epochs": 1, "sampled_s": 1})
    made = train(open_cohort(site), Recipe(systems=[network], folds=3), tmp_path / "c", name="ours")
    face = write_pack(tmp_path / "pack", made.card, made.models).card.models["face"]
    rival = face.evaluation.baselines[-1]
    assert (rival.name, rival.auc.value > 0.9) == ("its simple rival, face_measures", True)
    assert face.limits.trackers == ("OpenFace",)


def test_evaluate_says_where_a_model_would_not_count_for_the_cohorts_tracker(site, tmp_path):
    for path in site.glob("*/face.csv"):
        pd.read_csv(path).assign(tracker="py-feat").to_csv(path, index=False)
    rows = "".join(f"\np{number},{number % 2}" for number in range(21))
    (site / "labels.csv").write_text(f"id,label{rows}")
    starter = load_pack()
    card = starter.card.model_copy(
        update={"models": {"face_measures": starter.card.models["face_measures"]}}
    )
    notes = evaluate(open_cohort(site), Pack(starter.folder, card), tmp_path / "cache").notes
    assert "not counted" in notes[-1]
    assert "py-feat" in notes[-1]


def test_nevia_is_split_by_dyad_and_gives_the_starters_models(data, tmp_path):
    cohort = open_cohort(data / "nevia")
    table = extract(cohort, [], tmp_path)
    assert (len(set(table.people)), len(set(table.people[table.labels == 1]))) == (120, 27)
    dyads = table.column("group")
    for fold in make_plan(table, Recipe()).folds:
        assert set(dyads[fold.outer.training]).isdisjoint(dyads[fold.outer.scoring])
    assert table.limits("face_measures").trackers == ("OpenFace",)
    starter = load_pack().card
    assert starter.scores(["speech", "face_measures"]).size == 120
    assert starter.models["speech"].corpus == table.corpus
