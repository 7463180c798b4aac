"""A square of a picture, at any tilt: what each network is shown."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Points = NDArray[np.float64]
"""A row a point: across, down and, if there is a third column, away from the camera."""


@dataclass(frozen=True, eq=False)
class Square:
    """`centre` and `side` are in pixels, and `tilt` is in radians, clockwise."""

    centre: Points
    side: float
    tilt: float = 0.0

    @property
    def axes(self) -> Points:
        """The square's own unit vectors, across and down, a row each."""
        cosine, sine = math.cos(self.tilt), math.sin(self.tilt)
        return np.array([[cosine, sine], [-sine, cosine]])

    def place(self, shares: Points) -> Points:
        """Points in the square, from 0 to 1 across and down, as pixels of the picture."""
        return self.centre + self.side * (shares - 0.5) @ self.axes

    def cut(self, picture: Image.Image, pixels: int) -> Image.Image:
        """The square, upright and `pixels` wide. What lies outside the picture is black."""
        # Sampling alone would skip pixels, and make a small cutting shimmer.
        shrink = max(1, int(self.side / pixels / 1.5))
        corner = self.place(np.zeros(2))
        if shrink > 1:
            corners = self.place(np.array([[0, 0], [0, 1], [1, 0], [1, 1]]))
            start = np.floor(corners.min(axis=0)).clip(0, np.subtract(picture.size, 1))
            end = np.ceil(corners.max(axis=0)).clip(start + 1, picture.size)
            left, top, right, bottom = map(int, (*start, *end))
            picture, corner = picture.reduce(shrink, (left, top, right, bottom)), corner - start
        mapping = np.column_stack([self.axes.T * self.side / pixels, corner]) / shrink
        return picture.transform(
            (pixels, pixels),
            Image.Transform.AFFINE,
            mapping.ravel().tolist(),
            Image.Resampling.BILINEAR,
        )


def tilt_of(start: Points, end: Points) -> float:
    """How far the line from one point to another is turned clockwise from level."""
    return math.atan2(end[1] - start[1], end[0] - start[0])
