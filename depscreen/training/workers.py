"""Where joblib runs extraction and folds: local processes, or an existing Dask cluster."""

import os
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil
from joblib import cpu_count, parallel_config

from depscreen.errors import InputError

MOST_JOBS = 8
"""Each process holds its own encoder and one session, about 1 GB."""
OWNER = "DEPSCREEN_OWNER_PID"
"""Names a process, such as the dashboard, that a run must not outlive."""
_GLANCE_S = 0.5


@contextmanager
def workers(jobs: int | None = None, scheduler: str | None = None) -> Iterator[None]:
    if jobs is not None and jobs < 1:
        raise InputError(f"--jobs must be at least 1, and is {jobs}.")
    if owner := os.environ.get(OWNER):
        end_with(int(owner))
    if scheduler is None:
        # joblib takes a worker that has loaded an encoder for a leaking one, and replaces it.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs")
        jobs = jobs or min(cpu_count(), MOST_JOBS)
        with parallel_config("loky", n_jobs=jobs, initializer=end_with, initargs=(os.getpid(),)):
            yield
        return
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError('--dask needs Dask. Install it with pip install ".[dask]".') from error
    with Client(scheduler), parallel_config("dask", n_jobs=jobs or -1):
        yield


def end_with(pid: int) -> None:
    """End this process when that one ends, even if it is killed and can tell no one."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            other = psutil.Process(pid)
            while other.is_running() and other.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_GLANCE_S)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
