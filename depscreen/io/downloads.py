"""Pretrained models from huggingface.co: fetched once, verified at each load, mended if damaged."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from depscreen.errors import DepscreenError

_PATIENCE_S = 5


class Checkpoint(NamedTuple):
    """A model at one revision, since a pack fits that alone. `digest` is that of its `files`."""

    title: str
    repository: str
    revision: str
    files: tuple[str, ...]
    digest: str


class Unavailable(DepscreenError):
    """A pretrained model is missing or damaged, and could not be fetched."""


def fetch(source: Checkpoint) -> Path:
    """The folder of the verified files. No host is contacted while they are here and whole."""
    folder = local_folder(source)
    if folder and _is_whole(source, folder):
        return folder
    fault = "is damaged, and could not be downloaded again" if folder else "could not be downloaded"
    try:
        folder = _download(source, again=bool(folder))
    except Exception as error:  # The client's errors have no common base.
        cause = getattr(error, "strerror", None) or type(error).__name__
        raise Unavailable(
            f"The {source.title} {fault} ({cause}). Connect to the internet once and try again; "
            "after that it works offline."
        ) from error
    if not _is_whole(source, folder):
        raise Unavailable(f"The {source.title} arrived damaged. Try again, or on another network.")
    return folder


def local_folder(source: Checkpoint) -> Path | None:
    """Where the files lie, unverified, if all of them are here."""
    from huggingface_hub import try_to_load_from_cache

    paths = [
        try_to_load_from_cache(source.repository, name, revision=source.revision)
        for name in source.files
    ]
    return Path(str(paths[0])).parent if all(isinstance(path, str) for path in paths) else None


def digest(paths: Iterable[Path]) -> str:
    """The SHA-256 of these files end to end, as `cat FILE... | sha256sum` gives it."""
    total = hashlib.sha256()
    for path in paths:
        with path.open("rb") as stream:
            hashlib.file_digest(stream, lambda: total)
    return total.hexdigest()


def _is_whole(source: Checkpoint, folder: Path) -> bool:
    return digest(folder / name for name in source.files) == source.digest


def _download(source: Checkpoint, *, again: bool) -> Path:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    # A download retries for half a minute when there is no network; this asks only once.
    url = hf_hub_url(source.repository, source.files[0], revision=source.revision)
    get_hf_file_metadata(url, timeout=_PATIENCE_S)
    paths = [
        hf_hub_download(source.repository, name, revision=source.revision, force_download=again)
        for name in source.files
    ]
    return Path(paths[0]).parent
