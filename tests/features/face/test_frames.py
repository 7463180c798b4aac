import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from depscreen.errors import Declined
from depscreen.features.face.frames import face_features, resample, usable_track
from depscreen.features.face.landmarks import normalise_landmarks
from depscreen.features.face.names import GROUPS, NAMES
from depscreen.features.face.observed import observe_face
from depscreen.session import AU_INTENSITY, FACE_COLUMNS, FaceTrack, Session
from depscreen.simulate.landmarks import mean_face


def clock(duration_s=20, fps=30):
    return np.arange(round(duration_s * fps)) / fps


def track(times_s, failed=False, **signals):
    valid = ~np.broadcast_to(failed, times_s.shape)
    values = np.empty((len(times_s), len(signals)), dtype=np.float32)
    for index, signal in enumerate(signals.values()):
        values[:, index] = np.where(valid, signal, np.nan)
    return FaceTrack(times_s, tuple(signals), values, valid)


def resampled(face):
    return resample(face)[:, FACE_COLUMNS.index(face.columns[0])]


def measures(face):
    return {measure.name: measure.value for measure in observe_face(face)}


def test_every_column_has_a_group_and_a_name_of_its_own():
    assert len({NAMES[column] for column in FACE_COLUMNS}) == len(FACE_COLUMNS)
    assert {GROUPS[column] for column in FACE_COLUMNS} == {
        "Head pose",
        "Gaze",
        "AU intensity",
        "AU presence",
    }


@given(st.floats(5, 120), st.floats(0, 5000))
def test_a_ramp_is_the_same_ramp_at_any_frame_rate_and_start(fps, start_s):
    times_s = clock(fps=fps)
    found = resampled(track(start_s + times_s, pose_Rx=times_s))
    np.testing.assert_allclose(found[3:580], clock()[3:580], atol=1e-4)


def test_nothing_is_invented_across_failed_frames_or_missing_rows():
    times_s = clock(fps=25)
    times_s = times_s[(times_s < 14) | (times_s >= 16)]
    level = np.digitize(times_s, (5.5, 15))
    found = resampled(track(times_s, (times_s >= 5) & (times_s < 6), pose_Rx=level))
    assert np.isnan(found[151:179]).all()
    assert np.isnan(found[424:476]).all()
    assert set(found[~np.isnan(found)].round(5)) == {0, 1, 2}


def test_where_the_camera_stands_changes_nothing():
    nodding = 0.1 * np.sin(3 * clock())
    level, raised = (face_features(track(clock(), pose_Rx=nodding + tilt)) for tilt in (0, 0.4))
    np.testing.assert_allclose(level["frames"], raised["frames"], atol=2e-3)


@pytest.mark.parametrize(
    ("face", "reason"),
    [
        (None, "no facial features"),
        (track(clock(5), AU12_r=clock(5)), "only 5.0 seconds"),
        (track(np.zeros(1), AU12_r=1), "only 0.0 seconds"),
        (track(clock(), True, AU12_r=1), "only 0.0 seconds"),
        (track(clock(100), clock(100) >= 20, AU12_r=clock(100)), "only 20% of the frames"),
        (track(clock(fps=1), AU12_r=clock(fps=1)), "only 1.0 times a second"),
        (track(clock(), AU12_r=0, pose_Rx=0.2), "never change"),
        (track(clock()), "no head pose, gaze or action units"),
    ],
)
def test_an_unusable_track_is_declined_with_its_reason(face, reason):
    with pytest.raises(Declined, match=reason):
        face_features(usable_track(Session(face=face)))


@pytest.mark.parametrize("fps", [25, 30, 60])
def test_measures_of_known_behaviour(fps):
    times_s = clock(120, fps)
    found = measures(
        track(
            times_s,
            pose_Rx=0.3,
            pose_Ry=np.radians(10) * np.sin(np.pi * times_s / 2.5),
            pose_Rz=0,
            AU12_c=times_s < 30,
            AU45_c=(times_s + 2) % 4 < 0.3,
        )
    )
    assert found == pytest.approx(
        {"Smiling (AU12)": 25, "Blinks (AU45)": 15, "Head movement": 8, "Head range": 20 / np.pi},
        rel=0.02,
    )


def test_intensity_stands_in_for_presence_and_failed_time_is_not_counted():
    found = measures(track(clock(40), clock(40) >= 20, AU12_r=2.0 * (clock(40) < 10)))
    assert found == pytest.approx({"Smiling (AU12)": 50}, rel=0.01)


def test_a_mean_intensity_needs_most_of_the_units():
    units = {name: 2.0 * (clock(40) < 10) for name in AU_INTENSITY}
    found = measures(track(clock(40), clock(40) >= 20, **units))
    assert found["Mean action-unit intensity"] == pytest.approx(1, rel=0.01)


@pytest.mark.parametrize("face", [track(clock(5), AU12_c=1), track(clock())])
def test_too_little_gives_no_measures(face):
    assert observe_face(face) == ()


@given(st.tuples(*[st.floats(-0.6, 0.6)] * 3), st.floats(0.2, 5))
def test_landmarks_ignore_the_cameras_angle_and_distance(angles, scale):
    frames = np.stack([mean_face() @ Rotation.from_euler("y", yaw).as_matrix() for yaw in (0, 0.2)])
    moved = scale * frames @ Rotation.from_euler("xyz", angles).as_matrix() + (30, -10, 600)
    found = normalise_landmarks(moved.astype(np.float32))
    np.testing.assert_allclose(found, normalise_landmarks(frames), atol=1e-4)
    assert np.abs(found[0] - found[-1]).max() > 0.1


def test_one_flat_frame_is_repeated_upright_with_no_depth():
    found = normalise_landmarks(mean_face()[None, :, :2])
    assert found.shape == (16, 68, 3)
    assert not found[..., 2].any()
    assert found[0, 8, 1] > 0 > found[0, 36, 0]


@pytest.mark.parametrize(
    "points", [np.zeros((16, 68, 3)), np.arange(68.0).repeat(2).reshape(1, 68, 2)]
)
def test_landmarks_in_a_point_or_a_line_are_declined(points):
    with pytest.raises(Declined, match="do not form a face"):
        normalise_landmarks(points)
