"""The timing and melody of speech, in measures that a microphone's gain cannot change."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import maximum_filter1d, minimum_filter1d, uniform_filter1d

from depscreen.features.runs import covered, joined, lengths, runs
from depscreen.features.voice.acoustics import FRAME_S, Contours

SHORTEST_PAUSE_S = 0.25
LONGEST_PAUSE_S = 3.0
"""A longer silence counts as this long: it is as likely an interruption as a hesitation."""

_GLIDE_FRAMES = 3
_SYLLABLE_FRAMES = 11
"""A syllable's peak is the loudest point of this many frames."""
_SYLLABLE_RISE_DB = 2.0
_IQR_PER_DEVIATION = 1.349


class Prosody(NamedTuple):
    pause_percent: float
    pause_s: float
    syllables_a_second: float
    pitch_spread_semitones: float
    pitch_glide_semitones_a_second: float
    loudness_spread_db: float


@dataclass(frozen=True, eq=False)
class Phrasing:
    """Start and end frames, each of shape (n, 2), of the phrases and of the pauses between them.

    Silence at either end of a span is neither: it depends on who pressed the button, and when.
    """

    phrases: NDArray[np.intp]
    pauses: NDArray[np.intp]

    @property
    def speech_s(self) -> float:
        return float(lengths(self.phrases).sum() * FRAME_S)


def phrasing(contours: Contours) -> Phrasing:
    """Cut each span at its pauses. A sound with no voice in it, such as a click, is no phrase."""
    # Spacing the spans out keeps a phrase from running from one into the next.
    gap = round(SHORTEST_PAUSE_S / FRAME_S)
    place = np.arange(len(contours.span)) + gap * contours.span
    sounding = np.zeros(place.max(initial=0) + 1, bool)
    sounding[place] = contours.sounding
    sounds = np.searchsorted(place, joined(runs(sounding), gap=gap - 1))

    voiced_before = np.concatenate([[0], np.cumsum(contours.voiced)])
    phrases = sounds[lengths(voiced_before[sounds]) > 0]
    between = np.column_stack([phrases[:-1, 1], phrases[1:, 0]])
    same_span = contours.span[between[:, 0] - 1] == contours.span[between[:, 1]]
    return Phrasing(phrases, between[same_span])


def syllable_peaks(contours: Contours) -> NDArray[np.intp]:
    """The frames at which a voiced sound is loudest, standing clear of a dip nearby."""
    loudness_db = uniform_filter1d(contours.loudness_db, 3)
    highest = loudness_db == maximum_filter1d(loudness_db, _SYLLABLE_FRAMES)
    reach = 2 * _SYLLABLE_FRAMES - 1
    clear = np.ones(len(loudness_db), bool)
    for side in (-1, 1):
        dip_db = minimum_filter1d(loudness_db, reach, origin=side * (reach // 2))
        clear &= loudness_db - dip_db >= _SYLLABLE_RISE_DB
    return np.flatnonzero(highest & clear & maximum_filter1d(contours.voiced, 5))


def pitch_glides(contours: Contours) -> NDArray[np.float32]:
    """How fast the pitch moves, in semitones a second, wherever the voice goes on unbroken."""
    semitones = 12 * np.log2(contours.pitch_hz)
    stretches = runs(contours.voiced)
    stretches = stretches[lengths(stretches) > _GLIDE_FRAMES] - (0, _GLIDE_FRAMES)
    starts = np.flatnonzero(covered(stretches, len(semitones)))
    moves = np.abs(semitones[starts + _GLIDE_FRAMES] - semitones[starts])
    return moves / np.float32(_GLIDE_FRAMES * FRAME_S)


def prosody(contours: Contours) -> Prosody:
    """Summarise contours that are known to hold speech."""
    parts = phrasing(contours)
    pauses_s = np.minimum(lengths(parts.pauses) * FRAME_S, LONGEST_PAUSE_S)
    peaks = syllable_peaks(contours)
    return Prosody(
        pause_percent=float(100 * pauses_s.sum() / (pauses_s.sum() + parts.speech_s)),
        pause_s=float(pauses_s.mean()) if len(pauses_s) else SHORTEST_PAUSE_S,
        syllables_a_second=len(peaks) / parts.speech_s,
        pitch_spread_semitones=robust_spread(12 * np.log2(contours.pitch_hz[contours.voiced])),
        pitch_glide_semitones_a_second=float(np.median(pitch_glides(contours))),
        loudness_spread_db=robust_spread(contours.loudness_db[peaks]),
    )


def robust_spread(values: NDArray[np.floating]) -> float:
    """The standard deviation implied by the quartiles, which an octave error hardly moves."""
    lower, upper = np.percentile(values, (25, 75))
    return float(upper - lower) / _IQR_PER_DEVIATION
