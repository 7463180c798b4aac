"""Other trackers' tables, put under OpenFace's column names.

Each tracker keeps its own scale. A unit that is given from 0 to 1, as a probability, becomes a
presence column, since it is no intensity.
"""

import re
from collections.abc import Callable
from typing import IO, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from depscreen.errors import InputError
from depscreen.io.choices import FRAME_RATES
from depscreen.io.limits import MAX_FACE_ROWS
from depscreen.io.tables import Header, to_numbers
from depscreen.session import FACE_COLUMNS, ROTATION

Series = dict[str, pd.Series]

_OPENFACE_3_UNITS = (1, 2, 4, 6, 9, 12, 25, 26)
_SECONDS_FOR_A_RATE = 10


class Tracker(NamedTuple):
    """`mark` finds its header among the lower-case names, and `wanted` the columns to read."""

    name: str
    mark: str
    wanted: str
    translate: Callable[[pd.DataFrame], Series]


def tracker_of(columns: list[str]) -> Tracker | None:
    """The tracker that writes these lower-case names, unless it is OpenFace 1 or 2."""
    line = f",{','.join(columns)},"
    return next((tracker for tracker in _TRACKERS if re.search(tracker.mark, line)), None)


def read_numbers(
    tracker: Tracker, stream: IO[bytes], header: Header, name: str
) -> dict[str, NDArray[np.float64]]:
    """The rows below the header, by OpenFace 2's names; NaN where a cell holds no number."""
    wanted = {
        header.columns.index(column): column
        for column in header.columns
        if re.fullmatch(f"{tracker.wanted}|input|video_path", column)
    }
    try:
        table = pd.read_csv(
            stream,
            sep=header.separator,
            names=range(len(header.names)),
            usecols=list(wanted),
            dtype=str,
            skipinitialspace=True,
            encoding_errors="replace",
            nrows=MAX_FACE_ROWS + 1,
        ).rename(columns=wanted)
    except ValueError as error:
        raise InputError(f"{name} is damaged or has no rows; run {tracker.name} again.") from error
    if len(table) > MAX_FACE_ROWS:
        raise InputError(f"{name} has over {MAX_FACE_ROWS:,} rows; cut it to the interview.")
    numbers = tracker.translate(table)
    if numbers.keys().isdisjoint(FACE_COLUMNS):
        raise InputError(f"{name} has no action units or head pose; run {tracker.name} again.")
    videos = table.filter(["input", "video_path"]).nunique().to_numpy().max(initial=0)
    if videos > 1 and "frame" in numbers and not numbers["frame"].is_unique:
        raise InputError(f"{name} holds the faces of {videos} recordings; give each its own file.")
    return {column: np.array(values, float) for column, values in numbers.items()}


def _renamed(table: pd.DataFrame, names: dict[str, str]) -> Series:
    return {new: to_numbers(table[old]) for old, new in names.items() if old in table}


def _units(table: pd.DataFrame, pattern: str, kind: str) -> Series:
    """The columns whose names hold a unit's number where `pattern` has its group."""
    found = (re.fullmatch(pattern, column) for column in table)
    return _renamed(table, {match[0]: f"AU{int(match[1]):02}_{kind}" for match in found if match})


def _frames(table: pd.DataFrame, column: str) -> Series:
    """OpenFace counts frames from 1, and the others from 0."""
    return {"frame": to_numbers(table[column]) + 1} if column in table else {}


def _py_feat(table: pd.DataFrame) -> Series:
    """Its angles are in radians since it gave the head's place too, and were in degrees before."""
    numbers = _frames(table, "frame") | _units(table, r"au(\d\d)", "c")
    angles = _renamed(table, dict(zip(("pitch", "yaw", "roll"), ROTATION, strict=True)))
    for column, values in angles.items():
        sign = 1 if column == "pose_Ry" else -1
        numbers[column] = sign * (values if "z" in table else np.radians(values))
    if "frame" not in numbers:
        return numbers
    if "identity" in table and not numbers["frame"].is_unique:
        numbers["face_id"] = to_numbers(table["identity"].str.extract(r"(\d+)$")[0])
    if "approx_time" in table:
        numbers |= _clock(numbers["frame"] - 1, table["approx_time"])
    return numbers


def _clock(frames: pd.Series, stamps: pd.Series) -> Series:
    """Times from stamps in whole minutes and seconds, if enough of them show the frame rate."""
    parts = stamps.str.extract(r"^(\d+):(\d\d)$").astype(float)
    firsts = frames.groupby(60 * parts[0] + parts[1]).min().dropna()
    if len(firsts) < _SECONDS_FOR_A_RATE:
        return {}
    return {"timestamp": frames / np.polyfit(firsts.index, firsts, 1)[0]}


def _libreface(table: pd.DataFrame) -> Series:
    """Its head angles are on no physical scale, and are left out."""
    numbers = _frames(table, "frame_idx") | _renamed(table, {"frame_time_in_ms": "timestamp"})
    # Where it decodes with FFmpeg, it writes seconds under that heading.
    if "timestamp" in numbers and (numbers["timestamp"].diff() >= 1000 / FRAME_RATES[1]).any():
        numbers["timestamp"] /= 1000
    return numbers | _units(table, r"au_(\d+)_intensity", "r") | _units(table, r"au_(\d+)", "c")


def _openface_3(table: pd.DataFrame) -> Series:
    """Its `timestamp` is when the frame was processed, and is left out."""
    lists = table["action_units"].str.extract(r"\[+" + ",".join([r"([^,\]]+)"] * 8) + r"\]")
    units = {f"AU{unit:02}_c": to_numbers(lists[at]) for at, unit in enumerate(_OPENFACE_3_UNITS)}
    gaze = _renamed(table, {"gaze_yaw": "gaze_angle_x", "gaze_pitch": "gaze_angle_y"})
    numbers = _frames(table, "frame_index") | _renamed(table, {"face_id": "face_id"}) | units
    return numbers | {column: -values for column, values in gaze.items()}


_TRACKERS = (
    Tracker(
        "py-feat",
        r",(facerectx|facescore|au\d\d)(,.*)?,(facescore|au\d\d),",
        r"frame|approx_time|identity|pitch|roll|yaw|z|au\d\d",
        _py_feat,
    ),
    Tracker(
        "LibreFace",
        r",au_\d+_intensity,",
        r"frame_idx|frame_time_in_ms|au_\d+(_intensity)?",
        _libreface,
    ),
    Tracker(
        "OpenFace 3",
        r",gaze_pitch,action_units,",
        r"frame_index|face_id|gaze_yaw|gaze_pitch|action_units",
        _openface_3,
    ),
)
