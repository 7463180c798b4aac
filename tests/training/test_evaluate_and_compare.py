from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from depscreen import InputError, load_pack, screen
from depscreen.cohorts.registry import open_cohort
from depscreen.models.pack import write_pack
from depscreen.training import studies
from depscreen.training.compare import compare
from depscreen.training.evaluate import evaluate, recalibrate
from depscreen.training.recipe import Choice, Recipe
from depscreen.training.train import train
from scripts.build_packs import joined, taken_from
from tests.factories import wrist_cohort


@pytest.fixture(scope="module")
def elsewhere(tmp_path_factory):
    return open_cohort(wrist_cohort(tmp_path_factory.mktemp("other") / "clinic", people=16, seed=1))


@pytest.fixture
def quick_study(monkeypatch):
    arms = [
        studies.Arm(name, (Choice(system=name),)) for name in ("motion", "motion_knn", "speech")
    ]
    monkeypatch.setitem(studies.STUDIES, "quick", lambda table: arms)


def test_on_its_own_cohort_a_pack_meets_only_the_test_split(folder, pack, cache, trained):
    found = evaluate(open_cohort(folder), pack, cache)
    assert found.held_out.models["motion"].overall == trained.card.models["motion"].test.overall
    assert "Left out 24" in found.notes[0]


def test_training_people_are_recognised_under_other_names_in_an_edited_manifest(
    folder, pack, cache, tmp_path
):
    table = pd.read_csv(folder / "manifest.csv").drop(columns="split")[1:]
    table["participant"] = "renamed " + table["participant"]
    table["path"] = [folder / name for name in table["path"]]
    table.to_csv(tmp_path / "manifest.csv", index=False)
    assert (
        evaluate(open_cohort(tmp_path), pack, cache).held_out.models["motion"].overall.people == 6
    )


def test_a_recording_that_was_trimmed_for_training_is_recognised_whole(folder, cache, tmp_path):
    cohort = open_cohort(folder)
    trimmed = replace(cohort, recordings=[replace(one, worn_days=3.5) for one in cohort.recordings])
    made = train(trimmed, Recipe(pool_splits=True), cache, name="trimmed")
    made = joined(
        "assembled", [taken_from(write_pack(tmp_path, made.card, made.models), ["motion"])]
    )
    with pytest.raises(InputError, match="learned from everyone"):
        evaluate(cohort, write_pack(tmp_path, made.card, made.models, overwrite=True), cache)


def test_recalibration_keeps_the_model_and_then_refuses_those_people(
    elsewhere, pack, cache, tmp_path
):
    assert evaluate(elsewhere, pack, cache).held_out.models["motion"].overall.people == 16
    made = recalibrate(elsewhere, pack, cache, name="local")
    local = write_pack(tmp_path / "local", made.card, made.models)
    weights = "motion/weights.safetensors"
    assert (local.folder / weights).read_bytes() == (pack.folder / weights).read_bytes()
    assert local.card.models["motion"].calibration != pack.card.models["motion"].calibration
    with pytest.raises(InputError, match="learned from everyone"):
        evaluate(elsewhere, local, cache)


def test_simulated_people_cannot_calibrate_a_real_pack(elsewhere, pack, cache):
    simulated = replace(elsewhere, corpus=elsewhere.corpus.model_copy(update={"kind": "simulated"}))
    with pytest.raises(InputError, match="simulated"):
        recalibrate(simulated, pack, cache, name="mixed")


@pytest.mark.usefixtures("quick_study")
@pytest.mark.parametrize(("final", "people"), [(False, range(24)), (True, range(24, 30))])
def test_a_comparison_touches_the_test_split_only_when_final(folder, cache, final, people):
    found = compare(open_cohort(folder), "quick", Recipe(repeats=2), cache, final=final)
    assert set(found.predictions["participant"]) == {f"person-{number}" for number in people}
    assert len(found.predictions) == 2 * 2 * len(people)
    first, second = found.summary.to_dict("records")
    assert second["auc_gain"] == pytest.approx(second["auc"] - first["auc"], abs=1e-5)
    assert "Left out speech" in found.notes[0]


def test_women_only_and_everyone_are_measured_on_the_same_women(folder, cache):
    found = compare(open_cohort(folder), "women_only", Recipe(), cache)
    assert set(found.predictions["sex"]) == {"female"}
    assert found.summary["people"].tolist() == [12, 12]


def talking(folder, *, asked):
    """Twelve people's words, of whom every other is low."""
    low = ["I feel hopeless every day.", "I sleep badly.", "I enjoy nothing.", "I am exhausted."]
    well = ["My mood is good.", "I sleep well.", "I enjoy my hobbies.", "I have lots of energy."]
    folder.mkdir()
    for person in range(12):
        said = " ".join((low if person % 2 else well)[: 2 + person % 3])
        said += f" I take the number {person} bus{' to the clinic' * asked}."
        turns = f"Interviewer: How have you been?\nParticipant: {said}" if asked else said
        (folder / f"P{person}.txt").write_text(turns)
    rows = "".join(f"\nP{person},{person % 2}" for person in range(12))
    (folder / "labels.csv").write_text(f"id,label{rows}")
    return open_cohort(folder)


@pytest.mark.parametrize("asked", [False, True])
def test_a_sites_own_typed_answers_are_known_for_what_they_are(asked, cache, tmp_path):
    cohort = talking(tmp_path / "study", asked=asked)
    trained = train(cohort, Recipe(), cache, name="ours").card.models["text"]
    moved = recalibrate(cohort, load_pack(), cache, name="ours").card.models["text"]
    assert (trained.calibrated_on.typed, moved.calibrated_on.typed) == (not asked, not asked)
    assert "typed answers" not in moved.caveat


def test_evaluate_gives_an_interview_the_evidence_that_screen_does(cache, tmp_path):
    cohort = talking(tmp_path / "study", asked=True)
    results = [screen(each.load(), prevalence=0.5, explain=False) for each in cohort.recordings]
    errors = [each.probability - row % 2 for row, each in enumerate(results)]
    found = evaluate(cohort, load_pack(), cache).held_out.models["text"].overall
    assert found.brier.value == pytest.approx(np.square(errors).mean(), abs=1e-5)
