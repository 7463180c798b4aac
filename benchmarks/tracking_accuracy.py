"""How far the video tracker agrees with OpenFace, and with FER2013's labels.

python -m benchmarks.tracking_accuracy VIDEO... [--fer fer2013.zip]

Beside each video lies OpenFace's table of it, under the same name. No scale is fitted. A unit in
brackets is not given to users: it is the nearest blendshape, shown as the reason why.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from PIL import Image
from sklearn.metrics import roc_auc_score

from depscreen.io.video.pictures import video_frames
from depscreen.media.face import units
from depscreen.media.face.finding import follow, search
from depscreen.media.face.model_file import read_model
from depscreen.media.face.networks import Networks
from depscreen.media.face.square import Square
from depscreen.media.face.tracking import track_faces
from depscreen.models.face.expression_network import EMOTIONS
from scripts.emotions import read_pictures

WITHHELD = {
    "AU01_r": [3],
    "AU02_r": [4, 5],
    "AU04_r": [1, 2],
    "AU05_r": [21, 22],
    "AU06_r": [7, 8],
    "AU07_r": [19, 20],
    "AU09_r": [50, 51],
    "AU10_r": [48, 49],
    "AU14_r": [28, 29],
    "AU15_r": [30, 31],
    "AU17_r": [42],
    "AU20_r": [46, 47],
    "AU23_r": [36, 37],
    "AU25_r": [34, 35],
    "AU26_r": [25],
}
PICTURES_OF_EACH = 400


def openface_table(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, skipinitialspace=True, index_col="frame").query("success == 1")


def blendshape_units(shapes: dict[int, NDArray[np.float64]]) -> pd.DataFrame:
    """Smiling and the withheld units, from the blendshapes of each frame."""
    table, nearest = 5 * pd.DataFrame(shapes).T, {"AU12_r": units.SMILE} | WITHHELD
    return pd.DataFrame({unit: table[at].mean(axis=1) for unit, at in nearest.items()})


def compared(ours: pd.DataFrame, theirs: pd.DataFrame) -> pd.DataFrame:
    """Pearson's r, each tracker's deviation, and the mean and deviation of ours less theirs."""
    ours, theirs = ours.dropna().align(theirs, join="inner")
    with np.errstate(invalid="ignore", divide="ignore"):
        table = {"r": ours.corrwith(theirs), "OpenFace sd": theirs.std(), "sd": ours.std()}
    table |= {"bias": (ours - theirs).mean(), "error": (ours - theirs).std()}
    return pd.DataFrame(table).rename(lambda name: f"({name})" if name in WITHHELD else name)


def agreement(video: Path, networks: Networks) -> pd.DataFrame:
    with video.open("rb") as stream:
        rows = track_faces(stream, video.name)[0].rows
        shapes, mesh = {}, None
        for frame in video_frames(stream, video.name)[1]:
            mesh = mesh and follow(networks, frame.picture, mesh.square)
            if mesh := mesh or next(iter(search(networks, frame.picture)), None):
                shapes[frame.number] = networks.blendshapes(mesh)
    ours = pd.DataFrame(rows.values, rows.frames, rows.columns)
    ours = ours.join(blendshape_units(shapes)[list(WITHHELD)])
    return compared(ours, openface_table(video.with_suffix(".csv")))


def against_labels(fer_zip: Path, networks: Networks) -> None:
    """Smiling in the first happy and neutral test pictures."""
    crops, emotions = read_pictures(fer_zip, "test")
    found = []
    for emotion in ("neutral", "happy"):
        for crop in crops[emotions == EMOTIONS.index(emotion)][:PICTURES_OF_EACH]:
            picture = Image.fromarray(np.pad(crop, 24, mode="edge")).convert("RGB")
            if mesh := follow(networks, picture, Square(np.array([48.0, 50.0]), 68)):
                shapes = networks.blendshapes(mesh)
                smile, closure = (
                    shapes[at].mean(keepdims=True) for at in (units.SMILE, units.BLINK)
                )
                found.append([emotion == "happy", *units.action_units(smile, closure)[0]])
    table = pd.DataFrame(found, columns=["happy", *units.COLUMNS])
    neutral, happy = table.groupby("happy")["AU12_c"].mean()
    print(
        f"FER2013: {len(table)} of {2 * PICTURES_OF_EACH} faces measured.",
        f"AU12_r, happy against neutral: AUC {roc_auc_score(table['happy'], table['AU12_r']):.2f}.",
        f"AU12_c: {happy:.0%} of happy, {neutral:.0%} of neutral.",
        sep="\n",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("videos", type=Path, nargs="+")
    parser.add_argument("--fer", type=Path)
    options = parser.parse_args()
    networks = Networks(read_model())
    tables = {video.stem: agreement(video, networks) for video in options.videos}
    print(pd.concat(tables, axis=1).to_string(float_format="{:.3f}".format, na_rep="-"))
    if options.fer:
        against_labels(options.fer, networks)


if __name__ == "__main__":
    main()
