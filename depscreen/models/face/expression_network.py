"""The expression CNN, and the view of a face that it is scored on."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import affine_grid, grid_sample

EMOTIONS = ("angry", "disgust", "fear", "happy", "neutral", "sad", "surprise")

VIEW_SIDE = 40
"""Pixels a side of what the network sees: a window on the 48 by 48 picture."""
_DROPOUT = 0.3

_SCORING_SIDE = 0.87
"""As a share of the picture's side."""


def _layer(inputs: int, filters: int, *, stride: int = 1, pool: bool = False) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, filters, 3, stride, padding=1, bias=False),
        nn.MaxPool2d(2) if pool else nn.Identity(),
        nn.BatchNorm2d(filters),
        nn.ELU(inplace=True),
    )


class _Residual(nn.Module):
    def __init__(self, filters: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(_layer(filters, filters), _layer(filters, filters))

    def forward(self, maps: Tensor) -> Tensor:
        return maps + self.layers(maps)


def build_network() -> nn.Module:
    """An untrained network from views, (n, 1, 40, 40), to a logit for each of `EMOTIONS`."""
    return nn.Sequential(
        _layer(1, 32, stride=2),
        _layer(32, 64, pool=True),
        _Residual(64),
        _layer(64, 128, pool=True),
        _Residual(128),
        _layer(128, 256, stride=2),
        nn.AdaptiveMaxPool2d(1),
        nn.Flatten(),
        nn.Dropout(_DROPOUT),
        nn.Linear(256, len(EMOTIONS)),
    ).to(memory_format=torch.channels_last)  # type: ignore[call-overload]


def standardise(crops: NDArray[np.uint8]) -> Tensor:
    """Pictures, (n, 48, 48), as (n, 1, 48, 48), each with mean 0 and deviation 1 for any light."""
    pictures = torch.tensor(crops, dtype=torch.float32)[:, None]
    deviation, mean = torch.std_mean(pictures, dim=(2, 3), keepdim=True)
    return (pictures - mean) / deviation.clamp(min=1.0)


def windows(pictures: Tensor, transforms: Tensor) -> Tensor:
    """A view of each picture, through its affine transform of shape (2, 3)."""
    grid = affine_grid(transforms, [len(pictures), 1, VIEW_SIDE, VIEW_SIDE], align_corners=False)
    return grid_sample(pictures, grid, padding_mode="border", align_corners=False)


def central_view(pictures: Tensor) -> Tensor:
    """The upright window in the middle of each picture."""
    return windows(pictures, (_SCORING_SIDE * torch.eye(2, 3)).expand(len(pictures), 2, 3))


def emotion_logits(network: nn.Module, pictures: Tensor) -> Tensor:
    """Logits, (n, 7), averaged over each standardised picture's central view and its mirror."""
    views = central_view(pictures)
    logits = network(torch.cat([views, views.flip(3)]))
    return logits.view(-1, len(pictures), len(EMOTIONS)).mean(dim=0)
