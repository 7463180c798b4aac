"""`depscreen train` in a process of its own, to be watched and cancelled. It ends with this one."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from depscreen import __file__ as package_file
from depscreen.training.scratch import scratch_folder
from depscreen.training.status import Status
from depscreen.training.workers import OWNER

_YIELDING = 10


class TrainingJob:
    def __init__(self, cohort: Path, out: Path, options: Sequence[str] = ()) -> None:
        self.cohort, self.out, self.cancelled = cohort, out, False
        self._scratch = ExitStack()
        folder = self._scratch.enter_context(scratch_folder())
        self._status, self._report, self._errors = (
            folder / name for name in ("status.json", "report.txt", "errors.txt")
        )
        self._figures = folder / "figures"
        command = ["train", str(cohort), f"--out={out}", f"--status={self._status}", *options]
        command.append(f"--report={self._figures}")
        with self._report.open("wb") as report, self._errors.open("wb") as errors:
            self._process = subprocess.Popen(
                [sys.executable, "-X", "utf8", "-m", "depscreen", *command],
                cwd=Path(package_file).parents[1],
                env=os.environ | {OWNER: str(os.getpid())},
                stdin=subprocess.DEVNULL,
                stdout=report,
                stderr=errors,
            )
        if hasattr(os, "setpriority"):  # so that the pages stay quick meanwhile
            os.setpriority(os.PRIO_PROCESS, self._process.pid, _YIELDING + os.nice(0))

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    @property
    def succeeded(self) -> bool:
        return self._process.poll() == 0

    @property
    def status(self) -> Status:
        written = self._status.exists()
        return Status.model_validate_json(self._status.read_bytes()) if written else Status()

    @property
    def report(self) -> str:
        return self._report.read_text(encoding="utf-8")

    @property
    def files(self) -> dict[str, bytes]:
        """The figures and tables, which are kept until the run is discarded."""
        return {path.name: path.read_bytes() for path in sorted(self._figures.glob("*"))}

    @property
    def error(self) -> str:
        """Why it failed, without any traceback."""
        lines = self._errors.read_text(encoding="utf-8").splitlines()
        told = [line for line in lines if line.startswith("depscreen: ")]
        unknown = "Training stopped unexpectedly. Run `depscreen train` in a terminal to see why."
        return told[-1].removeprefix("depscreen: ") if told else unknown

    def cancel(self) -> None:
        self.cancelled = True
        self._process.terminate()
        self._process.wait()

    def discard(self) -> None:
        self._scratch.close()
