"""The starter's motion model: a linear score of rest-activity rhythm."""

from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from depscreen.features.motion.rhythm import rhythm
from depscreen.models.base import Features
from depscreen.models.linear import Caption, LinearModel
from depscreen.models.motion.watch import WatchModel


def _level(name: str) -> Caption:
    return Caption(name, "counts a minute", skewed=True)


class MotionModel(WatchModel, LinearModel):
    summary: ClassVar[str] = (
        "A ridge regression on how much the wrist moves at each time of day, and on how strong, "
        "regular and broken the daily rhythm of rest and activity is."
    )
    labels: ClassVar[dict[str, Caption]] = {
        "night": _level("Activity at night, 00:00 to 06:00"),
        "morning": _level("Activity in the morning, 06:00 to 12:00"),
        "afternoon": _level("Activity in the afternoon, 12:00 to 18:00"),
        "evening": _level("Activity in the evening, 18:00 to 24:00"),
        "most_active_ten_hours": _level("Activity in the busiest ten hours"),
        "least_active_five_hours": _level("Activity in the quietest five hours"),
        "relative_amplitude": Caption("Contrast between activity and rest", "on a scale of 0 to 1"),
        "peak_hour": Caption("Time of peak activity", "hours after midnight"),
        "regularity": Caption("Likeness of one day to another", "on a scale of 0 to 1"),
        "fragmentation": Caption("Hour-to-hour fragmentation", "on a scale of 0 to 2"),
        "still_by_day_percent": Caption("Time spent still, 09:00 to 21:00", "%"),
        "minute_variability_percent": Caption("Minute-to-minute change by day", "% of the mean"),
        "day_variability_percent": Caption("Day-to-day variation", "% of the mean", skewed=True),
    }

    @property
    def feature_key(self) -> str:
        return "rhythm"

    def describe(self, days: NDArray[np.float64]) -> Features:
        return {"measures": self.vector(rhythm(days))}
