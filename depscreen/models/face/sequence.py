"""The nine networks of Mahayossanunt et al. (2023): three encoders by three ways of fusing."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, Literal, NamedTuple

from pydantic import Field

from depscreen.features.face.frames import FPS
from depscreen.features.face.names import GROUP_COLUMNS, PAPERS_GROUPS, Group
from depscreen.models.face.layers import Fused, LstmEncoder, TransformerEncoder, dense_head
from depscreen.models.face.windows import WindowModel, WindowNetwork, group_channels
from depscreen.models.network import Imbalance


class _Design(NamedTuple):
    """An encoder, made from its number of channels and its units, and the sizes that go with it.

    `group_units` follows `GROUP_COLUMNS`. `head` follows one encoder, and `joined_head` several.
    """

    encoder: Callable[[int, int], LstmEncoder | TransformerEncoder]
    window_frames: int
    units: int
    group_units: tuple[int, ...]
    head: tuple[int, ...]
    joined_head: tuple[int, ...]


_TRANSFORMER_FRAMES = 30 * FPS
_DESIGNS = {
    "bilstm": _Design(
        partial(LstmEncoder, bidirectional=True),
        window_frames=5 * FPS,
        units=128,
        group_units=(64, 64, 16, 16, 128, 128, 32),
        head=(64, 32),
        joined_head=(128, 64),
    ),
    "window_lstm": _Design(
        LstmEncoder,
        window_frames=FPS,
        units=64,
        group_units=(32, 32, 32, 32, 64, 64, 32),
        head=(32, 16),
        joined_head=(128, 64, 32, 16),
    ),
    "transformer": _Design(
        partial(TransformerEncoder, frames=_TRANSFORMER_FRAMES),
        window_frames=_TRANSFORMER_FRAMES,
        units=512,
        group_units=(512,) * len(GROUP_COLUMNS),
        head=(64, 32),
        joined_head=(128, 64),
    ),
}


class FaceSequenceModel(WindowModel):
    """`fusion` joins the groups before the encoder, before the dense layers, or as logits."""

    summary: ClassVar[str] = (
        "A neural network that reads head movement, gaze and facial action units over short "
        "stretches of time and averages what it finds, after Mahayossanunt et al. (2023)."
    )

    encoder: Literal["bilstm", "window_lstm", "transformer"] = "window_lstm"
    fusion: Literal["early", "intermediate", "late"] = "intermediate"
    groups: tuple[Group, ...] = Field(default=(*PAPERS_GROUPS, "au_speed"), min_length=1)
    smoothing: float = Field(default=0.1, ge=0, lt=1)
    imbalance: Imbalance = "repeat"
    epochs: int = Field(default=20, ge=1)

    @property
    def window_frames(self) -> int:
        return _DESIGNS[self.encoder].window_frames

    def build(self) -> WindowNetwork:
        design = _DESIGNS[self.encoder]
        if self.fusion == "early":
            splits, units = [len(self.channels)], [design.units]
        else:
            sizes = dict(zip(GROUP_COLUMNS, design.group_units, strict=True))
            splits = [len(group_channels(group)) for group in self.groups]
            units = [sizes[group] for group in self.groups]
        encoders = list(map(design.encoder, splits, units))
        if self.fusion == "intermediate":
            heads = [dense_head(sum(encoder.width for encoder in encoders), design.joined_head)]
        else:
            heads = [dense_head(encoder.width, design.head) for encoder in encoders]
        return WindowNetwork(len(self.channels), Fused(splits, encoders, heads))
