"""Telling a damaged file from a fault of our own. An error's text may quote someone: hide it."""

import csv
import gzip
import tarfile
import traceback
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from json import JSONDecodeError
from pathlib import Path
from typing import cast

from isal import isal_zlib

from depscreen.errors import DepscreenError, InputError

_BROKEN_STREAM = (
    EOFError,
    csv.Error,
    gzip.BadGzipFile,
    cast(type[Exception], isal_zlib.error),  # Its stub declares an instance.
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
)


@contextmanager
def decoding(name: str, *errors: type[Exception]) -> Iterator[None]:
    """Blame the file for a broken stream, and for `errors`: those by which a decoder rejects it."""

    rejections: tuple[type[Exception], ...] = (*_BROKEN_STREAM, *errors)
    try:
        yield
    except JSONDecodeError as error:
        raise InputError(
            f"{name} stops being valid JSON at line {error.lineno}; correct or replace it."
        ) from error
    except rejections as error:
        raise InputError(f"{name} is damaged or cut short; export or copy it again.") from error


@contextmanager
def owning_faults(name: str) -> Iterator[None]:
    """Refuse the file, without blaming it, for an exception that nothing inside has explained."""
    try:
        yield
    except (DepscreenError, OSError, ImportError):
        raise
    except Exception as error:
        raise InputError(own_fault(name, error)) from error


def own_fault(name: str, error: Exception) -> str:
    """What to say of any other exception: its kind, and our last line before it."""
    steps = traceback.extract_tb(error.__traceback__)
    ours = [step for step in steps if Path(step.filename).is_relative_to(Path(__file__).parents[1])]
    return (
        f"{name} was not read, because depscreen itself failed ({type(error).__name__} at "
        f"{Path(ours[-1].filename).name}:{ours[-1].lineno}); keep the file, and report this."
    )
