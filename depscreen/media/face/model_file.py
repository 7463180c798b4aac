"""Google's Face Landmarker file: found or downloaded once, and known by its digest."""

import hashlib
import os
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from platformdirs import user_cache_path

from depscreen.errors import DepscreenError
from depscreen.io.limits import MEGABYTE
from depscreen.io.outputs import write_whole
from depscreen.progress import Progress, silent

NAME = "face_landmarker.task"
URL = (
    "https://storage.googleapis.com/mediapipe-models/face_landmarker/face_landmarker/float16/1/"
    + NAME
)
SHA256 = "64184e229b263107bc2b804c6625db1341ff2bb731874b0bcc2fe6544e0bc9ff"

_MOST_BYTES = 4 * MEGABYTE
_PATIENCE_S = 20


class ModelMissing(DepscreenError):
    """The face model cannot be had. The message says how to supply it."""


def read_model(progress: Progress = silent) -> bytes:
    """The file in `DEPSCREEN_MODELS`, else in the user's cache, else from Google."""
    folder = os.environ.get("DEPSCREEN_MODELS")
    if folder and (supplied := Path(folder, NAME).expanduser()).is_file():
        if not _is_model(content := supplied.read_bytes()):
            raise ModelMissing(
                f"The {NAME} in DEPSCREEN_MODELS is damaged or of another version. "
                f"Replace it with {URL}."
            )
        return content
    cached = user_cache_path("depscreen") / NAME
    if cached.is_file() and _is_model(content := cached.read_bytes()):
        return content
    progress("Downloading the face model (4 MB, once only)", 0.0)
    try:
        return _download(cached)
    except (OSError, HTTPException) as error:
        raise ModelMissing(
            "The face model could not be downloaded and saved. Connect to the internet once and "
            f"try again, or put {URL} in a folder and set DEPSCREEN_MODELS to that folder."
        ) from error


def _download(path: Path) -> bytes:
    with urlopen(URL, timeout=_PATIENCE_S) as response:
        content: bytes = response.read(_MOST_BYTES)
    if not _is_model(content):
        raise OSError("The download has another digest.")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, content)
    return content


def _is_model(content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == SHA256
