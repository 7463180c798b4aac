"""Facial landmarks with the camera's placement taken out."""

import numpy as np
from numpy.typing import NDArray

from depscreen.errors import Declined
from depscreen.session import LANDMARK_FRAMES

POINTS = 68
_RIGHT_EYE, _LEFT_EYE, _NOSE_BRIDGE, _CHIN = slice(36, 42), slice(42, 48), 27, 8


def normalise_landmarks(landmarks: NDArray[np.float32]) -> NDArray[np.float32]:
    """From (frames, 68, 2 or 3) to (`LANDMARK_FRAMES`, 68, 3). Raises `Declined`.

    Each frame is centred and scaled to a root-mean-square radius of 1. All are then turned together
    until the mean face is upright and frontal, which keeps the head's movement between frames.
    Frames are repeated when there are too few, and flat landmarks get a depth of zero.
    """
    shapes = landmarks - landmarks.mean(axis=1, keepdims=True, dtype=np.float64)
    radii = np.linalg.norm(shapes, axis=(1, 2)) / np.sqrt(POINTS)
    usable = np.flatnonzero(radii > 0)
    kept = np.arange(LANDMARK_FRAMES) * len(usable) // LANDMARK_FRAMES
    if len(usable):
        shapes = shapes[usable[kept]] / radii[usable[kept], None, None]
        shapes = np.pad(shapes, ((0, 0), (0, 0), (0, 3 - shapes.shape[2])))
        axes = _face_axes(shapes.mean(axis=0))
        if np.isfinite(axes).all():
            return (shapes @ axes.T).astype(np.float32)
    raise Declined("The facial landmarks do not form a face. Run OpenFace on the video again.")


def _face_axes(face: NDArray[np.float64]) -> NDArray[np.float64]:
    """Unit vectors, a row each: along the eyes, down to the chin and into the face."""
    across = face[_LEFT_EYE].mean(axis=0) - face[_RIGHT_EYE].mean(axis=0)
    inwards = np.cross(across, face[_CHIN] - face[_NOSE_BRIDGE])
    axes = np.stack([across, np.cross(inwards, across), inwards])
    with np.errstate(invalid="ignore"):
        return axes / np.linalg.norm(axes, axis=1, keepdims=True)
