"""The times of a transcript's turns: their order, their ends, and those that cannot be right."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from depscreen.io.amounts import counted
from depscreen.io.clock import CLOCK, clock_seconds, longest_rise
from depscreen.io.limits import MAX_HOURS, check_duration
from depscreen.session import Turn

UNREADABLE = -1.0
"""Stands for a time that is given but cannot be read."""

_NUMBER = re.compile(r"\d*\.?\d+(e-\d+)?")
_FRAMES = re.compile(r"(?<=\d:\d\d:\d\d):\d\d$")
_WORDS_A_SECOND = 2.5
_LATEST_S = MAX_HOURS * 3600
_MOST_STRAYS = 0.1
_LEAP_S = 120


def to_seconds(time: object, unit_s: float = 1.0) -> float:
    """A clock's time, or a number of units, as seconds. Anything else is `UNREADABLE`.

    A clock may end in f4's tenths, as in `00:01:02-3`, or in a video's frames, which are dropped.
    """
    written = _FRAMES.sub("", re.sub(r"(?<=:\d\d)-", ".", str(time).strip()).replace(";", ":"))
    if re.fullmatch(CLOCK, written):
        return clock_seconds(written)
    return round(float(written) * unit_s, 6) if _NUMBER.fullmatch(written) else UNREADABLE


def settled(turns: Sequence[Turn], name: str, remarks: list[str]) -> list[Turn]:
    """The turns in spoken order, each with a start and an end or with neither.

    Rows with both times may come in any order. Rows with only a start are in order already.
    """
    starts_s = sorted(turn.start_s for turn in turns if turn.start_s is not None)
    usual_s = [start_s for start_s in starts_s if start_s >= 0][: int(0.9 * len(starts_s)) or 1]
    if usual_s and usual_s[0] > _LATEST_S:
        remarks.append(f"{name} gives times of day, which cannot be matched to a recording.")
        return without_times(turns)
    check_duration(name, max(usual_s, default=0.0))
    timed = {index: turn.start_s for index, turn in enumerate(turns) if turn.start_s is not None}
    possible = {index: start_s for index, start_s in timed.items() if _is_possible(turns[index])}
    open_ended = all(turn.end_s is None for turn in turns)
    strays = _out_of_order(possible) if open_ended else _leaps(possible)
    set_back = strays if open_ended else _restarted(possible, turns)
    if len(set_back) > max(1, _MOST_STRAYS * len(timed)):
        remarks.append(f"The clock in {name} goes back, so its times are not used.")
        return without_times(turns)
    if faults := timed.keys() - (possible.keys() - strays):
        remarks.append(
            f"{name} has impossible times for {counted(len(faults), 'turn')}; the words are used, "
            "their audio is not."
        )
    kept = [
        turn if index in timed and index not in faults else replace(turn, start_s=None, end_s=None)
        for index, turn in enumerate(turns)
    ]
    return _with_ends(in_spoken_order(kept))


def in_spoken_order(turns: Sequence[Turn]) -> list[Turn]:
    """Turns by their start. One without a time stays behind the turn that it followed."""
    starts, start_s = [], 0.0
    for turn in turns:
        start_s = start_s if turn.start_s is None or turn.start_s < 0 else turn.start_s
        starts.append(start_s)
    return [turns[index] for index in sorted(range(len(turns)), key=starts.__getitem__)]


def without_times(turns: Sequence[Turn]) -> list[Turn]:
    return [replace(turn, start_s=None, end_s=None) for turn in turns]


def shifted(turn: Turn, by_s: float) -> Turn:
    if turn.start_s is None or turn.end_s is None:
        return turn
    return replace(turn, start_s=turn.start_s + by_s, end_s=turn.end_s + by_s)


def _is_possible(turn: Turn) -> bool:
    start_s = turn.start_s or 0.0
    return 0 <= start_s <= (start_s if turn.end_s is None else turn.end_s) <= _LATEST_S


def _out_of_order(starts_s: dict[int, float]) -> set[int]:
    """The fewest turns without which the clock never goes back."""
    kept = set(longest_rise(starts_s.values(), strict=False))
    return {index for place, index in enumerate(starts_s) if place not in kept}


def _is_shuffled(starts_s: dict[int, float]) -> bool:
    falls = sum(later < earlier for earlier, later in pairwise(starts_s.values()))
    return falls > 1 + _MOST_STRAYS * len(starts_s)


def _restarted(starts_s: dict[int, float], turns: Sequence[Turn]) -> set[int]:
    """In a file that is otherwise in order, turns that go back on their own speaker's clock."""
    clocks: dict[str | None, dict[int, float]] = defaultdict(dict)
    for index, start_s in starts_s.items():
        clocks[turns[index].speaker][index] = start_s
    return set() if _is_shuffled(starts_s) else set().union(*map(_out_of_order, clocks.values()))


def _leaps(starts_s: dict[int, float]) -> set[int]:
    """In a file that is otherwise in order, turns that lie minutes from both their neighbours."""
    times_s = [] if _is_shuffled(starts_s) else list(starts_s.values())
    return {
        index
        for index, before_s, after_s in zip(list(starts_s)[1:], times_s, times_s[2:], strict=False)
        if before_s <= after_s and not before_s - _LEAP_S < starts_s[index] < after_s + _LEAP_S
    }


def _with_ends(turns: list[Turn]) -> list[Turn]:
    """End each open turn where the next starts, or after as long as its words take to say."""
    ended, next_s = [], float(_LATEST_S)
    for turn, following in reversed(list(pairwise([*turns, Turn("")]))):
        if turn.start_s is not None:
            if turn.end_s is None:
                guess_s = turn.start_s + len(turn.text.split()) / _WORDS_A_SECOND
                end_s = min(guess_s, next_s) if following.start_s is None else next_s
                turn = replace(turn, end_s=end_s)
            next_s = turn.start_s or 0.0
        ended.append(turn)
    return ended[::-1]
