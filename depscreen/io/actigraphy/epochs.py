"""From counts at any epoch up to a minute to sums for each minute of the local clock."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from depscreen.errors import InputError
from depscreen.io.actigraphy.dates import DAY_S, MOST_MISTYPED_SHARE, Stamps
from depscreen.io.amounts import counted, lasting, listed
from depscreen.io.limits import MAX_DAYS
from depscreen.io.parts import Activity, Content
from depscreen.io.tables import to_numbers
from depscreen.session import Actigraphy

Floats = NDArray[np.float64]

_MINUTE_S = 60
_HOUR_S = 3600
_ALWAYS_POSSIBLE_COUNT = 20_000
_SPIKE_RATIO = 10
"""How many times the recording's own 99th percentile a count has to be to be taken for a fault."""


def to_counts(column: pd.Series) -> Floats:
    """A column of counts, NaN where there is none. A negative count is a mark for that."""
    counts = to_numbers(column, whole=True).to_numpy()
    return np.where(counts >= 0, counts, np.nan)


def from_start(start: Stamps, epoch_s: float, length: int) -> Stamps:
    """The times of `length` epochs that follow one another from `start`."""
    return Stamps([first[0] + np.arange(length) * epoch_s for first in start.readings])


def to_reading(
    name: str,
    stamps: Stamps,
    counts: Floats,
    device: str,
    *,
    excluded: NDArray[np.bool_] | None = None,
    warnings: Sequence[str] = (),
) -> Content:
    """Check a file's epochs and sum them by the minute. `excluded` marks those off the wrist."""
    remarks = list(warnings)
    timed = _timed(name, stamps, counts, remarks)
    if not np.isfinite(counts[timed]).any():
        raise InputError(f"{name} holds no activity counts; export it again with its epochs.")
    counts = _without_spikes(name, counts, remarks)
    total = float(np.nansum(counts[timed]))
    worn = counts if excluded is None else np.where(excluded, np.nan, counts)
    readings = []
    for times_s in stamps.readings:
        own_remarks: list[str] = []
        minutes, epoch_s = _minutes(name, times_s[timed], worn[timed], own_remarks)
        readings.append(Actigraphy(minutes, epoch_s, total, device))
    remarks += own_remarks
    if excluded is not None and excluded.any():
        remarks.append(
            f"{name} marks {lasting(excluded.sum() * epoch_s)} as off the wrist or excluded, "
            "which is left out."
        )
    elif gap_minutes := int(minutes.iloc[1:-1].isna().sum()):
        remarks.append(
            f"{name} has no counts for {lasting(gap_minutes * _MINUTE_S)}, left as gaps."
        )
    if stamps.universal:
        remarks.append(
            f"The times in {name} are in UTC and are taken as local; if the wearer lives in "
            "another time zone, export local times."
        )
    detail = (
        f"Actigraphy: {lasting(len(minutes) * _MINUTE_S)} in {epoch_s:g} s epochs, device {device}"
    )
    return Content((Activity(*readings),), detail, remarks)


def _timed(name: str, stamps: Stamps, counts: Floats, remarks: list[str]) -> NDArray[np.bool_]:
    """Which rows have a usable time. A few that lie months from all the others are mistyped."""
    timed = np.isfinite(np.sum(stamps.readings, axis=0))
    if not timed.any():
        return timed
    away_s = [np.abs(times_s - np.nanmedian(times_s)) for times_s in stamps.readings]
    stray = np.min(away_s, axis=0) > MAX_DAYS * DAY_S
    if stray.sum() <= max(MOST_MISTYPED_SHARE * len(timed), 1):
        timed &= ~stray
    if (lost := ~timed & np.isfinite(counts)).any():
        remarks.append(
            f"{name} has a date that is mistyped or missing in {_rows(lost)}, which is left out."
        )
    return timed


def _without_spikes(name: str, counts: Floats, remarks: list[str]) -> Floats:
    """NaN for each count that no wrist could give, such as a device's code for an error."""
    usual = np.nanpercentile(counts, 99, method="lower")
    spikes = counts > max(_SPIKE_RATIO * usual, _ALWAYS_POSSIBLE_COUNT)
    if spikes.any():
        remarks.append(
            f"{name} has an impossible count, of up to {counts[spikes].max():,.0f}, in "
            f"{_rows(spikes)}, which is left out."
        )
    return np.where(spikes, np.nan, counts)


def _rows(marked: NDArray[np.bool_]) -> str:
    numbers = np.flatnonzero(marked) + 1
    return f"row{'s' * (len(numbers) > 1)} {listed(numbers)} under the header"


def check_span(name: str, first_s: float, last_s: float) -> None:
    if last_s - first_s > MAX_DAYS * DAY_S:
        first, last = (np.datetime64(int(time_s // DAY_S), "D") for time_s in (first_s, last_s))
        raise InputError(
            f"{name} runs from {first} to {last} and the limit is {MAX_DAYS} days; check its "
            "dates, or supply the most recent weeks."
        )


def _minutes(
    name: str, times_s: Floats, counts: Floats, remarks: list[str]
) -> tuple[pd.Series, float]:
    """Counts by the minute, NaN for a minute that was not wholly recorded, and the epoch."""
    check_span(name, times_s.min(), times_s.max())
    times_s = _restore_seconds(times_s, counts)
    epoch_s = _epoch(name, np.unique(times_s))
    start_s = round(times_s.min())
    times_s = start_s + np.round((times_s - start_s) / epoch_s) * epoch_s  # Clocks jitter.
    steps = np.diff(times_s)
    times_s, first = np.unique(times_s, return_index=True)
    if (steps == epoch_s - _HOUR_S).any():
        remarks.append(f"The clock in {name} goes back an hour; the repeated hour counts once.")
    elif repeats := len(counts) - len(first):
        _check_repeats(name, repeats - np.sum((steps == 0) & (np.diff(counts) == 0)), len(first))
        remarks.append(f"{name} repeats the time of {counted(repeats, 'row')}; each counts once.")
    if (steps == epoch_s + _HOUR_S).any():
        remarks.append(f"The clock in {name} jumps an hour ahead, as at a change to summer time.")
    return _sum_by_minute(times_s, counts[first], epoch_s), epoch_s


def _sum_by_minute(times_s: Floats, counts: Floats, epoch_s: float) -> pd.Series:
    """An epoch that divides the minute goes whole to where it starts; any other is shared out."""
    origin_s = times_s[0] // _MINUTE_S * _MINUTE_S
    minute, into_s = np.divmod((times_s - origin_s).astype(int), _MINUTE_S)
    share = np.minimum((_MINUTE_S - into_s) / epoch_s, 1) if _MINUTE_S % epoch_s else 1
    length = minute[-1] + 1

    def by_minute(amounts: Floats) -> Floats:
        carried = np.bincount(minute + 1, amounts * (1 - share))[:length]
        return np.add(np.bincount(minute, amounts * share), carried, dtype=np.float64)

    known = np.isfinite(counts)
    sums, covered_s = by_minute(np.where(known, counts, 0)), by_minute(known * epoch_s)
    index = pd.date_range(pd.Timestamp(origin_s, unit="s"), periods=length, freq="min")
    return pd.Series(np.where(np.isclose(covered_s, _MINUTE_S), sums, np.nan), index)


def _restore_seconds(times_s: Floats, counts: Floats) -> Floats:
    """Give back the seconds that a spreadsheet drops, leaving several epochs on each minute."""
    starts = np.flatnonzero(np.diff(times_s, prepend=np.nan) != 0)
    lengths = np.diff(starts, append=len(times_s))
    each = int(np.median(lengths))
    run = np.repeat(np.arange(len(starts)), lengths)
    if each == 1 or (times_s % _MINUTE_S).any():
        return times_s
    if np.array_equal(counts, counts[starts][run], equal_nan=True):  # Every row is there twice.
        return times_s
    place = np.arange(len(times_s)) - starts[run]
    place[: lengths[0]] += max(each - lengths[0], 0)
    return times_s + place % each * _MINUTE_S / each


def _epoch(name: str, times_s: Floats) -> float:
    if len(times_s) < 2:
        raise InputError(f"{name} holds a single epoch; export the whole recording.")
    epoch_s = float(np.median(np.diff(times_s)))
    if epoch_s < 0.5:
        raise InputError(f"{name} holds raw samples, not counts; export epochs of 1 to 60 s.")
    if round(epoch_s) > _MINUTE_S:
        raise InputError(
            f"{name} has a count every {lasting(epoch_s)}, too coarse to follow rest and "
            "activity; export epochs of a minute or less."
        )
    return float(max(round(epoch_s), 1))


def _check_repeats(name: str, differing: int, epochs: int) -> None:
    """Refuse a table in which many times come twice with different counts."""
    if differing > epochs / 10:
        raise InputError(
            f"{name} gives many times more than once, as when it holds two people or a 12-hour "
            "clock without AM and PM; export one person's recording on a 24-hour clock."
        )
