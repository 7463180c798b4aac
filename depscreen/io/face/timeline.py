"""The order and the times of one face's rows, whatever has happened to the file's two clocks."""

import numpy as np
from numpy.typing import NDArray

from depscreen.errors import InputError
from depscreen.io.amounts import counted
from depscreen.io.choices import FRAME_RATES
from depscreen.io.clock import longest_rise
from depscreen.io.face.scan import Numbers
from depscreen.io.limits import check_duration

_LEAST_DISTINCT_SHARE = 0.9
_WILD_RATIO = 100
"""A first or last row this many times further off than its frame number allows is mistimed."""


def timeline(
    numbers: Numbers, rows: NDArray[np.intp], name: str, warnings: list[str]
) -> tuple[NDArray[np.intp], NDArray[np.int64], NDArray[np.float64] | None]:
    """One face's rows in order, their frame numbers, and their times if the file has a clock."""
    absent = np.full(rows.max() + 1, np.nan)
    frames, times_s = numbers.get("frame", absent), numbers.get("timestamp", absent)
    clocks = [clock for clock in (frames, times_s) if len(np.unique(clock[rows])) > 1]
    for clock in clocks:
        rows = rows[np.isfinite(clock[rows])] if np.isfinite(clock[rows]).mean() > 0.5 else rows
    if clocks and _restarts(clocks[0][rows]) is None:
        first = np.unique(clocks[0][rows], return_index=True)[1]
        if len(first) < _LEAST_DISTINCT_SHARE * len(rows):
            raise InputError(
                f"{name} repeats its frames with no face_id to tell the faces apart; supply "
                "OpenFace's output with that column."
            )
        rows = rows[first]
    frames, times_s = _continued(frames[rows]), _continued(times_s[rows])
    if not (np.diff(frames) > 0).all() or not np.isfinite(frames).all():
        frames = np.arange(1.0, len(rows) + 1)
    if not _is_clock(times_s):
        return rows, frames.astype(np.int64), None
    kept = _in_line(frames, times_s)
    if lost := len(rows) - len(kept):
        first_s = np.delete(times_s, kept)[0]
        warnings.append(
            f"{name} has {counted(lost, 'row')} timed out of line with the rest, as at "
            f"{first_s:g} s, left out."
        )
    check_duration(name, np.ptp(times_s[kept]))
    return rows[kept], frames[kept].astype(np.int64), times_s[kept]


def _in_line(frames: NDArray[np.float64], times_s: NDArray[np.float64]) -> NDArray[np.intp]:
    """The most rows whose times only rise, less a first or last that lies far from the others."""
    kept = _longest_rise(times_s)
    if len(kept) < 2:
        return kept
    frame_s = np.diff(times_s[kept]) / np.diff(frames[kept])
    wild_ends = kept[[0, -1]][frame_s[[0, -1]] > _WILD_RATIO * np.median(frame_s)]
    others = np.delete(np.arange(len(times_s)), wild_ends)
    return others[_longest_rise(times_s[others])]


def _longest_rise(times_s: NDArray[np.float64]) -> NDArray[np.intp]:
    rises = (np.diff(times_s) > 0).all()
    return np.arange(len(times_s)) if rises else np.array(longest_rise(times_s, strict=True))


def _restarts(clock: NDArray[np.float64]) -> NDArray[np.intp] | None:
    """Where a clock goes back to its start, as in several clips pasted into one file."""
    back = np.flatnonzero(np.diff(clock[:-1]) < 0) + 1
    # One wild value is no restart: the rows on either side of it carry on.
    back = back[
        (clock[back + 1] < clock[back - 1]) & (clock[back] <= clock[np.maximum(back - 2, 0)])
    ]
    return back if len(back) and (clock[back] <= clock[0]).all() and clock[1] > clock[0] else None


def _continued(clock: NDArray[np.float64]) -> NDArray[np.float64]:
    """A clock that carries on over each restart."""
    restarts = _restarts(clock)
    if restarts is None:
        return clock
    steps = np.diff(clock, prepend=0)
    steps[restarts] = np.median(steps[1:])
    return np.cumsum(steps)


def _is_clock(times_s: NDArray[np.float64]) -> bool:
    """Whether timestamps are plausible as seconds."""
    if not np.isfinite(times_s).all() or len(times_s) < 2:
        return False
    least, most = FRAME_RATES
    return bool(1 / most <= np.median(np.diff(times_s)) <= 1 / least)
