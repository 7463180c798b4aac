"""The classical motion models of Jain et al. (2025), on five summaries of each day."""

from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from depscreen.features.motion.rhythm import log_summary
from depscreen.models.base import Features
from depscreen.models.classifiers import RowsModel
from depscreen.models.motion.watch import WatchModel


class DailyMotionModel(WatchModel, RowsModel):
    summary: ClassVar[str] = (
        "A random forest, k-nearest neighbours or XGBoost, after Jain et al. (2025), that judges "
        "each day by five summaries of wrist activity and averages over the days."
    )

    @property
    def feature_key(self) -> str:
        return "daily_activity"

    def describe(self, days: NDArray[np.float64]) -> Features:
        return {"rows": log_summary(days)}
