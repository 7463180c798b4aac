"""What of a transcript is put to the reader: answers, the lack of one, and words in doubt."""

from collections.abc import Iterator
from itertools import count, pairwise
from typing import NamedTuple

from depscreen.language.exchanges import asks, exchanges
from depscreen.language.explicit import asks_of_suicide
from depscreen.language.questionnaire import read_aloud
from depscreen.language.reading import Origin
from depscreen.language.sentences import sentence_spans
from depscreen.language.spelling import Speech, any_of
from depscreen.session import Transcript, Turn

NO_ANSWER = "(no answer)"
"""Stands after a question that may be about suicide, where the talk went on without a reply."""
_WHOLE = [(0, len(NO_ANSWER))]

_MAY_BE_OF_SUICIDE = any_of(r"""
    suicid\w+|kill\w*|harm\w*|hurt\w*|overdos\w+|die|dying|dead|death|life|live|living|alive
    end(?:ing|ed)?|safe|wake|waking|(?:go|carry)(?:ing)? on|yourself|without you|better off
    not (?:to )?(?:be |being )?(?:here|around|exist\w*)|disappear\w*|(?:give|giving) up|the point
    (?:some|any)thing (?:silly|stupid|drastic)|thoughts?|(?:think|thinking) (?:about|of)
""")
"""Spares the reader most questions. It decides which of the rest are about suicide."""
_LONGEST_TAIL = 18
"""In words. More talk than this after a question pushes it out of the reader's sight."""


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
        grave = _grave_questions(question) if speaks else []
        for start, end in grave:
            if question.text[end:] or not answer.text.strip() or asks_of_suicide(question):
                silence = Speech([Turn(NO_ANSWER, *question.times_s(start, end))])
                yield Reply(number, _part(question, start, end), silence, _WHOLE, origin)
        answered = _less_tail(question, grave[-1][1]) if grave else question
        yield Reply(number, answered, answer, sentence_spans(answer.text), origin, earlier)
        earlier = (question.text, answer.text)
    for (asking, turn), number in zip(_doubtful(transcript), numbers, strict=False):
        speech = Speech([turn])
        yield Reply(number, Speech(asking), speech, sentence_spans(speech.text), "doubt")


def _grave_questions(talk: Speech) -> list[tuple[int, int]]:
    """Each question that may be about suicide, with the remark before it where that says what."""
    spans = sentence_spans(talk.text) if _MAY_BE_OF_SUICIDE.search(talk.plain) else []
    found = []
    for (lead, _), (start, end) in pairwise([(0, 0), *spans]):
        if asks(talk.text[start:end]):
            starts = [start] if asks(talk.text[lead:start]) else [start, lead]
            grave = (at for at in starts if _MAY_BE_OF_SUICIDE.search(_part(talk, at, end).plain))
            found += [(at, end) for at in grave][:1]
    return found


def _less_tail(talk: Speech, end: int) -> Speech:
    """Without a long reassurance after the last question, which ends at `end`."""
    tail = talk.text[end:]
    if len(tail.split()) <= _LONGEST_TAIL or any(asks(tail[a:b]) for a, b in sentence_spans(tail)):
        return talk
    return _part(talk, 0, end)


def _part(talk: Speech, start: int, end: int) -> Speech:
    return Speech([Turn(talk.text[start:end])])


def _doubtful(transcript: Transcript) -> Iterator[tuple[list[Turn], Turn]]:
    """Each with its question, if any: a turn under the wrong name may answer the one before."""
    for before, turn in pairwise((Turn(""), *transcript.turns)):
        if turn.role == "interviewer" and turn.doubtful:
            yield [before] if turn.speaker and before.role == "interviewer" else [], turn
    yield from (([], aside) for aside in transcript.asides)
