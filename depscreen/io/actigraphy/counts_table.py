"""A table of timestamps and counts, such as Depresjon's, with the time in one column or two."""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from depscreen.errors import InputError
from depscreen.io.actigraphy.dates import Stamps, parse_stamps
from depscreen.io.actigraphy.epochs import to_counts, to_reading
from depscreen.io.file import File
from depscreen.io.parts import Content
from depscreen.io.tables import Header, find_header, is_speech, read_body, to_numbers
from depscreen.session import UNSTATED_DEVICE

AXIS = r"axis ?1"

_COUNT = rf"activit(y|é|eit|ät|à)([ _]?\(?counts?\)?)?|actividad|aktivität|counts?|acti?|pim|{AXIS}"
_STAMP = r"time[ _]?stamps?|date[ _/-]?time|(local|start)[ _]?time"
_DATE = r"date|datum|fecha|data|day"
_TIME = r"time|epoch|tijd|heure|zeit|uhrzeit|hora|ora"
_TIME_OF_DAY = r"\d\d?[:.h]\d\d([:.]\d\d([.,]\d+)?)?\W?([AaPp]\.?[Mm]\.?)?"
_OFF_WRIST = r".*(off[ _-]?wrist|non[ _-]?wear|niet-om-pols|poignet|handgelenk|muñeca|polso).*"
_STATUS = r".*(interval.*stat|stat.*interval|estado.*interval).*"
_EXCLUDED = r"(?i)exclu|uitgezonderd|ausgeschlossen|esclus"
_PERSON = r"(participant|subject|patient|person|user)([ _]?id)?|id"
_DEVICE_LINE = re.compile(
    r'(?im)^\W*device(?:[ _](?:model|type|name))?[ "]*[:,;\t][\t ,;"]*([^\n,;\t"]+)'
)


def recognises(file: File) -> bool:
    return find_header(file.text, is_counts_header) is not None


def read(file: File) -> Content:
    header = find_header(file.text, is_counts_header)
    assert header is not None
    if named := _DEVICE_LINE.search(file.text, 0, header.start):
        return read_epochs(file, header, named[1].strip())
    from_actigraph = re.fullmatch(AXIS, column_named(header.columns, _COUNT) or "")
    return read_epochs(file, header, "ActiGraph" if from_actigraph else UNSTATED_DEVICE)


def is_counts_header(columns: list[str]) -> bool:
    timed = column_named(columns, f"{_STAMP}|{_DATE}|{_TIME}")
    return bool(timed and column_named(columns, _COUNT)) and not is_speech(columns)


def column_named(columns: list[str], pattern: str) -> str | None:
    return next((column for column in columns if re.fullmatch(pattern, column)), None)


def read_epochs(
    file: File, header: Header, device: str, *, day_first: bool | None = None, local: bool = False
) -> Content:
    """Read the table under `header`. A `local` clock is so even where it is marked as UTC."""
    table = read_body(file.text, header, file.name)
    columns = header.columns
    count, person = column_named(columns, _COUNT), column_named(columns, _PERSON)
    if person and 1 < table[person][table[person] != ""].nunique() < len(table) / 2:
        raise InputError(f"{file.name} holds several people's counts; supply one person's rows.")
    warnings = []
    stamps = _stamp_text(table)
    if len(table) > 1 and _is_stub(stamps.iloc[-1], table[count].iloc[-1], stamps.iloc[-2]):
        table, stamps = table[:-1], stamps[:-1]
        warnings.append(f"The last row of {file.name} is not a whole epoch and was left out.")
    if table.empty:
        raise InputError(f"{file.name} has a header but no rows; export it again with its epochs.")
    times = parse_stamps(stamps, file.name, day_first=day_first)
    return to_reading(
        file.name,
        Stamps(times.readings) if local else times,
        to_counts(table[count]),
        device,
        excluded=_excluded(table),
        warnings=warnings,
    )


def _stamp_text(table: pd.DataFrame) -> pd.Series:
    """Each row's date and time, from whichever columns hold them."""
    stamp, date, time = (column_named(list(table), pattern) for pattern in (_STAMP, _DATE, _TIME))
    time = stamp or time
    if not (date and time):
        return table[time or date]
    if not table[time].head(20).str.fullmatch(_TIME_OF_DAY).any():
        return table[time]
    days = table[date].str.replace(" 00:00:00", "", regex=False)  # Excel's midnight on a date.
    return (days + " " + table[time]).str.strip()


def _is_stub(stamp: str, count: str, stamp_before: str) -> bool:
    """Whether a last row was cut off inside its time, or is a row of totals."""
    return not re.search(r"\d", stamp) or (not count and len(stamp) < len(stamp_before))


def _excluded(table: pd.DataFrame) -> NDArray[np.bool_]:
    excluded = np.zeros(len(table), bool)
    if off_wrist := column_named(list(table), _OFF_WRIST):
        flags = table[off_wrist]
        excluded |= ((to_numbers(flags) == 1) | (flags.str.lower() == "true")).to_numpy(bool)
    if status := column_named(list(table), _STATUS):
        excluded |= table[status].str.contains(_EXCLUDED).to_numpy(bool)
    return excluded
