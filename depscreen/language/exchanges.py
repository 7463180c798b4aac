"""Questions paired with their answers."""

import re
from itertools import groupby
from typing import NamedTuple

from depscreen.language.spelling import STOP, Speech
from depscreen.session import Transcript

_ENCOURAGEMENT = re.compile(
    r"(?:(?:yes|ok|right|sure|i see|go on|take your time|(?:it|that) is (?:ok|alright)|\.) ?)*"
)


class Exchange(NamedTuple):
    """All that the interviewer said, then all that the participant said; either may be empty.

    `turns` holds the indices of both in the transcript.
    """

    question: Speech
    answer: Speech
    turns: tuple[int, ...]


def exchanges(transcript: Transcript) -> list[Exchange]:
    """The transcript as questions and answers. A "go on" or "mm-hmm" does not end an answer."""
    turns = transcript.turns
    groups: list[tuple[list[int], list[int], list[int]]] = []
    for asks, run in groupby(range(len(turns)), lambda index: turns[index].role == "interviewer"):
        indices = list(run)
        plain = Speech([turns[index] for index in indices]).plain if asks else ""
        if not groups or not _ENCOURAGEMENT.fullmatch(plain):
            groups.append(([], [], []))
        question, answer, everything = groups[-1]
        everything += indices
        if not asks:
            answer += indices
        elif not answer:
            question += indices
    return [
        Exchange(
            Speech([turns[index] for index in question]),
            Speech([turns[index] for index in answer]),
            tuple(everything),
        )
        for question, answer, everything in groups
    ]


def opening(answer: Speech, words: int) -> str:
    """The first words of an answer, without those that only play for time."""
    plain = re.sub(r"^(?:(?:well|so|honestly|actually|god|gosh|\.)(?: |$))+", "", answer.plain)
    return " ".join(plain.split()[:words]).removesuffix(f" {STOP}")
