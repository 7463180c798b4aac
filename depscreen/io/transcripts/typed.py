"""What people type around a dialogue: headers, notes, and their own ways to mark a speaker."""

import re
from collections import Counter
from itertools import takewhile
from pathlib import PurePosixPath

from depscreen.io.transcripts.names import ROLE_NAME, known_role, split_labels

_LABELLED = rf"(?:{ROLE_NAME}|[qa] ?\d*):"
_NEXT_SPEAKER = re.compile(rf"(?i)(?<=[.?!…])(?<!\d\.)[ \t]+(?={_LABELLED})")
_OTHER_MARK = re.compile(
    rf"(?i)^(?:\d+[.)] *)?(?:\[({ROLE_NAME})\]:? (?!\d+:\d)|({ROLE_NAME})(?::| [-–—] ))\s*"
)
_Q_OR_A = re.compile(r"(?i)^(?:\d+[.)] *)?(q|a)(?:uestion|nswer)? ?\d*[.:)]\s+")
_IDENTITY = re.compile(
    rf"(?i:({ROLE_NAME})(?: name| id| no\.?| number)?):\s*(?:[A-Z\d#][\w'’/.-]*(?:,? |$)){{1,4}}"
)
_ASIDE = re.compile(
    rf"(?i)(?:{ROLE_NAME}(?:'s)? |clinical )?(?:notes?|impression|assessment|diagnosis|summary"
    r"|observations?|comments|mse|reason for \w+)\s*:"
)
_HEADER_LINES = 10

_PAPERWORK = re.compile(
    r"(?i)(?<![a-z])(?<!voice[ _-])(notes|(clinic\w*|case|progress|gp|soap)[ _-]?notes?|referral"
    r"|consent|summary|report|discharge|instructions|protocol)(?![a-z])"
)
_CHART_STYLE = re.compile(
    r"(?i)\b(?:pt|patient|client) (?:reports|describes|presents|presented|states|complains|appears)"
    r"|\bdenies\b"
)
_FIRST_PERSON = re.compile(r"(?i)\b(?:i|my|me)\b")


def as_dialogue(lines: list[str]) -> list[str]:
    """The lines with each speaker's mark as `Name:` at the start of a line, and no header."""
    lines = [piece for line in _without_header(lines) for piece in _NEXT_SPEAKER.split(line)]
    lines = [_OTHER_MARK.sub(lambda mark: f"{mark[1] or mark[2]}: ", line) for line in lines]
    letters = {mark[1].upper() for line in lines if (mark := _Q_OR_A.match(line))}
    if letters == {"Q", "A"}:
        return [_Q_OR_A.sub(lambda mark: f"{mark[1].upper()}: ", line) for line in lines]
    return lines


def speakers_and_words(lines: list[str]) -> list[tuple[str | None, str]]:
    """`split_labels`, but with no names where the questions have them and the answers do not."""
    labelled = split_labels(lines)
    roles = {known_role(speaker) if speaker else "unnamed" for speaker, _ in labelled}
    if roles == {"interviewer", "unnamed"}:
        return [(None, text) for _, text in labelled]
    return labelled


def is_aside(line: str) -> bool:
    """Whether a line of a dialogue opens the clinician's own remarks, such as `Impression:`."""
    return bool(_ASIDE.match(line))


def is_paperwork(name: str, labelled: list[tuple[str | None, str]]) -> bool:
    """Whether a text is about the participant and not by them, going by its name or its style."""
    roles = {known_role(speaker) for speaker, _ in labelled if speaker}
    if "participant" in roles or any(speaker and "?" in text for speaker, text in labelled):
        return False
    text = " ".join(text for _, text in labelled)
    charted = len(_CHART_STYLE.findall(text)) > len(_FIRST_PERSON.findall(text))
    return charted or bool(_PAPERWORK.search(PurePosixPath(name).stem))


def _without_header(lines: list[str]) -> list[str]:
    """Drop `Patient: Mary Jones` above a dialogue in which nobody speaks as `Patient`."""
    uses = Counter(line.partition(":")[0].casefold() for line in lines)
    top = takewhile(lambda line: "?" not in line, lines[:-1][:_HEADER_LINES])
    header = {
        line
        for line in top
        if _IDENTITY.fullmatch(line)
        and uses[line.partition(":")[0].casefold()] == 1
        and not (line.endswith(".") or _FIRST_PERSON.search(line))
    }
    return [line for line in lines if line not in header]
