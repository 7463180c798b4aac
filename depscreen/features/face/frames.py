"""A face track as the networks read it: 30 frames a second, and movement in place of position."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from depscreen.errors import Declined
from depscreen.features.face.names import GROUP_COLUMNS, Group
from depscreen.session import (
    AU_INTENSITY,
    FACE_COLUMNS,
    GAZE_ANGLE,
    GAZE_VECTOR,
    LOCATION,
    ROTATION,
    FaceTrack,
    Session,
)

Frames = NDArray[np.float32]
"""A row a frame at `FPS`, with NaN where nothing was measured.

Each column is contiguous in memory, which keeps filtering along time fast on long recordings.
"""

FPS = 30
MOVING = ROTATION + LOCATION + GAZE_ANGLE + GAZE_VECTOR
_MOVING_GROUPS: tuple[Group, ...] = ("rotation", "location", "gaze_angle", "gaze_vector")
_ACTION_GROUPS: tuple[Group, ...] = ("au_intensity", "au_presence", "au_speed")
CHANNEL_GROUPS, CHANNEL_COLUMNS = zip(
    *(
        (group, column)
        for group in 2 * _MOVING_GROUPS + _ACTION_GROUPS
        for column in GROUP_COLUMNS[group]
    ),
    strict=True,
)
"""What lies behind each channel. Head and gaze have two: how far they stray, then how fast."""

SHORTEST_S = 10.0
LEAST_TRACKED_SHARE = 0.25
SLOWEST_FPS = 5

_SMOOTHING_FRAMES = 5
_RESTING_FRAMES = 10 * FPS + 1
_SPEED_REACH_FRAMES = 3
_LONGEST_BRIDGE_S = 0.1
# Channels are log(1 + value / unit), so that one sweeping gesture does not outweigh an interview.
_DISTANCE_UNITS = np.array([4.0 if name in LOCATION else 0.02 for name in MOVING], dtype=np.float32)
_SPEED_UNITS = 2.5 * _DISTANCE_UNITS
_INTENSITY_UNIT = 0.5
_INTENSITY_SPEED_UNIT = 2.5 * _INTENSITY_UNIT
_LARGEST_INTENSITY = 5.0


def usable_track(session: Session) -> FaceTrack:
    """The session's face track, if enough of it was tracked. Raises `Declined`."""
    if session.face is None:
        raise Declined("There are no facial features. Add the interview's video or OpenFace file.")
    if problem := shortcoming(session.face):
        raise Declined(problem)
    return session.face


def shortcoming(track: FaceTrack) -> str | None:
    """Why nothing can be read from this track, if that is so."""
    tracked_s = track.valid.sum() * track.frame_s
    if round(tracked_s, 1) < SHORTEST_S:
        return (
            f"The face was tracked for only {tracked_s:.1f} seconds, and at least "
            f"{SHORTEST_S:.0f} are needed. Use a longer recording with the face in view."
        )
    if track.valid.mean() < LEAST_TRACKED_SHARE:
        return (
            f"The face was tracked in only {track.valid.mean():.0%} of the frames, which is too "
            "few to trust. Record again in even light, with the participant facing the camera."
        )
    return None


def resample(track: FaceTrack, columns: Sequence[str] = FACE_COLUMNS) -> Frames:
    """Shape (frames, `columns`), from the track's first frame, lightly smoothed.

    The smoothing removes the tracker's jitter, which is what differs between frame rates. Nothing
    is interpolated across failed frames or gaps in the timestamps.
    """
    source_s = track.times_s - track.times_s[0]
    times_s = np.arange(round(track.duration_s * FPS)) / FPS
    position = np.interp(times_s, source_s, np.arange(len(source_s)))
    nearest = np.rint(position).astype(np.intp)
    other = np.minimum(nearest + np.sign(position - nearest).astype(np.intp), len(source_s) - 1)
    reach_s = max(track.frame_s, _LONGEST_BRIDGE_S)
    adjacent = track.valid[other] & (np.abs(source_s[other] - source_s[nearest]) <= 2 * reach_s)
    share = (np.abs(position - nearest) * adjacent).astype(np.float32)

    recorded = [place for place, column in enumerate(columns) if column in track.columns]
    wanted = [track.columns.index(columns[place]) for place in recorded]
    by_column = np.ascontiguousarray(track.values.T[wanted])
    values = by_column.take(nearest, axis=1).T
    step = by_column.take(other, axis=1).T - values
    step[np.isnan(step)] = 0
    values += share[:, None] * step
    values[~track.valid[nearest] | (np.abs(source_s[nearest] - times_s) > reach_s)] = np.nan

    frames = np.full((len(times_s), len(columns)), np.nan, dtype=np.float32, order="F")
    frames[:, recorded] = _moving_mean(values, _SMOOTHING_FRAMES)
    return frames


def _moving_mean(values: Frames, width: int) -> Frames:
    """The mean of the measured frames around each frame, which stays NaN if it was."""
    from scipy.ndimage import uniform_filter1d

    measured = np.isfinite(values)
    total, count = (
        uniform_filter1d(part, width, axis=0, output=part, mode="constant")
        for part in (np.where(measured, values, np.float32(0)), measured.astype(np.float32))
    )
    return np.divide(total, count, out=np.full_like(values, np.nan), where=measured)


def excursion(positions: Frames) -> Frames:
    """How far each column is from its mean over the surrounding ten seconds."""
    return np.abs(positions - _moving_mean(positions, _RESTING_FRAMES))


def speed(positions: Frames) -> Frames:
    """How fast each column changes, in its units a second, over a fifth of a second."""
    reach = _SPEED_REACH_FRAMES
    padded = np.pad(positions, ((reach, reach), (0, 0)), constant_values=np.nan)
    rate = np.abs(padded[2 * reach :] - padded[: -2 * reach]) * np.float32(FPS / (2 * reach))
    rate[np.isnan(positions)] = np.nan
    return rate


def face_features(track: FaceTrack) -> dict[str, NDArray[Any]]:
    """What the face networks read. Raises `Declined` for a track that shows no movement.

    `frames` has shape (frames, `CHANNEL_COLUMNS`) in half precision, and `tracked` marks its rows
    that hold anything. `moments`, shape (2, channels), is each channel's mean and mean square, NaN
    for one that was not recorded. `clock_s` is the start and end on the recording's clock.
    """
    if not track.columns:
        raise Declined(
            "The OpenFace file has no head pose, gaze or action units. "
            "Run OpenFace again with -pose -gaze -aus."
        )
    if round(1 / track.frame_s) < SLOWEST_FPS:
        raise Declined(
            f"The face was measured only {1 / track.frame_s:.1f} times a second, too seldom to see "
            f"it move. Use video of at least {SLOWEST_FPS} frames a second."
        )
    if not (np.fmax.reduce(track.values) > np.fmin.reduce(track.values)).any():
        raise Declined(
            "The facial features never change, as with a still picture. Use a video of the person."
        )
    positions, intensity, presence = np.split(
        resample(track), [len(MOVING), len(MOVING) + len(AU_INTENSITY)], axis=1
    )
    intensity = intensity.clip(0, _LARGEST_INTENSITY)
    frames = np.hstack(
        [
            np.log1p(excursion(positions) / _DISTANCE_UNITS),
            np.log1p(speed(positions) / _SPEED_UNITS),
            np.log1p(intensity / _INTENSITY_UNIT),
            presence.clip(0, 1),
            np.log1p(speed(intensity) / _INTENSITY_SPEED_UNIT),
        ]
    )
    return {
        "frames": frames.astype(np.float16, order="C"),
        "tracked": ~np.isnan(frames).all(axis=1),
        "moments": np.stack([measured_mean(frames), measured_mean(frames**2)]),
        "clock_s": track.times_s[0] + np.array([0, track.duration_s]),
    }


def measured_mean(values: NDArray[np.floating]) -> NDArray[np.float64]:
    """The mean over the first axis, leaving out NaN; NaN, without a warning, where that is all."""
    measured = ~np.isnan(values)
    with np.errstate(invalid="ignore"):
        return values.sum(axis=0, where=measured, dtype=np.float64) / measured.sum(axis=0)
