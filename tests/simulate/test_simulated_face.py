import numpy as np
import pandas as pd
import pytest

from depscreen.features.face.frames import CHANNEL_COLUMNS, face_features
from depscreen.session import AU_INTENSITY, AU_PRESENCE, FACE_COLUMNS, LANDMARK_FRAMES
from depscreen.simulate.face import PLANTED, openface_table, simulate_face
from depscreen.simulate.landmarks import landmark_frames


def face(seed=0, *, duration_s=180, severity=0.5, fps=30):
    generator = np.random.default_rng(seed)
    return simulate_face(generator, duration_s=duration_s, severity=severity, fps=fps)


def column(track, name):
    return track.values[track.valid, track.columns.index(name)]


def test_a_track_keeps_to_openface_ranges_and_loses_a_few_frames():
    track = face(severity=4)
    assert track.columns == FACE_COLUMNS
    assert track.landmarks.shape == (LANDMARK_FRAMES, 68, 3)
    assert 0.95 < track.valid.mean() < 1
    assert (np.isnan(track.values) == ~track.valid[:, None]).all()
    assert all(
        0 <= column(track, name).min() <= column(track, name).max() <= 5 for name in AU_INTENSITY
    )
    assert all(set(column(track, name)) <= {0, 1} for name in AU_PRESENCE)
    assert np.linalg.norm(
        [column(track, f"gaze_0_{axis}") for axis in "xyz"], axis=0
    ) == pytest.approx(1, abs=1e-5)


def test_severity_goes_with_the_planted_columns_and_with_no_other_action_unit():
    severities = np.linspace(-3, 4, 200)
    tracks = (face(seed, duration_s=20, severity=level) for seed, level in enumerate(severities))
    means = np.array([face_features(track)["moments"][0] for track in tracks])

    def correlation(name):
        return np.corrcoef(severities, means[:, CHANNEL_COLUMNS.index(name)])[0, 1]

    others = set(AU_INTENSITY + AU_PRESENCE) - set(PLANTED) - {"AU45_r"}
    assert min(way * correlation(name) for name, way in PLANTED.items()) > 0.3
    assert max(abs(correlation(name)) for name in others) < 0.25


def test_action_units_have_the_means_and_spreads_of_nevias_people(data):
    real = pd.read_csv(data / "nevia/measures.csv")
    severities = np.random.default_rng(0).normal(0.5, 1.2, 150)
    tracks = [
        face(seed, duration_s=300, severity=level, fps=5) for seed, level in enumerate(severities)
    ]
    for name in AU_INTENSITY:
        for statistic, suffix in ((np.mean, "mean"), (np.std, "sd")):
            found = [statistic(column(track, name)) for track in tracks]
            wanted = real[f"{name}_{suffix}"]
            assert np.mean(found) == pytest.approx(wanted.mean(), abs=0.35 * wanted.std()), name
            assert np.std(found) == pytest.approx(wanted.std(), rel=0.3), name


def test_dimpling_rises_with_severity_while_smiles_and_lowered_lip_corners_fall():
    well, low = face(severity=0), face(severity=1.5)
    changes = [
        column(low, f"AU{n}_r").mean() - column(well, f"AU{n}_r").mean() for n in (12, 14, 15)
    ]
    assert np.sign(changes).tolist() == [-1, 1, -1]


def test_one_seed_gives_one_face_at_any_frame_rate():
    np.testing.assert_allclose(face(fps=60).values[::2], face(fps=30).values, atol=1e-4)


def test_failed_frames_are_written_as_zeros():
    track = face()
    table = openface_table(track)
    assert list(table)[:5] == ["frame", "face_id", "timestamp", "confidence", "success"]
    assert table.frame.iloc[0] == 1
    assert (table.success == track.valid).all()
    assert not table.loc[~track.valid, ["confidence", *FACE_COLUMNS]].to_numpy().any()
    np.testing.assert_allclose(table.AU12_r[track.valid], column(track, "AU12_r"), atol=0.0051)


@pytest.mark.parametrize(
    ("name", "point", "origin", "axis", "sign"),
    [("pose_Rx", 8, 27, 2, 1), ("pose_Ry", 30, 0, 0, -1), ("AU12_r", 54, 48, 0, 1)],
    ids=["head down", "head to the picture's left", "a smile widens the mouth"],
)
def test_landmarks_follow_the_columns_with_openface_signs(name, point, origin, axis, sign):
    track = face(duration_s=60)
    points = landmark_frames(track, np.random.default_rng(0))[track.valid]
    offset = points[:, point, axis] - points[:, origin, axis]
    assert sign * np.corrcoef(offset, column(track, name))[0, 1] > 0.6
