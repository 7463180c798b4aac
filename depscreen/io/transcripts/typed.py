"""What people type around a dialogue: headers, notes, and their own ways to mark a speaker."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from pathlib import PurePosixPath

from depscreen.io.transcripts.labels import Said
from depscreen.io.transcripts.names import ROLE_NAME, known_role

_LABELLED = rf"(?:{ROLE_NAME}|[qa] ?\d*):"
_NEXT_SPEAKER = re.compile(rf"(?i)(?<=[.?!…])(?<!\d\.)[ \t]+(?={_LABELLED})")
_NUMBERED_TURN = re.compile(rf"(?i)(\d+)[.)] *(?=(\[?{ROLE_NAME}\b)|[^:]{{1,60}}:\s)")
_Q_OR_A = re.compile(r"(?i)^(?:\d+[.)] *)?(q|a)(?:uestion|nswer)? ?\d*[.:)]\s+")
_IDENTITY = re.compile(
    rf"(?i:({ROLE_NAME})(?: name| id| no\.?| number)?):\s*(?:[A-Z\d#][\w'’/.-]*(?:,? |$)){{1,4}}"
)
_NOTE = re.compile(
    rf"(?i)(?:{ROLE_NAME}(?:'s)? |clinical )?(?:notes?|impression|assessment|diagnosis|summary"
    r"|observations?|comments|mse|reason for \w+)\s*:"
)
_ANNOUNCEMENT = re.compile(
    r".{1,60} (?:(?:started|stopped) transcription|(?:joined|left) the meeting)"
    r"|Transcribed by \S+|(?:Meeting|Transcription) ended after [\d:]+\W*"
    r"|This editable transcript was computer generated.*"
)
_HEADER_LINES = 10

_PAPERWORK = re.compile(
    r"(?i)(?<![a-z])((clinic\w*|case|progress|gp|soap)[ _-]?notes?|referral|consent|summary|report"
    r"|discharge|instructions|protocol)(?![a-z])"
)
_NOTES = re.compile(r"(?i)(?<![a-z])(?<!voice[ _-])notes(?![a-z])")
_CHART_STYLE = re.compile(
    r"(?i)\b(?:pt|patient|client) (?:reports|describes|presents|presented|states|complains|appears)"
    r"|\bdenies\b"
)
_FIRST_PERSON = re.compile(r"(?i)\b(?:i|my|me|myself)\b")
_THIRD_PERSON = re.compile(r"(?i)\b(?:he|she|his|her|him|they|their|pt|patient|client)\b")


def without_header(lines: list[str]) -> tuple[list[str], list[str]]:
    """The dialogue, and lines above it such as `Patient: Mary Jones` where nobody is `Patient`."""
    uses = Counter(line.partition(":")[0].casefold() for line in lines)
    top = takewhile(lambda line: "?" not in line, lines[:-1][:_HEADER_LINES])
    header = [
        line
        for line in top
        if _IDENTITY.fullmatch(line)
        and uses[line.partition(":")[0].casefold()] == 1
        and not (line.endswith(".") or _FIRST_PERSON.search(line))
    ]
    return [line for line in lines if line not in header], header


def as_dialogue(lines: list[str]) -> list[str]:
    """The lines with each speaker's mark at the start of a line, and not numbered."""
    lines = [piece for line in lines for piece in _NEXT_SPEAKER.split(line)]
    letters = {mark[1].upper() for line in lines if (mark := _Q_OR_A.match(line))}
    if letters == {"Q", "A"}:
        return [_Q_OR_A.sub(lambda mark: f"{mark[1].upper()}: ", line) for line in lines]
    marks = [_NUMBERED_TURN.match(line) for line in lines]
    counts_up = len({mark[1] for mark in marks if mark}) > 2
    return [
        line[mark.end() :] if mark and (counts_up or mark[2]) else line
        for line, mark in zip(lines, marks, strict=True)
    ]


def first_spoken(lines: Sequence[Said]) -> int:
    """Where a dialogue starts. Above it, `Clinic: North` is a header if two others take turns."""
    uses = Counter(line.speaker.casefold() for line in lines if line.speaker)
    least = 2 if sum(count > 1 for count in uses.values()) > 1 else 1
    labelled = ((index, line) for index, line in enumerate(lines) if line.speaker)
    return next(
        (
            index
            for index, line in labelled
            if uses[(line.speaker or "").casefold()] >= least or line.text.endswith((".", "?", "!"))
        ),
        0,
    )


def opens_note(line: str) -> bool:
    """Whether a line of a dialogue opens the clinician's own remarks, such as `Impression:`."""
    return bool(_NOTE.match(line))


def is_announcement(line: str) -> bool:
    """Whether a line is the meeting software's own, such as "Ann Lee stopped transcription"."""
    return bool(_ANNOUNCEMENT.fullmatch(line))


def is_paperwork(name: str, lines: Sequence[Said]) -> bool:
    """Whether a text is about the participant and not by them, going by its name or its style."""
    uses = Counter(line.speaker for line in lines if line.speaker)
    if any(known_role(speaker) == "participant" for speaker in uses):
        return False
    if any(line.speaker and "?" in line.text for line in lines):
        return False
    if sum(count > 1 for count in uses.values()) > 1:
        return False
    text, stem = " ".join(line.text for line in lines), PurePosixPath(name).stem
    own = len(_FIRST_PERSON.findall(text))
    if len(_CHART_STYLE.findall(text)) > own or _PAPERWORK.search(stem):
        return True
    return bool(_NOTES.search(stem)) and own < 3 * (1 + len(_THIRD_PERSON.findall(text)))
