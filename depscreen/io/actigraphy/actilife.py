"""ActiLife's epoch CSV for ActiGraph devices. Its count is that of the vertical axis, Axis1."""

import re

import pandas as pd

from depscreen.errors import InputError
from depscreen.io.actigraphy.counts_table import AXIS, is_counts_header, read_epochs
from depscreen.io.actigraphy.dates import parse_stamps
from depscreen.io.actigraphy.epochs import from_start, to_counts, to_reading
from depscreen.io.clock import CLOCK, clock_seconds
from depscreen.io.file import File
from depscreen.io.parts import Content
from depscreen.io.tables import SEPARATORS, find_header, read_cells

_TITLE = re.compile(r"(?i)file created by (actigraph.*?) *actilife(?:.*date format (\w))?")
_RULE = re.compile(r'(?m)^[" ]*-{20,}[^\w\n]*$')


def recognises(file: File) -> bool:
    return bool(_TITLE.search(file.opening, 0, 1000))


def read(file: File) -> Content:
    title = _TITLE.search(file.opening)
    assert title is not None
    device, day_first = title[1], title[2].lower() == "d" if title[2] else None
    if header := find_header(file.text, is_counts_header):
        return read_epochs(file, header, device, day_first=day_first, local=True)
    date, time = _setting(file, "Start Date"), _setting(file, "Start Time")
    if not (epoch_s := clock_seconds(_setting(file, r"Epoch Period \S+", CLOCK))):
        raise InputError(
            f"{file.name} holds raw acceleration, not counts; export epochs of 1 to 60 s."
        )
    start = parse_stamps(pd.Series([f"{date} {time}"]), file.name, day_first=day_first)
    counts = to_counts(_first_axis(file))
    return to_reading(file.name, from_start(start, epoch_s, len(counts)), counts, device)


def _setting(file: File, name: str, value: str = rf'[^\n{SEPARATORS}"]+') -> str:
    found = re.search(rf"(?i){name} +({value})", file.opening)
    if not found:
        raise InputError(f"{file.name} lacks its start or its epoch length; export it again.")
    return found[1].strip()


def _first_axis(file: File) -> pd.Series:
    """The counts of an export without times, whose columns may have no names either."""
    body = _RULE.split(file.text, maxsplit=1)[-1]
    cells = read_cells(body, max(SEPARATORS, key=body[:1000].count))
    if cells.empty:
        return pd.Series([], dtype=str)
    first_row = int(cells[0].str.fullmatch(r"\PL+").argmax())
    above = cells.iloc[:first_row]
    named = (key for key in cells if above[key].str.fullmatch(AXIS, case=False).any())
    return cells[next(named, 0)].iloc[first_row:]
