"""The voice model of Jain et al. (2025): a small CNN on spectrograms."""

from typing import ClassVar

import torch
from pydantic import Field
from torch import Tensor, nn

from depscreen.features.voice.audibility import NEEDS, audible_speech
from depscreen.features.voice.patches import PATCH_SIZE, spectrogram_patches
from depscreen.models.base import Features
from depscreen.models.pieces import PiecesModel
from depscreen.schema import Modality
from depscreen.session import Session

_FILTERS = 32
_TYPICAL_DB, _SPREAD_DB = -15.0, 12.0


class SpectrogramNetwork(nn.Module):
    """Maps decibels, shape (recordings, patches, bands, frames), to the patches' mean logit."""

    def __init__(self, dropout: float) -> None:
        super().__init__()

        def block(channels: int) -> nn.Module:
            # Pooling commutes with ReLU and with dropping whole channels, and quarters their work.
            return nn.Sequential(
                nn.Conv2d(channels, _FILTERS, 3, padding=1, bias=False),
                nn.BatchNorm2d(_FILTERS),
                nn.MaxPool2d(2),
                nn.ReLU(),
                nn.Dropout2d(dropout),
            )

        self.blocks = nn.Sequential(block(1), block(_FILTERS))
        self.blocks.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.dense = nn.Sequential(
            nn.Linear(_FILTERS * PATCH_SIZE // 4, 64),
            nn.ReLU(),
            nn.Linear(64, 32),
            nn.ReLU(),
            nn.Linear(32, 1),
        )

    def forward(self, patches: Tensor) -> Tensor:
        pictures = (patches.flatten(0, 1)[:, None] - _TYPICAL_DB) / _SPREAD_DB
        # A patch begins at an arbitrary moment, so where in it something happens means nothing.
        bands = self.blocks(pictures).mean(dim=3).flatten(1)
        return self.dense(bands).view(len(patches), -1).mean(dim=1)


class SpectrogramModel(PiecesModel):
    modality: ClassVar[Modality] = "speech"
    summary: ClassVar[str] = (
        "A convolutional network, after Jain et al. (2025), that reads two-second patches of the "
        "participant's spectrogram and averages its verdicts."
    )
    inputs: ClassVar[str] = NEEDS

    epochs: int = Field(default=20, ge=1)
    learning_rate: float = Field(default=1e-3, gt=0)
    training_pieces: int = Field(default=2, ge=1)
    validation_pieces: int = Field(default=4, ge=1)
    dropout: float = Field(default=0.2, ge=0, lt=1)

    @property
    def feature_key(self) -> str:
        return "spectrogram_patches"

    def extract(self, session: Session) -> Features:
        voice = audible_speech(session.audio)
        assert session.audio is not None
        return {"pieces": spectrogram_patches(session.audio, voice)}

    def build(self) -> nn.Module:
        return SpectrogramNetwork(self.dropout)
