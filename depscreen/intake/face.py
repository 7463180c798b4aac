"""From the OpenFace tables of a session to the participant's one track."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial, reduce

import numpy as np

from depscreen.errors import ChoiceNeeded, InputError
from depscreen.intake.clips import Named, clip_key
from depscreen.io.amounts import counted, listed
from depscreen.io.choices import Choices
from depscreen.io.parts import FaceRows
from depscreen.session import FACE_COLUMNS, LANDMARK_FRAMES, FaceTrack

_USUAL_RATES = (25, 30, 60)


def has_several_faces(tables: Sequence[Named[FaceRows]]) -> bool:
    return len(_tracked_frames(tables)) > 1


def build_track(
    tables: Sequence[Named[FaceRows]],
    choices: Choices,
    starts_s: Mapping[str, float],
    warnings: list[str],
) -> FaceTrack:
    """Join the chosen face's column groups, then its clips.

    A clip starts with the audio clip of its name, given in `starts_s`, or else after the last.
    """
    trackers = {rows.tracker: name for name, rows in tables}
    if len(trackers) > 1:
        raise InputError(
            f"{listed(trackers.values())} come from different trackers ({listed(trackers)}), whose "
            "scales differ; keep the files of one."
        )
    face_id = _choose_face(tables, choices.face_id)
    groups = _group_by_clip([table for table in tables if table.part.face_id == face_id])
    clips = [reduce(partial(_side_by_side, warnings=warnings), group) for group in groups]
    times_s: list[np.ndarray] = []
    for name, rows in clips:
        own_s = _times(name, rows, choices.fps, alone=len(clips) == 1)
        if len(clips) > 1 and own_s[0] < 1:
            own_s = own_s + starts_s.get(clip_key(name), 0.0)
        if times_s and own_s[0] <= times_s[-1][-1]:
            step_s = np.median(np.diff(own_s)) if len(own_s) > 1 else 1 / (choices.fps or 1)
            own_s = own_s - own_s[0] + times_s[-1][-1] + step_s
        times_s.append(own_s)
    parts = [rows for _, rows in clips]
    columns = tuple(name for name in FACE_COLUMNS if all(name in part.columns for part in parts))
    if any(part.columns != columns for part in parts):
        warnings.append("The OpenFace clips differ in their columns; only shared ones are used.")
    values = [part.values[:, [part.columns.index(name) for name in columns]] for part in parts]
    return FaceTrack(
        np.concatenate(times_s),
        columns,
        np.ascontiguousarray(np.concatenate(values)),
        np.concatenate([part.valid for part in parts]),
        face_id,
        _join_landmarks(parts),
        tracker=next(iter(trackers)),
    )


def without_span(track: FaceTrack, start_s: float, end_s: float) -> FaceTrack:
    """The track with the frames of one stretch marked as failed."""
    valid = track.valid & ~((track.times_s >= start_s) & (track.times_s <= end_s))
    return replace(track, valid=valid, values=np.where(valid[:, None], track.values, np.nan))


def _tracked_frames(tables: Sequence[Named[FaceRows]]) -> dict[int, int]:
    """How many frames of each face were tracked. Faces that never were are left out."""
    frames: dict[int, int] = {}
    for _, rows in tables:
        if rows.valid.any():
            frames[rows.face_id] = frames.get(rows.face_id, 0) + int(rows.valid.sum())
    return dict(sorted(frames.items()))


def _choose_face(tables: Sequence[Named[FaceRows]], given: int | None) -> int:
    frames = _tracked_frames(tables)
    if len(frames) <= 1:
        return next(iter(frames), tables[0].part.face_id)
    if given is not None and given in frames:
        return given
    raise ChoiceNeeded(
        "face",
        f"{tables[0].name} follows {len(frames)} faces. Which is the participant's?",
        {
            f"Face {face_id}, tracked in {counted(count, 'frame')}": {"face_id": face_id}
            for face_id, count in frames.items()
        },
        f"The faces are {listed(frames)}; name one with --face-id N.",
    )


def _group_by_clip(tables: Sequence[Named[FaceRows]]) -> list[list[Named[FaceRows]]]:
    """Gather the tables that hold different columns of one clip."""
    groups: list[list[Named[FaceRows]]] = []
    for table in tables:
        own = set(table.part.columns)
        fits = (
            group
            for group in groups
            if all(own.isdisjoint(other.part.columns) for other in group)
            and (
                clip_key(group[0].name) == clip_key(table.name)
                or np.array_equal(group[0].part.frames, table.part.frames)
            )
        )
        if group := next(fits, None):
            group.append(table)
        else:
            groups.append([table])
    return groups


def _side_by_side(
    first: Named[FaceRows], second: Named[FaceRows], warnings: list[str]
) -> Named[FaceRows]:
    """Two tables joined on their frame numbers. A frame is valid only if it is in both."""
    left, right = first.part, second.part
    frames, in_left, in_right = np.intersect1d(left.frames, right.frames, return_indices=True)
    longest = max(len(left.frames), len(right.frames))
    if len(frames) < longest / 2:
        raise InputError(
            f"{first.name} and {second.name} share few of their frames, so they are not of one "
            "recording, or one is cut short; remove or replace one."
        )
    if len(frames) < longest - 1:
        warnings.append(
            f"{first.name} and {second.name} differ in length; only the frames in both are used."
        )
    valid = left.valid[in_left] & right.valid[in_right]
    names = left.columns + right.columns
    columns = tuple(name for name in FACE_COLUMNS if name in names)
    values = np.hstack([left.values[in_left], right.values[in_right]])
    values = values[:, [names.index(name) for name in columns]]
    values[~valid] = np.nan
    clocks = [(left.times_s, in_left), (right.times_s, in_right)]
    times_s = next((clock[rows] for clock, rows in clocks if clock is not None), None)
    points = [part.landmarks for part in (left, right) if part.landmarks is not None]
    landmarks = max(points, key=lambda array: array.shape[2], default=None)
    return Named(
        first.name, FaceRows(left.face_id, frames, times_s, columns, values, valid, landmarks)
    )


def _times(name: str, rows: FaceRows, fps: float | None, *, alone: bool) -> np.ndarray:
    if rows.times_s is not None:
        return rows.times_s
    if fps is not None:
        return (rows.frames - min(rows.frames[0], 1)) / fps
    if alone and len(rows.frames) == 1:
        return np.zeros(1)
    raise ChoiceNeeded(
        "fps",
        f"{name} has no timestamps that can be seconds. At what frame rate was it recorded?",
        {f"{rate} frames a second": {"fps": float(rate)} for rate in _USUAL_RATES},
        "Give the rate with --fps N.",
    )


def _join_landmarks(parts: Sequence[FaceRows]) -> np.ndarray | None:
    """Landmarks from each clip, in proportion to its tracked frames."""
    held = [(part.landmarks, part.valid.sum()) for part in parts if part.landmarks is not None]
    if len({points.shape[2] for points, _ in held}) != 1:
        return None
    points = np.concatenate([points for points, _ in held])
    if len(points) <= LANDMARK_FRAMES:
        return points
    reach = np.cumsum(np.concatenate([np.full(len(own), count / len(own)) for own, count in held]))
    middles = (np.arange(LANDMARK_FRAMES) + 0.5) / LANDMARK_FRAMES * reach[-1]
    return points[np.searchsorted(reach, middles)]
