"""Stretches of time, as arrays of shape (n, 2) that hold starts and ends in seconds."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from depscreen.session import Transcript, Turn

Spans = NDArray[np.float64]
LONGEST_PAUSE_S = 3.0


def as_spans(pairs: ArrayLike) -> Spans:
    return np.asarray(pairs, dtype=np.float64).reshape(-1, 2)


def spans_of(turns: Iterable[Turn]) -> Spans:
    """The times of those turns that have any."""
    times = [(turn.start_s, turn.end_s) for turn in turns if turn.end_s is not None]
    return as_spans(np.array(times, np.float64))


def participant_spans(transcript: Transcript, joins_s: Sequence[float] = ()) -> Spans:
    """The participant's turns. Where speakers are named, a pause between two of them is kept.

    Otherwise the measured pauses would depend on where the transcriber ended each row. The
    gap across one of `joins_s`, where one clip gives way to the next, is no pause.
    """
    spans: list[list[float]] = []
    continues = False
    for turn in transcript.turns:
        if (
            turn.role != "participant"
            or not turn.text
            or turn.start_s is None
            or turn.end_s is None
        ):
            continues = False
            continue
        continues = continues and not any(spans[-1][1] <= at_s <= turn.start_s for at_s in joins_s)
        if continues and 0 <= turn.start_s - spans[-1][1] <= LONGEST_PAUSE_S:
            spans[-1][1] = turn.end_s
        else:
            spans.append([turn.start_s, turn.end_s])
        continues = turn.speaker is not None
    return as_spans(spans)


def subtract(kept: Spans, removed: Spans) -> Spans:
    """What `kept` covers and `removed` does not, in order. Spans that only touch stay apart."""
    edges = np.unique(np.concatenate([kept, removed]))
    middles = (edges[:-1] + edges[1:]) / 2
    inside = (_depth(kept, middles) > 0) & (_depth(removed, middles) == 0)
    starts, ends = edges[:-1][inside], edges[1:][inside]
    bridged = _depth(kept, starts) > 0
    opens = ~(bridged & np.isin(starts, ends))
    return np.column_stack([starts[opens], ends[np.roll(opens, -1)]])


def _depth(spans: Spans, times_s: NDArray[np.float64]) -> NDArray[np.intp]:
    """How many of the spans have each time strictly inside them."""
    starts, ends = np.sort(spans[spans[:, 1] > spans[:, 0]], axis=0).T
    return np.searchsorted(starts, times_s, "left") - np.searchsorted(ends, times_s, "right")
