"""How long work tells its caller where it is."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Called with the stage in plain words and the share done, from 0 to 1."""


def silent(stage: str, done: float) -> None:
    """Report nothing."""


def within(progress: Progress, done: int, total: int) -> Progress:
    """Progress through one of `total` items, after `done` others, as a share of them all."""
    return lambda stage, share: progress(f"{stage} ({done + 1} of {total})", (done + share) / total)
