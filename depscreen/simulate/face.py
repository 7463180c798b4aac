"""An invented face, with the levels of a real conversation and a planted effect."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from depscreen.session import (
    AU_INTENSITY,
    AU_PRESENCE,
    FACE_COLUMNS,
    GAZE_ANGLE,
    GAZE_VECTOR,
    LANDMARK_FRAMES,
    LOCATION,
    ROTATION,
    FaceTrack,
)
from depscreen.simulate.landmarks import landmark_frames

Signal = NDArray[np.float64]

PLANTED: dict[str, int] = {
    **dict.fromkeys(("pose_Ry", *GAZE_ANGLE, "AU07_r", "AU14_r", "AU20_r", "AU26_r"), 1),
    "AU25_c": 1,
    **dict.fromkeys(("pose_Rx", "pose_Rz", "AU06_r", "AU12_r", "AU15_r", "AU25_r"), -1),
    **dict.fromkeys(("AU09_c", "AU12_c", "AU23_c", "AU45_c"), -1),
}
"""Whether a column rises or falls with severity. For head and gaze, that is how far they move."""

EFFECT = 0.3
"""The change in the logarithm of a planted quantity for each unit of severity."""
INDIVIDUALITY = 0.3
"""The spread between people of the same logarithm, planted or not."""

_TYPICAL_SEVERITY = 0.5
_SEVERITY_SPREAD = 1.2
"""In a cohort that is simulated with the default effect."""
_SEVERITY_WITH_INTENSITY = 0.7
_MEAN_WITH_DEVIATION = 0.8
"""Correlations between people."""
_SCORES = np.linspace(-4, 4, 33)
_LOSSES_A_MINUTE = 1.0
_LARGEST_INTENSITY = 5.0


class _Unit(NamedTuple):
    """An action unit's mean intensity and deviation over time, burst length and share present.

    The first two are each an average and a spread over NEVIA's people, while they speak.
    `driver` names what the unit shares with others.
    """

    mean: tuple[float, float] | None
    deviation: tuple[float, float] | None
    pace_s: float
    present: float
    driver: str = ""


_UNITS = {
    "AU01": _Unit((0.28, 0.15), (0.47, 0.20), 0.8, 0.22, "brows"),
    "AU02": _Unit((0.15, 0.08), (0.36, 0.14), 0.7, 0.20, "brows"),
    "AU04": _Unit((0.37, 0.43), (0.29, 0.16), 1.0, 0.28),
    "AU05": _Unit((0.10, 0.04), (0.23, 0.07), 0.6, 0.40),
    "AU06": _Unit((0.84, 0.51), (0.56, 0.17), 1.6, 0.14, "smile"),
    "AU07": _Unit((1.11, 0.75), (0.63, 0.20), 0.7, 0.40),
    "AU09": _Unit((0.10, 0.04), (0.20, 0.08), 0.8, 0.07),
    "AU10": _Unit((0.83, 0.55), (0.54, 0.18), 1.0, 0.15, "smile"),
    "AU12": _Unit((0.90, 0.53), (0.66, 0.22), 1.6, 0.16, "smile"),
    "AU14": _Unit((0.53, 0.38), (0.48, 0.19), 1.0, 0.25),
    "AU15": _Unit((0.21, 0.14), (0.37, 0.22), 0.4, 0.16),
    "AU17": _Unit((0.60, 0.18), (0.58, 0.16), 0.4, 0.35),
    "AU20": _Unit((0.14, 0.06), (0.27, 0.09), 0.5, 0.14),
    "AU23": _Unit((0.17, 0.09), (0.36, 0.16), 0.5, 0.25),
    "AU25": _Unit((1.08, 0.34), (0.86, 0.20), 0.3, 0.30, "speech"),
    "AU26": _Unit((0.72, 0.23), (0.64, 0.17), 0.3, 0.21, "speech"),
    "AU28": _Unit(None, None, 0.8, 0.02),
}


@dataclass(frozen=True)
class _Habits:
    """Draws one person's habits and signals. The draws do not depend on the frame rate."""

    generator: np.random.Generator
    times_s: Signal
    duration_s: float
    severity: float
    individuality: float

    def quirk(self) -> float:
        """One way in which this person differs from others of the same severity, in deviations."""
        return self.generator.normal(0, self.individuality)

    def standing(self, column: str) -> float:
        """Where this person's mean intensity lies among a whole cohort's, as a normal score."""
        link = _SEVERITY_WITH_INTENSITY * PLANTED.get(column, 0)
        return _blend((self.severity - _TYPICAL_SEVERITY) / _SEVERITY_SPREAD, self.quirk(), link)

    def habit(self, column: str = "") -> float:
        """How many times the usual amount of something this person shows."""
        planted = EFFECT * PLANTED.get(column, 0) * (self.severity - _TYPICAL_SEVERITY)
        return float(np.exp(planted + INDIVIDUALITY * self.quirk()))

    def drift(self, pace_s: float) -> Signal:
        """A smooth signal of unit variance that forgets itself in about `pace_s`."""
        knots = self.generator.normal(size=int(self.duration_s / pace_s) + 3)
        position = self.times_s / pace_s + self.generator.random()
        before = position.astype(np.intp)
        turn = np.pi / 2 * (position - before)
        return knots[before] * np.cos(turn) + knots[before + 1] * np.sin(turn)

    def events(self, mean_gap_s: float) -> Signal:
        """Times at irregular intervals, from before the recording until after it."""
        count = int(2 * self.duration_s / mean_gap_s) + 30
        return np.cumsum(self.generator.gamma(2, mean_gap_s / 2, count)) - 5 * mean_gap_s

    def since(self, events_s: Signal) -> Signal:
        """Seconds from the latest event to each frame."""
        return np.abs(self.times_s - events_s[np.searchsorted(events_s, self.times_s) - 1])


def _blend(shared: float, own: float, correlation: float) -> float:
    return correlation * shared + (1 - correlation**2) ** 0.5 * own


def _skewed(scores: Signal | float, mean: float, spread: float) -> Signal:
    """Normal scores carried over to the gamma distribution with this mean and spread."""
    from scipy.special import gammaincinv, ndtr

    shape = (mean / spread) ** 2
    return np.interp(scores, _SCORES, gammaincinv(shape, ndtr(_SCORES)) * mean / shape)


def simulate_face(
    generator: np.random.Generator,
    *,
    duration_s: float,
    severity: float,
    fps: float = 30,
    individuality: float = 1,
) -> FaceTrack:
    """One person's track. `severity` is 0 for a typical well person and 1.5 for a depressed one.

    At an `individuality` of 0, the person's habits are just those typical of their severity.
    Generators in the same state give the same face, whatever the frame rate.
    """
    times_s = np.arange(round(duration_s * fps)) / fps
    person = _Habits(generator, times_s, duration_s, severity, individuality)
    head = _head(person)
    signals = head | _gaze(person, head) | _action_units(person)
    values = np.stack([signals[column] for column in FACE_COLUMNS], axis=1, dtype=np.float32)
    valid = person.since(person.events(60 / _LOSSES_A_MINUTE)) > 0.5 * person.habit()
    values[~valid] = np.nan
    track = FaceTrack(times_s, FACE_COLUMNS, values, valid)
    if not valid.any():
        return track
    kept = np.flatnonzero(valid)[np.linspace(0, valid.sum() - 1, LANDMARK_FRAMES).astype(np.intp)]
    sampled = FaceTrack(times_s[kept], FACE_COLUMNS, values[kept], valid[kept])
    return replace(track, landmarks=landmark_frames(sampled, generator))


def _head(person: _Habits) -> dict[str, Signal]:
    """Rotation in radians and location in millimetres, about wherever the camera happens to be."""
    placement = person.generator.normal((0, 0.03, 0, 0, 20, 480), (0.2, 0.08, 0.06, 25, 20, 70))
    ranges = (0.05, 0.04, 0.04, 6.0, 4.0, 10.0)
    liveliness = person.habit() ** 0.5
    signals = {}
    for column, centre, extent in zip(ROTATION + LOCATION, placement, ranges, strict=True):
        gestures = 0.3 * person.drift(0.35) * np.exp(0.6 * person.drift(3))
        movement = 0.6 * person.drift(12) + 0.6 * person.drift(2) + gestures
        jitter = 0.05 * person.drift(0.05)
        signals[column] = centre + extent * (liveliness * person.habit(column) * movement + jitter)
    return signals


def _gaze(person: _Habits, head: dict[str, Signal]) -> dict[str, Signal]:
    """Fixations that lie further apart, last longer and change more slowly as severity rises."""
    slowness = np.exp(EFFECT / 2 * (person.severity - _TYPICAL_SEVERITY)) * person.habit()
    shifts_s = person.events(0.9 * slowness)
    travel_s = np.minimum(0.1 * slowness, np.diff(shifts_s) / 2)
    corners_s = np.stack([shifts_s[:-1] + travel_s, shifts_s[1:]], axis=1).ravel()
    carried = (-0.5 * head["pose_Ry"], 0.15 + 0.5 * head["pose_Rx"])
    signals = {}
    for column, from_head in zip(GAZE_ANGLE, carried, strict=True):
        targets = person.generator.laplace(0, 0.035 * person.habit(column), len(travel_s))
        looks = np.interp(person.times_s, corners_s, targets.repeat(2))
        offset = person.generator.normal(0, 0.05)
        signals[column] = offset + from_head + looks + 0.006 * person.drift(0.05)
    across, down = (signals[column] for column in GAZE_ANGLE)
    for eye, inwards in enumerate(person.habit() * np.array([0.07, -0.07])):
        vector = np.stack([np.tan(across + inwards), np.tan(down), -np.ones_like(down)])
        vector /= np.linalg.norm(vector, axis=0)
        signals |= zip(GAZE_VECTOR[3 * eye : 3 * eye + 3], vector, strict=True)
    return signals


def _action_units(person: _Habits) -> dict[str, Signal]:
    """Intensity comes in bursts. Presence is a separate reading of the same activity."""
    drivers = {"brows": person.drift(0.8), "smile": person.drift(2), "speech": person.drift(0.25)}
    signals = {}
    for name, unit in _UNITS.items():
        activity = 0.85 * person.drift(unit.pace_s) + 0.53 * person.drift(5)
        if unit.driver:
            activity = 0.6 * activity + 0.8 * drivers[unit.driver]
        if unit.mean and unit.deviation:
            standing = person.standing(f"{name}_r")
            liveliness = _blend(standing, person.quirk(), _MEAN_WITH_DEVIATION)
            mean, deviation = _skewed(standing, *unit.mean), _skewed(liveliness, *unit.deviation)
            level = _skewed(activity + 0.08 * person.drift(0.08), float(mean), float(deviation))
            signals[f"{name}_r"] = np.minimum(level, _LARGEST_INTENSITY)
        # The logistic curve, stretched by 1.7, is close to the normal one.
        odds = unit.present / (1 - unit.present) * person.habit(f"{name}_c") ** 2
        reading = 0.8 * activity + 0.6 * person.drift(1.5)
        signals[f"{name}_c"] = (1.7 * reading > -np.log(odds)).astype(np.float64)
    since_blink_s = person.since(person.events(2.2 / person.habit("AU45_c")))
    closure = np.exp(-(((since_blink_s - 0.4) / 0.2) ** 2))
    flutter = 0.15 * np.maximum(person.drift(0.3), 0)
    signals["AU45_r"] = np.minimum(
        2.5 * person.habit() ** 0.8 * closure + flutter, _LARGEST_INTENSITY
    )
    signals["AU45_c"] = (np.abs(since_blink_s - 0.4) < 0.2).astype(np.float64)
    return signals


def openface_table(track: FaceTrack) -> pd.DataFrame:
    """The track as OpenFace 2 writes it, with zeros and no confidence on failed frames."""
    bookkeeping = pd.DataFrame(
        {
            "frame": np.arange(1, len(track.times_s) + 1),
            "face_id": track.face_id,
            "timestamp": track.times_s.round(3),
            "confidence": np.where(track.valid, 0.98, 0.0),
            "success": track.valid.astype(int),
        }
    )
    decimals = (
        dict.fromkeys(GAZE_VECTOR, 6)
        | dict.fromkeys(ROTATION + GAZE_ANGLE, 3)
        | dict.fromkeys(LOCATION, 1)
        | dict.fromkeys(AU_INTENSITY + AU_PRESENCE, 2)
    )
    measures = pd.DataFrame(track.values, columns=list(track.columns), dtype=np.float64)
    return bookkeeping.join(measures.fillna(0).round(decimals))
