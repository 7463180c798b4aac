"""What every motion model shares: it reads valid days, from a watch like those it learned on."""

import re
from abc import abstractmethod
from pathlib import Path
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray
from pydantic import PrivateAttr

from depscreen.errors import Declined
from depscreen.features.motion.days import MINUTES_A_DAY, MOST_MISSING_MINUTES, valid_days
from depscreen.models.base import Examples, Features, Model, OnEpoch, ignore_epoch
from depscreen.schema import Modality, Stored
from depscreen.session import ACTIWATCH_AW4, UNSTATED_DEVICE, Session

FEWEST_DAYS = 3

_WATCHES = "watches.json"
_PEAK_PERCENTILE = 99
_SCALE_MARGIN = 1.5
"""How many times higher or lower than anyone's in training a person's peak counts may be."""
_WORN_HOURS = (MINUTES_A_DAY - MOST_MISSING_MINUTES) // 60


class _Watches(Stored):
    devices: tuple[str, ...]
    lowest_peak: float
    highest_peak: float


class WatchModel(Model):
    """Goes first among a motion model's bases, ahead of the one that does the learning."""

    modality: ClassVar[Modality] = "motion"
    inputs: ClassVar[str] = (
        f"Wrist activity counts on at least {FEWEST_DAYS} days with the watch worn for "
        f"{_WORN_HOURS} hours or more. It declines a device, or a scale of counts, unlike those "
        "that it was trained on."
    )

    _watches: _Watches = PrivateAttr()

    @abstractmethod
    def describe(self, days: NDArray[np.float64]) -> Features:
        """The model's own features of the valid days, shape (days, 1440)."""

    def extract(self, session: Session) -> Features:
        if session.actigraphy is None:
            raise Declined("No wrist activity was supplied.")
        days = valid_days(session.actigraphy).to_numpy()
        if len(days) < FEWEST_DAYS:
            raise Declined(
                f"The watch was worn for {_WORN_HOURS} hours or more on {len(days)} of the days, "
                f"and at least {FEWEST_DAYS} are needed. Record a week, worn day and night."
            )
        return self.describe(days) | {
            "device": np.frombuffer(session.actigraphy.device.encode(), np.uint8),
            "peak": np.percentile(days, [_PEAK_PERCENTILE]),
        }

    def fit(self, examples: Examples, *, seed: int, on_epoch: OnEpoch = ignore_epoch) -> None:
        peaks = [features["peak"].item() for features in examples.features]
        self._watches = _Watches(
            devices=tuple(sorted({_device(features) for features in examples.features})),
            lowest_peak=min(peaks),
            highest_peak=max(peaks),
        )
        super().fit(examples, seed=seed, on_epoch=on_epoch)  # type: ignore[safe-super]

    def score(self, features: Features) -> float:
        known, device, peak = self._watches, _device(features), features["peak"].item()
        if _family(device) not in map(_family, known.devices):
            raise Declined(
                f"The model was not trained on this kind of watch (device: {device}), and counts "
                "from different watches are not comparable. They are plotted but not scored."
            )
        if not known.lowest_peak / _SCALE_MARGIN <= peak <= known.highest_peak * _SCALE_MARGIN:
            raise Declined(
                f"The busiest minutes reach about {peak:,.0f} counts, against "
                f"{known.lowest_peak:,.0f} to {known.highest_peak:,.0f} in the people that the "
                "model learned from. Check the kind of watch and the units of the export."
            )
        return super().score(features)  # type: ignore[safe-super]

    def save(self, folder: Path) -> None:
        (folder / _WATCHES).write_text(self._watches.model_dump_json(), encoding="utf-8")
        super().save(folder)  # type: ignore[safe-super]

    def load(self, folder: Path) -> None:
        # Format-1 packs took a table that named no device for the AW4.
        stored = (folder / _WATCHES).read_text("utf-8").replace(UNSTATED_DEVICE, ACTIWATCH_AW4)
        self._watches = _Watches.model_validate_json(stored)
        super().load(folder)  # type: ignore[safe-super]


def _device(features: Features) -> str:
    return features["device"].tobytes().decode()


def _family(device: str) -> str:
    """A device's name however it is typed."""
    return re.sub(r"[\W_]|^actiwatch(?=\W*aw)", "", device.casefold())
