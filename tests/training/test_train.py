import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

from depscreen import InputError, load_pack, load_session, screen
from depscreen.cohorts.cohort import Recording
from depscreen.cohorts.registry import open_cohort
from depscreen.evaluation.scores import Scores
from depscreen.models.pack import write_pack
from depscreen.training.assessment import against
from depscreen.training.extraction import extract, extract_for
from depscreen.training.plan import make_plan
from depscreen.training.recipe import Choice, Recipe
from depscreen.training.train import train
from depscreen.training.workers import workers
from tests.factories import TODAY, wrist_cohort, wrist_csv


def relabelled(cohort, label_of):
    recordings = [replace(item, label=int(label_of(item))) for item in cohort.recordings]
    return replace(cohort, recordings=recordings)


def test_the_default_recipe_finds_the_planted_effect_and_scores_the_test_split_apart(trained):
    report = trained.findings.to_dict()
    assert list(report["models"]) == ["motion"]
    folds, test = report["models"]["motion"], report["test"]["motion"]
    assert (folds["people"], folds["positives"], test["people"]) == (24, 12, 6)
    assert folds["auc"] > 0.85
    assert set(folds["by_sex"]) == {"female", "male"}
    assert folds["baselines"]["sex alone"]["beaten"]


@pytest.mark.parametrize("recipe", [Recipe(), Recipe(folds=0), Recipe(folds=3, repeats=2)])
def test_no_one_reported_on_has_any_part_in_their_own_fold(folder, cache, recipe):
    table = extract(open_cohort(folder), [], cache)
    plan = make_plan(table, recipe)
    for fold in (*plan.folds, plan.final):
        reported = set(table.people[fold.outer.scoring])
        used = np.any(
            [fold.outer.training, *(fit.training | fit.scoring for fit in fold.inner)], axis=0
        )
        assert reported
        assert reported.isdisjoint(table.people[used])
        assert not any((fit.training & fit.scoring).any() for fit in fold.inner)


def test_flipping_the_test_labels_changes_nothing_in_the_pack(folder, cache, trained):
    flipped = relabelled(open_cohort(folder), lambda item: item.label ^ (item.split == "test"))
    again = train(flipped, Recipe(), cache, name="wrists").card
    assert again.models["motion"].calibration == trained.card.models["motion"].calibration
    assert again.held_out == trained.card.held_out


def test_shuffled_labels_stay_at_chance(folder, cache):
    cohort, areas = open_cohort(folder), []
    for seed in range(6):
        labels = iter(np.random.default_rng(seed).permutation([0, 1] * 15))
        shuffled = relabelled(cohort, lambda item, labels=labels: next(labels))
        found = train(shuffled, Recipe(pool_splits=True), cache, name="noise").findings
        areas.append(found.held_out.models["motion"].overall.auc.value)
    assert 0.3 < np.mean(areas) < 0.6


def test_near_copies_of_each_person_teach_a_memorising_model_nothing(tmp_path):
    cohort = open_cohort(wrist_cohort(tmp_path / "copies", people=20, effect=0, copies=4))
    recipe = Recipe(systems=[Choice(system="motion_knn")])
    found = train(cohort, recipe, tmp_path / "cache", name="copies").findings.held_out.models[
        "motion"
    ]
    assert found.overall.people == 20
    assert found.overall.auc.value < 0.7
    assert "does not clearly beat" in found.shortcut_warning


def test_a_second_run_reads_only_the_file_that_changed(tmp_path, monkeypatch):
    folder = wrist_cohort(tmp_path / "study", people=3)
    extract(open_cohort(folder), [], tmp_path / "cache")
    (folder / "1-0.csv").write_text(wrist_csv(99, 0))
    read, load = [], Recording.read
    monkeypatch.setattr(
        Recording,
        "read",
        lambda self, *_cache, **options: read.append(self.person) or load(self, **options),
    )
    extract(open_cohort(folder), [], tmp_path / "cache")
    assert read == ["person-1"]


def test_an_unreadable_participant_is_listed_and_skipped(tmp_path):
    folder = wrist_cohort(tmp_path / "study", people=3)
    (folder / "0-0.csv").write_text("")
    (folder / "2-0.csv").unlink()
    table = extract(open_cohort(folder), [], tmp_path / "cache")
    assert [item.person for item in table.recordings] == ["person-1"]
    assert "empty" in dict(table.problems)["person-0"]
    assert "2-0.csv" in dict(table.problems)["person-2"]


def test_a_copy_of_someone_elses_recording_is_skipped(tmp_path):
    folder = wrist_cohort(tmp_path / "study", people=3)
    shutil.copy(folder / "0-0.csv", folder / "2-0.csv")
    table = extract(open_cohort(folder), [], tmp_path / "cache")
    assert dict(table.problems) == {"person-2": "Its recording is a copy of person-0's."}


def test_faces_from_two_trackers_are_refused_by_a_model_that_reads_them(tmp_path, make):
    for person, tracker in enumerate(["OpenFace", "Face Landmarker"]):
        table = make.face_table().assign(tracker=tracker, pose_Tx=person)
        table.to_csv(tmp_path / f"P{person}.csv", index=False)
    (tmp_path / "labels.csv").write_text("id,label\nP0,0\nP1,1")
    cohort, cache = open_cohort(tmp_path), tmp_path / "cache"
    assert len(extract(cohort, [Choice(system="motion").create()], cache).recordings) == 2
    with pytest.raises(InputError, match=r"OpenFace \(1 session.* and Face Landmarker \(1 session"):
        extract(cohort, [Choice(system="face_measures").create()], cache)


def test_features_that_another_version_cached_are_not_reused(folder, monkeypatch):
    recording = open_cohort(folder).recordings[0]
    stamp = recording.stamp
    monkeypatch.setattr("depscreen.cohorts.cohort.__version__", "0.0.1")
    assert recording.stamp != stamp


def test_people_seen_both_ill_and_well_are_learned_from(folder, cache):
    cohort = open_cohort(folder)
    paired = [
        replace(item, person=str(row // 2), split="train")
        for row, item in enumerate(cohort.recordings)
    ]
    found = train(replace(cohort, recordings=paired), Recipe(), cache, name="paired").findings
    overall = found.held_out.models["motion"].overall
    assert (overall.people, overall.auc.value > 0.85) == (15, True)


def test_a_pack_estimates_its_cohorts_questionnaire_better_than_the_mean(folder, cache, tmp_path):
    cohort = open_cohort(folder)
    graded = replace(
        cohort,
        corpus=cohort.corpus.model_copy(update={"scale": "PHQ-8"}),
        recordings=[
            replace(item, severity=3 + 12 * item.label + row % 3)
            for row, item in enumerate(cohort.recordings)
        ],
    )
    made = train(graded, Recipe(), cache, name="graded")
    errors = made.findings.to_dict()["models"]["motion"]["severity"]
    assert errors["mae"] < 0.7 * errors["mean_mae"]
    assert errors["mean_rmse"] == pytest.approx(6.1, abs=0.3)
    assert errors["concordance"] > 0.6
    pack = write_pack(tmp_path, made.card, made.models)
    well, ill = (
        screen(load_session(folder / name), pack, date=TODAY) for name in ("24-0.csv", "25-0.csv")
    )
    assert well.severity.estimate < 10 < ill.severity.estimate
    assert ill.to_dict()["severity"].keys() == {"scale", "estimate", "low", "high"}
    assert ill.severity.scale == "PHQ-8"
    assert ill.replace(date=TODAY.replace(year=2030)).severity is None


def test_one_sex_alone_is_trained_measured_and_marked(folder, cache):
    card = train(open_cohort(folder), Recipe(only_sex="female"), cache, name="women").card
    assert set(card.held_out[0].sex) == {"female"}
    assert "female" in card.models["motion"].caveat


def test_two_systems_may_not_read_one_input():
    for pair in (("motion", "motion_knn"), ("speech", "three_branch")):
        with pytest.raises(InputError, match=pair[1]):
            Recipe(systems=[Choice(system=name) for name in pair]).choices()


@pytest.mark.filterwarnings(
    "ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning"
)
def test_a_dask_cluster_gives_the_same_pack(folder, trained, tmp_path):
    from distributed import LocalCluster

    local = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "dashboard_address": None,
        "host": "127.0.0.1",
    }
    with LocalCluster(**local) as cluster, workers(scheduler=cluster.scheduler_address):
        spread = train(open_cohort(folder), Recipe(), tmp_path, name="wrists")
        assert cluster.scheduler.n_tasks > 0
    assert spread.card.models["motion"].evaluation == trained.card.models["motion"].evaluation


def test_a_pack_holds_no_id_and_no_pickle(pack):
    files = [path for path in pack.folder.rglob("*") if path.is_file()]
    assert {path.suffix for path in files} <= {".json", ".safetensors"}
    assert not any(b"person-" in path.read_bytes() for path in files)


def test_a_pack_is_never_written_over_anything_unasked(pack, trained, tmp_path):
    with pytest.raises(InputError, match="--overwrite"):
        write_pack(pack.folder, trained.card, trained.models)
    (tmp_path / "thesis.txt").write_text("Mine")
    with pytest.raises(InputError, match="not a pack"):
        write_pack(tmp_path, trained.card, trained.models, overwrite=True)
    assert (tmp_path / "thesis.txt").read_text() == "Mine"


def test_a_failed_write_leaves_the_old_pack_whole(pack, trained, tmp_path):
    shutil.copytree(pack.folder, tmp_path / "pack")
    with pytest.raises(AttributeError):
        write_pack(tmp_path / "pack", trained.card, {"motion": None}, overwrite=True)
    assert [path.name for path in tmp_path.iterdir()] == ["pack"]
    assert load_pack(tmp_path / "pack").card == pack.card


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("motion/weights.safetensors", "x", "weights.safetensors is missing or has changed"),
        ("manifest.json", "{", "cannot be read"),
        ("manifest.json", "[]", "cannot be read"),
        ("manifest.json", json.dumps({"format": 1, "files": 3, "card": {}}), "cannot be read"),
        ("manifest.json", json.dumps({"format": 3}), "Update depscreen"),
    ],
)
def test_a_damaged_or_newer_pack_is_named_with_its_cause(pack, tmp_path, name, content, cause):
    shutil.copytree(pack.folder, tmp_path / "copy")
    (tmp_path / "copy" / name).write_text(content)
    with pytest.raises(InputError, match=f"copy.*{cause}"):
        load_pack(tmp_path / "copy")


def test_a_fault_of_ours_is_not_blamed_on_the_pack(pack, tmp_path, monkeypatch):
    shutil.copytree(pack.folder, tmp_path / "copy")
    monkeypatch.setattr("depscreen.models.pack.upgrade_card", None)
    with pytest.raises(InputError, match=r"copy.*itself failed \(TypeError at pack\.py"):
        load_pack(tmp_path / "copy")


def test_a_cohort_in_another_language_gets_the_multilingual_text_model(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "depscreen.language.encoder.embed", lambda texts, **_: np.eye(len(texts), 4)
    )
    for person in range(2):
        said = f"最近我每天都很难过，晚上总是睡不着觉，已经{person}个月了。"
        (tmp_path / f"{person}.txt").write_text(said, encoding="utf-8")
    (tmp_path / "manifest.csv").write_text("participant,path,label\na,0.txt,0\nb,1.txt,1\n")
    with workers(1):
        _, chosen = extract_for(open_cohort(tmp_path), [Choice(system="text")], tmp_path / ".cache")
    assert chosen == [Choice(system="text_multilingual")]


def test_a_shortcut_that_knows_nothing_is_at_chance_and_not_below_it():
    people = np.arange(20)
    labels = people % 2
    scores = Scores(
        people, labels, np.full(20, "unknown"), labels - 0.5, np.zeros(20), 1.0 * labels
    )
    (baseline,) = against(scores, {"left out": -1.0 * labels})
    assert (baseline.auc.value, baseline.lead.value) == (0.5, 0.5)


def test_a_joint_model_that_met_no_face_is_tied_to_no_tracker(tmp_path):
    (tmp_path / "P1.txt").write_text("I have been well, and I sleep through the night.")
    (tmp_path / "labels.csv").write_text("id,label\nP1,0")
    assert extract(open_cohort(tmp_path), [], tmp_path / ".cache").limits("joint").trackers == ()
