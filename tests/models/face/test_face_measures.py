from dataclasses import replace

import numpy as np
import pytest
import torch
from captum.attr import IntegratedGradients

from depscreen import load_pack, screen
from depscreen.errors import Declined
from depscreen.features.face.speaking import speaking_units
from depscreen.models.base import Examples
from depscreen.models.registry import create
from depscreen.session import AU_INTENSITY, FaceTrack, Session, Transcript, Turn

TIMES = np.arange(40 * 30) / 30
SPEAKING = Transcript(
    (Turn("How are you?", 0, 20, role="interviewer"), Turn("Fine.", 20, 40, role="participant"))
)


def face(seed=0, columns=AU_INTENSITY, **levels):
    values = np.random.default_rng(seed).uniform(0, 0.1, (len(TIMES), len(columns)))
    for unit, level in levels.items():
        values[:, columns.index(f"{unit}_r")] += level
    return FaceTrack(TIMES, columns, values.astype(np.float32), np.ones(len(TIMES), bool))


def result_for(track, **settings):
    return screen(Session(face=track), conversation="relaxed", **settings)


def test_only_the_participants_own_speaking_time_is_measured():
    model, track = create("face_signs"), face(AU12=np.where(TIMES < 20, 3, 1))
    assert model.extract(Session(SPEAKING, face=track))["measures"][0] == pytest.approx(1.05, 0.01)
    assert model.extract(Session(face=track))["measures"][0] == pytest.approx(2.05, 0.01)
    with pytest.raises(Declined, match="began together"):
        model.extract(Session(SPEAKING, face=replace(track, times_s=TIMES + 35)))


def test_the_attributions_are_captums_and_find_the_moment():
    model = load_pack().model("face_measures")
    session = Session(SPEAKING, face=face(AU12=0.5 + 3 * (abs(TIMES - 30) < 2), AU14=0.4, AU15=0.2))
    features, learned = model.extract(session), model._learned
    explanation = model.explain(session, features)

    frames = torch.tensor(speaking_units(session, list(model.labels))[600:], dtype=torch.float64)
    centre, weights = torch.tensor(learned.centre), torch.tensor(learned.weights)
    expected = IntegratedGradients(lambda batch: (batch.mean(1) - centre) @ weights).attribute(
        frames[None], centre.expand(1, 600, 3), n_steps=2
    )[0]
    by_second = expected.reshape(20, 30, 3).sum(1).T.numpy()
    assert np.array(explanation.heat) == pytest.approx(
        np.pad(by_second, ((0, 0), (20, 0))), abs=1e-4
    )
    assert sum(each.signed for each in explanation.features) == pytest.approx(
        model.score(features), abs=1e-4
    )
    assert (explanation.moments[0].start_s, explanation.moments[0].push < 0) == (28, True)


def test_in_the_starter_a_smile_counts_against_depression_within_the_cap():
    flat, smiling = (
        result_for(face(AU12=level, AU14=0.5, AU15=0.2)).to_dict()["models"]["face_measures"]
        for level in (0, 3)
    )
    assert (flat["counted"], flat["evidence"], smiling["evidence"]) == (True, 0.5, -0.5)
    assert flat["measures"][0]["percentile"] < 10 < 90 < smiling["measures"][0]["percentile"]


def test_another_trackers_face_is_shown_and_not_counted():
    result = result_for(replace(face(AU12=1), tracker="LibreFace"), explain=False)
    assert result.probability is None
    assert "measured by LibreFace" in result.outcome.not_counted["face_measures"]


def test_a_missing_action_unit_is_named():
    result = result_for(face(columns=("AU12_r", "AU14_r")), explain=False)
    assert "AU15" in result.scores["face_measures"].reason


def test_the_learned_model_finds_any_unit_and_needs_none_that_its_cohort_lacked():
    model, labels = create("face_measures"), np.arange(30) % 2
    rows = [
        model.extract(Session(face=face(seed, ("AU04_r", "AU17_r"), AU17=0.5 * label)))
        for seed, label in enumerate(labels)
    ]
    model.fit(Examples(rows, labels, np.arange(30), np.full(30, np.nan)), seed=0)
    assert [model.score(row) > 0 for row in rows] == labels.astype(bool).tolist()
    assert model.score(model.extract(Session(face=face(99, AU17=0.5, AU12=4)))) > 0
