"""An invented face, with the ranges and dynamics of OpenFace output and a planted effect."""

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

__all__ = ["PLANTED", "landmark_frames", "openface_table", "simulate_face"]

Signal = NDArray[np.float64]

PLANTED: dict[str, int] = {
    **dict.fromkeys(("pose_Ry", *GAZE_ANGLE, "AU07_r", "AU20_r", "AU26_r", "AU25_c"), 1),
    **dict.fromkeys(("pose_Rx", "pose_Rz", "AU06_r", "AU12_r", "AU14_r", "AU25_r"), -1),
    **dict.fromkeys(("AU09_c", "AU12_c", "AU23_c", "AU45_c"), -1),
}
"""Whether a column rises or falls with severity. For head and gaze, that is how far they move."""

EFFECT = 0.3
"""The change in the logarithm of a planted quantity for each unit of severity."""
INDIVIDUALITY = 0.3
"""The spread between people of the same logarithm, planted or not."""

_TYPICAL_SEVERITY = 0.5
_LOSSES_A_MINUTE = 1.0
_LARGEST_INTENSITY = 5.0


class _Unit(NamedTuple):
    """An action unit's usual resting level, burst height, burst length and share of time present.

    `driver` names what it shares with other units.
    """

    rest: float
    burst: float
    pace_s: float
    present: float
    driver: str = ""


_UNITS = {
    "AU01": _Unit(0.05, 0.75, 0.8, 0.22, "brows"),
    "AU02": _Unit(0.02, 0.35, 0.7, 0.20, "brows"),
    "AU04": _Unit(0.25, 0.60, 1.0, 0.28),
    "AU05": _Unit(0.01, 0.20, 0.6, 0.40),
    "AU06": _Unit(0.12, 0.70, 1.6, 0.14, "smile"),
    "AU07": _Unit(0.50, 0.80, 0.7, 0.40),
    "AU09": _Unit(0.02, 0.25, 0.8, 0.07),
    "AU10": _Unit(0.12, 0.50, 1.0, 0.15, "smile"),
    "AU12": _Unit(0.12, 0.90, 1.6, 0.16, "smile"),
    "AU14": _Unit(0.15, 0.55, 1.0, 0.25),
    "AU15": _Unit(0.04, 0.35, 0.4, 0.16),
    "AU17": _Unit(0.25, 0.80, 0.4, 0.35),
    "AU20": _Unit(0.03, 0.30, 0.5, 0.14),
    "AU23": _Unit(0.03, 0.40, 0.5, 0.25),
    "AU25": _Unit(0.22, 1.10, 0.3, 0.30, "speech"),
    "AU26": _Unit(0.18, 0.95, 0.3, 0.21, "speech"),
    "AU28": _Unit(0.00, 0.00, 0.8, 0.02),
}


@dataclass(frozen=True)
class _Habits:
    """Draws one person's habits and signals. The draws do not depend on the frame rate."""

    generator: np.random.Generator
    times_s: Signal
    duration_s: float
    severity: float

    def habit(self, column: str = "") -> float:
        """How many times the usual amount of something this person shows."""
        planted = EFFECT * PLANTED.get(column, 0) * (self.severity - _TYPICAL_SEVERITY)
        return float(np.exp(planted + self.generator.normal(0, INDIVIDUALITY)))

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


def simulate_face(
    generator: np.random.Generator, *, duration_s: float, severity: float, fps: float = 30
) -> FaceTrack:
    """One person's track. `severity` is 0 for a typical well person and 1.5 for a depressed one.

    Generators in the same state give the same face, whatever the frame rate.
    """
    times_s = np.arange(round(duration_s * fps)) / fps
    person = _Habits(generator, times_s, duration_s, severity)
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
    """Bursts above a resting level. Presence is a separate reading of the same activity."""
    drivers = {"brows": person.drift(0.8), "smile": person.drift(2), "speech": person.drift(0.25)}
    signals = {}
    for name, unit in _UNITS.items():
        activity = 0.85 * person.drift(unit.pace_s) + 0.53 * person.drift(5)
        if unit.driver:
            activity = 0.6 * activity + 0.8 * drivers[unit.driver]
        level = unit.rest * person.habit() ** 2 + unit.burst * np.maximum(activity, 0) ** 1.5
        noise = 0.08 * unit.burst * person.drift(0.08)
        signals[f"{name}_r"] = np.clip(
            person.habit(f"{name}_r") * level + noise, 0, _LARGEST_INTENSITY
        )
        # The logistic curve, stretched by 1.7, is close to the normal one.
        odds = unit.present / (1 - unit.present) * person.habit(f"{name}_c") ** 2
        reading = 0.8 * activity + 0.6 * person.drift(1.5)
        signals[f"{name}_c"] = (1.7 * reading > -np.log(odds)).astype(np.float64)
    since_blink_s = person.since(person.events(2.2 / person.habit("AU45_c")))
    closure = np.exp(-(((since_blink_s - 0.2) / 0.11) ** 2))
    flutter = 0.15 * np.maximum(person.drift(0.3), 0)
    signals["AU45_r"] = np.minimum(1.8 * person.habit() * closure + flutter, _LARGEST_INTENSITY)
    signals["AU45_c"] = (since_blink_s < 0.4).astype(np.float64)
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
