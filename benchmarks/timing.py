"""Wall-clock medians, peak memory and table rows."""

import os
import re
import statistics
import time
from collections.abc import Callable
from pathlib import Path

QUICK = "BENCHMARK_QUICK"
"""The environment variable by which `--quick` reaches each part's process."""


def quick() -> bool:
    return QUICK in os.environ


def once(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median(work: Callable[[], object], runs: int = 3) -> float:
    """Seconds, after one run to warm up. Work that takes over ten is timed just once more."""
    slow = once(work) > 10
    return statistics.median(once(work) for _ in range(1 if slow or quick() else runs))


def peak_gb(process: int | str = "self") -> float:
    """The process's highest resident memory, as Linux counts it."""
    status = Path(f"/proc/{process}/status").read_text()
    return int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) * 1024 / 1e9


def row(*cells: object) -> None:
    """Floats are seconds."""
    shown = (f"{cell:.2f} s" if isinstance(cell, float) else str(cell) for cell in cells)
    print("|", " | ".join(shown), "|", flush=True)
