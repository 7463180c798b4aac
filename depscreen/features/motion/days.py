"""Wrist activity laid out by day, with the time that the watch was off marked and mended."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from depscreen.features.runs import covered, joined, lengths, runs
from depscreen.session import Actigraphy

MINUTES_A_DAY = 1440
STILL_COUNTS = 10
"""A minute at or below this is still. Some watches read 3 to 7, rather than 0, at rest."""
MOST_MISSING_MINUTES = 180

_WAKING_MINUTES = range(8 * 60, 22 * 60)
_NON_WEAR_WAKING_MINUTES = 90
_NON_WEAR_MINUTES = 240
"""A sound sleeper can lie still for three hours."""
_BUMP_MINUTES = 2
_AROUND_BUMP_MINUTES = 60
_FEWEST_MOVING_MINUTES = 120


def actogram(actigraphy: Actigraphy) -> pd.DataFrame:
    """Counts with a row for every date and a column for each minute; NaN where not recorded."""
    counts = actigraphy.counts
    clock = pd.DatetimeIndex(counts.index)
    dates = pd.date_range(clock.min().date(), clock.max().date()) if len(clock) else clock
    grid = np.full(len(dates) * MINUTES_A_DAY, np.nan)
    grid[(clock - dates.min()) // pd.Timedelta(minutes=1)] = counts.to_numpy()
    return pd.DataFrame(grid.reshape(-1, MINUTES_A_DAY), index=dates.rename("date"))


def valid_days(actigraphy: Actigraphy) -> pd.DataFrame:
    """The rows of `actogram` on which the watch was worn and recording, free of NaN.

    A valid day lacks at most `MOST_MISSING_MINUTES`. Those are copied from the same time on a
    neighbouring valid day, so that a watch taken off does not read as a person keeping still.
    """
    days = actogram(actigraphy)
    days = days.mask(_non_wear(days.to_numpy()))
    complete = days.isna().sum(axis=1) <= MOST_MISSING_MINUTES
    moved = (days > STILL_COUNTS).sum(axis=1) >= _FEWEST_MOVING_MINUTES
    days = days[complete & moved].ffill().bfill()
    return days.interpolate(axis=1, limit_direction="both") if len(days) else days


def _non_wear(days: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Which minutes lie in a stretch too still, or too constant, for a watch on a wrist.

    A brief bump, with an hour of stillness on each side, does not end the stretch.
    """
    counts = days.ravel()
    lifeless = runs((counts <= STILL_COUNTS) | (np.diff(counts, prepend=np.nan) == 0))
    stretches = joined(lifeless[lengths(lifeless) >= _AROUND_BUMP_MINUTES], gap=_BUMP_MINUTES)
    waking = np.isin(np.arange(len(counts)) % MINUTES_A_DAY, _WAKING_MINUTES)
    waking_minutes = lengths(np.concatenate([[0], np.cumsum(waking)])[stretches])
    off = (waking_minutes >= _NON_WEAR_WAKING_MINUTES) | (lengths(stretches) >= _NON_WEAR_MINUTES)
    return covered(stretches[off], len(counts)).reshape(days.shape)
