"""Jallaglag et al.'s (2026) network for E-DAIC: a CNN and a Bi-LSTM on runs of 16 frames."""

from typing import ClassVar

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field
from torch import Tensor, nn

from depscreen.errors import Declined
from depscreen.features.face.names import GROUP_COLUMNS, VGG, Group
from depscreen.models.base import Examples, Features
from depscreen.models.face.layers import LstmEncoder, dense_head
from depscreen.models.face.windows import WindowModel, WindowNetwork
from depscreen.models.network import Imbalance
from depscreen.session import Session

RUN_FRAMES = 16
VGG_WIDTH = 4096

_FILTERS = 64
_UNITS = 64
_DROPOUT = 0.5
_VGG_ROWS = 256
"""The most rows of VGG features that are kept of a recording."""
_VGG_CHANNELS = 16


class _RunBody(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.convolutions = nn.Sequential(
            nn.Conv1d(channels, _FILTERS, 3, padding=1),
            nn.SiLU(),
            nn.Conv1d(_FILTERS, _FILTERS, 3, padding=1),
            nn.SiLU(),
        )
        self.encoder = LstmEncoder(_FILTERS, _UNITS, bidirectional=True)
        self.head = nn.Sequential(nn.Dropout(_DROPOUT), dense_head(self.encoder.width, ()))

    def forward(self, runs: Tensor, mask: Tensor) -> Tensor:
        return self.head(self.encoder(self.convolutions(runs.mT).mT, mask))


class _VggNetwork(WindowNetwork):
    """Adds a run's VGG features to each of its frames, as a few more channels.

    The projection is linear and sends the training mean to zero, so those channels' attributions
    add up to exactly those of the VGG features.
    """

    vgg_mean: Tensor

    def __init__(self, channels: int) -> None:
        super().__init__(channels, _RunBody(channels + _VGG_CHANNELS))
        self.register_buffer("vgg_mean", torch.zeros(VGG_WIDTH))
        self.project = nn.Sequential(
            nn.Dropout(_DROPOUT), nn.Linear(VGG_WIDTH, _VGG_CHANNELS, bias=False)
        )

    def standardise(self, windows: Tensor, *extras: Tensor) -> tuple[Tensor, Tensor]:
        inputs, mask = super().standardise(windows)
        appearance = self.project((extras[0] - self.vgg_mean).nan_to_num(0))
        return torch.cat([inputs, appearance.unsqueeze(1) * mask.unsqueeze(-1)], dim=-1), mask


class FaceRunModel(WindowModel):
    """With `vgg`, each run also gets the corpus's VGG face features from about that time."""

    summary: ClassVar[str] = (
        "A convolutional and recurrent network that reads head movement, gaze and facial action "
        "units half a second at a time and averages what it finds, after Jallaglag et al. (2026)."
    )

    vgg: bool = False
    groups: tuple[Group, ...] = Field(default=tuple(GROUP_COLUMNS), min_length=1)
    imbalance: Imbalance = "focal"

    @property
    def window_frames(self) -> int:
        return RUN_FRAMES

    @property
    def needs_face_embedding(self) -> bool:
        return self.vgg

    @property
    def feature_key(self) -> str:
        return super().feature_key + "_vgg" * self.vgg

    def extract(self, session: Session) -> Features:
        features = super().extract(session)
        if not self.vgg:
            return features
        embedding = session.face.embedding if session.face else None
        if embedding is None or embedding.shape[1] != VGG_WIDTH or not len(embedding):
            raise Declined(
                f"This model needs E-DAIC's {VGG_WIDTH:,} VGG face features. "
                "Add the participant's CNN_VGG.mat."
            )
        rows = embedding[:: -(-len(embedding) // _VGG_ROWS)]
        with np.errstate(invalid="ignore"):
            directions = rows / np.linalg.norm(rows, axis=1, keepdims=True)
        return features | {VGG: directions.astype(np.float16)}

    def build(self) -> WindowNetwork:
        channels = len(self.channels)
        return _VggNetwork(channels) if self.vgg else WindowNetwork(channels, _RunBody(channels))

    def prepare(self, network: nn.Module, examples: Examples) -> None:
        super().prepare(network, examples)
        if self.vgg:
            means = [torch.tensor(row[VGG]).float().nanmean(dim=0) for row in examples.features]
            network.get_buffer("vgg_mean").copy_(torch.stack(means).nanmean(dim=0).nan_to_num(0))

    def cut(self, features: Features, starts: NDArray[np.intp]) -> tuple[Tensor, ...]:
        runs = super().cut(features, starts)
        if not self.vgg:
            return runs
        rows = starts * len(features[VGG]) // len(features["frames"])
        return *runs, torch.from_numpy(np.asarray(features[VGG][rows])).float()

    def input_columns(self, features: Features) -> list[str | None]:
        return super().input_columns(features) + [VGG] * (_VGG_CHANNELS * self.vgg)
