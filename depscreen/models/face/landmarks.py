"""The CNN-LSTM of Jallaglag et al. (2026), which reads each frame's landmarks as a picture."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, ClassVar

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
from depscreen.models.fit import remember_longer, training_device
from depscreen.models.network import Imbalance, NetworkModel
from depscreen.models.standardise import Standardise
from depscreen.session import Session

_CHANNELS = (3, 32, 64, 128)
_UNITS = 64
_DROPOUT = 0.5
_ROW_WEIGHT_SPREAD = 3.0
_NOISE = 1.0
"""In deviations. Training alters a face each time, so that it cannot learn who is who."""
_SMALLEST_SPREAD = 0.005
"""In face radii, about a third of a millimetre: less than that is the tracker's noise."""
_EXPLAINED_PIXELS = 4 * 64**2
"""Bounds how many copies of a recording are differentiated at once."""

_Side = Annotated[int, Field(ge=8)]


class LandmarkNetwork(nn.Module):
    """From landmarks, shape (recordings, frames, 68, 3), to a logit each.

    `dimensions` is 2 or 3, as the training landmarks were. Each channel weighs the picture's rows
    in its own way, because a plain average cannot tell a brow's movement from a lip's.
    """

    mean: Tensor
    spread: Tensor
    between_people: Tensor
    dimensions: Tensor

    def __init__(self, picture: tuple[int, int], *, recurrent: bool) -> None:
        super().__init__()
        self.picture = picture
        self.register_buffer("mean", torch.zeros(POINTS, 3))
        self.register_buffer("spread", torch.ones(POINTS, 3))
        self.register_buffer("between_people", torch.ones(POINTS, 3))
        self.register_buffer("dimensions", torch.tensor(3))
        self.standardise_reach = Standardise(POINTS * 3)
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
        rows = picture[0] // 2 ** len(blocks)
        self.row_weights = nn.Parameter(_ROW_WEIGHT_SPREAD * torch.randn(_CHANNELS[-1], rows))
        self.register_load_state_dict_pre_hook(_from_format_1)
        self.lstm = nn.LSTM(_CHANNELS[-1], _UNITS, 2, batch_first=True) if recurrent else None
        if self.lstm:
            remember_longer(self.lstm)
        self.dropout = nn.Dropout(_DROPOUT)
        self.output = nn.Linear(_UNITS if recurrent else _CHANNELS[-1], 1)

    def forward(self, landmarks: Tensor) -> Tensor:
        return self.logits(self.matrices(landmarks))

    def matrices(self, landmarks: Tensor) -> Tensor:
        """Shape (recordings, frames, channels, 68, 3), in which zero is typical.

        The channels are the mean shape, the frame's departure from it, and that departure's size.
        """
        shape, movement = _still_and_moving((landmarks - self.mean) / self.spread)
        shape = shape / self.between_people
        reach = self.standardise_reach(_reach(movement)).view_as(shape)
        if self.training:
            shape, reach = _disguised(shape), _disguised(reach)
        return torch.stack(torch.broadcast_tensors(shape, movement, reach), dim=2)

    def logits(self, matrices: Tensor) -> Tensor:
        images = interpolate(matrices.flatten(0, 1), self.picture, mode="bilinear", antialias=True)
        maps = self.convolutions(images.contiguous(memory_format=torch.channels_last))
        pooled = (maps.mean(dim=3) * (1 + self.row_weights)).mean(dim=2)
        codes = self.dropout(pooled.unflatten(0, matrices.shape[:2]))
        code = self.dropout(self.lstm(codes)[0][:, -1]) if self.lstm else codes.mean(dim=1)
        return self.output(code).squeeze(-1)


def _still_and_moving(scores: Tensor) -> tuple[Tensor, Tensor]:
    """Each recording's mean over its frames, and each frame's departure from that."""
    shape = scores.mean(dim=1, keepdim=True)
    return shape, scores - shape


def _reach(movement: Tensor) -> Tensor:
    """How far each coordinate usually strays; shape (recordings, 204)."""
    return movement.abs().mean(dim=1).flatten(1)


def _disguised(faces: Tensor) -> Tensor:
    """With noise, but no more spread: that would shift every score once the noise is gone."""
    noise = _NOISE * faces.std(dim=0, correction=0) * torch.randn_like(faces)
    return (faces + noise) / math.hypot(1, _NOISE)


def _from_format_1(network: LandmarkNetwork, state: dict[str, Tensor], *_: object) -> None:
    """Restate weights that read three copies of shape plus movement, and weighed rows alike."""
    if "row_weights" not in state:
        first = "convolutions.0.0.weight"
        summed = state[first].sum(dim=1)
        state[first] = torch.stack([summed, summed, torch.zeros_like(summed)], dim=1)
        state["between_people"] = torch.ones(POINTS, 3)
        for name in ("row_weights", "standardise_reach.mean", "standardise_reach.gain"):
            state[name] = torch.zeros_like(network.state_dict()[name])


def _default_image_size() -> int | tuple[int, int]:
    """Stretching three columns over more than eight adds work and nothing to see."""
    return 224 if training_device().type == "cuda" else (64, 8)


class LandmarkModel(NetworkModel):
    """Without `recurrent`, the frames' codes are averaged instead of being read by the LSTM.

    `image_size` is the side of a square picture, or its height and width.
    """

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
    image_size: _Side | tuple[_Side, _Side] = Field(default_factory=_default_image_size)
    learning_rate: float = Field(default=1e-3, gt=0)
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
        size = self.image_size
        picture = (size, size) if isinstance(size, int) else size
        return LandmarkNetwork(picture, recurrent=self.recurrent)

    def fit(self, examples: Examples, *, seed: int, on_epoch: OnEpoch = ignore_epoch) -> None:
        """Learn from the commoner kind of landmarks, where the cohort has both."""
        kinds = np.concatenate([row["dimensions"] for row in examples.features])
        alike = examples.take(np.flatnonzero(kinds == np.bincount(kinds).argmax()))
        super().fit(alike, seed=seed, on_epoch=on_epoch)

    def prepare(self, network: nn.Module, examples: Examples) -> None:
        assert isinstance(network, LandmarkNetwork)
        (landmarks,) = self.collate(examples.features, None)
        spread, network.mean = torch.std_mean(landmarks, dim=(0, 1))
        network.spread = spread.clamp(min=_SMALLEST_SPREAD)
        network.dimensions.fill_(examples.features[0]["dimensions"].item())
        shape, movement = _still_and_moving(landmarks / network.spread)
        least = _SMALLEST_SPREAD / network.spread
        network.between_people = shape.std(dim=(0, 1), correction=0).clamp(min=least)
        network.standardise_reach.learn(_reach(movement).numpy())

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
        matrices = self._network.matrices(landmarks)
        attribution = integrate(
            self._network.logits,
            matrices,
            torch.zeros_like(matrices),
            by_feature=lambda values: values.sum(dim=(0, 1, 2, 4)),
            batch_size=max(1, _EXPLAINED_PIXELS // math.prod(self._network.picture)),
        )
        by_frame = attribution.values[0].sum(dim=(1, 3))
        return LandmarkExplanation(
            points=tuple((x, y) for x, y, _ in landmarks[0].mean(dim=0).tolist()),
            signed=tuple(by_frame.sum(dim=0).tolist()),
            absolute=tuple(by_frame.abs().sum(dim=0).tolist()),
            completeness_error=attribution.completeness_error,
        )
