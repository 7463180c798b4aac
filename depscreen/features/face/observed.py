"""What the face was seen to do, in plain measures that rest on no model."""

import numpy as np

from depscreen.features.face.frames import FPS, Frames, excursion, resample, shortcoming, speed
from depscreen.features.measure import Measure
from depscreen.session import AU_INTENSITY, GAZE_ANGLE, ROTATION, FaceTrack

_VISIBLE_INTENSITY = 1.0
"""The first step of OpenFace's scale from 0 to 5."""
_SHARES = {
    "Smiling (AU12)": "AU12",
    "Brows lowered (AU04)": "AU04",
    "Inner brows raised (AU01)": "AU01",
    "Lip corners down (AU15)": "AU15",
}
_SLOWEST_FPS_FOR_MOVEMENT = 10


def observe_face(track: FaceTrack) -> tuple[Measure, ...]:
    """What the recorded columns show over the tracked time; nothing if that is too short."""
    if shortcoming(track):
        return ()

    def active(unit: str) -> Frames:
        """1 where OpenFace calls the unit present or, without that column, at least faint."""
        present, intensity = resample(track, [f"{unit}_c", f"{unit}_r"]).T
        above = intensity - _VISIBLE_INTENSITY if np.isnan(present).all() else present - 0.5
        return np.heaviside(above, 1)

    def degrees(radians: Frames) -> Frames:
        return np.degrees(np.linalg.norm(radians, axis=1))

    series = [(name, 100 * active(unit), "% of the time") for name, unit in _SHARES.items()]
    if len(set(AU_INTENSITY) & set(track.columns)) > len(AU_INTENSITY) / 2:
        series.append(("Mean action-unit intensity", resample(track, AU_INTENSITY), "out of 5"))
    if round(1 / track.frame_s) >= _SLOWEST_FPS_FOR_MOVEMENT:
        head, gaze = resample(track, ROTATION), resample(track, GAZE_ANGLE)
        series += [
            ("Blinks (AU45)", 60 * FPS * np.diff(active("AU45")).clip(0), "a minute"),
            ("Head movement", degrees(speed(head)), "degrees a second"),
            ("Head range", degrees(excursion(head)), "degrees from rest"),
            ("Gaze movement", degrees(speed(gaze)), "degrees a second"),
            ("Gaze wander", degrees(excursion(gaze)), "degrees from rest"),
        ]
    return tuple(
        Measure(name=name, value=float(np.nanmean(values, dtype=np.float64)), unit=unit)
        for name, values, unit in series
        if not np.isnan(values).all()
    )
