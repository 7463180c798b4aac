"""Read a transcript once: each of the participant's sentences, with its question."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Literal, NamedTuple

from depscreen.errors import Declined
from depscreen.io.damage import own_fault
from depscreen.language.cautions import is_hedged, is_note_of_risk
from depscreen.language.detection import ENGLISH, detect_language, has_foreign_remark, language_name
from depscreen.language.exchanges import exchanges
from depscreen.language.explicit import explicit_statements
from depscreen.language.marking import to_marks, with_explicit_statement, with_hedge
from depscreen.language.network import load_network
from depscreen.language.questionnaire import read_aloud
from depscreen.language.reading import Marks, Reading, Sentence
from depscreen.language.sentences import sentence_spans
from depscreen.language.spelling import Speech
from depscreen.progress import Progress, silent
from depscreen.session import Session, Transcript, Turn

_QUOTED_QUESTION = 240
_NO_ANSWER = "(no answer)"
"""Stands for a turn without words, such as a pause. It is kept only where it is a hint."""
_OF_SELF_ALONE = re.compile(r"(?i)(?!.*\byou).*\b(?:i|my)\b")


class _Reply(NamedTuple):
    question: Speech
    speech: Speech
    spans: list[tuple[int, int]]
    origin: Literal["speech", "questionnaire", "doubt"]
    earlier: tuple[str, str] = ("", "")


def read(transcript: Transcript, *, progress: Progress = silent) -> Reading:
    """Never raises: where the network cannot be used, explicit statements are still found."""
    own = [turn.text for turn in transcript.said_by("participant")]
    language = detect_language(" ".join(own))
    replies = list(_replies(transcript))
    try:
        marks, unread = _marks(replies, language, progress), None
    except Exception as error:
        marks = [Marks()] * sum(len(reply.spans) for reply in replies)
        unread = str(error) if isinstance(error, Declined) else own_fault("The transcript", error)
    sentences: list[Sentence] = []
    unused = iter(marks)
    for exchange, reply in enumerate(replies):
        explicit = explicit_statements(reply.speech, reply.question)
        for start, end in reply.spans:
            text, found = reply.speech.text[start:end], next(unused)
            if text == _NO_ANSWER:
                if not found.risk:
                    continue
                found = Marks(risk="hint")
            elif held := [each for each in explicit if start < each.end and each.start < end]:
                found = with_explicit_statement(found, current=any(each.current for each in held))
            elif reply.origin == "doubt" and is_note_of_risk(text):
                found = Marks(risk=found.risk or "hint")
            elif found.mentions and is_hedged(text):
                found = with_hedge(found)
            start_s, end_s = reply.speech.times_s(start, end)
            sentences.append(
                Sentence(
                    number=len(sentences),
                    exchange=exchange,
                    text=text,
                    question=_ending(reply.question.text) or None,
                    start_s=start_s,
                    end_s=end_s,
                    origin=reply.origin,
                    marks=Marks(risk=found.risk) if reply.origin == "doubt" else found,
                    passed_over=not unread and _is_passed_over(text, found, reply),
                )
            )
    asked = " ".join(turn.text for turn in transcript.said_by("interviewer"))
    perhaps_own = [*own, *(reply.speech.text for reply in replies if reply.origin == "doubt")]
    return Reading(
        sentences=tuple(sentences),
        language=language,
        unread=unread or (None if own else "The transcript has no words of the participant's."),
        partly_foreign=detect_language(asked) != ENGLISH
        or any(map(has_foreign_remark, perhaps_own)),
    )


def with_reading(session: Session, *, progress: Progress = silent) -> Session:
    """The session with its transcript read, unless that has been done."""
    if session.transcript is None or session.reading is not None:
        return session
    return replace(session, reading=read(session.transcript, progress=progress))


def _replies(transcript: Transcript) -> Iterator[_Reply]:
    """The participant's, and then whatever was set aside without being surely someone else's."""
    questionnaire, earlier = read_aloud(transcript), ("", "")
    for question, answer, turns in exchanges(transcript):
        aloud = not questionnaire.isdisjoint(turns)
        own = [turn for at in turns if (turn := transcript.turns[at]).role == "participant"]
        if own and not answer.text.strip():
            answer = Speech([replace(own[0], text=_NO_ANSWER)])
        spans = sentence_spans(answer.text)
        yield _Reply(question, answer, spans, "questionnaire" if aloud else "speech", earlier)
        earlier = (question.text, answer.text)
    for asking, turn in _doubtful(transcript):
        speech = Speech([turn])
        yield _Reply(Speech(asking), speech, sentence_spans(speech.text), "doubt")


def _doubtful(transcript: Transcript) -> Iterator[tuple[list[Turn], Turn]]:
    """Each with its question, if any: a turn under the wrong name may answer the one before."""
    for before, turn in pairwise((Turn(""), *transcript.turns)):
        if turn.role == "interviewer" and turn.doubtful:
            yield [before] if turn.speaker and before.role == "interviewer" else [], turn
    yield from (([], aside) for aside in transcript.asides)


def _marks(replies: list[_Reply], language: str, progress: Progress) -> list[Marks]:
    if language != ENGLISH:
        raise Declined(f"The transcript is in {language_name(language)}, and only English is read.")
    network = load_network()
    windows = [
        window
        for question, speech, spans, _, earlier in replies
        for window in network.framer.frame(
            question.text, [speech.text[a:b] for a, b in spans], earlier
        )
    ]
    return to_marks(network.logits(windows, progress))


def _is_passed_over(text: str, marks: Marks, reply: _Reply) -> bool:
    if reply.origin != "doubt":
        return has_foreign_remark(text)
    admits = any(each.stance == "present" for each in marks.mentions)
    return admits and bool(_OF_SELF_ALONE.match(text))


def _ending(question: str) -> str:
    if len(question) <= _QUOTED_QUESTION:
        return question
    return "… " + question[-_QUOTED_QUESTION:].partition(" ")[2]
