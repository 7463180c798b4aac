"""Lengths of time written as on a stopwatch, and which of a clock's readings are in order."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

CLOCK = r"\d{1,3}:\d{1,2}(?::\d{1,2})?(?:[.,]\d+)?"


def clock_seconds(clock: str) -> float:
    """`h:mm:ss.f` or `m:ss.f`, padded or not, as seconds."""
    pieces = clock.replace(",", ".").split(":")
    return sum(float(piece) * 60**place for place, piece in enumerate(reversed(pieces)))


def longest_rise(times: Iterable[float], *, strict: bool) -> list[int]:
    """The places of the most times that never go back or, if `strict`, never stand still."""
    ends: list[float] = []
    lengths = []
    for time in times:
        length = (bisect_left if strict else bisect_right)(ends, time)
        ends[length : length + 1] = [time]
        lengths.append(length)
    kept: list[int] = []
    for place in reversed(range(len(lengths))):
        if lengths[place] == len(ends) - len(kept) - 1:
            kept.append(place)
    return kept[::-1]
