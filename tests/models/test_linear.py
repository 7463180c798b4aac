from dataclasses import replace
from typing import ClassVar

import numpy as np
import pytest

from depscreen.models.base import Examples
from depscreen.models.linear import Caption, LinearModel
from depscreen.session import Session


class Toy(LinearModel):
    labels: ClassVar = {
        "a": Caption("Signal", "s"),
        "b": Caption("Noise"),
        "c": Caption("Constant"),
    }
    feature_key: ClassVar = "toy"
    extract: ClassVar = None


@pytest.fixture
def examples():
    rows = np.random.default_rng(0).normal(size=(60, 3)) * (1, 100, 0) + (5, 0, 7)
    labels = (rows[:, 0] > 5.5).astype(int)
    return Examples([{"measures": row} for row in rows], labels, np.arange(60), rows[:, 0])


def fitted(examples):
    model = Toy()
    model.fit(examples, seed=0)
    return model


def scores(model, examples):
    return np.array([model.score(features) for features in examples.features])


def test_the_score_is_in_deviations_from_midway_between_the_classes(examples):
    found = scores(fitted(examples), examples)
    assert np.corrcoef(found, examples.severity)[0, 1] > 0.999
    assert found.std() == pytest.approx(1)
    assert found[examples.labels == 1].mean() == pytest.approx(-found[examples.labels == 0].mean())


def test_one_missing_questionnaire_score_falls_back_on_the_labels(examples):
    patchy = replace(examples, severity=np.r_[np.nan, -examples.severity[1:]])
    assert np.corrcoef(scores(fitted(patchy), examples), examples.severity)[0, 1] > 0.9


def test_a_person_with_many_recordings_counts_once(examples):
    repeated = examples.take(np.r_[np.arange(60), np.zeros(40, int)])
    assert scores(fitted(repeated), examples) == pytest.approx(scores(fitted(examples), examples))


def test_a_value_beyond_training_pushes_no_further_than_the_most_extreme(examples):
    model = fitted(examples)
    extreme = np.array([examples.severity.max(), 0, 7])
    assert model.score({"measures": extreme * 1e6}) == model.score({"measures": extreme})


def test_the_explanation_adds_up_to_the_score(examples):
    model, features = fitted(examples), examples.features[0]
    signal, noise, constant = model.explain(Session(), features).measures
    assert (signal.name, signal.value, signal.unit) == ("Signal", features["measures"][0], "s")
    assert signal.typical == np.median(examples.severity)
    assert signal.push + noise.push == pytest.approx(model.score(features))
    assert constant.push == 0


def test_identical_people_score_zero_not_nan(examples):
    alike = replace(examples, features=[examples.features[0]] * 60)
    assert not scores(fitted(alike), examples).any()
