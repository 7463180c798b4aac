"""The CNN-LSTM of Jallaglag et al. (2026), which reads each frame's landmarks as a picture."""

from collections.abc import Sequence
from importlib import import_module
from itertools import pairwise
from typing import ClassVar

import numpy as np
import torch
from pydantic import Field, PrivateAttr
from torch import Tensor, nn
from torch.nn.functional import interpolate

from depscreen.errors import Declined
from depscreen.explain.types import LandmarkExplanation
from depscreen.features.face.frames import usable_track
from depscreen.features.face.landmarks import POINTS, normalise_landmarks
from depscreen.models.base import Examples, Features, OnEpoch, ignore_epoch
from depscreen.models.fit import training_device
from depscreen.models.network import Imbalance, NetworkModel
from depscreen.session import Session

_CHANNELS = (3, 32, 64, 128)
_UNITS = 64
_DROPOUT = 0.5
_SMALLEST_SPREAD = 0.005
"""In face radii, about a third of a millimetre: less than that is the tracker's noise."""
_EXPLAINED_PIXELS = 4 * 64**2
"""Bounds how many copies of a recording are differentiated at once."""


class LandmarkNetwork(nn.Module):
    """From landmarks, shape (recordings, frames, 68, 3), to a logit each.

    `dimensions` is 2 or 3, as the training landmarks were.
    """

    mean: Tensor
    spread: Tensor
    dimensions: Tensor

    def __init__(self, image_size: int, *, recurrent: bool) -> None:
        super().__init__()
        self.image_size = image_size
        self.register_buffer("mean", torch.zeros(POINTS, 3))
        self.register_buffer("spread", torch.ones(POINTS, 3))
        self.register_buffer("dimensions", torch.tensor(3))
        # Pooling before the ReLU gives the same values as after it, for a quarter of the work.
        blocks = [
            nn.Sequential(
                nn.Conv2d(before, after, 3, padding=1, bias=False),
                nn.BatchNorm2d(after),
                nn.MaxPool2d(2),
                nn.ReLU(),
            )
            for before, after in pairwise(_CHANNELS)
        ]
        self.convolutions = nn.Sequential(*blocks)
        self.lstm = nn.LSTM(_CHANNELS[-1], _UNITS, 2, batch_first=True) if recurrent else None
        self.dropout = nn.Dropout(_DROPOUT)
        self.output = nn.Linear(_UNITS if recurrent else _CHANNELS[-1], 1)

    def forward(self, landmarks: Tensor) -> Tensor:
        matrices = ((landmarks - self.mean) / self.spread).view(-1, 1, POINTS, 3)
        images = interpolate(matrices, (self.image_size,) * 2, mode="bilinear", antialias=True)
        images = images.expand(-1, _CHANNELS[0], -1, -1)
        maps = self.convolutions(images.contiguous(memory_format=torch.channels_last))
        codes = self.dropout(maps.mean(dim=(2, 3)).unflatten(0, landmarks.shape[:2]))
        code = self.dropout(self.lstm(codes)[0][:, -1]) if self.lstm else codes.mean(dim=1)
        return self.output(code).squeeze(-1)


def _default_image_size() -> int:
    return 224 if training_device().type == "cuda" else 64


class LandmarkModel(NetworkModel):
    """Without `recurrent`, the frames' codes are averaged instead of being read by the LSTM."""

    modality: ClassVar = "face"
    summary: ClassVar[str] = (
        "A convolutional network that reads the 68 facial landmarks of 16 frames as pictures, "
        "after Jallaglag et al. (2026)."
    )
    inputs: ClassVar[str] = (
        "OpenFace landmarks of the kind that it learned from, 2D or 3D. It declines the other "
        "kind, and a recording with too little tracked face."
    )

    recurrent: bool = True
    image_size: int = Field(default_factory=_default_image_size, ge=8)
    epochs: int = Field(default=50, ge=1)
    learning_rate: float = Field(default=1e-4, gt=0)
    batch_size: int = Field(default=32, ge=2)
    imbalance: Imbalance = "focal"

    _network: LandmarkNetwork = PrivateAttr()

    @property
    def feature_key(self) -> str:
        return "face_landmarks"

    def extract(self, session: Session) -> Features:
        landmarks = usable_track(session).landmarks
        if landmarks is None:
            raise Declined(
                "The OpenFace file has no landmarks. Run OpenFace again with -2Dfp and -3Dfp."
            )
        return {
            "landmarks": normalise_landmarks(landmarks),
            "dimensions": np.array([landmarks.shape[2]]),
        }

    def build(self) -> LandmarkNetwork:
        return LandmarkNetwork(self.image_size, recurrent=self.recurrent)

    def fit(self, examples: Examples, *, seed: int, on_epoch: OnEpoch = ignore_epoch) -> None:
        """Learn from the commoner kind of landmarks, where the cohort has both."""
        kinds = np.concatenate([row["dimensions"] for row in examples.features])
        alike = examples.take(np.flatnonzero(kinds == np.bincount(kinds).argmax()))
        super().fit(alike, seed=seed, on_epoch=on_epoch)

    def prepare(self, network: nn.Module, examples: Examples) -> None:
        spread, mean = torch.std_mean(self.collate(examples.features, None)[0], dim=(0, 1))
        network.get_buffer("mean").copy_(mean)
        network.get_buffer("spread").copy_(spread.clamp(min=_SMALLEST_SPREAD))
        network.get_buffer("dimensions").fill_(examples.features[0]["dimensions"].item())

    def collate(
        self, rows: Sequence[Features], generator: np.random.Generator | None
    ) -> Sequence[Tensor]:
        return (torch.from_numpy(np.array([row["landmarks"] for row in rows])),)

    def score(self, features: Features) -> float:
        given, learned = features["dimensions"].item(), self._network.dimensions.item()
        if given != learned:
            raise Declined(
                f"The file has {given}D landmarks, and this model learned from {learned}D ones. "
                f"Run OpenFace again with -{learned}Dfp and without -{given}Dfp."
            )
        return super().score(features)

    def explain(self, session: Session, features: Features) -> LandmarkExplanation:
        from depscreen.explain.gradients import integrate

        (landmarks,) = self.collate([features], None)
        attribution = integrate(
            self._network,
            landmarks,
            self._network.mean.expand_as(landmarks),
            by_feature=lambda values: values.sum(dim=(0, 1, 3)),
            batch_size=max(1, _EXPLAINED_PIXELS // self.image_size**2),
        )
        by_frame = attribution.values[0].sum(dim=-1)
        return LandmarkExplanation(
            points=tuple((x, y) for x, y, _ in landmarks[0].mean(dim=0).tolist()),
            signed=tuple(by_frame.sum(dim=0).tolist()),
            absolute=tuple(by_frame.abs().sum(dim=0).tolist()),
            completeness_error=attribution.completeness_error,
        )

    def warm(self) -> None:
        import_module("depscreen.explain.gradients")
