"""Questions paired with their answers, and what a short answer amounts to."""

import re
from itertools import groupby
from typing import NamedTuple

from depscreen.language.quotation import Quotation
from depscreen.language.spelling import STOP, Speech, any_of
from depscreen.session import Transcript

_LONGEST_QUOTATION = 400
_ENCOURAGEMENT = re.compile(
    r"(?:(?:yes|ok|right|sure|i see|go on|take your time|(?:it|that) is (?:ok|alright)|\.) ?)*"
)
YES = any_of(r"""
    yes|sometimes|often|occasionally|definitely|absolutely|always|constantly|a (?:little|bit|lot)
    (?:every|most|some|several) (?:days?|nights?|mornings?)|(?:all|most|some|much) of the time
    all the time|half the days|now and (?:then|again)|at times|maybe|perhaps|probably|very much
    i (?:guess|suppose|think|am afraid) so|i (?:guess|suppose)(?= \.|$)
    very(?= \.|$)
    pretty much|quite a (?:bit|lot)|i (?:have|do|am|did)(?= \.|$)|that is (?:right|true)|correct
""")


class Exchange(NamedTuple):
    """All that the interviewer said, then all that the participant said; either may be empty.

    `turns` holds the indices of both in the transcript.
    """

    question: Speech
    answer: Speech
    turns: tuple[int, ...]

    def quotation(self) -> Quotation:
        """The start of the answer, with the end of the question."""
        question, answer = self.question.text, self.answer.text
        if len(question) > _LONGEST_QUOTATION:
            question = "… " + question[-_LONGEST_QUOTATION:].partition(" ")[2]
        if len(answer) > _LONGEST_QUOTATION:
            answer = answer[:_LONGEST_QUOTATION].rpartition(" ")[0] + " …"
        return Quotation(text=answer, start_s=self.answer.start_s(), question=question or None)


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
