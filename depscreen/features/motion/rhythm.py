"""Rest-activity rhythm and time-of-day measures, none of which drifts with the number of days."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from depscreen.features.motion.days import STILL_COUNTS

LOG_SUMMARY_SIZE = 5

_HOURS = 24
_DAYTIME = slice(9 * 60, 21 * 60)
_DAY_BEGINS_HOUR = 3.0
"""A peak of activity before this hour is late on the day before."""


class Rhythm(NamedTuple):
    """Levels are in counts a minute. Night, morning, afternoon and evening are six hours each."""

    night: float
    morning: float
    afternoon: float
    evening: float
    most_active_ten_hours: float
    least_active_five_hours: float
    relative_amplitude: float
    peak_hour: float
    regularity: float
    fragmentation: float
    still_by_day_percent: float
    minute_variability_percent: float
    day_variability_percent: float


def rhythm(days: NDArray[np.float64]) -> Rhythm:
    """Summarise two or more valid days, shape (days, 1440)."""
    days = np.where(days > STILL_COUNTS, days, 0)
    hourly = days.reshape(len(days), _HOURS, -1).mean(axis=2)
    most, least = _window_means(hourly, 10).max(axis=1), _window_means(hourly, 5).min(axis=1)
    night, morning, afternoon, evening = hourly.reshape(len(days), 4, -1).mean(axis=(0, 2))
    daytime, totals = days[:, _DAYTIME], days.sum(axis=1)
    return Rhythm(
        night=night,
        morning=morning,
        afternoon=afternoon,
        evening=evening,
        most_active_ten_hours=most.mean(),
        least_active_five_hours=least.mean(),
        relative_amplitude=((most - least) / (most + least)).mean(),
        peak_hour=_peak_hour(hourly.mean(axis=0)),
        regularity=_regularity(hourly),
        fragmentation=_ratio(np.square(np.diff(hourly)).mean(), hourly.var(axis=1).mean()),
        still_by_day_percent=100 * (daytime == 0).mean(),
        minute_variability_percent=100 * _ratio(np.abs(np.diff(daytime)).mean(), daytime.mean()),
        day_variability_percent=100 * totals.std(ddof=1) / totals.mean(),
    )


def log_summary(counts: NDArray[np.float64]) -> NDArray[np.float32]:
    """Mean, deviation, minimum and maximum of log(1 + count), and the share of zeros.

    The last axis of `counts` is replaced by these five.
    """
    logs = np.log1p(counts)
    parts = (logs.mean(-1), logs.std(-1), logs.min(-1), logs.max(-1), (counts == 0).mean(-1))
    return np.stack(parts, axis=-1).astype(np.float32)


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def _window_means(hourly: NDArray[np.float64], hours: int) -> NDArray[np.float64]:
    """The mean of every run of `hours` hours, going round midnight."""
    return np.mean([np.roll(hourly, shift, axis=1) for shift in range(hours)], axis=0)


def _peak_hour(profile: NDArray[np.float64]) -> float:
    """The crest of the 24-hour cosine that best fits the hourly profile."""
    turn = np.angle(profile @ np.exp(2j * np.pi * (np.arange(_HOURS) + 0.5) / _HOURS)) / (2 * np.pi)
    return float(turn * _HOURS - _DAY_BEGINS_HOUR) % _HOURS + _DAY_BEGINS_HOUR


def _regularity(hourly: NDArray[np.float64]) -> float:
    """Interdaily stability, less the 1/days of it that chance alone would give."""
    centred = hourly - hourly.mean(axis=1, keepdims=True)
    stability = _ratio(centred.mean(axis=0).var(), centred.var())
    return (len(hourly) * stability - 1) / (len(hourly) - 1)
