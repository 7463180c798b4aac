"""Google's average face, put in a known pose before a pinhole camera."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from depscreen.media.face.geometry import COLUMNS, pose_and_gaze
from depscreen.media.face.model_file import read_model
from depscreen.media.face.networks import Networks

SIZE, FOCAL = (1280, 720), 875.0


@pytest.fixture(scope="module")
def average(data):
    return Networks(read_model()).average_face


def photographed(average, angles, place, gaze):
    """The mesh as the network gives it: depth in pixels, along the line of sight to the head."""
    turn = Rotation.from_euler("XYZ", angles)
    corners = average[[(33, 133), (263, 362)], :].mean(axis=1)
    pivots = corners + np.array([[-0.7, -1.05, 7.8], [0.7, -1.05, 7.8]])
    points = turn.apply(np.vstack([average, np.repeat(pivots, 5, axis=0)]) - average.mean(axis=0))
    direction = np.array([*np.tan(gaze), -1])
    points[468:] += 10.5 * direction / np.linalg.norm(direction)
    depth = points @ place / np.linalg.norm(place) * FOCAL / place[2]
    points += place
    return np.column_stack([FOCAL * points[:, :2] / points[:, 2:] + np.divide(SIZE, 2), depth])


angle, aside = st.floats(-0.45, 0.45), st.floats(-150, 150)


@given(
    angles=st.tuples(angle, angle, angle),
    place=st.tuples(aside, aside, st.floats(700, 1200)),
    gaze=st.tuples(angle, angle),
)
def test_pose_place_and_gaze_come_back_in_openfaces_signs_and_sizes(average, angles, place, gaze):
    mesh = photographed(average, angles, np.array(place), gaze)
    found = dict(zip(COLUMNS, pose_and_gaze(mesh, average, SIZE), strict=True))
    assert [found[f"pose_R{axis}"] for axis in "xyz"] == pytest.approx(angles, abs=0.04)
    assert [found[f"pose_T{axis}"] for axis in "xyz"] == pytest.approx(place, rel=0.05, abs=6)
    assert [found[f"gaze_angle_{axis}"] for axis in "xy"] == pytest.approx(gaze, abs=0.05)


def test_the_signs_mean_what_openface_documents(average):
    def nose(*angles):
        mesh = photographed(average, angles, np.array([0, 0, 800.0]), (0, 0))
        return mesh[1, :2] - mesh[168, :2]

    across, down = nose(0, 0, 0)
    assert nose(0.3, 0, 0)[1] > down, "head down"
    assert nose(0, 0.3, 0)[0] < across, "turned to the picture's left"
    assert nose(0, 0, 0.3)[0] < across, "clockwise, which swings the nose to the left"
