"""Finding the faces in one picture, and cutting them out as FER2013's are."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from depscreen.io.video.frames import Picture

CROP_SIDE = 48
PORTRAIT_SIDE = 96

# The picture is searched at this size, with a border so that a face may fill it.
_SEARCH_SHORT_SIDE = 360
_SEARCH_MAX_SIDE = 1440
_BORDER = 24
_MIN_FACE_SIDE = 28
_PORTRAIT_ZOOM = 1.5
_PATTERN_SIDE = 8
# The pattern changes as the head turns, and the colours hardly do.
_PATTERN_WEIGHT = 0.25
_COLOUR_LEVELS = 8


@dataclass(frozen=True, eq=False)
class Face:
    """One face in one picture.

    `centre` (across, down) and `side` are shares of the picture's shorter side. `looks` is a unit
    vector that depends on hair, skin and background, and hardly on the expression.
    """

    centre: NDArray[np.float64]
    side: float
    crop: NDArray[np.uint8]
    portrait: Picture
    looks: NDArray[np.float32]


class FaceFinder:
    """Two of OpenCV's frontal cascades: one searches, and the other has to agree.

    A cascade keeps state while it searches, so each thread needs a finder of its own.
    """

    def __init__(self) -> None:
        self._searching = _cascade("alt2")
        self._checking = _cascade("default")

    def find(self, picture: Picture, *, smallest: float = 0.0) -> list[Face]:
        """The faces, largest first, less any that lies within a larger one.

        Most of the search goes on small faces, so `smallest`, a `Face.side`, saves time.
        """
        short, long = sorted(picture.shape[:2])
        scale = min(_SEARCH_SHORT_SIDE / short, _SEARCH_MAX_SIDE / long)
        size = [max(1, round(side * scale)) for side in picture.shape[1::-1]]
        grey = cv2.cvtColor(_resize(picture, *size), cv2.COLOR_RGB2GRAY)
        least = max(_MIN_FACE_SIDE, round(smallest * short * scale))
        boxes = self._searching.detectMultiScale(
            np.pad(grey, _BORDER, mode="edge"), 1.2, 2, minSize=(least, least)
        )
        faces: list[Face] = []
        for left, top, side, _ in sorted(boxes, key=lambda box: (-box[2], box[0], box[1])):
            centre = (np.array([left, top]) + side / 2 - _BORDER) / scale
            face = _cut_out(picture, centre, side / scale)
            inside = any(abs(face.centre - kept.centre).max() < kept.side / 2 for kept in faces)
            if not inside and self._agrees(face):
                faces.append(face)
        return faces

    def _agrees(self, face: Face) -> bool:
        grey = cv2.cvtColor(face.portrait, cv2.COLOR_RGB2GRAY)
        return len(self._checking.detectMultiScale(grey, 1.1, 3, minSize=(CROP_SIDE,) * 2)) > 0


def _cascade(name: str) -> cv2.CascadeClassifier:
    folder = cv2.data.haarcascades  # type: ignore[attr-defined]
    return cv2.CascadeClassifier(f"{folder}haarcascade_frontalface_{name}.xml")


def _resize(picture: Picture, width: int, height: int) -> Picture:
    method = cv2.INTER_AREA if width < picture.shape[1] else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(picture, (width, height), interpolation=method))


def _cut_out(picture: Picture, centre: NDArray[np.float64], side: float) -> Face:
    """The cascade's box is FER2013's framing as it stands, so the crop has no margin."""

    def square(zoom: float, pixels: int) -> Picture:
        patch = cv2.getRectSubPix(picture, (math.ceil(side * zoom),) * 2, (centre - 0.5).tolist())
        return _resize(np.asarray(patch), pixels, pixels)

    short = min(picture.shape[:2])
    portrait = square(_PORTRAIT_ZOOM, PORTRAIT_SIDE)
    return Face(
        centre / short,
        side / short,
        np.asarray(cv2.cvtColor(square(1, CROP_SIDE), cv2.COLOR_RGB2GRAY)),
        portrait,
        _looks(portrait),
    )


def _looks(portrait: Picture) -> NDArray[np.float32]:
    """The portrait's coarse pattern of light, and its share of each colour."""
    pattern = _resize(portrait, _PATTERN_SIDE, _PATTERN_SIDE).ravel().astype(np.float32)
    colours = cv2.calcHist([portrait], [0, 1, 2], None, [_COLOUR_LEVELS] * 3, [0, 256] * 3)
    parts = ((pattern - pattern.mean(), _PATTERN_WEIGHT), (np.sqrt(colours), 1 - _PATTERN_WEIGHT))
    return np.concatenate(
        [math.sqrt(weight) * part.ravel() / (np.linalg.norm(part) or 1) for part, weight in parts]
    )
