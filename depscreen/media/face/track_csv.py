"""A video's faces as a table under OpenFace's column names."""

from pathlib import Path

import numpy as np
import pandas as pd

from depscreen.errors import InputError
from depscreen.io.amounts import counted, lasting
from depscreen.io.outputs import write_whole
from depscreen.io.sources import user_path
from depscreen.media.face.filmed import FilmedFace
from depscreen.media.face.tracking import track_faces
from depscreen.progress import Progress, silent

_PLACES = ("on the left", "in the middle", "on the right")
_MIDDLE = (-0.12, 0.12)


def write_track(video: Path, out: Path, progress: Progress = silent) -> list[FilmedFace]:
    """Track a video and write every face to `out`, which appears whole or not at all.

    Raises `InputError` for a video that cannot be read or shows no face.
    """
    try:
        with user_path(video).open("rb") as stream:
            faces = track_faces(stream, video.name, progress)
    except OSError as error:
        raise InputError(f"{video} cannot be read ({error.strerror}); check the path.") from error
    if not faces:
        raise InputError(f"No face was found in {video.name}. Check that it is the right video.")
    write_whole(out, _to_csv(faces))
    return faces


def describe(face: FilmedFace) -> str:
    """When and where a face is seen, by which the user can tell whose it is."""
    rows = face.rows
    across, away = (rows.values[rows.valid, rows.columns.index(f"pose_T{axis}")] for axis in "xz")
    place = _PLACES[np.digitize(np.median(across / away), _MIDDLE)]
    first_s = 0.0 if rows.times_s is None else rows.times_s[rows.valid][0]
    return (
        f"Face {rows.face_id}: {place} of the picture, first at {lasting(first_s)}, in "
        f"{rows.valid.mean():.0%} of {counted(len(rows.valid), 'measured frame')}."
    )


def _to_csv(faces: list[FilmedFace]) -> str:
    """A row for each face in each measured frame. Where the face was lost, its cells are empty."""
    table = pd.concat(map(_table, faces)).sort_values(["frame", "face_id"])
    return table.to_csv(index=False, float_format="%.4f", lineterminator="\n")


def _table(face: FilmedFace) -> pd.DataFrame:
    rows = face.rows
    return pd.DataFrame(
        {
            "frame": rows.frames,
            "face_id": rows.face_id,
            "timestamp": rows.times_s,
            "confidence": face.confidence,
            "success": rows.valid.astype(int),
            **dict(zip(rows.columns, rows.values.T, strict=True)),
            "tracker": rows.tracker,
        }
    )
