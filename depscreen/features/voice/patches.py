"""Square patches of the participant's spectrogram, for the spectrogram CNN."""

import numpy as np
import soxr
from numpy.typing import NDArray

from depscreen.features.runs import lengths
from depscreen.features.voice.acoustics import Contours, decibels, power_spectra
from depscreen.features.voice.prosody import phrasing
from depscreen.session import SAMPLE_RATE, Audio

PATCH_SIZE = 64

_RATE = 11_025
_WINDOW = 384
_BINS_A_BAND = 2
"""With `_WINDOW`, this ends the bands at 3.7 kHz, which even a telephone recording reaches."""
_MOST_PATCHES = 64
_PATCH_SAMPLES = PATCH_SIZE * _WINDOW
_SOURCE_SAMPLES = int(np.ceil(_PATCH_SAMPLES * SAMPLE_RATE / _RATE))
_LEVEL_PERCENTILE = 90
_LIMITS_DB = (-30.0, 15.0)


def spectrogram_patches(audio: Audio, voice: Contours) -> NDArray[np.float16]:
    """Up to 64 patches of 2.2 s, evenly spread over the speech; shape (patches, bands, frames).

    Each band is in decibels from its own usual peak, which removes the gain and the microphone's
    colouring, and is floored, which hides a quiet room's noise. `voice` comes from
    `audible_speech`.
    """
    stretches = _spoken_stretches(voice)
    sizes = lengths(stretches)
    offsets = np.cumsum(sizes) - sizes
    count = min(2 * sizes.sum() // _SOURCE_SAMPLES - 1, _MOST_PATCHES)
    patches = []
    for first in np.linspace(0, sizes.sum() - _SOURCE_SAMPLES, count).astype(int):
        places = first + np.arange(_SOURCE_SAMPLES)
        stretch = np.searchsorted(offsets, places, side="right") - 1
        samples = audio.samples[stretches[stretch, 0] + places - offsets[stretch]]
        frames = soxr.resample(samples, SAMPLE_RATE, _RATE)[:_PATCH_SAMPLES].reshape(-1, _WINDOW)
        power = power_spectra(frames)[:, : PATCH_SIZE * _BINS_A_BAND]
        patches.append(decibels(power.reshape(PATCH_SIZE, PATCH_SIZE, -1).sum(axis=2)).T)
    levels = np.array(patches)
    levels -= np.percentile(levels, _LEVEL_PERCENTILE, axis=(0, 2), keepdims=True)
    return np.clip(levels, *_LIMITS_DB).astype(np.float16)


def _spoken_stretches(voice: Contours) -> NDArray[np.intp]:
    """Sample numbers, shape (n, 2), of each span from its first phrase to its last."""
    parts = phrasing(voice)
    starts = np.setdiff1d(parts.phrases[:, 0], parts.pauses[:, 1])
    ends = np.setdiff1d(parts.phrases[:, 1], parts.pauses[:, 0])
    return np.rint(voice.times_s[np.column_stack([starts, ends - 1])] * SAMPLE_RATE).astype(np.intp)
