"""The parts from which the face networks are built.

An encoder takes windows, shape (windows, frames, channels), and a mask of their tracked frames, and
gives `width` values a window. Every activation is smooth, so that gradients integrate in few steps.
"""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

_MASKED = -1e4
"""Added to an attention score. It is finite, so that a wholly masked window gives no NaN."""
_LARGEST_FEEDBACK = 1.0


def dense_head(width: int, hidden: Sequence[int]) -> nn.Sequential:
    """Dense layers from `width` values to one logit."""
    sizes = (width, *hidden)
    layers = [part for pair in pairwise(sizes) for part in (nn.Linear(*pair), nn.SiLU())]
    return nn.Sequential(*layers, nn.Linear(sizes[-1], 1), nn.Flatten(0))


class AttentionPool(nn.Module):
    """A learned weighted mean over the tracked steps."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.relevance = nn.Linear(width, 1, bias=False)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        scores = self.relevance(states).squeeze(-1) + _MASKED * ~mask
        return (scores.softmax(dim=1).unsqueeze(1) @ states).squeeze(1)


class LstmEncoder(nn.Module):
    """An LSTM and attention over its states.

    Training keeps the recurrent weights from amplifying. Left free, they grow until the state
    latches, and a face just either side of the training mean gets the most extreme logit.
    """

    def __init__(self, channels: int, units: int, *, bidirectional: bool = False) -> None:
        super().__init__()
        self.width = units * (1 + bidirectional)
        self.lstm = nn.LSTM(channels, units, batch_first=True, bidirectional=bidirectional)
        self.pool = AttentionPool(self.width)

    def forward(self, windows: Tensor, mask: Tensor) -> Tensor:
        if self.training:
            self._limit_feedback()
        return self.pool(self.lstm(windows)[0], mask)

    @torch.no_grad()
    def _limit_feedback(self) -> None:
        for name, weight in self.lstm.named_parameters():
            if name.startswith("weight_hh"):
                left, gains, right = torch.linalg.svd(weight, full_matrices=False)
                weight.copy_(left * gains.clamp(max=_LARGEST_FEEDBACK) @ right)


class TransformerEncoder(nn.Module):
    """One block with one head, on the means of every 15 frames."""

    POOLED_FRAMES = 15
    FEED_FORWARD = 2048
    width = 32

    def __init__(self, channels: int, head_size: int, *, frames: int) -> None:
        super().__init__()
        self.embed = nn.Linear(channels, self.width)
        self.position = nn.Parameter(0.5 * torch.randn(frames // self.POOLED_FRAMES, self.width))
        self.norm = nn.LayerNorm(self.width)
        self.query_key_value = nn.Linear(self.width, 3 * head_size)
        self.merge = nn.Linear(head_size, self.width)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(self.width),
            nn.Linear(self.width, self.FEED_FORWARD),
            nn.SiLU(),
            nn.Linear(self.FEED_FORWARD, self.width),
        )
        self.pool = AttentionPool(self.width)

    def forward(self, windows: Tensor, mask: Tensor) -> Tensor:
        counts = mask.unflatten(1, (-1, self.POOLED_FRAMES)).sum(dim=2)
        sums = windows.unflatten(1, (-1, self.POOLED_FRAMES)).sum(dim=2)
        states = self.embed(sums / counts.clamp(min=1).unsqueeze(-1)) + self.position
        query, key, value = self.query_key_value(self.norm(states)).chunk(3, dim=-1)
        hidden = _MASKED * (counts == 0).unsqueeze(1).to(states.dtype)
        states = states + self.merge(scaled_dot_product_attention(query, key, value, hidden))
        return self.pool(states + self.feed_forward(states), counts > 0)


class Fused(nn.Module):
    """An encoder for each run of `splits` channels, and one logit a window.

    With one head, the encoders' outputs are joined before it. With a head for each encoder, their
    logits are averaged.
    """

    def __init__(
        self, splits: Sequence[int], encoders: Sequence[nn.Module], heads: Sequence[nn.Module]
    ) -> None:
        super().__init__()
        self.splits = list(splits)
        self.encoders = nn.ModuleList(encoders)
        self.heads = nn.ModuleList(heads)

    def forward(self, windows: Tensor, mask: Tensor) -> Tensor:
        parts = zip(self.encoders, windows.split(self.splits, dim=-1), strict=True)
        codes = [encoder(part, mask) for encoder, part in parts]
        if len(self.heads) == 1:
            codes = [torch.cat(codes, dim=-1)]
        logits = [head(code) for head, code in zip(self.heads, codes, strict=True)]
        return torch.stack(logits).mean(dim=0)
