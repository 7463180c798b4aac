"""People who differ in one plain way, made without the simulator, for any network to tell apart.

Each maker takes a random generator and the effect that the person shows, or None for a control.
"""

from collections.abc import Callable
from typing import Literal, get_args

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d
from scipy.signal import sawtooth

from depscreen.session import (
    ACTIWATCH_AW4,
    AU_INTENSITY,
    AU_PRESENCE,
    FACE_COLUMNS,
    LANDMARK_FRAMES,
    LOCATION,
    SAMPLE_RATE,
    Actigraphy,
    Audio,
    FaceTrack,
    Session,
)

Effect = Literal["level", "variability", "timing"]
EFFECTS: tuple[Effect, ...] = get_args(Effect)
Maker = Callable[[np.random.Generator, Effect | None], Session]

_FPS = 30
_MOUTH = slice(48, 68)
_CLOUD_MM = np.random.default_rng(0).normal(0, 30, (68, 3))


def _smooth_noise(generator: np.random.Generator, length: int, width: float) -> NDArray[np.float64]:
    """Noise of unit variance, blurred over `width` samples."""
    blurred = gaussian_filter1d(generator.standard_normal(length), width, mode="wrap")
    return blurred * np.sqrt(2 * np.sqrt(np.pi) * width)


def face(generator: np.random.Generator, effect: Effect | None) -> Session:
    """A minute of smooth noise in every column, with a spread of 0.4 in the intensities.

    AU17 is 0.5 higher, or AU12 varies twice as widely, or AU04 varies a third as fast.
    """
    frames = 60 * _FPS
    columns = {}
    for name in FACE_COLUMNS:
        noise = _smooth_noise(
            generator, frames, 18 if (effect, name) == ("timing", "AU04_r") else 6
        )
        if name in AU_INTENSITY:
            spread = 0.8 if (effect, name) == ("variability", "AU12_r") else 0.4
            columns[name] = 2 + spread * noise + 0.5 * ((effect, name) == ("level", "AU17_r"))
        else:
            scale = 10 if name in LOCATION else 0.05
            columns[name] = noise > 0.5 if name in AU_PRESENCE else scale * noise
    values = np.stack(list(columns.values()), axis=1, dtype=np.float32)
    tracked = np.ones(frames, bool)
    return Session(face=FaceTrack(np.arange(frames) / _FPS, FACE_COLUMNS, values, tracked))


def landmarks(generator: np.random.Generator, effect: Effect | None) -> Session:
    """A cloud of points that differs by 1 mm between people, and trembles by 1 mm between frames.

    The mouth's points drop by 4 mm in the first half of the recording. They lie 2 mm lower
    throughout, or tremble twice as far, or drop in the second half instead.
    """
    tremble = generator.standard_normal((LANDMARK_FRAMES, 68, 3))
    tremble[:, _MOUTH] *= 2 if effect == "variability" else 1
    points = _CLOUD_MM + generator.standard_normal((68, 3)) + tremble
    dropped = (np.arange(LANDMARK_FRAMES) < LANDMARK_FRAMES // 2) != (effect == "timing")
    points[:, _MOUTH, 1] += 4 * dropped[:, None] + 2 * (effect == "level")
    times_s, nothing = np.arange(20.0), np.empty((20, 0), np.float32)
    track = FaceTrack(times_s, (), nothing, np.ones(20, bool), landmarks=points.astype(np.float32))
    return Session(face=track)


def voice(generator: np.random.Generator, effect: Effect | None) -> Session:
    """Twelve seconds of a buzz near 150 Hz, in four swells a second, with a spread of 2 semitones.

    It is five semitones lower, or its spread is a third, or it swells 2.5 times a second.
    """
    step = 160
    times_s = np.arange(12 * SAMPLE_RATE) / SAMPLE_RATE
    knots_s = times_s[::step]

    def wander(width: float) -> NDArray[np.float64]:
        return np.interp(times_s, knots_s, _smooth_noise(generator, len(knots_s), width))

    semitones = (2 / 3 if effect == "variability" else 2) * wander(6) + generator.normal(0, 0.7)
    pitch_hz = 150 * 2 ** ((semitones - 5 * (effect == "level")) / 12)
    pace = (2.5 if effect == "timing" else 4) * generator.lognormal(0, 0.05)
    swells = np.sin(np.pi * pace * times_s) ** 4 * np.exp(0.25 * wander(15))
    buzz = sawtooth(2 * np.pi * np.cumsum(pitch_hz) / SAMPLE_RATE)
    samples = 0.1 * swells * buzz + generator.normal(0, 1e-4, len(times_s))
    return Session(audio=Audio(samples.astype(np.float32), np.array([[0.0, 12.0]])))


def wrist(generator: np.random.Generator, effect: Effect | None) -> Session:
    """A week of counts, about 300 a minute from 7:00 to 23:00 and 30 at night.

    They are 40% lower, or vary half as widely again between minutes, or come two hours later.
    """
    minutes = pd.date_range("2026-03-02", periods=7 * 1440, freq="min")
    rising = generator.normal(9 if effect == "timing" else 7, 0.3)
    awake = (np.arange(len(minutes)) / 60 - rising) % 24 < 16
    level = (0.6 if effect == "level" else 1) * generator.lognormal(0, 0.1)
    scatter = generator.lognormal(0, 0.9 if effect == "variability" else 0.6, len(minutes))
    counts = pd.Series(np.round(level * np.where(awake, 300, 30) * scatter), minutes)
    return Session(actigraphy=Actigraphy(counts, 60, counts.sum(), ACTIWATCH_AW4))


def face_and_voice(generator: np.random.Generator, effect: Effect | None) -> Session:
    """Timing is in the voice, since the branch network's summary of a face holds none."""
    in_voice = effect == "timing"
    return Session(
        face=face(generator, None if in_voice else effect).face,
        audio=voice(generator, effect if in_voice else None).audio,
    )
