"""Head pose and gaze from a face's mesh, in OpenFace's axes, units and signs.

x runs to the picture's right, y down and z away from the camera.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from depscreen.media.face.networks import LEFT_EYE, RIGHT_EYE
from depscreen.media.face.square import Points
from depscreen.session import GAZE_ANGLE, GAZE_VECTOR, LOCATION, ROTATION

COLUMNS = ROTATION + LOCATION + GAZE_ANGLE + GAZE_VECTOR

# The nose, forehead, eye corners, cheekbones and temples, which speech and expression hardly move.
_RIGID = [
    *(4, 6, 10, 168, 195, 33, 263, 133, 362, 54, 284, 67, 297, 117, 346),
    *(119, 348, 121, 350, 127, 356, 143, 372, 198, 420, 234, 454),
]
_IRISES = [468, 473]
_EYES = [RIGHT_EYE, LEFT_EYE]
_IRIS_REACH_MM = 10.5
"""From the point that an eye turns about to its iris."""
_PIVOTS_MM = np.array([[-0.7, -1.05, 7.8], [0.7, -1.05, 7.8]])
"""From midway between each eye's corners to that point, in the head's own axes.

Set on FER2013's training pictures, so that their median gaze is at the camera.
"""
_FURTHEST_GLANCE = 0.95


class _Head(NamedTuple):
    """How the average face is turned and enlarged, in pixels a mm, to lie on a mesh."""

    centre: Points
    rotation: NDArray[np.float64]
    scale: float


def pose_and_gaze(
    points: Points, average_face: Points, size: tuple[int, int]
) -> NDArray[np.float64]:
    """`COLUMNS` for one mesh in a picture of this width and height.

    The lens is unknown, so its focal length is guessed from the size, as OpenFace guesses it.
    """
    head = _fit_head(points, average_face)
    focal = 250 * (max(size) / 640 + min(size) / 480)
    middle = np.divide(size, 2)
    location = np.append(head.centre - middle, focal) / head.scale
    turn = _from_line_of_sight(location) @ head.rotation
    angles = (
        np.arctan2(-turn[1, 2], turn[2, 2]),
        np.arcsin(turn[0, 2].clip(-1, 1)),
        np.arctan2(-turn[0, 1], turn[0, 0]),
    )
    eyes = [_from_line_of_sight(np.append(iris - middle, focal)) for iris in points[_IRISES, :2]]
    gaze = np.einsum("eij,ej->ei", eyes, _gaze(points, head))
    both = gaze.sum(axis=0)
    return np.concatenate([angles, location, np.arctan2(both[:2], -both[2]), gaze.ravel()])


def _fit_head(points: Points, average_face: Points) -> _Head:
    """The least-squares fit to the rigid points. Its rotation is from the line of sight."""
    seen, known = points[_RIGID], average_face[_RIGID]
    seen_centre, known_centre = seen.mean(axis=0), known.mean(axis=0)
    left, sizes, right = np.linalg.svd((seen - seen_centre).T @ (known - known_centre))
    signs = np.array([1, 1, np.linalg.det(left @ right)])
    rotation = left * signs @ right
    scale = float(sizes @ signs / np.square(known - known_centre).sum())
    centre = seen_centre + scale * rotation @ (average_face.mean(axis=0) - known_centre)
    return _Head(centre[:2], rotation, scale)


def _gaze(points: Points, head: _Head) -> Points:
    """A unit vector for each eye, from where its iris lies in front of the eye's pivot."""
    pivots = points[_EYES, :].mean(axis=1) + head.scale * _PIVOTS_MM @ head.rotation.T
    aside = (points[_IRISES] - pivots)[:, :2] / (head.scale * _IRIS_REACH_MM)
    aside /= np.maximum(1, np.linalg.norm(aside, axis=1, keepdims=True) / _FURTHEST_GLANCE)
    return np.column_stack([aside, -np.sqrt(1 - np.square(aside).sum(axis=1))])


def _from_line_of_sight(line: Points) -> NDArray[np.float64]:
    """The smallest rotation that takes the z axis along this line."""
    x, y, z = line / np.linalg.norm(line)
    cross = np.array([[0, 0, x], [0, 0, y], [-x, -y, 0]])
    return np.eye(3) + cross + cross @ cross / (1 + z)
