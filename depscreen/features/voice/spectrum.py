"""The shape of the voice's long-term average spectrum, in the telephone band."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from depscreen.features.voice.acoustics import Contours
from depscreen.session import SAMPLE_RATE, Audio

BAND_HZ = (200, 3400)
_SIZE = 512
_BLOCK_FRAMES = 2000
_ALPHA_SPLIT_HZ = 1000
_HAMMARBERG_SPLIT_HZ = 2000


class Spectrum(NamedTuple):
    centroid_hz: float
    bandwidth_hz: float
    rolloff_hz: float
    flatness: float
    alpha_ratio_db: float
    hammarberg_db: float


def spectrum(audio: Audio, voice: Contours) -> Spectrum:
    """Of the mean power of the sounding frames. `voice` is from `audible_speech`."""
    from librosa import feature, stft

    starts = np.rint(voice.times_s[voice.sounding] * SAMPLE_RATE).astype(np.intp) - _SIZE // 2
    frames, total = sliding_window_view(audio.samples, _SIZE), np.zeros(_SIZE // 2 + 1)
    for block in np.array_split(starts, 1 + len(starts) // _BLOCK_FRAMES):
        spectra = stft(frames[block].ravel(), n_fft=_SIZE, hop_length=_SIZE, center=False)
        total += np.square(np.abs(spectra)).sum(axis=1)
    hertz = np.fft.rfftfreq(_SIZE, 1 / SAMPLE_RATE)
    in_band = (hertz >= BAND_HZ[0]) & (hertz <= BAND_HZ[1])
    power, hertz = total[in_band] / total[in_band].max(), hertz[in_band]
    low, lower = hertz < _ALPHA_SPLIT_HZ, hertz < _HAMMARBERG_SPLIT_HZ
    column = power[:, None]
    return Spectrum(
        centroid_hz=feature.spectral_centroid(S=column, freq=hertz).item(),
        bandwidth_hz=feature.spectral_bandwidth(S=column, freq=hertz).item(),
        rolloff_hz=feature.spectral_rolloff(S=column, freq=hertz).item(),
        flatness=feature.spectral_flatness(S=column, power=1).item(),
        alpha_ratio_db=10 * np.log10(power[~low].sum() / power[low].sum()),
        hammarberg_db=10 * np.log10(power[lower].max() / power[~lower].max()),
    )
