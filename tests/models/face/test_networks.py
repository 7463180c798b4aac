from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
import torch
from captum.attr import IntegratedGradients

import depscreen
from depscreen.errors import Declined, InputError
from depscreen.features.face.frames import CHANNEL_COLUMNS
from depscreen.models.base import Examples
from depscreen.models.face.layers import LstmEncoder
from depscreen.models.face.runs import VGG_WIDTH
from depscreen.models.registry import FACE_ENCODERS, FACE_FUSIONS, create
from depscreen.session import AU_INTENSITY, FACE_COLUMNS, ROTATION, FaceTrack, Session
from depscreen.simulate.face import PLANTED, simulate_face
from depscreen.simulate.landmarks import mean_face

DEFAULT = "window_lstm_intermediate"
QUICK = {"epochs": 2, "batch_size": 4, "fewest_batches": 1, "sampled_s": 2, "drop_rate": 0}
QUICK_LANDMARKS = {"epochs": 7, "batch_size": 4, "image_size": (32, 8)}
MOUTH = range(48, 68)


def face(seed, severity=0.5, *, duration_s=12, fps=30):
    generator = np.random.default_rng(seed)
    return simulate_face(generator, duration_s=duration_s, severity=severity, fps=fps)


def only(track, columns):
    kept = [track.columns.index(column) for column in columns]
    return replace(track, columns=tuple(columns), values=track.values[:, kept])


def raised(track, column, amount):
    values = track.values.copy()
    values[:, track.columns.index(column)] += amount
    return replace(track, values=values)


def severe(seed, label):
    return face(seed, 6 * label - 2.5)


def open_mouthed(seed, label):
    points = mean_face() + np.random.default_rng(seed).normal(0, 0.3, (16, 68, 3))
    points[:, 49:54, 1] -= 3 * label
    points[:, 55:60, 1] += 3 * label
    return replace(face(seed), landmarks=points.astype(np.float32))


def fitted(name, person, *, people=20, **options):
    model = create(name, **options)
    labels = np.arange(people) % 2
    rows = [model.extract(Session(face=person(*pair))) for pair in enumerate(labels)]
    model.fit(Examples(rows, labels, np.arange(people), np.full(people, np.nan)), seed=0)
    return model


def score(model, track):
    return model.score(model.extract(Session(face=track)))


def explain(model, track):
    session = Session(face=track)
    return model.explain(session, model.extract(session))


def assert_separates(model, person):
    well, depressed = (
        [score(model, person(100 + 2 * seed + label, label)) for seed in range(4)]
        for label in (0, 1)
    )
    assert max(well) < min(depressed)


def assert_survives_saving(name, model, track, folder):
    model.save(folder)
    loaded = create(name, **model.model_dump(mode="json"))
    loaded.load(folder)
    assert score(loaded, track) == score(model, track)


@pytest.fixture(scope="module")
def model():
    """The default network, on people who differ as the simulation plants."""
    return fitted(
        DEFAULT,
        lambda seed, label: face(seed, 3 * label - 1),
        people=40,
        epochs=6,
        batch_size=4,
        sampled_s=4,
    )


@pytest.fixture(scope="module")
def frown_model():
    """The default network, on people whose label shows in AU15 alone, with no presence columns."""

    def person(seed, label):
        return only(raised(face(seed), "AU15_r", 2 * label), ROTATION + AU_INTENSITY)

    return fitted(DEFAULT, person, people=60, epochs=6, batch_size=4, sampled_s=2)


@pytest.mark.parametrize(
    "name",
    [f"{encoder}_{fusion}" for encoder in FACE_ENCODERS for fusion in FACE_FUSIONS]
    + ["run_cnn_bilstm"],
)
def test_every_network_learns_is_explained_and_survives_saving(name, tmp_path):
    model = fitted(name, severe, groups=("rotation", "au_intensity"), **QUICK)
    assert_separates(model, severe)
    found = explain(model, face(200, 3))
    assert [feature.column for feature in found.features] == [*ROTATION, *AU_INTENSITY]
    assert found.completeness_error <= 0.01
    assert_survives_saving(name, model, face(200), tmp_path)


def test_the_simulations_planted_columns_lead_with_the_right_sign(model):
    features = explain(model, face(100, 4, duration_s=60)).features
    leading = sorted(features, key=lambda feature: -abs(feature.signed))[:4]
    assert all(feature.column in PLANTED and feature.signed > 0 for feature in leading)


def test_a_planted_feature_is_found(frown_model):
    features = explain(frown_model, raised(face(100), "AU15_r", 2)).features
    assert max(features, key=lambda feature: feature.signed).column == "AU15_r"
    assert max(features, key=lambda feature: feature.absolute).column == "AU15_r"


def test_a_planted_moment_is_found_on_the_recordings_clock(frown_model):
    track = face(100, duration_s=60)
    track = raised(track, "AU15_r", 0.6 + 4 * ((track.times_s >= 41) & (track.times_s < 45)))
    moment = explain(frown_model, replace(track, times_s=track.times_s + 100)).moments[0]
    assert (moment.start_s, moment.end_s) == (141, 145)
    assert moment.push > 0
    assert moment.features[0] == "AU15, lip-corner drop"


def test_removing_the_top_features_moves_the_score_more_than_removing_random_ones(model):
    track = face(101, 3)
    ranked = sorted(explain(model, track).features, key=lambda feature: -feature.signed)
    columns = [feature.column for feature in ranked]

    def moved_without(removed):
        return abs(
            score(model, track)
            - score(model, only(track, [name for name in columns if name not in removed]))
        )

    generator = np.random.default_rng(0)
    at_random = [moved_without(generator.choice(columns, 5, replace=False)) for _ in range(10)]
    assert moved_without(columns[:5]) > max(at_random)


def test_batches_and_few_steps_match_plain_captum_on_the_whole_network(model, monkeypatch):
    monkeypatch.setattr("depscreen.models.face.windows._BATCH_FRAMES", 150)
    track = face(102, 3, duration_s=14.5)
    track.valid[100:170], track.values[100:170] = False, np.nan
    features = model.extract(Session(face=track))
    windows = model.cut(features, np.arange(0, len(track.valid), 30))[0][None]
    network = model._network
    assert model.score(features) == pytest.approx(float(network(windows)), abs=1e-5)

    def logit(values):
        return network(values.masked_fill(windows.isnan(), torch.nan))

    filled = torch.where(windows.isnan(), network.mean, windows)
    plain = IntegratedGradients(logit).attribute(filled, network.mean.expand_as(filled))
    by_second = plain[0].sum(dim=1).numpy()
    behind = np.array(CHANNEL_COLUMNS)[model.channels]
    found = explain(model, track)
    expected = np.stack(
        [by_second[:, behind == each.column].sum(axis=1) for each in found.features]
    )
    assert np.abs(found.heat - expected).sum() < 0.01 * np.abs(expected).sum()
    assert not np.array(found.heat)[:, 4].any()


def test_columns_missing_here_or_in_training_are_not_explained_and_change_nothing(frown_model):
    track = only(face(103), ("pose_Rx", "AU15_r", "AU12_c"))
    assert [each.column for each in explain(frown_model, track).features] == ["pose_Rx", "AU15_r"]
    assert score(frown_model, track) == score(frown_model, only(track, ("pose_Rx", "AU15_r")))


def test_a_file_with_none_of_the_learned_columns_is_declined(frown_model):
    with pytest.raises(Declined, match=r"learned from \(Head pose, AU intensity\)"):
        score(frown_model, only(face(103), ("gaze_angle_x", "AU12_c")))


def test_a_cohort_without_the_chosen_groups_is_refused():
    with pytest.raises(InputError, match="has gaze_angle columns"):
        fitted(
            DEFAULT, lambda seed, _: only(face(seed), ROTATION), people=6, groups=("gaze_angle",)
        )


def test_a_long_failed_stretch_does_not_dilute_the_score(model):
    track = face(104, 3, duration_s=20)
    values = np.vstack([track.values, np.full_like(track.values, np.nan)])
    padded = FaceTrack(np.arange(1200) / 30, FACE_COLUMNS, values, ~np.isnan(values[:, 0]))
    assert score(model, padded) == pytest.approx(score(model, track), abs=1e-4)


@pytest.mark.parametrize("fps", [25, 60])
def test_the_frame_rate_hardly_moves_the_score(model, fps):
    assert score(model, face(105, fps=fps)) == pytest.approx(score(model, face(105)), abs=0.05)


@pytest.mark.parametrize("step", [2, 2.4])
def test_a_real_recording_thinned_from_60_frames_a_second_keeps_its_score(model, data, step):
    track = depscreen.load_session([data / "samples/openface/facsvatar_60fps_cleaned.csv"]).face
    kept = np.arange(0, len(track.valid), step).astype(int)
    thinned = FaceTrack(track.times_s[kept], track.columns, track.values[kept], track.valid[kept])
    class_gap = score(model, face(105, 2)) - score(model, face(105, -1))
    assert score(model, thinned) == pytest.approx(score(model, track), abs=0.05 * class_gap)


def test_threads_share_a_model_and_read_only_features(model):
    session = Session(face=face(106))
    features = model.extract(session)
    for array in features.values():
        array.flags.writeable = False
    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(lambda _: model.explain(session, features), range(3)))
    assert found == [model.explain(session, features)] * 3


def test_an_lstm_with_runaway_feedback_stops_latching_in_training():
    torch.manual_seed(0)
    encoder = LstmEncoder(1, 16).requires_grad_(False)
    for weight in encoder.lstm.parameters():
        weight.zero_()
    encoder.lstm.weight_ih_l0[32:48] = 1
    encoder.lstm.weight_hh_l0[32:48] = 0.5
    nudge, mask = torch.full((1, 30, 1), 0.001), torch.ones(1, 30, dtype=torch.bool)
    assert encoder.eval()(nudge, mask).min() > 0.1
    assert encoder.train()(nudge, mask).max() < 0.002


def test_vgg_features_are_learned_explained_and_required(tmp_path):
    def person(seed, label):
        embedding = np.random.default_rng(seed).random((300, VGG_WIDTH), dtype=np.float32)
        embedding[:, :1000] += label
        embedding[7] = 0
        return replace(face(seed), embedding=embedding)

    model = fitted("run_cnn_bilstm_vgg", person, **QUICK | {"epochs": 6})
    assert model.needs_face_embedding
    assert_separates(model, person)
    features = explain(model, person(200, 1)).features
    assert max(features, key=lambda feature: feature.signed).name == "VGG face features"
    assert_survives_saving("run_cnn_bilstm_vgg", model, person(200, 1), tmp_path)
    with pytest.raises(Declined, match=r"CNN_VGG\.mat"):
        score(model, face(200))


@pytest.mark.parametrize("name", ["landmark_cnn", "landmark_cnn_lstm"])
def test_landmark_networks_learn_and_point_to_the_mouth(name, tmp_path):
    model = fitted(name, open_mouthed, **QUICK_LANDMARKS)
    assert_separates(model, open_mouthed)
    found = explain(model, open_mouthed(200, 1))
    assert len(found.points) == len(found.absolute) == 68
    assert np.argmax(found.signed) in MOUTH
    assert found.completeness_error <= 0.01
    assert_survives_saving(name, model, face(200), tmp_path)


def test_landmarks_of_the_other_kind_or_none_are_declined():
    def mostly_flat(seed, label):
        track = face(seed)
        return replace(track, landmarks=track.landmarks[..., : 2 if seed else 3])

    model = fitted("landmark_cnn", mostly_flat, people=8, epochs=1, image_size=8)
    assert np.isfinite(score(model, mostly_flat(9, 0)))
    with pytest.raises(Declined, match="has 3D landmarks, and this model learned from 2D"):
        score(model, face(9))
    with pytest.raises(Declined, match="no landmarks"):
        score(model, replace(face(9), landmarks=None))


def test_the_image_size_is_fixed_in_the_stored_options(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    options = create("landmark_cnn").model_dump()
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert create("landmark_cnn", **options).image_size == 224
    assert create("landmark_cnn").image_size == (64, 8)
