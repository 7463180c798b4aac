"""Tables as a spreadsheet re-saves them: any separator, a title on top, padding, empty rows."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

import numpy as np
import pandas as pd
from bs4 import UnicodeDammit

from depscreen.errors import InputError
from depscreen.io import office
from depscreen.io.damage import decoding

SEPARATORS = ",\t;|"
SUFFIXES = (".csv", ".tsv", ".xlsx")
TEXT = "string[pyarrow]"

_TITLE_LINES = 50
_WIDEST = 100
BATCH_ROWS = 50_000
_HAND_EDITED_CHARACTERS = 2_000_000
_NUMBER = r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?"
_SPEECH = re.compile(r"^[^:]{1,60}: \w|\b(?:i|my|we|you|your)\b|[a-z]{3}[.!]$")
_GROUPED = r"[-+]?[1-9]\d{0,2}(%s\d{3})+"


@dataclass(frozen=True)
class Header:
    """A table's header row: its stripped names, and where in the text it starts and ends."""

    names: tuple[str, ...]
    separator: str
    start: int
    end: int

    @property
    def columns(self) -> list[str]:
        return [name.lower() for name in self.names]


def decode(data: bytes) -> str:
    """Bytes as text with plain line ends."""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_table(data: bytes, name: str, *, expect: Collection[str]) -> pd.DataFrame:
    """A CSV or Excel table as stripped text, under lower-case column names.

    The header is the first row that holds any of `expect`, in any letter case.
    """
    wanted = {column.lower() for column in expect}
    with decoding(name):
        for text in office.texts(data, name) if office.holds(data) else [decode(data)]:
            if header := find_header(text, lambda columns: not wanted.isdisjoint(columns)):
                return read_body(text, header, name).astype(object)
    names = " or ".join(sorted(wanted))
    raise InputError(f"{name} has no column named {names}; add a header row that names one.")


def find_header(
    text: str, accept: Callable[[list[str]], object], *, within: int = _TITLE_LINES
) -> Header | None:
    """The first of the first `within` non-empty lines whose lower-case cells are accepted."""
    for line in islice(re.finditer(r"(?m)^[^\w\n]*\w.*\n?", text), within):
        for separator in sorted(SEPARATORS, key=line[0].count, reverse=True):
            names = split_line(line[0], separator)
            if accept([name.lower() for name in names]):
                return Header(tuple(names), separator, line.start(), line.end())
    return None


def is_speech(columns: list[str]) -> bool:
    """Whether a line is someone's words, as is `Doctor: Note the date, time, activity, mood`."""
    return bool(_SPEECH.search(" ".join(columns)))


def split_line(line: str, separator: str) -> list[str]:
    """The stripped cells of one line."""
    cells = next(csv.reader([line[: csv.field_size_limit()]], **_dialect(separator)), [])
    return [cell.strip() for cell in cells]


def read_body(text: str, header: Header, name: str) -> pd.DataFrame:
    """The named columns of the rows under `header`, less empty rows and repeats of the header."""
    columns, width = header.columns, len(header.names)
    named = {column: place for place, column in reversed([*enumerate(columns)]) if column}
    places = sorted(named.values())

    def named_cells(row: list[str]) -> list[str]:
        if len(row) > width and any(map(str.strip, row[width:])):
            raise InputError(
                f"{name} has rows with more cells than its header has names, as when a comma "
                "inside a number or a sentence is not quoted; export it again."
            )
        if len(row) == len(places) == width:
            return row
        return [row[place] for place in places if place < len(row)]

    cells = read_cells(text[header.end :], header.separator, named_cells)
    table = cells.reindex(columns=range(len(places)), fill_value="").astype(TEXT)
    table = table[((table != [header.names[at] for at in places]) & (table != "")).any(axis=1)]
    return table.set_axis([columns[place] for place in places], axis=1).reset_index(drop=True)


def read_cells(
    text: str, separator: str, pick: Callable[[list[str]], list[str]] = lambda row: row[:_WIDEST]
) -> pd.DataFrame:
    """The cells that `pick` takes from every non-empty row, stripped, under column numbers."""
    rows = map(pick, filter(None, _rows(text, separator)))
    batches = map(_stripped, iter(lambda: list(islice(rows, BATCH_ROWS)), []))
    return pd.concat([*batches] or [pd.DataFrame()], ignore_index=True).fillna("")


def to_numbers(column: pd.Series, *, whole: bool = False) -> pd.Series:
    """Text as floats, with a decimal comma or point; NaN for a blank, `NA` or any other word.

    Where the values are known to be `whole`, `1,234` and `1.234` are read as thousands.
    """
    codes, distinct = pd.factorize(column.astype(TEXT).fillna(""))
    text = pd.Series(distinct).str.replace("[\\s'’\u00a0\u202f]", "", regex=True)
    text = text.str.replace("\u2212", "-", regex=False)
    for mark in ",." if whole else "":
        marked = text[text.str.contains(mark, regex=False)]
        if len(marked) and marked.str.fullmatch(_GROUPED % re.escape(mark)).all():
            text = text.str.replace(mark, "", regex=False)
    if text.str.contains(r",\d*\.").any():
        text = text.str.replace(",", "", regex=False)
    elif text.str.contains(r"\.\d*,").any():
        text = text.str.replace(".", "", regex=False)
    text = text.str.replace(",", ".", regex=False)
    numbers = text.where(text.str.fullmatch(_NUMBER)).astype("float64[pyarrow]").astype(float)
    return pd.Series(
        numbers.where(np.isfinite(numbers)).to_numpy()[codes], column.index, name=column.name
    )


def _stripped(rows: list[list[str]]) -> pd.DataFrame:
    columns = enumerate(zip_longest(*rows, fillvalue=""))
    cells = pd.DataFrame(
        {key: pd.Series(column, dtype=TEXT).str.strip() for key, column in columns}
    )
    return cells[(cells != "").any(axis=1)]


def _dialect(separator: str) -> dict[str, Any]:
    return {"delimiter": separator, "skipinitialspace": True}


def _has_stray_quote(text: str, separator: str) -> bool:
    """Whether a cell opens with a quotation mark that is part of its text.

    Taken as quoting, it would swallow the rows below, whoever speaks in them.
    """
    if len(text) > _HAND_EDITED_CHARACTERS:
        return False
    opening = rf'(?m)(?:^|(?<=[{separator}])) *"'
    unquoted = re.sub(rf'{opening}(?:[^"]|"")*+" *(?=[{separator}]|$)', "", text)
    return bool(re.search(opening, unquoted))


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8")
    bare: dict[str, Any] = {"quoting": csv.QUOTE_NONE} if _has_stray_quote(text, separator) else {}
    return csv.reader(lines, **(_dialect(separator) | bare))
