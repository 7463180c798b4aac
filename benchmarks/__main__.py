"""Run the benchmarks, each in a process of its own, and print Markdown table rows."""

import argparse
import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.reference import write_reference
from benchmarks.timing import QUICK
from depscreen.paths import ROOT

PARTS = {
    "stages": "stages:run",
    "session": "session:run",
    "tenfold": "session:run_tenfold",
    "archive": "stages:run_archive",
    "transcription": "stages:run_transcription",
    "video": "video:run",
    "shell": "interfaces:run_shell",
    "browser": "interfaces:run_browser",
    "memory": "interfaces:run_memory",
    "readers": "readers:run",
    "networks": "training:run_networks",
    "cohort": "training:run_cohort",
}
SLOW = ("cohort",)
NOT_QUICK = ("tenfold", "archive", "memory", *SLOW)
_RUN_PART = """
import pathlib, pkgutil, sys
import depscreen  # before a peer imports torch, so that all run with the same thread settings
pkgutil.resolve_name("benchmarks.{target}")(pathlib.Path(sys.argv[1]))
"""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, help=f"by default all but {SLOW}")
    parser.add_argument("--work", type=Path, help="keep the generated inputs (5 GB) here")
    parser.add_argument(
        "--quick", action="store_true", help=f"time once, on fewer sizes, and leave out {NOT_QUICK}"
    )
    options = parser.parse_args()
    left_out = NOT_QUICK if options.quick else SLOW
    environment, failed = os.environ | ({QUICK: "1"} if options.quick else {}), []
    compileall.compile_dir(ROOT / "depscreen", quiet=1)  # as installing it does
    with tempfile.TemporaryDirectory() as scratch:
        reference = write_reference((options.work or Path(scratch)).resolve() / "reference")
        for part in options.only or [part for part in PARTS if part not in left_out]:
            print(f"\n## {part}", flush=True)
            script, start = _RUN_PART.format(target=PARTS[part]), time.perf_counter()
            if subprocess.call([sys.executable, "-c", script, reference], env=environment):
                failed.append(part)
            print(f"The part took {time.perf_counter() - start:.0f} s.", file=sys.stderr)
    if failed:
        sys.exit(f"These parts failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
