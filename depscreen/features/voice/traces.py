"""What the page draws of a recording."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from depscreen.features.voice.acoustics import FRAME_S, contours, decibels, power_spectra
from depscreen.features.voice.prosody import phrasing
from depscreen.session import SAMPLE_RATE, Audio

_WINDOW = 256
_MOST_FRAMES_A_COLUMN = 16
_RANGE_DB = 80.0


def spectrogram(
    audio: Audio, *, max_columns: int = 1200
) -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.float32]]:
    """Times in seconds, frequencies in hertz, and decibels of shape (frequencies, times).

    It covers the whole recording, both speakers. The loudest point is 0 dB and the floor -80 dB.
    A column averages a bounded number of frames, so the cost does not grow with the length.
    """
    samples = audio.samples
    if len(samples) < _WINDOW:
        samples = np.pad(samples, (0, _WINDOW - len(samples)))
    frames = sliding_window_view(samples, _WINDOW)
    columns = min(max_columns, len(samples) // _WINDOW)
    depth = min(_MOST_FRAMES_A_COLUMN, 2 * len(samples) // _WINDOW // columns)
    starts = np.linspace(0, len(frames) - 1, columns * depth).astype(np.intp).reshape(columns, -1)
    levels = decibels(power_spectra(frames[starts]).mean(axis=1).T)
    return (
        (starts.mean(axis=1) + _WINDOW / 2) / SAMPLE_RATE,
        np.fft.rfftfreq(_WINDOW, 1 / SAMPLE_RATE).astype(np.float64),
        np.maximum(levels - levels.max(), -_RANGE_DB),
    )


def pauses(audio: Audio) -> NDArray[np.float64]:
    """The pauses that the speech model counts, as start and end in seconds, shape (n, 2)."""
    voice = contours(audio)
    return voice.times_s[phrasing(voice).pauses] - FRAME_S / 2
