"""Reading a participant's zip of about 1 GB, most of which is HOG data that is never needed."""

import tempfile
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from depscreen.intake.assemble import load_session

_HOG_BLOCKS = 120
_BLOCK_BYTES = 8 << 20
_MEMBERS = {
    "transcript.csv": "900_TRANSCRIPT.csv",
    "audio.wav": "900_AUDIO.wav",
    "openface.csv": "900_OpenFace.csv",
}


def contenders(reference: Path) -> dict[str, Callable[[], object]]:
    path = reference / "900_P.zip"
    if not path.exists():
        _pack(reference, path)
    return {"depscreen": partial(load_session, path), "unpack, then read": partial(_unpack, path)}


def _pack(reference: Path, path: Path) -> None:
    noise = np.random.default_rng(0).bytes(_BLOCK_BYTES)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open(zipfile.ZipInfo("900_CLNF_hog.bin"), "w") as hog:
            for _ in range(_HOG_BLOCKS):
                hog.write(noise)
        for name, member in _MEMBERS.items():
            archive.write(reference / name, member)


def _unpack(path: Path) -> object:
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(path) as archive:
        archive.extractall(folder)
        return load_session(folder)
