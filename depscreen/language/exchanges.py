"""Questions paired with their answers."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from depscreen.language.spelling import STOP, Speech
from depscreen.session import Transcript, Turn

_ENCOURAGEMENT = re.compile(
    r"(?:(?:yes|ok|right|sure|i see|go on|take your time|(?:it|that) is (?:ok|alright)|\.) ?)*"
)
_ASKS = re.compile(
    r"(?i)\?|\b(?:tell me (?:about|if|whether)|wonder\w* (?:if|whether))\b"
    r"|\b(?:do|did|are|were|have) you\b|^\W*(?:(?:ok|okay|so|and|right|now|um|uh)\W+)*"
    r"(?:any\w*|does|did|is|are|was|has|have|how|who|what|when|where|why)\b"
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
    for by_interviewer, indices in _runs(turns):
        plain = Speech([turns[index] for index in indices]).plain if by_interviewer else ""
        if not groups or not _ENCOURAGEMENT.fullmatch(plain):
            groups.append(([], [], []))
        question, answer, everything = groups[-1]
        everything += indices
        if not by_interviewer:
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


def asks(text: str) -> bool:
    """Whether an interviewer's words call for an answer, with or without a question mark."""
    return bool(_ASKS.search(text))


def _runs(turns: Sequence[Turn]) -> Iterator[tuple[bool, list[int]]]:
    """One side's turns in a row. The interviewer starts afresh by asking again after a silence."""
    for by_interviewer, run in groupby(range(len(turns)), lambda i: turns[i].role == "interviewer"):
        indices = list(run)
        asking = [index for index in indices[1:] if by_interviewer and asks(turns[index].text)]
        before_last = range(indices[0], max(asking, default=0))
        afresh = [index + 1 for index in before_last if turns[index].before_silence]
        for start, end in pairwise([indices[0], *afresh, indices[-1] + 1]):
            yield by_interviewer, list(range(start, end))


def opening(answer: Speech, words: int) -> str:
    """The first words of an answer, without those that only play for time."""
    plain = re.sub(r"^(?:(?:well|so|honestly|actually|god|gosh|\.)(?: |$))+", "", answer.plain)
    return " ".join(plain.split()[:words]).removesuffix(f" {STOP}")
