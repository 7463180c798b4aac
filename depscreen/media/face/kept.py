"""A video's faces, kept on disk so that it is tracked once."""

import hashlib
import io
from pathlib import Path
from typing import Any, BinaryIO, cast

import numpy as np

from depscreen import __version__
from depscreen.io.outputs import write_whole
from depscreen.io.parts import FaceRows
from depscreen.media.face.filmed import FilmedFace
from depscreen.media.face.tracking import COLUMNS, track_faces
from depscreen.progress import Progress
from depscreen.session import FACE_LANDMARKER


def kept_faces(stream: BinaryIO, name: str, cache: Path, progress: Progress) -> list[FilmedFace]:
    """`track_faces`, unless `cache` has them under the digest of the video's content."""
    stream.seek(0)
    digest = hashlib.file_digest(cast(Any, stream), "sha256").hexdigest()[:24]
    path = cache / "faces" / f"{digest}-{__version__}.npz"
    if not path.is_file():
        stream.seek(0)
        arrays = {
            f"{face.face_id} {key}": array
            for face in track_faces(stream, name, progress)
            for key, array in _arrays(face).items()
        }
        np.savez_compressed(data := io.BytesIO(), **arrays)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, data.getvalue())
    faces: dict[int, dict[str, Any]] = {}
    with np.load(path) as stored:
        for label, array in stored.items():
            number, key = label.split()
            faces.setdefault(int(number), {})[key] = array
    return [_face(number, **arrays) for number, arrays in faces.items()]


def _arrays(face: FilmedFace) -> dict[str, Any]:
    own = {key: value for key, value in vars(face).items() if key not in ("rows", "face_id")}
    rows = face.rows
    return own | {"frames": rows.frames, "clock": rows.times_s, "values": rows.values}


def _face(
    number: int, frames: Any, clock: Any, values: Any, searched: Any, **own: Any
) -> FilmedFace:
    valid = own["confidence"] > 0
    rows = FaceRows(number, frames, clock, COLUMNS, values, valid, None, FACE_LANDMARKER)
    return FilmedFace(face_id=number, rows=rows, searched=int(searched), **own)
