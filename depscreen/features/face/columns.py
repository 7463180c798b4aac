"""The face in the measures table."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from depscreen.errors import Declined
from depscreen.features.definition import Definition, Family
from depscreen.features.face.frames import measured_mean, resample, usable_track
from depscreen.features.face.names import NAMES
from depscreen.features.face.observed import observe_face
from depscreen.features.face.speaking import speaking_spans, speaking_units
from depscreen.language.questionnaire import without_questionnaire
from depscreen.session import (
    AU_INTENSITY,
    AU_PRESENCE,
    FACE_COLUMNS,
    GAZE_ANGLE,
    ROTATION,
    Session,
)

_SPEED, _AWAY = "degrees a second", "from its mean over the surrounding ten seconds."
_OBSERVED = {
    "Mean action-unit intensity": ("au_mean", "0 to 5", "Mean of all the recorded intensities."),
    "Blinks (AU45)": ("blinks_a_minute", "a minute", "Onsets of AU45, in the tracked time."),
    "Head movement": ("head_speed", _SPEED, "Mean speed of rotation, about all three axes."),
    "Head range": ("head_range", "degrees", f"Mean angle of the head {_AWAY}"),
    "Gaze movement": ("gaze_speed", _SPEED, "Mean speed of the gaze, head movement included."),
    "Gaze wander": ("gaze_range", "degrees", f"Mean angle of the gaze {_AWAY}"),
}
_ANGLES = dict(
    zip(
        ROTATION + GAZE_ANGLE,
        [
            ("head_pitch", "head's angle, positive downwards"),
            ("head_yaw", "head's angle, positive to their right"),
            ("head_roll", "head's angle, positive clockwise in the picture"),
            ("gaze_x", "gaze's angle, positive to their left"),
            ("gaze_y", "gaze's angle, positive downwards"),
        ],
        strict=True,
    )
)


class _Face:
    """`mean`, `deviation` and `speaking` are by column, NaN for one that was not recorded."""

    def __init__(self, session: Session) -> None:
        self.track = usable_track(session)
        frames = resample(self.track)
        means = measured_mean(frames)
        self.mean = dict(zip(FACE_COLUMNS, means, strict=True))
        deviations = np.sqrt(measured_mean((frames - means) ** 2))
        self.deviation = dict(zip(FACE_COLUMNS, deviations, strict=True))
        self.observed = {each.name: each.value for each in observe_face(self.track)}
        self.speaking = _while_speaking(session)


def _while_speaking(session: Session) -> dict[str, float]:
    if speaking_spans(session) is None:
        return {}
    try:
        means = measured_mean(speaking_units(session, AU_INTENSITY))
    except Declined:
        return {}
    return dict(zip(AU_INTENSITY, means, strict=True))


def _read(summary: str, key: str, scale: float, face: _Face) -> float:
    return scale * float(getattr(face, summary).get(key, np.nan))


def _definitions() -> Iterator[Definition[_Face]]:
    def define(
        name: str, unit: str, meaning: str, summary: str, key: str, scale: float = 1
    ) -> Definition[_Face]:
        return Definition(name, unit, meaning, partial(_read, summary, key, scale))

    yield Definition(
        "tracker", "text", "Values compare only within one tracker.", lambda f: f.track.tracker
    )
    yield Definition(
        "face_tracked_percent",
        "%",
        "Frames in which the face was tracked.",
        lambda face: 100 * face.track.valid.mean(),
    )
    for key, described in _OBSERVED.items():
        yield define(*described, "observed", key)
    for key, (name, what) in _ANGLES.items():
        degrees = 180 / np.pi
        yield define(f"{name}_mean", "degrees", f"Mean of the {what}.", "mean", key, degrees)
        yield define(f"{name}_sd", "degrees", "Its standard deviation.", "deviation", key, degrees)
    for key in AU_INTENSITY:
        unit, what = key[:4].lower(), NAMES[key]
        yield define(f"{unit}_mean", "0 to 5", f"{what}: mean intensity.", "mean", key)
        yield define(f"{unit}_sd", "0 to 5", f"{what}: standard deviation.", "deviation", key)
        speaking = f"{what}: mean intensity while the participant speaks."
        yield define(f"{unit}_speaking", "0 to 5", speaking, "speaking", key)
    for key in AU_PRESENCE:
        present = f"{NAMES[key]}: share of the tracked time."
        yield define(f"{key[:4].lower()}_percent", "%", present, "mean", key, 100)


FACE: Family[_Face] = Family(
    "face",
    lambda session: _Face(without_questionnaire(session)) if session.face else None,
    list(_definitions()),
)
