"""Smiling against OpenFace, where only its table of the smile is public and not the video.

python -m benchmarks.reenactment VIDEO TABLE...

The first frame of VIDEO, whose own table lies beside it, is warped so that its landmarks move as
those of each TABLE do, and is then measured. That carries over a smile's shape, but not its teeth
or creases. Nothing is fitted.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from PIL import Image
from scipy.interpolate import RBFInterpolator
from scipy.ndimage import map_coordinates

from benchmarks.tracking_accuracy import blendshape_units, compared, openface_table
from depscreen.io.video.pictures import video_frames
from depscreen.media.face.finding import follow, search
from depscreen.media.face.model_file import read_model
from depscreen.media.face.networks import Networks

Landmarks = NDArray[np.complex128]
RIGID = [27, 28, 29, 30, 36, 39, 42, 45]
"""The ridge of the nose and the corners of the eyes."""
MOVED = [*range(60), 62, 66]
"""All but those inner points of the lips that crowd together when the mouth is shut."""
SHRINK, STEP = 3, 4


def landmarks(table: pd.DataFrame) -> Landmarks:
    across, down = (table[[f"{axis}_{n}" for n in range(68)]].to_numpy() for axis in "xy")
    return across + 1j * down


def laid_on(points: Landmarks, face: Landmarks) -> Landmarks:
    """Each row, moved, turned and scaled so that its rigid points lie on the face's."""
    points = points - points[:, RIGID].mean(axis=1, keepdims=True)
    own, centre = points[:, RIGID], face[RIGID].mean()
    factor = own.conj() @ (face[RIGID] - centre) / np.square(np.abs(own)).sum(axis=1)
    return factor[:, None] * points + centre


def warped(picture: Image.Image, before: Landmarks, after: Landmarks) -> Image.Image:
    """A thin-plate spline takes each landmark to its new place, and holds the picture's edge."""
    width, height = picture.size
    edge = [x * width + 1j * y * height for x in (0, 0.5, 1) for y in (0, 0.5, 1) if x * y != 0.25]
    start, end = (
        np.append(each[MOVED], edge).view(float).reshape(-1, 2) for each in (before, after)
    )
    places = np.indices((height, width))[::-1].reshape(2, -1).T
    across, down = RBFInterpolator(end, start, smoothing=1)(places).T.reshape(2, height, width)
    bands = [map_coordinates(np.asarray(band), [down, across], order=1) for band in picture.split()]
    return Image.fromarray(np.dstack(bands))


def reenacted(video: Path, table: pd.DataFrame, networks: Networks) -> pd.DataFrame:
    with video.open("rb") as stream:
        picture = next(video_frames(stream, video.name)[1]).picture.reduce(SHRINK)
    face = landmarks(openface_table(video.with_suffix(".csv")))[0] / SHRINK
    acted = laid_on(landmarks(table), face)
    at_rest = acted[table["AU12_r"] <= table["AU12_r"].quantile(0.1)].mean(axis=0)
    square, shapes = search(networks, picture)[0].square, {}
    for frame, points in zip(table.index[::STEP], acted[::STEP], strict=True):
        if mesh := follow(networks, warped(picture, face, face + points - at_rest), square):
            shapes[frame] = networks.blendshapes(mesh)
    return blendshape_units(shapes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path)
    parser.add_argument("tables", type=Path, nargs="+")
    options = parser.parse_args()
    networks, found = Networks(read_model()), {}
    for path in options.tables:
        theirs = openface_table(path)
        found[path.stem] = compared(reenacted(options.video, theirs, networks), theirs)
    print(pd.concat(found, axis=1).to_string(float_format="{:.2f}".format, na_rep="-"))


if __name__ == "__main__":
    main()
