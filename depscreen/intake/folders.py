"""A folder of many people's files: which of them are data, and which lie there as one session."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import ZipFile

from depscreen.errors import InputError
from depscreen.intake.clips import CLIP_NUMBER
from depscreen.io import archives
from depscreen.io.damage import decoding
from depscreen.io.file import File
from depscreen.io.outputs import is_own_table, write_whole
from depscreen.io.sources import Source, find_sources
from depscreen.io.tables import SUFFIXES
from depscreen.io.transcripts.names import without_speaker

_CACHE_TAG = "depscreen-cache.txt"
PREDICTIONS = "held-out-predictions.csv"
_IN_OWN_FOLDERS = (_CACHE_TAG, PREDICTIONS, "held_out.json")
"""A cache, a training report and a pack each hold one of these."""
_KIND = "transcript|audio|video|recording|interview|openface|track|face|actigraphy|activity"
_KINDS = re.compile(rf"(?i)(?<![a-z])({_KIND})(?![a-z])")
_ONE_PERSONS = re.compile(rf"(?i)(?:{_KIND}|feature|photo|processed)s?|(?:clip|part)[ _-]?\d*")
"""The name of a folder in which one person's files are sorted."""
ARCHIVE = re.compile(r"(?i)\.(zip|tar\.gz|tgz|tar)$")
RECORDING = re.compile(r"(?i)\.(mp[34]|mov|webm|mkv|avi|wav|flac|m4a|ogg|opus|aac|wma|amr)$")


def study_files(folder: Path, *, besides: Iterable[Path] = ()) -> list[Source]:
    """All files under a folder, less hidden ones and what depscreen has made of the others."""
    root = folder.resolve()
    left_out = {path.resolve() for path in besides} | own_folders(root)
    kept = []
    for source in find_sources(root):
        path = root.parent / source.name
        hidden = any(
            part.startswith((".", "~$", "__MACOSX")) for part in source.name.split("/")[1:]
        )
        made = path.parent == root and path.suffix.lower() in SUFFIXES and is_own_table(path)
        if not (hidden or made) and left_out.isdisjoint([path, *path.parents]):
            kept.append(source)
    return kept


def open_cache(folder: Path) -> Path:
    """Make the folder if need be, and tag a new one, so that nothing in it is taken for data."""
    folder.mkdir(parents=True, exist_ok=True)
    if not any(folder.iterdir()):
        write_whole(folder / _CACHE_TAG, "Made by depscreen. It holds participants' data.\n")
    return folder.resolve()


def own_folders(root: Path) -> set[Path]:
    return {path.parent for name in _IN_OWN_FOLDERS for path in root.glob(f"*/**/{name}")}


def zipped_sessions(source: Source) -> list[Source]:
    """The files of a zip that holds several people's folders or archives, named as if unpacked.

    There are none for one person's zip, even if it has a folder for each kind of recording.
    """
    if not source.name.lower().endswith(".zip"):
        return []
    try:
        with source.open() as stream:
            file = File(source.name, source.size, stream)
            with decoding(source.name), ZipFile(file.stream) as archive:
                entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            archives.check_zip(file, entries)
    except (InputError, OSError):
        return []  # As one session, it gets a row that says what is wrong.
    paths = {
        entry: parts
        for entry in entries
        if (parts := PurePosixPath(entry.filename.replace("\\", "/")).parts)
        and not any(part.startswith((".", "__MACOSX")) for part in parts)
    }
    while paths and len({parts[0] for parts in paths.values()}) == 1 < min(
        map(len, paths.values())
    ):
        paths = {entry: parts[1:] for entry, parts in paths.items()}
    holders = {parts[0] for parts in paths.values() if len(parts) > 1 or ARCHIVE.search(parts[0])}
    if sum(not _ONE_PERSONS.fullmatch(ARCHIVE.sub("", name)) for name in holders) < 2:
        return []
    return [
        Source(
            "/".join(["sessions", *parts]),
            entry.file_size,
            partial(_unzip, source, entry.filename),
            entry.CRC,
        )
        for entry, parts in paths.items()
    ]


def _unzip(source: Source, member: str) -> IO[bytes]:
    with source.open() as stream, decoding(member), ZipFile(stream) as archive:
        return io.BytesIO(archive.read(member))


def flat_sessions(sources: Sequence[Source]) -> dict[str, list[Source]]:
    """Files whose names differ only in their kind or clip, where there are two such sets or more.

    A set needs a recording or a number in its name, so one person's own folder gives none.
    """
    sets: dict[str, list[Source]] = defaultdict(list)
    spellings: dict[str, str] = {}
    for source in sources:
        stem = _KINDS.sub("", without_speaker(PurePosixPath(source.name).stem)).strip(" _.-")
        name = stem if stem.isdigit() else CLIP_NUMBER.sub("", stem).strip(" _.-")
        key = re.sub(r"[\W_]+", " ", name.casefold())
        sets[spellings.setdefault(key, name)].append(source)
    sessions = {
        name: files
        for name, files in sets.items()
        if re.search(r"\d", name) or (name and any(RECORDING.search(f.name) for f in files))
    }
    return sessions if len(sessions) > 1 else {}
