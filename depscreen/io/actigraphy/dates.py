"""Dates and times in any common spelling. The order of the days tells day from month."""

import datetime as dt
import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
from dateutil import parser
from numpy.typing import NDArray

from depscreen.errors import InputError
from depscreen.io.tables import BATCH_ROWS, TEXT, to_numbers

DAY_S = 86_400
MOST_MISTYPED_SHARE = 0.01
"""Up to this share of rows may have a bad date, and cost only themselves."""

_STAMP = (
    r"(?i)^(?P<date>.*?)(?:(?:[ T_,]+| at )(?P<hour>\d{1,2})[:.h](?P<minute>\d\d)"
    r"(?:[:.](?P<second>\d\d(?:[.,]\d+)?))?\s*(?P<half>[ap]\.?m\.?)?"
    r"\s*(?P<zone>Z|[A-Z]{3,4}|[+-]\d\d(?::?\d\d)?)?)?$"
)
_NUMERIC_DATE = re.compile(r"(\d{1,2})[-/. ]+(\d{1,2})[-/. ]+(\d{4}|\d\d)\.?")
_UNIX_EPOCH = dt.date(1970, 1, 1)
_SPREADSHEET_EPOCH_S = (dt.date(1899, 12, 30) - _UNIX_EPOCH).days * DAY_S
_SERIAL_DAYS = (20_000, 80_000)
_UNIX_SECONDS = (3e8, 4e9)
_YEARS = range(1900, 2200)
_MOST_DATES = 5_000
_UNIVERSAL = ("Z", "UTC")


class _Months(parser.parserinfo):
    """Month names as Actiwatch software abbreviates them in its several languages."""

    MONTHS = [
        ("jan", "january", "janv", "ene", "gen"),
        ("feb", "february", "févr", "fév", "fev"),
        ("mar", "march", "mars", "mär", "mrz", "mrt"),
        ("apr", "april", "avr", "abr"),
        ("may", "mai", "mei", "mag", "maj"),
        ("jun", "june", "juin", "giu"),
        ("jul", "july", "juil", "lug"),
        ("aug", "august", "août", "ago"),
        ("sep", "sept", "september", "set"),
        ("oct", "october", "okt", "ott", "out"),
        ("nov", "november"),
        ("dec", "december", "déc", "dez", "dic", "des"),
    ]


_MONTHS = _Months()


@dataclass(frozen=True, eq=False)
class Stamps:
    """Seconds since 1970 on the clock as written; NaN for a blank or an unreadable one.

    `readings` holds one array, or two where nothing decides: day first, then month first.
    `universal` says that the clock is marked as UTC.
    """

    readings: list[NDArray[np.float64]]
    universal: bool = False


def parse_stamps(column: pd.Series, name: str, *, day_first: bool | None = None) -> Stamps:
    """Read timestamps. `day_first` is what the file says of itself, and only settles a tie."""
    column = column.astype(TEXT)
    if to_numbers(column[column != ""].head(20)).notna().all():
        return _from_numbers(to_numbers(column).to_numpy(), name)
    batches = (
        column.iloc[start : start + BATCH_ROWS] for start in range(0, len(column), BATCH_ROWS)
    )
    parts = pd.concat(map(_split, batches))
    codes, dates = pd.factorize(parts["date"])
    readings = [
        days[codes] * DAY_S + parts["seconds"].to_numpy()
        for days in _days(list(dates), np.bincount(codes), name, day_first)
    ]
    return Stamps(readings, bool(parts["universal"].any()))


def _split(stamps: pd.Series) -> pd.DataFrame:
    """Each stamp's date as it is written, its seconds since midnight, and whether it is in UTC."""
    text = stamps.str.replace("\u202f", " ").astype(pd.ArrowDtype(pa.string()))
    pieces = text.str.extract(_STAMP).fillna("").astype(TEXT)
    hour, minute, second = (
        to_numbers(pieces[key]).fillna(0) for key in ("hour", "minute", "second")
    )
    half = pieces["half"].str.lower().str.slice(0, 1)
    hour = np.where(half != "", hour % 12 + 12 * (half == "p").to_numpy(bool), hour)
    return pd.DataFrame(
        {
            "date": pieces["date"],
            "seconds": hour * 3600 + minute * 60 + second,
            "universal": pieces["zone"].isin(_UNIVERSAL),
        }
    )


def _from_numbers(numbers: NDArray[np.float64], name: str) -> Stamps:
    """Unix time in seconds or milliseconds, or a spreadsheet's count of days."""
    typical = next(iter(numbers[np.isfinite(numbers)]), 0.0)
    if _SERIAL_DAYS[0] < typical < _SERIAL_DAYS[1]:
        return Stamps([np.round(numbers * DAY_S) + _SPREADSHEET_EPOCH_S])
    for unit in (1, 1000):
        if _UNIX_SECONDS[0] < typical / unit < _UNIX_SECONDS[1]:
            return Stamps([numbers / unit], universal=True)
    raise InputError(
        f"{name} has no dates in its time column; give each row a date and a time of day."
    )


def _days(
    dates: list[str], rows: NDArray[np.intp], name: str, day_first: bool | None
) -> list[NDArray[np.float64]]:
    """Each date, given in so many `rows`, as days since 1970, in each of the best readings."""
    if len(dates) > _MOST_DATES:
        raise InputError(f"{name} has times that cannot be read; write them as 2024-01-31 14:05.")
    readings = {first: np.array([_day(date, first) for date in dates]) for first in (True, False)}
    written = np.array([bool(date) for date in dates])
    unread = {first: rows[written & np.isnan(days)].sum() for first, days in readings.items()}
    allowed = min(*unread.values(), MOST_MISTYPED_SHARE * rows.sum())
    readings = {first: days for first, days in readings.items() if unread[first] <= allowed}
    if not readings:
        fault = next(
            date for date in dates if date and np.isnan(_day(date, day_first is not False))
        )
        raise InputError(
            f"{name} has a date that cannot be read, “{fault[:40]}”; write dates as 2024-01-31."
        )
    runs = {first: np.sum(np.diff(np.unique(days)) == 1) for first, days in readings.items()}
    best = [first for first in readings if runs[first] == max(runs.values())]
    if len(best) == 2 and np.array_equal(readings[True], readings[False], equal_nan=True):
        best = [True]
    return [readings[first] for first in ([day_first] if day_first in best else best)]


def _day(text: str, day_first: bool) -> float:
    """Days since 1970, or NaN. dateutil would swap a day and a month that do not fit."""
    try:
        if numeric := _NUMERIC_DATE.fullmatch(text):
            first, second, year = map(int, numeric.groups())
            day, month = (first, second) if day_first else (second, first)
            date = dt.date(_MONTHS.convertyear(year), month, day)
        else:
            defaults = dt.datetime(2000, 1, 1), dt.datetime(2004, 3, 3)
            words = re.sub("[年月日]", " ", text)
            date, again = (
                parser.parse(words, _MONTHS, default=d, ignoretz=True).date() for d in defaults
            )
            if date != again:  # The text left out a part of the date.
                return np.nan
    except (ValueError, OverflowError):
        return np.nan
    return (date - _UNIX_EPOCH).days if date.year in _YEARS else np.nan
