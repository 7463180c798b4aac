"""Reading the 714-column OpenFace file. The peer reads only the columns that are scored.

Only depscreen also checks each row, masks failed frames and keeps landmarks.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pyarrow import csv

from depscreen.intake.assemble import load_session
from depscreen.session import FACE_COLUMNS


def contenders(reference: Path) -> dict[str, Callable[[], object]]:
    path = reference / "openface.csv"
    needed = ["frame", *(f" {name}" for name in ("timestamp", "success", *FACE_COLUMNS))]
    only_needed = csv.ConvertOptions(include_columns=needed)
    return {
        "depscreen": partial(load_session, path),
        "pyarrow": partial(csv.read_csv, path, convert_options=only_needed),
    }
