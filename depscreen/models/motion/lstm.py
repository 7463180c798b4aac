"""The motion LSTM of Jain et al. (2025), and the temporal attention that they propose for it."""

from typing import ClassVar

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field
from torch import Tensor, nn

from depscreen.features.motion.rhythm import LOG_SUMMARY_SIZE, log_summary
from depscreen.models.base import Examples, Features
from depscreen.models.fit import remember_longer
from depscreen.models.motion.watch import WatchModel
from depscreen.models.pieces import PiecesModel
from depscreen.models.standardise import Standardise


class DayNetwork(nn.Module):
    """Maps summaries, shape (recordings, days, hours, measures), to the days' mean logit."""

    def __init__(self, units: int, *, attention: bool) -> None:
        super().__init__()
        self.standardise = Standardise(LOG_SUMMARY_SIZE)
        self.lstm = nn.LSTM(LOG_SUMMARY_SIZE, units, batch_first=True)
        remember_longer(self.lstm)
        self.attention = nn.Linear(units, 1) if attention else None
        self.output = nn.Linear(units, 1)

    def forward(self, days: Tensor) -> Tensor:
        states, _ = self.lstm(self.standardise(days.flatten(0, 1)))
        if self.attention is None:
            summary = states[:, -1]
        else:
            summary = (torch.softmax(self.attention(states), dim=1) * states).sum(dim=1)
        return self.output(summary).view(len(days), -1).mean(dim=1)


class MotionLstmModel(WatchModel, PiecesModel):
    summary: ClassVar[str] = (
        "An LSTM, after Jain et al. (2025), that reads each day's wrist activity hour by hour and "
        "averages its verdicts over the days."
    )

    attention: bool = False
    units: int = Field(default=64, ge=1)

    @property
    def feature_key(self) -> str:
        return "hourly_activity"

    def describe(self, days: NDArray[np.float64]) -> Features:
        return {"pieces": log_summary(days.reshape(len(days), 24, -1))}

    def build(self) -> nn.Module:
        return DayNetwork(self.units, attention=self.attention)

    def prepare(self, network: nn.Module, examples: Examples) -> None:
        assert isinstance(network, DayNetwork)
        hours = np.concatenate([features["pieces"] for features in examples.features])
        network.standardise.learn(hours.reshape(-1, LOG_SUMMARY_SIZE))
