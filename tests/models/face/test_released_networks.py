"""Weights laid out as in a pack of format 1 give the scores that they gave in that release."""

import zlib

import numpy as np
import pytest
import torch
from safetensors.torch import save_file

from benchmarks import plain_effects
from depscreen.models.base import WEIGHTS_FILE
from depscreen.models.registry import create

FOUR = {"groups": ["rotation", "gaze_angle", "au_intensity", "au_presence"]}
SIX = {"groups": ["rotation", "location", "gaze_angle", "gaze_vector", *FOUR["groups"][2:]]}
RELEASED = [
    ("window_lstm_intermediate", FOUR, plain_effects.face, 9.22494),
    ("bilstm_early", FOUR, plain_effects.face, 4.79694),
    ("transformer_late", FOUR, plain_effects.face, -5.92557),
    ("run_cnn_bilstm", SIX, plain_effects.face, -5.8335),
    ("landmark_cnn", {"image_size": 64}, plain_effects.landmarks, -8.45376),
    ("landmark_cnn_lstm", {"image_size": 64}, plain_effects.landmarks, -2.05926),
]


def invented(name, like):
    """Values that depend on a tensor's name and shape alone."""
    if not like.is_floating_point():
        return like
    values = np.random.default_rng(zlib.crc32(name.encode())).normal(size=like.shape)
    if name.endswith(("spread", "running_var", "gain")):
        values = 1 + np.abs(values)
    return torch.tensor(2 * values / np.sqrt(like[0].numel()), dtype=like.dtype)


@pytest.mark.parametrize(("system", "options", "make", "expected"), RELEASED)
def test_released_weights_keep_their_score(system, options, make, expected, tmp_path):
    model = create(system, **options)
    state = {
        name: invented(name, tensor)
        for name, tensor in model.build().state_dict().items()
        if not name.startswith(("row_weights", "standardise_reach"))
    }
    save_file(state, tmp_path / WEIGHTS_FILE)
    model.load(tmp_path)
    features = model.extract(make(np.random.default_rng(0), None))
    assert model.score(features) == pytest.approx(expected, rel=2e-5)
