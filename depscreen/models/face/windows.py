"""What the networks on OpenFace columns share: a recording's logit is the mean of its windows'.

Windows are independent, so a recording of any length can be sampled in training, scored in
batches, and explained without holding more than a batch's gradients.
"""

import math
from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field, PrivateAttr
from torch import Tensor, nn

from depscreen.errors import Declined, InputError
from depscreen.explain.face import summarise_face
from depscreen.explain.types import FaceExplanation
from depscreen.features.face.frames import (
    CHANNEL_COLUMNS,
    CHANNEL_GROUPS,
    FPS,
    SHORTEST_S,
    face_features,
    measured_mean,
    usable_track,
)
from depscreen.features.face.names import GROUPS, NAMES, Group
from depscreen.models.base import Examples, Features
from depscreen.models.network import NetworkModel
from depscreen.session import FACE_COLUMNS, Session

_BATCH_FRAMES = 3840
_FIRST_STEPS = 3
_FEWEST_FRAMES = SHORTEST_S * FPS / 2
"""The fewest frames that must hold a column which the network knows."""
_STOPPING_SAMPLE = 4
"""How many times more windows are looked at for early stopping than in a training batch."""
_SMALLEST_SPREAD = 0.2
"""Keeps a column that hardly varied in training from being blown up when it does."""


def group_channels(group: Group) -> list[int]:
    return [index for index, each in enumerate(CHANNEL_GROUPS) if each == group]


class WindowNetwork(nn.Module):
    """Standardises windows, has `body` give each a logit, and averages them over tracked frames.

    `gain` is zero for a channel that training never saw.
    """

    mean: Tensor
    gain: Tensor

    def __init__(self, channels: int, body: nn.Module) -> None:
        super().__init__()
        self.body = body
        self.register_buffer("mean", torch.zeros(channels))
        self.register_buffer("gain", torch.ones(channels))

    def standardise(self, windows: Tensor, *extras: Tensor) -> tuple[Tensor, Tensor]:
        """The body's input, which is zero wherever nothing was measured, and its frame mask."""
        mask = (windows.isfinite() & (self.gain > 0)).any(dim=-1)
        return (windows - self.mean).mul_(self.gain).nan_to_num_(0), mask

    def forward(self, *recordings: Tensor) -> Tensor:
        """Each input has shape (recordings, windows, ...)."""
        inputs, mask = self.standardise(*(part.flatten(0, 1) for part in recordings))
        logits = self.body(inputs, mask).view(len(recordings[0]), -1)
        frames = mask.sum(dim=1).view_as(logits)
        return (logits * frames).sum(dim=1) / frames.sum(dim=1).clamp(min=1)


class WindowModel(NetworkModel):
    """`sampled_s` is how much of each recording an epoch sees, in windows placed at random.

    In half of the training rows, each group and each column is left out with chance `drop_rate`.
    """

    modality: ClassVar = "face"
    inputs: ClassVar[str] = (
        "OpenFace head pose, gaze and action units, or any part of them. It declines a recording "
        f"with under {SHORTEST_S:.0f} seconds of tracked face, or in which tracking mostly failed."
    )

    groups: tuple[Group, ...] = Field(min_length=1)
    sampled_s: float = Field(default=8, gt=0)
    drop_rate: float = Field(default=0.3, ge=0, lt=1)

    _network: WindowNetwork = PrivateAttr()

    @property
    @abstractmethod
    def window_frames(self) -> int:
        """The length of a window."""

    @property
    def channels(self) -> list[int]:
        """Which of the features' channels the network reads, group by group."""
        return [channel for group in self.groups for channel in group_channels(group)]

    @property
    def feature_key(self) -> str:
        return "face_frames"

    def extract(self, session: Session) -> Features:
        return face_features(usable_track(session))

    def prepare(self, network: nn.Module, examples: Examples) -> None:
        moments = np.stack([row["moments"][:, self.channels] for row in examples.features])
        weights = examples.weights[:, None, None] * np.where(np.isnan(moments), np.nan, 1)
        mean, square = measured_mean(weights * moments) / measured_mean(weights)
        if np.isnan(mean).all():
            raise InputError(f"No recording in this cohort has {' or '.join(self.groups)} columns.")
        spread = np.sqrt(np.maximum(square - mean**2, _SMALLEST_SPREAD**2))
        network.get_buffer("mean").copy_(torch.from_numpy(np.nan_to_num(mean)))
        network.get_buffer("gain").copy_(torch.from_numpy(np.nan_to_num(1 / spread)))

    def cut(self, features: Features, starts: NDArray[np.intp]) -> tuple[Tensor, ...]:
        """The windows that begin at these frames, with NaN past the end of the recording."""
        frames = features["frames"]
        index = starts[:, None] + np.arange(self.window_frames)
        windows = frames.take(index, axis=0, mode="clip").take(self.channels, axis=-1)
        windows[index >= len(frames)] = np.nan
        return (torch.from_numpy(np.asarray(windows)).float(),)

    def collate(
        self, rows: Sequence[Features], generator: np.random.Generator | None
    ) -> Sequence[Tensor]:
        cuts = [self.cut(row, self._sample_starts(row, generator)) for row in rows]
        windows, *extras = (torch.stack(parts) for parts in zip(*cuts, strict=True))
        if generator:
            dropped = torch.from_numpy(self._dropped_channels(len(rows), generator))
            windows.masked_fill_(dropped[:, None, None], torch.nan)
        return windows, *extras

    def _sample_starts(
        self, features: Features, generator: np.random.Generator | None
    ) -> NDArray[np.intp]:
        """One window in each equal part of the tracked time."""
        count = max(2, math.ceil(self.sampled_s * FPS / self.window_frames))
        count *= 1 if generator else _STOPPING_SAMPLE
        shares = (np.arange(count) + (generator.random(count) if generator else 0.5)) / count
        tracked = np.flatnonzero(features["tracked"])
        middles = tracked[(shares * len(tracked)).astype(np.intp)]
        last = max(0, len(features["tracked"]) - self.window_frames)
        return (middles - self.window_frames // 2).clip(0, last)

    def _dropped_channels(self, rows: int, generator: np.random.Generator) -> NDArray[np.bool_]:
        rates = self.drop_rate * (generator.random((rows, 1)) < 0.5)
        columns = generator.random((rows, len(FACE_COLUMNS))) < rates
        groups = generator.random((rows, len(self.groups))) < rates
        dropped = columns[:, [FACE_COLUMNS.index(CHANNEL_COLUMNS[each]) for each in self.channels]]
        dropped |= groups.repeat([len(group_channels(group)) for group in self.groups], axis=1)
        return dropped & ~dropped.all(axis=1, keepdims=True)

    def input_columns(self, features: Features) -> list[str | None]:
        """The column behind each input of the body; None if unrecorded, here or in training."""
        known = ~np.isnan(features["moments"][0, self.channels]) & (self._network.gain > 0).numpy()
        pairs = zip(self.channels, known, strict=True)
        return [CHANNEL_COLUMNS[channel] if is_known else None for channel, is_known in pairs]

    @property
    def _batch_windows(self) -> int:
        return _BATCH_FRAMES // self.window_frames

    @torch.no_grad()
    def tile(self, features: Features) -> tuple[Tensor, Tensor]:
        """The whole recording as the body's input, in consecutive windows, and its frame mask."""
        starts = torch.arange(0, len(features["frames"]), self.window_frames)
        batches = [
            self._network.standardise(*self.cut(features, part.numpy()))
            for part in starts.split(self._batch_windows)
        ]
        inputs, mask = (torch.cat(parts) for parts in zip(*batches, strict=True))
        if mask.sum() < _FEWEST_FRAMES:
            seen = np.array(self.channels)[(self._network.gain > 0).numpy()]
            groups = dict.fromkeys(GROUPS[CHANNEL_COLUMNS[channel]] for channel in seen)
            raise Declined(
                "The OpenFace file has too little of what this model learned from "
                f"({', '.join(groups)}). Run OpenFace again with -pose -gaze -aus."
            )
        return inputs, mask

    def window_logits(self, windows: Tensor, mask: Tensor) -> Tensor:
        """A logit for each of the windows that `tile` gives."""
        return self._network.body(windows, mask)

    def score(self, features: Features) -> float:
        inputs, mask = self.tile(features)
        batches = (tensor.split(self._batch_windows) for tensor in (inputs, mask))
        with torch.no_grad():
            logits = torch.cat([self.window_logits(*batch) for batch in zip(*batches, strict=True)])
        return float((logits * mask.sum(dim=1)).sum() / mask.sum())

    def explain(self, session: Session, features: Features) -> FaceExplanation:
        from depscreen.explain.gradients import integrate

        inputs, mask = self.tile(features)
        behind = self.input_columns(features)
        columns = [column for column in NAMES if column in behind]
        to_columns = torch.tensor([[each == name for name in columns] for each in behind]).float()
        tracked_frames = int(mask.sum())

        def share_of_logit(windows: Tensor, mask: Tensor) -> Tensor:
            return self.window_logits(windows, mask) * mask.sum(dim=1) / tracked_frames

        attribution = integrate(
            share_of_logit,
            inputs,
            torch.zeros_like(inputs[:1]),
            mask=mask,
            by_feature=lambda values: values.sum(dim=(0, 1)) @ to_columns,
            steps=_FIRST_STEPS,
            batch_size=self._batch_windows,
        )
        values = attribution.values.flatten(0, 1)[: len(features["frames"])] @ to_columns
        return summarise_face(
            values.numpy(),
            columns,
            tuple(features["clock_s"]),
            completeness_error=attribution.completeness_error,
            steps=attribution.steps,
        )
