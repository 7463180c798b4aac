"""Training: an epoch of each system, and the default recipe on a cohort the size of DAIC-WOZ."""

import datetime as dt
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path

import numpy as np
import psutil

from benchmarks.reference import FILES
from benchmarks.timing import once, quick, row
from depscreen import load_session
from depscreen.cohorts.registry import open_cohort
from depscreen.errors import Declined
from depscreen.models.base import Examples
from depscreen.models.registry import SYSTEMS, create
from depscreen.simulate.cohort import simulate_cohort
from depscreen.simulate.motion import simulate_actigraphy
from depscreen.training.extraction import extract
from depscreen.training.recipe import DEFAULT_SYSTEMS
from depscreen.training.workers import workers

_SESSIONS, _DISTINCT, _MINUTES = 189, 21, 16


def run_networks(reference: Path) -> None:
    """One epoch on 20 and on 150 copies of the reference session, and scoring one."""
    worn = simulate_actigraphy(np.random.default_rng(0), days=14, severity=1, end=dt.date.today())
    session = replace(load_session([reference / name for name in FILES]), actigraphy=worn)
    for name in ["landmark_cnn_lstm"] if quick() else SYSTEMS:
        if "epochs" not in type(create(name)).model_fields:
            continue
        model = create(name, epochs=1)
        try:
            features = model.extract(session)
        except Declined:
            continue
        times = []
        for size in (20, 20, 150):
            people = np.arange(size)
            examples = Examples([features] * size, people % 2, people, np.full(size, np.nan))
            times.append(once(partial(model.fit, examples, seed=0)))
        row(name, *times[1:], once(partial(model.score, features)))


def run_cohort(reference: Path) -> None:
    cohort, cache = reference.with_name("cohort"), reference.with_name("features")
    with workers():
        if not cohort.exists():
            _write_cohort(cohort)
        if not cache.exists():
            models = [choice.create() for choice in DEFAULT_SYSTEMS.values()]
            seconds = once(partial(extract, open_cohort(cohort), models, cache))
            row("Extraction, a session", seconds / _SESSIONS)
    options = [f"--cache={cache}", f"--out={cohort}-pack", "--overwrite", "--pool-splits"]
    command = [sys.executable, "-m", "depscreen", "train", cohort, *options]
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        peak = max(peak, _memory(process))
        time.sleep(1)
    if process.returncode:
        raise SystemExit("Training failed.")
    row("Default recipe, from cached features", time.perf_counter() - start, f"{peak / 1e9:.2f} GB")


def _write_cohort(folder: Path) -> None:
    """Archives repeat, each with a line added, which saves simulating."""
    simulate_cohort(folder / "distinct", people=_DISTINCT, minutes=_MINUTES)
    distinct, rows = open_cohort(folder / "distinct").recordings, ["participant,path,phq,sex"]
    for number, recording in zip(range(_SESSIONS), cycle(distinct)):
        name = f"{recording.person}_P.zip"
        (folder / str(number)).mkdir()
        (folder / str(number) / name).hardlink_to(folder / "distinct" / name)
        (folder / str(number) / "more.txt").write_text(f"Participant: I live at number {number}.")
        rows.append(f"{number},{number},{recording.severity},{recording.sex}")
    (folder / "manifest.csv").write_text("\n".join(rows))


def _memory(process: psutil.Process) -> int:
    """Of the process and its workers, with shared pages counted once."""
    try:
        return sum(each.memory_full_info().pss for each in [process, *process.children(True)])
    except psutil.Error:
        return 0
