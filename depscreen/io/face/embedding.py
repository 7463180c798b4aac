"""E-DAIC's `CNN_VGG.mat`: a row of deep face features for each frame."""

import numpy as np

from depscreen.errors import InputError
from depscreen.io.damage import decoding
from depscreen.io.file import File
from depscreen.io.parts import Content, FaceEmbedding

MOST_ROWS = 2_000


def is_named(name: str) -> bool:
    return name.lower().endswith("cnn_vgg.mat")


def recognises(file: File) -> bool:
    return is_named(file.name)


def read(file: File) -> Content:
    from scipy.io.matlab import MatReadError, loadmat

    with decoding(file.name, MatReadError, ValueError, IndexError, OSError, NotImplementedError):
        features = loadmat(file.seekable, variable_names=["feature"]).get("feature")
    if features is None or features.ndim != 2 or not features.size:
        raise InputError(f"{file.name} has no matrix called feature; supply E-DAIC's own file.")
    rows = np.linspace(0, len(features) - 1, min(len(features), MOST_ROWS)).round().astype(int)
    values = np.ascontiguousarray(features[rows], dtype=np.float32)
    values = values[np.isfinite(values).all(axis=1)]
    if not len(values):
        raise InputError(f"{file.name} holds no complete row of numbers; fetch it again.")
    detail = f"Deep face features: {len(values):,} of {len(features):,} rows"
    return Content((FaceEmbedding(values),), detail)
