"""Whether each of two channels has a speaker of its own, and each without the other's bleed."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import uniform_filter1d

from depscreen.features.voice.acoustics import decibels
from depscreen.media.words import Samples

_FRAME = 320
_SMOOTHING_FRAMES = 11
_LOUD_PERCENTILE = 95
_SPEECH_RANGE_DB = 25.0
_SIDE_PERCENTILES = (2, 98)
_SEPARATE_DB = 14.0
# Only a channel's weakest moments against the other are bleed: nearer the middle, both speak.
_BLEED_SHARE = 0.25
_MAX_OVERLAP_DB = 15.0


def separate_sides(channels: NDArray[np.float32]) -> Iterator[Samples]:
    """Each of two channels, (2, samples), silenced while only the other's speaker talks.

    Nothing comes where the balance between the channels hardly moves, as in ordinary stereo.
    """
    count = channels.shape[1] // _FRAME
    if not count:
        return
    frames = channels[:, : count * _FRAME].reshape(2, count, _FRAME)
    power = np.einsum("cfs,cfs->cf", frames, frames)
    levels_db = decibels(uniform_filter1d(power, _SMOOTHING_FRAMES, axis=1))
    balance_db, louder_db = levels_db[0] - levels_db[1], levels_db.max(axis=0)
    loud = louder_db > np.percentile(louder_db, _LOUD_PERCENTILE) - _SPEECH_RANGE_DB
    low_db, high_db = np.percentile(balance_db[loud], _SIDE_PERCENTILES)
    if high_db - low_db < _SEPARATE_DB:
        return
    lean_db = balance_db - (low_db + high_db) / 2
    limit_db = min((0.5 - _BLEED_SHARE) * (high_db - low_db), _MAX_OVERLAP_DB)
    alone = (lean_db >= limit_db, lean_db <= -limit_db)
    first_db, second_db = (np.median(levels_db[:, loud & side], axis=1) for side in alone)
    # An unused channel also "wins" in quiet moments, but is no louder in them.
    if first_db[0] > second_db[0] and second_db[1] > first_db[1]:
        for side, bleed in zip(frames, reversed(alone), strict=True):
            yield (side * ~bleed[:, None]).ravel()
