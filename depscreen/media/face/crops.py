"""The face as the expression model reads it, and as the user is shown it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from depscreen.media.face.networks import Mesh

_CROP_SIDE = 48
_PORTRAIT_SIDE = 96
_FER_FRAME = np.array([0.148, 0.107, 0.852, 0.811])
"""Left, top, right and bottom of FER2013's median training picture, in its face's square."""


class Snapshot(NamedTuple):
    time_s: float
    crop: NDArray[np.uint8]
    portrait: NDArray[np.uint8]


def snapshot(picture: Image.Image, mesh: Mesh, time_s: float = 0.0) -> Snapshot:
    cutting = mesh.square.cut(picture, 2 * _PORTRAIT_SIDE)
    left, top, right, bottom = _FER_FRAME * cutting.width
    crop = cutting.resize((_CROP_SIDE,) * 2, Image.Resampling.BOX, (left, top, right, bottom))
    return Snapshot(time_s, np.asarray(crop.convert("L")), np.asarray(cutting.reduce(2)))


def contact_sheet(snapshots: Sequence[Snapshot]) -> NDArray[np.uint8]:
    """Up to four portraits from first to last, so that the user sees if two people were mixed."""
    if len(snapshots) < 4:
        return np.hstack([each.portrait for each in snapshots])
    grid = np.linspace(0, len(snapshots) - 1, 4).round().astype(int).reshape(2, 2)
    return np.vstack([np.hstack([snapshots[index].portrait for index in row]) for row in grid])
