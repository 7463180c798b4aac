"""Every motion model, on simulated wrists."""

import datetime as dt
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from depscreen.errors import Declined, InputError
from depscreen.models.base import Examples
from depscreen.models.classifiers import RowsModel
from depscreen.models.registry import create
from depscreen.session import UNSTATED_DEVICE, Session
from depscreen.simulate.motion import simulate_actigraphy

SYSTEMS = {
    "motion": ("motion", {}),
    "forest": ("motion_forest", {}),
    "knn": ("motion_knn", {}),
    "xgboost": ("motion_xgboost", {}),
    "grid": ("motion_knn", {"tuning": "grid"}),
    "optuna": ("motion_xgboost", {"tuning": "optuna", "trials": 4}),
    "lstm": ("motion_lstm", {"epochs": 12}),
    "attention": ("motion_attention_lstm", {"epochs": 12}),
}
LABELS = np.arange(36) % 2
TRAINING = 24


def wrist(seed, severity=0.0, days=4):
    generator = np.random.default_rng(seed)
    return simulate_actigraphy(generator, days=days, severity=severity, end=dt.date(2026, 3, 8))


def examples_for(model, wrists):
    features = [model.extract(Session(actigraphy=one)) for one in wrists]
    people = np.arange(len(wrists))
    return Examples(features, LABELS[people], people, np.full(len(people), np.nan))


def score(model, actigraphy):
    return model.score(model.extract(Session(actigraphy=actigraphy)))


def unfitted(system):
    name, options = SYSTEMS[system]
    return create(name, **options)


@pytest.fixture(scope="module")
def wrists():
    return [wrist(seed, 3.0 * label) for seed, label in enumerate(LABELS)]


@pytest.fixture(scope="module")
def train(wrists, tmp_path_factory):
    """Gives a system as fitted, the same loaded from its folder, and the folder."""
    done = {}

    def train(system):
        if system not in done:
            model, loaded, folder = unfitted(system), unfitted(system), tmp_path_factory.mktemp("m")
            model.fit(examples_for(model, wrists[:TRAINING]), seed=0)
            model.save(folder)
            loaded.load(folder)
            done[system] = model, loaded, folder
        return done[system]

    return train


@pytest.mark.parametrize("system", SYSTEMS)
def test_learns_a_planted_effect_and_survives_saving(train, wrists, system):
    model, loaded, _ = train(system)
    held_out = examples_for(model, wrists[TRAINING:]).features
    scores = [model.score(features) for features in held_out]
    assert roc_auc_score(LABELS[TRAINING:], scores) > 0.9
    assert [loaded.score(features) for features in held_out] == scores


@pytest.mark.parametrize("system", ["motion", "forest", "lstm"])
def test_only_a_watch_like_the_training_ones_is_scored(train, system):
    model, week = train(system)[1], wrist(99, days=7)
    for spelling in ("actiwatch-aw4", "AW4"):
        assert score(model, replace(week, device=spelling)) == score(model, week)
    for device in ("ActiGraph", "Actiwatch 7", "unknown", UNSTATED_DEVICE):
        with pytest.raises(Declined, match=device):
            score(model, replace(week, device=device))
    for scale in (0.1, 10):
        with pytest.raises(Declined, match="units"):
            score(model, replace(week, counts=scale * week.counts))


def test_a_model_trained_on_another_device_scores_that_one_alone(wrists):
    model = unfitted("motion")
    others = [replace(one, device="ActiGraph") for one in wrists[:8]]
    model.fit(examples_for(model, others), seed=0)
    assert np.isfinite(score(model, others[0]))
    with pytest.raises(Declined, match="kind of watch"):
        score(model, wrists[0])


@pytest.mark.parametrize("actigraphy", [None, wrist(0, days=2)], ids=["none", "two days"])
def test_too_few_days_are_declined(actigraphy):
    with pytest.raises(Declined, match=r"No wrist|on 2 of the days"):
        unfitted("motion").extract(Session(actigraphy=actigraphy))


def test_days_on_a_table_change_nothing(train):
    model, week = train("motion")[0], wrist(99, days=7)
    worn = replace(week, counts=week.counts[:"2026-03-05"])
    abandoned = replace(week, counts=worn.counts.reindex(week.counts.index, fill_value=0))
    assert score(model, abandoned) == pytest.approx(score(model, worn), abs=0.01)


def test_tuning_is_seeded_quiet_and_split_by_person(wrists, monkeypatch, capfd):
    fitted_on, fit = [], RowsModel._fitted

    def spy(self, examples, settings, seed):
        fitted_on.append((examples.people, settings))
        return fit(self, examples, settings, seed)

    monkeypatch.setattr(RowsModel, "_fitted", spy)
    model = create("motion_knn", tuning="optuna", trials=4)
    twice_each = examples_for(model, wrists[:12]).take(np.tile(np.arange(12), 2))
    for _ in range(2):
        model.fit(twice_each, seed=3)
    people, settings = zip(*fitted_on, strict=True)
    assert settings[:13] == settings[13:]
    assert [len(part) for part in people[:13]] == [16] * 12 + [24]
    assert all(set(np.bincount(part)) <= {0, 2} for part in people)
    assert capfd.readouterr() == ("", "")


def test_another_kind_of_classifier_in_the_folder_is_refused(train):
    with pytest.raises(InputError, match="does not hold the forest"):
        unfitted("forest").load(train("knn")[2])


def test_a_stored_type_that_no_classifier_needs_is_refused(train, tmp_path):
    import skops.io

    shutil.copytree(train("knn")[2], tmp_path, dirs_exist_ok=True)
    skops.io.dump(InputError("not a classifier"), tmp_path / "classifier.skops")
    with pytest.raises(InputError, match="does not hold the knn"):
        unfitted("knn").load(tmp_path)


def test_the_starter_models_import_no_training_library():
    script = (
        "import sys, depscreen.models.motion.measures, depscreen.models.voice.measures;"
        "import depscreen.features.voice.traces;"
        "print(*{'torch', 'sklearn', 'librosa', 'xgboost'} & set(sys.modules), end='')"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == ""
