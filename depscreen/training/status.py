"""A training run's progress, in a file that another process can watch."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from pydantic import BaseModel

from depscreen.io.outputs import write_whole
from depscreen.models.base import Epoch
from depscreen.progress import Progress, silent


class Status(BaseModel):
    """`curves` holds, for each system and finished fit, the two losses of each epoch.

    At the end, `people` has who was skipped, declined or is to be checked, and why.
    """

    stage: str = "Starting"
    done: float = 0
    curves: dict[str, list[list[tuple[float, float]]]] = {}
    people: list[tuple[str, str, str]] = []


class StatusFile:
    """Passes progress on, and writes it to `path` if there is one."""

    def __init__(self, path: Path | None, also: Progress = silent) -> None:
        self._path, self._also, self._status = path, also, Status()

    def progress(self, stage: str, done: float) -> None:
        self._also(stage, done)
        self._status.stage, self._status.done = stage, done
        self._write()

    def add_curve(self, system: str, curve: Sequence[Epoch]) -> None:
        self._status.curves.setdefault(system, []).append([epoch[1:] for epoch in curve])
        self._write()

    def account_for(self, people: Mapping[str, Sequence[tuple[str, str]]]) -> None:
        self._status.people = [(what, *each) for what, found in people.items() for each in found]
        self._write()

    def _write(self) -> None:
        if self._path:
            write_whole(self._path, self._status.model_dump_json())
