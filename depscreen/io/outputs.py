"""Writing files: each whole or not at all, and never over an input or someone else's file."""

import os
import re
import shutil
import uuid
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import IO

from depscreen.errors import InputError
from depscreen.io.damage import decoding
from depscreen.io.sources import user_path

SAVED_RESULT = rb'\W*"kind": ?"depscreen result"'
BATCH_TABLE = rb"\W*session.safety.decision.probability"
_OWN_TABLES = (
    BATCH_TABLE,
    rb"\W*session.participant.label.score.sex.remarks.",
    rb"\W*measure.group.unit.definition",
    rb"\xef\xbb\xbf(arm,people,positives,|arm,participant,sex,label,seed,|column,name,group,)",
)
"""The tables that sum up many sessions."""
_OWN_MARKS = (
    SAVED_RESULT,
    *_OWN_TABLES,
    rb"frame,face_id,[^\n]*,tracker\n[^\n]*,Face Landmarker\n",
    rb"%PDF.*>Depression screening report</rdf:li>",
    rb'\W*"resourceType": "Bundle".*; depscreen \d',
    rb'{"stage":.*"curves":',
    rb"<\?xml.*Matplotlib.*>Mean (total influence|direction in the depressed)",
)
"""How the files that depscreen can write again begin. A transcript may hold corrections."""
_MARKED_BYTES = 1 << 23


def check_outputs(
    outputs: Iterable[Path | None], inputs: Iterable[Path] = (), *, overwrite: bool = False
) -> None:
    """Refuse, before the work, an output that cannot be written or that would lose something.

    depscreen's earlier output is replaced, and any other file only with `overwrite`. An input, or
    a file in a folder of inputs, never is.
    """
    inputs = [user_path(path).resolve() for path in inputs]
    taken: list[Path] = []
    for path in filter(None, outputs):
        if path.is_dir() or not path.parent.is_dir():
            raise InputError(f"Cannot write {path}: name a file in a folder that exists.")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise InputError(f"Cannot write {path}: it is read-only. Choose another.")
        if any(_same(path.resolve(), other) for other in (*inputs, *taken)):
            raise InputError(f"{path} is named twice, and would be overwritten. Choose another.")
        taken.append(path.resolve())
        if not path.is_file() or _is_replaceable(path):
            continue
        if any(_same(folder, other) for folder in path.resolve().parents for other in inputs):
            raise InputError(
                f"{path} is among the inputs, and would be overwritten. Choose another."
            )
        if not overwrite:
            raise InputError(
                f"{path} exists, and may hold someone's work. Choose another, or use --overwrite."
            )


def write_whole(path: Path, content: bytes | str) -> None:
    """Write beside `path`, then move into place, so that a failure leaves what was there."""
    data = content.encode() if isinstance(content, str) else content
    target = path.resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        if path.exists() and not path.is_file():  # A pipe or a terminal.
            path.write_bytes(data)
            return
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path} ({error.strerror}). It is as it was.") from error
    finally:
        draft.unlink(missing_ok=True)


def is_own_table(path: Path) -> bool:
    """Whether depscreen wrote it about many sessions, so that it is neither data nor labels."""
    with path.open("rb") as stream:
        head = stream.readline(_MARKED_BYTES)
    return any(re.match(mark, head) for mark in _OWN_TABLES)


def _same(first: Path, second: Path) -> bool:
    """Also where the names differ only in a letter case that the disk ignores."""
    return first.samefile(second) if first.exists() and second.exists() else first == second


def _is_replaceable(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return _is_own(path.open("rb"))
    with decoding(path.name), zipfile.ZipFile(path) as archive:  # A batch's numbered reports.
        names = archive.namelist()
        return all(
            re.match(r"\d{3,}_.*\.pdf$", one) and _is_own(archive.open(one)) for one in names
        )


def _is_own(stream: IO[bytes]) -> bool:
    with stream:
        head = stream.read(_MARKED_BYTES)
    return not head or any(re.match(mark, head, re.DOTALL) for mark in _OWN_MARKS)
