"""Pitch, loudness and MFCC of the participant's voice, every 10 ms.

Only the samples inside `Audio.spans` are read, a block at a time, and only the telephone band, so
that the source's sample rate makes no difference.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy import fft

from depscreen.features.runs import covered, lengths, runs
from depscreen.session import SAMPLE_RATE, Audio

FRAME_S = 0.01
LOWEST_PITCH_HZ = 65.0
HIGHEST_PITCH_HZ = 500.0
MFCC_COUNT = 13

_RATE = 8000
_HOP = round(FRAME_S * _RATE)
_WINDOW = 360
"""Three periods of the lowest pitch."""
_FFT_SIZE = 512
_BLOCK_FRAMES = 1000
_BAND_HZ = (200.0, 3400.0)
_FREQUENCIES_HZ = np.fft.rfftfreq(_FFT_SIZE, 1 / _RATE)
_IN_BAND = slice(*np.searchsorted(_FREQUENCIES_HZ, _BAND_HZ))
_LAGS = np.arange(int(_RATE / HIGHEST_PITCH_HZ) - 1, int(_RATE / LOWEST_PITCH_HZ) + 2)
_PITCH_WEIGHTS = (1 / (1 + (_FREQUENCIES_HZ / 1200) ** 4)).astype(np.float32)
"""The low harmonics carry the pitch, and give peaks broad enough to interpolate."""
_TAPER_CORRELATION = np.fft.irfft(np.abs(np.fft.rfft(np.hanning(_WINDOW), _FFT_SIZE)) ** 2)
_UNTAPER = (_TAPER_CORRELATION[0] / _TAPER_CORRELATION[_LAGS]).astype(np.float32)
_OCTAVE_COST = 0.04
_LAG_COSTS = (_OCTAVE_COST * np.log2(_LAGS[1:-1] / _LAGS[0])).astype(np.float32)
_VOICING_THRESHOLD = 0.5
_LARGEST_STEP_SEMITONES = 2.0
_FEWEST_VOICED_FRAMES = 4
_LEVEL_PERCENTILE = 95
_NOISE_PERCENTILE = 5
_SILENCE_BELOW_LEVEL_DB = 25.0
_SILENCE_ABOVE_NOISE_DB = 5.0
_VOICE_BELOW_LEVEL_DB = 30.0
_MEL_BANDS = 26
_MEL_RANGE_DB = 60.0
_LEAST_POWER = 1e-14


@dataclass(frozen=True, eq=False)
class Contours:
    """One value for each frame of the participant's spans, joined end to end.

    `span` numbers the span that a frame lies in. `pitch_hz` is NaN where no pitch is
    heard. A full-scale sine has a `loudness_db` of -3. `sounding` is False on frames far below the
    speaker's stronger vowels or close to the background, which lies `headroom_db` below those.
    """

    times_s: NDArray[np.float64]
    span: NDArray[np.intp]
    pitch_hz: NDArray[np.float32]
    loudness_db: NDArray[np.float32]
    sounding: NDArray[np.bool_]
    headroom_db: float

    @property
    def voiced(self) -> NDArray[np.bool_]:
        """The sounding frames that have a pitch. A hum in the background is not among them."""
        return self.sounding & ~np.isnan(self.pitch_hz)


def span_samples(audio: Audio) -> NDArray[np.intp]:
    """The participant's spans as sample numbers, shape (n, 2). Unmarked audio has none."""
    spans = np.empty((0, 2)) if audio.spans is None else audio.spans
    return np.clip(np.rint(spans * SAMPLE_RATE), 0, len(audio.samples)).astype(np.intp)


def power_spectra(frames: NDArray[np.float32]) -> NDArray[np.float32]:
    """Hann-windowed power, shape (..., width // 2 + 1), that sums to a frame's mean square."""
    import librosa

    width = frames.shape[-1]
    centred = (frames - frames.mean(axis=-1, keepdims=True)).ravel()
    taper = _taper(width, size=width)
    spectra = librosa.stft(centred, n_fft=width, hop_length=width, window=taper, center=False)
    return np.square(np.abs(spectra.T)).reshape(*frames.shape[:-1], -1)


def warm() -> None:
    """Load librosa, which takes seconds. Pitch and loudness do without it, to be ready at once."""
    mfcc(Audio(np.zeros(SAMPLE_RATE, np.float32), np.array([[0.0, 1.0]])))


def _taper(width: int, *, size: int) -> NDArray[np.float32]:
    taper = np.hanning(width)
    return (taper * np.sqrt(2 / size / (taper @ taper))).astype(np.float32)


def decibels(power: NDArray[np.float32]) -> NDArray[np.float32]:
    return 10 * np.log10(np.maximum(power, _LEAST_POWER))


def contours(audio: Audio) -> Contours:
    """Pitch and loudness. Pitch is the best peak of each frame's normalised autocorrelation."""
    blocks = [(np.empty(0), np.empty(0, np.intp), np.empty(0, np.float32), np.empty(0, np.float32))]
    taper = _taper(_WINDOW, size=_FFT_SIZE)
    for span, start_s, samples in _blocks(audio):
        frames = sliding_window_view(samples, _WINDOW)[::_HOP][:_BLOCK_FRAMES]
        centred = frames - frames.mean(axis=-1, keepdims=True)
        power = np.square(np.abs(fft.rfft(centred * taper, _FFT_SIZE)))
        times_s = start_s + _WINDOW / 2 / _RATE + FRAME_S * np.arange(len(frames))
        loudness_db = decibels(power[:, _IN_BAND].sum(axis=1))
        blocks.append((times_s, np.full(len(power), span), _pitch(power), loudness_db))
    times_s, spans, pitch_hz, loudness_db = map(np.concatenate, zip(*blocks, strict=True))

    smooth = _smooth_runs(pitch_hz)
    level_db = noise_db = 0.0
    if smooth.any():
        level_db = float(np.percentile(loudness_db[smooth], _LEVEL_PERCENTILE))
        noise_db = float(np.percentile(loudness_db, _NOISE_PERCENTILE))
    silence_db = max(level_db - _SILENCE_BELOW_LEVEL_DB, noise_db + _SILENCE_ABOVE_NOISE_DB)
    pitch_hz[~smooth | (loudness_db < level_db - _VOICE_BELOW_LEVEL_DB)] = np.nan
    sounding = loudness_db > silence_db
    return Contours(times_s, spans, pitch_hz, loudness_db, sounding, level_db - noise_db)


def mfcc(audio: Audio) -> NDArray[np.float32]:
    """Mel cepstral coefficients from the 0th, shape (frames of `contours`, `MFCC_COUNT`)."""
    import librosa

    blocks = [np.empty((0, MFCC_COUNT), np.float32)]
    for *_, samples in _blocks(audio):
        bands = librosa.feature.melspectrogram(
            y=np.pad(samples - samples.mean(), (_FFT_SIZE - _WINDOW) // 2),
            sr=_RATE,
            n_fft=_FFT_SIZE,
            hop_length=_HOP,
            win_length=_WINDOW,
            window=_taper(_WINDOW, size=_FFT_SIZE),
            center=False,
            n_mels=_MEL_BANDS,
            fmin=_BAND_HZ[0],
            fmax=_BAND_HZ[1],
        )
        bands_db = decibels(bands[:, :_BLOCK_FRAMES])
        bands_db = np.maximum(bands_db, bands_db.max(axis=0) - _MEL_RANGE_DB)
        blocks.append(librosa.feature.mfcc(S=bands_db, n_mfcc=MFCC_COUNT).T.copy())
    return np.concatenate(blocks)


def _blocks(audio: Audio) -> Iterator[tuple[int, float, NDArray[np.float32]]]:
    """Each block's span number, its start in seconds, and its samples at `_RATE`."""
    ratio = SAMPLE_RATE // _RATE
    stride, window = _BLOCK_FRAMES * _HOP * ratio, _WINDOW * ratio
    for span, (start, end) in enumerate(span_samples(audio)):
        for first in range(start, end - window + 1, stride):
            block = audio.samples[first : min(first + stride + window, end)]
            yield span, first / SAMPLE_RATE, soxr.resample(block, SAMPLE_RATE, _RATE)


def _pitch(power: NDArray[np.float32]) -> NDArray[np.float32]:
    """Each frame's pitch in hertz, NaN where it is not periodic."""
    # The inverse transform of a real, even spectrum is a cosine transform of half the size.
    raw = fft.dct(power * _PITCH_WEIGHTS, type=1, overwrite_x=True)
    correlation = raw[:, _LAGS[0] : _LAGS[-1] + 1] * _UNTAPER / (raw[:, :1] + _LEAST_POWER)
    before, at, after = correlation[:, :-2], correlation[:, 1:-1], correlation[:, 2:]
    is_peak = (at > before) & (at >= after) & (at > _VOICING_THRESHOLD)
    best = np.argmax(is_peak * (np.minimum(at, 1) - _LAG_COSTS), axis=1)

    rows = np.flatnonzero(is_peak.any(axis=1))
    before, at, after = (side[rows, best[rows]] for side in (before, at, after))
    offset = 0.5 * (after - before) / ((at - before) + (at - after))
    pitch_hz = np.full(len(power), np.nan, np.float32)
    pitch_hz[rows] = _RATE / (_LAGS[1:-1][best[rows]] + offset)
    return pitch_hz


def _smooth_runs(pitch_hz: NDArray[np.float32]) -> NDArray[np.bool_]:
    """The frames whose pitch lies on an unbroken line. Chance peaks in noise do not."""
    steps = runs(np.abs(np.diff(12 * np.log2(pitch_hz))) < _LARGEST_STEP_SEMITONES)
    steps[:, 1] += 1
    return covered(steps[lengths(steps) >= _FEWEST_VOICED_FRAMES], len(pitch_hz))
