"""Reading the 714-column OpenFace file into a masked track with its landmarks."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pandas as pd

from depscreen.intake.assemble import load_session
from depscreen.session import FACE_COLUMNS


def contenders(reference: Path) -> dict[str, Callable[[], object]]:
    path = reference / "openface.csv"
    needed = ["frame", "timestamp", "success", *FACE_COLUMNS]
    read_csv = partial(pd.read_csv, path, skipinitialspace=True)
    return {
        "depscreen": partial(load_session, path),
        "pandas": read_csv,
        "pandas, needed columns only": partial(read_csv, usecols=needed),
        "pandas on pyarrow, needed columns only": partial(
            pd.read_csv,
            path,
            engine="pyarrow",
            usecols=["frame", *(f" {name}" for name in needed[1:])],
        ),
    }
