"""E-DAIC's `CNN_VGG.mat`: a row of deep face features for each frame."""

import io
import subprocess
import sys

import numpy as np

from depscreen.errors import InputError
from depscreen.io.damage import decoding
from depscreen.io.face import matlab
from depscreen.io.file import File
from depscreen.io.parts import Content, FaceEmbedding

MOST_ROWS = 2_000
_UNCAUGHT_EXCEPTION = 1


def is_named(name: str) -> bool:
    return name.lower().endswith("cnn_vgg.mat")


def recognises(file: File) -> bool:
    return is_named(file.name)


def read(file: File) -> Content:
    program = [sys.executable, "-P", matlab.__file__, "feature", str(MOST_ROWS)]
    run = subprocess.run(program, input=file.stream.read(), capture_output=True)
    if run.returncode == _UNCAUGHT_EXCEPTION:
        raise RuntimeError(run.stderr.decode(errors="replace"))
    if run.returncode == matlab.NO_MATRIX:
        raise InputError(f"{file.name} has no matrix called feature; supply E-DAIC's own file.")
    with decoding(file.name, subprocess.CalledProcessError):
        run.check_returncode()
    with np.load(io.BytesIO(run.stdout)) as found:
        values, rows = found["values"], int(found["rows"])
    values = values[np.isfinite(values).all(axis=1)]
    if not len(values):
        raise InputError(f"{file.name} holds no complete row of numbers; fetch it again.")
    detail = f"Deep face features: {len(values):,} of {rows:,} rows"
    return Content((FaceEmbedding(values),), detail)
