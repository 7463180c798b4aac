"""Articulation rate, by the method that corpora measured in Praat use (de Jong and Wempe, 2009)."""

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import correlate1d, maximum_filter1d

from depscreen.features.runs import covered, joined, lengths, runs
from depscreen.features.voice.acoustics import FRAME_S, Contours, decibels, span_samples
from depscreen.session import SAMPLE_RATE, Audio

_HOP = round(FRAME_S * SAMPLE_RATE)
_STEPS = 5
"""Power is summed in this many steps a frame before it is smoothed."""
_WINDOW = np.kaiser(round(0.128 / FRAME_S * _STEPS) + 1, 20.24)
"""Praat's window for intensity, at a lowest pitch of 50 Hz."""
_SILENCE_BELOW_LEVEL_DB = 25.0
_LEAST_DIP_DB = 2.0
_SHORTEST_PAUSE_FRAMES = 30
_SHORTEST_SOUND_FRAMES = 10
_VOICE_REACH_FRAMES = 15
"""A peak is voiced if any of this many frames around it is: Praat is set to be lenient here."""


def articulation_rate(audio: Audio, voice: Contours) -> float:
    """Voiced peaks of intensity a second, pauses left out. `voice` is from `audible_speech`."""
    spans = [(start, end) for start, end in span_samples(audio) if end - start >= _HOP]
    intensities = [_intensity_db(audio.samples[start:end]) for start, end in spans]
    silence_db = np.percentile(np.concatenate(intensities), 99) - _SILENCE_BELOW_LEVEL_DB
    voiced = np.zeros(len(audio.samples) // _HOP + 1, bool)
    voiced[(voice.times_s[~np.isnan(voice.pitch_hz)] / FRAME_S).astype(int)] = True
    voiced = maximum_filter1d(voiced, _VOICE_REACH_FRAMES)

    syllables = sounding_frames = 0
    for (start, _), intensity_db in zip(spans, intensities, strict=True):
        sounds = runs(intensity_db > silence_db)
        sounds = joined(
            sounds[lengths(sounds) >= _SHORTEST_SOUND_FRAMES], gap=_SHORTEST_PAUSE_FRAMES
        )
        peaks = _peaks(intensity_db)
        sounding = covered(sounds, len(intensity_db)) & (intensity_db > silence_db)
        syllables += int((sounding[peaks] & voiced[start // _HOP + peaks]).sum())
        sounding_frames += int(lengths(sounds).sum())
    return syllables / max(sounding_frames * FRAME_S, FRAME_S)


def _intensity_db(samples: NDArray[np.float32]) -> NDArray[np.float32]:
    steps = samples[: len(samples) // _HOP * _HOP].reshape(-1, _HOP // _STEPS)
    power = np.einsum("ij,ij->i", steps, steps) / steps.shape[1]
    mean, square = (correlate1d(each, _WINDOW / _WINDOW.sum()) for each in (steps.mean(1), power))
    return decibels((square - mean**2)[_STEPS // 2 :: _STEPS])


def _peaks(intensity_db: NDArray[np.float32]) -> NDArray[np.intp]:
    """The top of each rise that a fall follows, where both are of `_LEAST_DIP_DB` or more."""
    peaks, rising, turn, extreme = [], False, 0, np.inf
    for frame, level in enumerate(intensity_db.tolist()):
        if (level > extreme) == rising:
            turn, extreme = frame, level
        elif abs(level - extreme) >= _LEAST_DIP_DB:
            peaks += [turn] * rising
            rising, turn, extreme = not rising, frame, level
    return np.array(peaks, dtype=np.intp)
