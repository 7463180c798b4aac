"""OpenFace's column names, in all its variants."""

from dataclasses import dataclass

from depscreen.io.face.trackers import tracker_of
from depscreen.io.tables import Header
from depscreen.session import FACE_COLUMNS, GAZE_VECTOR

BOOKKEEPING = ("frame", "face_id", "timestamp", "confidence", "success")

_POINTS = 68
_NAMES = {name.lower(): name for name in BOOKKEEPING + FACE_COLUMNS} | {
    "face": "face_id",
    "detection_success": "success",
}
_CLNF_POSE = {name: f"pose_{name.capitalize()}" for name in ("tx", "ty", "tz", "rx", "ry", "rz")}
_CLNF_GAZE = {f"{name[-1]}_{name[5]}": name for name in GAZE_VECTOR}


@dataclass(frozen=True)
class Columns:
    """Where a file keeps what is needed.

    `positions` goes by OpenFace 2's names. `landmarks` holds the positions of the 68 points, axis
    by axis. `clnf_gaze` marks DAIC-WOZ's gaze file, whose failed frames look straight ahead.
    """

    positions: dict[str, int]
    landmarks: list[list[int]]
    clnf_gaze: bool


def is_face_header(columns: list[str]) -> bool:
    """Whether these lower-case names are OpenFace's, or another tracker's."""
    names = set(columns)
    measured = any(_NAMES.get(name) in FACE_COLUMNS for name in names) or bool(tracker_of(columns))
    tracked = bool(names & {"frame", "face", "timestamp"})
    return measured or (tracked and bool(names & {"success", "rx", "x_h0", "x67", "x_67"}))


def locate(header: Header) -> Columns:
    """Find the columns by name, in any letter case."""
    lowered = header.columns
    clnf_gaze = "z_0" in lowered and "x_2" not in lowered
    names = _NAMES | _CLNF_POSE | (_CLNF_GAZE if clnf_gaze else {})
    positions: dict[str, int] = {}
    for position, name in enumerate(lowered):
        if name in names:
            positions.setdefault(names[name], position)
    return Columns(positions, _landmarks(header), clnf_gaze)


def _landmarks(header: Header) -> list[list[int]]:
    """The 3D points if there are any, else the 2D ones.

    Only letter case tells `x_0` from `X_0`. Where that is lost, the 3D points are the later ones.
    """
    spelled = {name.replace("_", ""): position for position, name in enumerate(header.names)}
    for axes in ("XYZ", "xyz", "xy", "XY"):
        wanted = [[f"{axis}{point}" for point in range(_POINTS)] for axis in axes]
        if all(name in spelled for names in wanted for name in names):
            return [[spelled[name] for name in names] for names in wanted]
    return []
