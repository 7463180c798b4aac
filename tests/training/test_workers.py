import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest

from depscreen.paths import ROOT
from depscreen.training.scratch import scratch_folder

WORK = """
import time
from joblib import Parallel, delayed
from depscreen.training.scratch import scratch_folder
from depscreen.training.workers import workers

def extract(folder, number):
    (folder / f"{number}.features").touch()
    time.sleep(600)

with scratch_folder() as folder, workers(2):
    Parallel()(delayed(extract)(folder, number) for number in range(2))
"""
SERVER = f"""
import os, subprocess, sys
from depscreen.training.workers import OWNER
subprocess.run([sys.executable, "-c", {WORK!r}], env=os.environ | {{OWNER: str(os.getpid())}})
"""


def eventually(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("script", [WORK, SERVER], ids=["train", "server"])
def test_a_killed_process_leaves_no_worker_and_no_features(script, tmp_path):
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, env=environment) as process:
        try:
            eventually(lambda: len([*tmp_path.glob("*/*.features")]) == 2)
            family = psutil.Process(process.pid).children(recursive=True)
        finally:
            process.kill()
    assert len(family) >= 3
    eventually(lambda: all(map(has_ended, family)))
    assert not [*tmp_path.glob("depscreen*")]


def test_the_next_run_removes_what_a_power_cut_left_but_not_what_is_in_use(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (left := Path(tmp_path, "depscreen-scratch-left")).mkdir()
    (left / "in-use.lock").touch()
    with scratch_folder() as first, scratch_folder() as second:
        assert set(tmp_path.iterdir()) == {first, second}
    assert not [*tmp_path.iterdir()]
