"""What of a transcript is put to the reader: answers, the lack of one, and words in doubt."""

import re
from collections.abc import Iterator
from itertools import count, pairwise
from typing import NamedTuple

from depscreen.language.exchanges import exchanges
from depscreen.language.questionnaire import read_aloud
from depscreen.language.reading import Origin
from depscreen.language.sentences import sentence_spans
from depscreen.language.spelling import Speech, any_of
from depscreen.session import Transcript, Turn

NO_ANSWER = "(no answer)"
"""Stands after a question that may be about suicide, where the talk went on without a reply."""

_ASKS = re.compile(r"(?i)\?\W*$|^\W*(?:\w+\W+){0,2}(?:(?:do|did|are|were|have) you|any)\b")
_MAY_BE_OF_SUICIDE = any_of(r"""
    suicid\w+|kill\w*|harm\w*|hurt\w*|overdos\w+|die|dying|dead|death|life|living|alive
    end(?:ing)?|safe|not wake|go(?:ing)? on
""")
"""Only saves time. The reader decides whether it is."""


class Reply(NamedTuple):
    """`spans` are the sentences of `speech`, and `earlier` is the exchange before, as text."""

    exchange: int
    question: Speech
    speech: Speech
    spans: list[tuple[int, int]]
    origin: Origin
    earlier: tuple[str, str] = ("", "")


def replies(transcript: Transcript) -> Iterator[Reply]:
    """The participant's, and then whatever was set aside without being surely someone else's."""
    questionnaire, earlier = read_aloud(transcript), ("", "")
    numbers, speaks = count(), bool(transcript.said_by("participant"))
    for (question, answer, turns), number in zip(exchanges(transcript), numbers, strict=False):
        origin: Origin = "speech" if questionnaire.isdisjoint(turns) else "questionnaire"
        for asked in _passed_by(question, answer) if speaks else ():
            silence = Speech([Turn(NO_ANSWER, *question.times_s(*asked))])
            words = Speech([Turn(question.text[slice(*asked)])])
            yield Reply(number, words, silence, [(0, len(NO_ANSWER))], origin)
        yield Reply(number, question, answer, sentence_spans(answer.text), origin, earlier)
        earlier = (question.text, answer.text)
    for (asking, turn), number in zip(_doubtful(transcript), numbers, strict=False):
        speech = Speech([turn])
        yield Reply(number, Speech(asking), speech, sentence_spans(speech.text), "doubt")


def _passed_by(question: Speech, answer: Speech) -> Iterator[tuple[int, int]]:
    """Where the interviewer may ask about suicide, and then says more or is the last to speak."""
    spans = sentence_spans(question.text) if _MAY_BE_OF_SUICIDE.search(question.plain) else []
    for start, end in spans[:-1] if answer.text.strip() else spans:
        sentence = Speech([Turn(question.text[start:end])])
        if _ASKS.search(sentence.text) and _MAY_BE_OF_SUICIDE.search(sentence.plain):
            yield start, end


def _doubtful(transcript: Transcript) -> Iterator[tuple[list[Turn], Turn]]:
    """Each with its question, if any: a turn under the wrong name may answer the one before."""
    for before, turn in pairwise((Turn(""), *transcript.turns)):
        if turn.role == "interviewer" and turn.doubtful:
            yield [before] if turn.speaker and before.role == "interviewer" else [], turn
    yield from (([], aside) for aside in transcript.asides)
