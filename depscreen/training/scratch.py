"""A temporary folder for participants' features, which no way of stopping leaves for good."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock
from joblib.externals.loky.backend import resource_tracker

_PREFIX = "depscreen-scratch-"
_IN_USE = "in-use.lock"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Removed on leaving, or by joblib's tracker once a killed process and its workers are gone.

    If the tracker dies too, as in a power cut, the next run removes it.
    """
    _remove_abandoned()
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX))
    resource_tracker.register(str(folder), "folder")
    try:
        with FileLock(folder / _IN_USE, thread_local=False):
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        resource_tracker.unregister(str(folder), "folder")


def _remove_abandoned() -> None:
    for lock in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*/{_IN_USE}"):
        with suppress(OSError):  # In use, or another user's.
            with FileLock(lock, blocking=False):
                pass
            shutil.rmtree(lock.parent)
