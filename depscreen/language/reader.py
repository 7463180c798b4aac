"""Read a transcript once: each of the participant's sentences, with its question."""

import re
from collections.abc import Iterator
from dataclasses import replace

from depscreen.errors import Declined
from depscreen.io.damage import own_fault
from depscreen.language.cautions import in_first_person, is_hedged, is_note_of_risk
from depscreen.language.detection import ENGLISH, detect_language, has_foreign_remark, language_name
from depscreen.language.explicit import asks_of_suicide, explicit_statements
from depscreen.language.marking import (
    as_note_of_risk,
    to_marks,
    with_explicit_statement,
    with_hedge,
)
from depscreen.language.network import load_network
from depscreen.language.reading import Marks, Reading, Sentence
from depscreen.language.replies import NO_ANSWER, Reply, replies
from depscreen.progress import Progress, silent
from depscreen.session import Session, Transcript

_Marked = tuple[Reply, tuple[int, int], Marks]

_QUOTED_QUESTION = 240
_OF_SELF_ALONE = re.compile(r"(?i)(?!.*\byou).*\b(?:i|my)\b")


def read(transcript: Transcript, *, progress: Progress = silent) -> Reading:
    """Never raises: where the network cannot be used, explicit statements are still found."""
    own = [turn.text for turn in transcript.said_by("participant")]
    language = detect_language(" ".join(own))
    said = list(replies(transcript))
    try:
        marks, unread = _with_notes(said, _marks(said, language, progress)), None
    except Exception as error:
        marks = [Marks()] * sum(len(reply.spans) for reply in said)
        unread = str(error) if isinstance(error, Declined) else own_fault("The transcript", error)
    checked = _less_answered(list(_checked(said, iter(marks))))
    sentences = []
    for number, (reply, (start, end), found) in enumerate(checked):
        text, (start_s, end_s) = reply.speech.text[start:end], reply.speech.times_s(start, end)
        sentences.append(
            Sentence(
                number=number,
                exchange=reply.exchange,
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
    perhaps_own = [*own, *(reply.speech.text for reply in said if reply.origin == "doubt")]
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


def _checked(said: list[Reply], marks: Iterator[Marks]) -> Iterator[_Marked]:
    """Each sentence with the network's marks, as the lists of phrases correct them."""
    for reply in said:
        explicit = explicit_statements(reply.speech, reply.question)
        for (start, end), found in zip(reply.spans, marks, strict=False):
            text = reply.speech.text[start:end]
            if text == NO_ANSWER:
                found = Marks(
                    risk="hint" if found.risk or asks_of_suicide(reply.question) else None
                )
            elif held := [each for each in explicit if start < each.end and each.start < end]:
                found = with_explicit_statement(found, current=any(each.current for each in held))
            elif reply.origin == "doubt" and is_note_of_risk(text):
                found = as_note_of_risk(found)
            elif found.mentions and is_hedged(text):
                found = with_hedge(found)
            yield reply, (start, end), found


def _less_answered(marked: list[_Marked]) -> list[_Marked]:
    """A silence stays only after a question about suicide that its exchange never comes back to."""
    kept, settled = [], set()
    for reply, span, found in reversed(marked):
        if reply.speech.text != NO_ANSWER or (found.risk and reply.exchange not in settled):
            kept.append((reply, span, found))
        if found.risk or any(each.symptom == "suicide" for each in found.mentions):
            settled.add(reply.exchange)
    return kept[::-1]


def _marks(said: list[Reply], language: str, progress: Progress) -> list[Marks]:
    if language != ENGLISH:
        raise Declined(f"The transcript is in {language_name(language)}, and only English is read.")
    network = load_network()
    windows = [
        window
        for _, question, speech, spans, _, earlier in said
        for window in network.framer.frame(
            question.text, [speech.text[a:b] for a, b in spans], earlier
        )
    ]
    return to_marks(network.logits(windows, progress))


def _with_notes(said: list[Reply], marks: list[Marks]) -> list[Marks]:
    """The reader takes "she" for someone else, so what may be a note is read again as her words."""
    sentences = ((reply, reply.speech.text[a:b]) for reply in said for a, b in reply.spans)
    network, retold = load_network(), {}
    for number, (reply, text) in enumerate(sentences):
        if reply.origin == "doubt" and (own := in_first_person(text)):
            (retold[number],) = network.framer.frame("", [own])
    if not retold:
        return marks
    for number, again in zip(retold, to_marks(network.logits([*retold.values()])), strict=True):
        if again.risk in ("stated", "hint") and marks[number].risk != "stated":
            marks[number] = Marks(risk="hint")
    return marks


def _is_passed_over(text: str, marks: Marks, reply: Reply) -> bool:
    if reply.origin != "doubt":
        return has_foreign_remark(text)
    admits = any(each.stance == "present" for each in marks.mentions)
    return admits and bool(_OF_SELF_ALONE.match(text))


def _ending(question: str) -> str:
    if len(question) <= _QUOTED_QUESTION:
        return question
    return "… " + question[-_QUOTED_QUESTION:].partition(" ")[2]
