"""When each side of a timed conversation speaks."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from depscreen.errors import Declined
from depscreen.language.exchanges import exchanges
from depscreen.session import Transcript, Turn

_FEWEST_GAPS = 0.2
"""Where fewer turns than this are followed by a gap, their ends were not measured."""


class Timing(NamedTuple):
    """What needs the turns' ends is NaN where each merely runs to the start of the next."""

    conversation_s: float
    participant_talk_s: float = math.nan
    interviewer_talk_s: float = math.nan
    participant_talk_percent: float = math.nan
    latency_mean_s: float = math.nan
    latency_median_s: float = math.nan
    latency_sd_s: float = math.nan


def timing(transcript: Transcript) -> Timing:
    """Raises `Declined` unless the file itself says who speaks when."""
    if not transcript.timed:
        raise Declined("The transcript does not give a time for every turn.")
    if transcript.roles_inferred:
        raise Declined("The transcript does not say when the speaker changes.")
    times_s = np.array([_times_s(turn) for turn in transcript.turns])
    whole_s = times_s[:, 1].max() - times_s[:, 0].min()
    gaps_s = times_s[1:, 0] - times_s[:-1, 1]
    if np.count_nonzero(gaps_s.round(3)) < _FEWEST_GAPS * len(gaps_s):
        return Timing(whole_s)
    own_s, other_s = (
        sum(end_s - start_s for start_s, end_s in map(_times_s, transcript.said_by(role)))
        for role in ("participant", "interviewer")
    )
    talk = Timing(whole_s, own_s, other_s, 100 * own_s / (own_s + other_s or math.nan))
    latencies_s = _latencies_s(transcript)
    if not latencies_s:
        return talk
    return talk._replace(
        latency_mean_s=float(np.mean(latencies_s)),
        latency_median_s=float(np.median(latencies_s)),
        latency_sd_s=float(np.std(latencies_s, ddof=1)) if latencies_s[1:] else math.nan,
    )


def _times_s(turn: Turn) -> tuple[float, float]:
    return turn.start_s or 0.0, turn.end_s or 0.0


def _latencies_s(transcript: Transcript) -> list[float]:
    """From the end of each question to the start of its answer; below zero where they overlap."""
    found = []
    for exchange in exchanges(transcript):
        turns = [transcript.turns[index] for index in exchange.turns]
        changes = ((a, b) for a, b in pairwise(turns) if a.role != b.role)
        if turns[0].role == "interviewer" and (change := next(changes, None)):
            found.append(_times_s(change[1])[0] - _times_s(change[0])[1])
    return found
