"""Attributions over frames and columns, summarised by feature, by time and as moments."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from depscreen.explain.types import FaceExplanation, FeatureAttribution, Moment
from depscreen.features.face.frames import FPS
from depscreen.features.face.names import GROUPS, NAMES

MOST_BINS = 120
MOMENTS = 5
MOMENT_S = 4
LEADING_FEATURES = 3


def summarise_face(
    values: NDArray[np.float32],
    columns: Sequence[str],
    clock_s: tuple[float, float],
    *,
    completeness_error: float,
    steps: int,
) -> FaceExplanation:
    """`values` has shape (frames, columns), at `FPS` from the start to the end of `clock_s`."""
    seconds = np.add.reduceat(values, np.arange(0, len(values), FPS), dtype=np.float64)
    edges_s = np.append(clock_s[0] + np.arange(len(seconds)), clock_s[1])
    bins = np.arange(0, len(seconds), math.ceil(len(seconds) / MOST_BINS))
    return FaceExplanation(
        features=tuple(
            FeatureAttribution(
                column=column,
                name=NAMES[column],
                group=GROUPS[column],
                signed=signed,
                absolute=absolute,
            )
            for column, signed, absolute in zip(
                columns, seconds.sum(axis=0), np.abs(seconds).sum(axis=0), strict=True
            )
        ),
        bin_edges_s=(*edges_s[bins], edges_s[-1]),
        heat=np.add.reduceat(seconds, bins).T.tolist(),
        moments=_moments(seconds, edges_s, columns),
        completeness_error=completeness_error,
        steps=steps,
    )


def _moments(
    seconds: NDArray[np.float64], edges_s: NDArray[np.float64], columns: Sequence[str]
) -> tuple[Moment, ...]:
    """The stretches that push hardest either way, strongest first and never overlapping."""
    strength = np.abs(np.convolve(seconds.sum(axis=1), np.ones(MOMENT_S), mode="valid"))
    moments: list[Moment] = []
    while len(moments) < MOMENTS and strength.any():
        start = int(strength.argmax())
        strength[max(0, start - MOMENT_S + 1) : start + MOMENT_S] = 0
        pushes = seconds[start : start + MOMENT_S].sum(axis=0)
        agreeing = pushes * np.sign(pushes.sum())
        leading = np.argsort(-agreeing)[:LEADING_FEATURES]
        moments.append(
            Moment(
                start_s=edges_s[start],
                end_s=edges_s[start + MOMENT_S],
                push=pushes.sum(),
                features=tuple(NAMES[columns[index]] for index in leading if agreeing[index] > 0),
            )
        )
    return tuple(moments)
