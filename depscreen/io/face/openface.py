"""OpenFace 1.x and 2.x tables, and DAIC-WOZ's separate CLNF files."""

import io

import numpy as np
from numpy.typing import NDArray

from depscreen.errors import InputError
from depscreen.io.amounts import counted, lasting, listed
from depscreen.io.face.columns import Columns, is_face_header, locate
from depscreen.io.face.identity import NO_ONE, follow
from depscreen.io.face.scan import Numbers, Scan, parse, scan
from depscreen.io.face.timeline import timeline
from depscreen.io.face.trackers import read_numbers, tracker_of
from depscreen.io.file import File
from depscreen.io.parts import Content, FaceRows
from depscreen.io.tables import Header, find_header, split_line
from depscreen.session import FACE_COLUMNS, GAZE_ANGLE, GAZE_VECTOR, LANDMARK_FRAMES, OPENFACE

_FAILED_UNIT = -100
_MOST_FACES = 100
_LONGEST_NAME = 40
_NOTABLE_LOSS = 0.1
_LEAST_CONFIDENCE = 0.5
"""Stands in for `success` in a file without that column."""


def recognises(file: File) -> bool:
    return bool(_streamed_header(file) or find_header(file.text, is_face_header))


def read(file: File) -> Content:
    header, stream = _open(file)
    if other := tracker_of(header.columns):
        tracker, columns = other.name, Columns({}, [], clnf_gaze=False)
        table = Scan(read_numbers(other, stream, header, file.name), {}, cut_off=False)
    else:
        tracker, columns = _named_tracker(header, stream), locate(header)
        if columns.positions.keys().isdisjoint(FACE_COLUMNS) and not columns.landmarks:
            raise InputError(
                f"{file.name} has no pose, gaze, action unit or landmark columns; run OpenFace "
                "with -pose -gaze -aus."
            )
        table = scan(stream, header, columns, file.name)
    rows = np.flatnonzero(
        np.any([np.isfinite(column) for column in table.numbers.values()], axis=0)
    )
    if not len(rows):
        raise InputError(f"{file.name} has a header but no rows of numbers; run {tracker} again.")
    warnings = []
    if table.cut_off:
        warnings.append(
            f"The last row of {file.name} is cut off and was left out. If OpenFace was "
            "interrupted, its action units are uncalibrated; run it again."
        )
    measures, valid = _measures(table.numbers, columns, file.name, warnings)
    face_ids = np.nan_to_num(table.numbers.get("face_id", np.zeros(len(valid)))).astype(int)
    if len(np.unique(face_ids[rows])) > _MOST_FACES:
        raise InputError(f"{file.name} has over {_MOST_FACES} faces; check its face_id column.")
    face_ids = follow(table.numbers, face_ids, valid, file.name, warnings)
    faces = []
    for face_id in np.setdiff1d(face_ids[rows], NO_ONE):
        own = rows[face_ids[rows] == face_id]
        own, frames, times_s = timeline(table.numbers, own, file.name, warnings)
        values = np.array([column[own] for column in measures.values()], np.float32)
        values = np.ascontiguousarray(values.reshape(len(measures), len(own)).T)
        values[~valid[own]] = np.nan
        points = _landmarks(table, header, columns, own[valid[own]])
        faces.append(
            FaceRows(
                int(face_id), frames, times_s, tuple(measures), values, valid[own], points, tracker
            )
        )
    return Content(tuple(faces), _describe(faces), warnings)


def _streamed_header(file: File) -> Header | None:
    """The header of a file that needs no converting, and so can be read as a stream."""
    head = file.head.decode("latin-1").replace("\xef\xbb\xbf", "   ").replace("\r\n", " \n")
    return None if "\r" in head[:-1] or "\0" in head else find_header(head, is_face_header)


def _open(file: File) -> tuple[Header, io.BufferedReader]:
    """The header, and a stream of the rows below it."""
    if header := _streamed_header(file):
        file.stream.read(header.end)
        return header, file.stream
    header = find_header(file.text, is_face_header)
    assert header is not None
    return header, io.BufferedReader(io.BytesIO(file.text[header.end :].encode()))


def _named_tracker(header: Header, stream: io.BufferedReader) -> str:
    """What the first row says under `tracker`, a column that `depscreen track` adds."""
    line = stream.peek().lstrip().partition(b"\n")[0].decode(errors="replace").strip()
    cells = dict(zip(header.columns, split_line(line, header.separator), strict=False))
    return cells.get("tracker", "")[:_LONGEST_NAME] or OPENFACE


def _measures(
    numbers: Numbers, columns: Columns, name: str, warnings: list[str]
) -> tuple[Numbers, NDArray[np.bool_]]:
    """The recorded facial measures, and the rows on which all of them can be trusted."""
    tracked = _tracked(numbers)
    measures = {column: numbers[column] for column in FACE_COLUMNS if column in numbers}
    for column, values in measures.items():
        if column.startswith("AU"):
            values[values == _FAILED_UNIT] = np.nan
    if all(column in measures for column in GAZE_VECTOR):
        measures = _gaze_angles(measures, columns.clnf_gaze) | measures
    judged = tracked if tracked.any() else ~tracked
    empty = [column for column, values in measures.items() if np.isnan(values[judged]).all()]
    if tracked.any() and empty and len(empty) == len(measures):
        raise InputError(f"{name} has no numbers in its facial measures; run OpenFace again.")
    if tracked.any() and empty:
        warnings.append(
            f"{name} has no usable values for {listed(empty)}, taken as not recorded; run "
            "OpenFace again to include them."
        )
    else:
        empty = []
    measures = {key: measures[key] for key in FACE_COLUMNS if key in measures and key not in empty}
    valid = tracked.copy()
    for values in measures.values():
        valid &= ~np.isnan(values)
    if (lost := tracked.sum() - valid.sum()) > _NOTABLE_LOSS * tracked.sum():
        warnings.append(f"{name} lacks values in {counted(lost, 'tracked frame')}, left out.")
    return measures, valid


def _tracked(numbers: Numbers) -> NDArray[np.bool_]:
    for column, least in (("success", 1), ("confidence", _LEAST_CONFIDENCE)):
        if column in numbers and not np.isnan(numbers[column]).all():
            return numbers[column] >= least
    return np.ones(len(next(iter(numbers.values()))), bool)


def _gaze_angles(measures: Numbers, clnf: bool) -> Numbers:
    """OpenFace's gaze angles from its vectors. Vectors that stand for failure become NaN."""
    vectors = np.array([measures[column] for column in GAZE_VECTOR])
    failed = (vectors == 0).all(axis=0)
    if clnf:
        failed |= (vectors.T == (0, 0, -1) * 2).all(axis=1)
    for column in GAZE_VECTOR:
        measures[column][failed] = np.nan
    x, y, z = np.where(failed, np.nan, vectors[:3] + vectors[3:])
    return dict(zip(GAZE_ANGLE, (np.arctan2(x, -z), np.arctan2(y, -z)), strict=True))


def _landmarks(
    table: Scan, header: Header, columns: Columns, valid_rows: NDArray[np.intp]
) -> NDArray[np.float32] | None:
    rows = valid_rows[np.isin(valid_rows, list(table.lines))]
    if not len(rows):
        return None
    picks = np.linspace(0, len(rows) - 1, min(len(rows), LANDMARK_FRAMES)).round().astype(int)
    positions = [position for axis in columns.landmarks for position in axis]
    numbers = parse([table.lines[row] for row in rows[picks]], header, positions).T
    points = numbers.reshape(len(picks), len(columns.landmarks), -1).transpose(0, 2, 1)
    points = points[np.isfinite(points).all(axis=(1, 2))]
    return np.ascontiguousarray(points, np.float32) if len(points) else None


def _describe(faces: list[FaceRows]) -> str:
    main = max(faces, key=lambda face: len(face.frames))
    facts = [
        counted(len(main.frames), "frame"),
        "no usable times" if main.times_s is None else lasting(np.ptp(main.times_s)),
        f"{main.valid.mean():.0%} tracked",
        counted(len(main.columns), "measure") if main.columns else "landmarks",
        *([counted(len(faces), "face")] if len(faces) > 1 else []),
    ]
    return f"{main.tracker}: {', '.join(facts)}"
