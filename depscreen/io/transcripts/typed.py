"""What people type around a dialogue: headers, notes, and their own ways to mark a speaker."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile
from pathlib import PurePosixPath

from depscreen.io.transcripts.labels import Said
from depscreen.io.transcripts.marks import STOPS
from depscreen.io.transcripts.names import ROLE_NAME, is_plain, known_role, looks_like_name

_DECORATION = re.compile(r"^(?:[-•*>#]+\s+)+|\\(?=[^\w\s])| ?\{#[\w:-]+\}")
_BOLD = re.compile(r"\*\*([^*]+)\*\*|__([^_]+)__")
_NEXT_SPEAKER = re.compile(r"(?<=[.?!…])(?<!\d\.)(?<![DM]r\.)[ \t]+(?=([^.?!:]{1,40}):\s)")
_NUMBER = re.compile(r"(\d{1,5})(?:[.)] *(?!\d)|[.)]?\s+|$)")
_LABEL_FIRST = re.compile(rf"(?i)(\[?{ROLE_NAME}\b)|[^:]{{1,60}}:\s")
_Q_OR_A = re.compile(r"(?i)^(?:\d+[.)] *)?(q|a)(?:uestion|nswer)? ?\d*[.:)]\s+")
_PARTICULARS = r"(?:[A-Z\d#][\w'’/.-]*(?:,? |$)){1,4}"
_IDENTITY = re.compile(rf"(?i:({ROLE_NAME})(?: name| id| no\.?| number)?):\s*{_PARTICULARS}")
_NOTE = re.compile(
    rf"(?i)(?:{ROLE_NAME}(?:'s)? |clinical |field |transcriber(?:'s)? )?(?:notes?|impression"
    r"|assessment|diagnosis|summary|observations?|comments|mse|plan|risk|reason for \w+"
    r"|transcriber|date transcribed|transcribed (?:by|on))\s*:|(?-i:[A-Z]\w+ )(?:notes)$"
)
_BOILERPLATE = re.compile(
    r"\W*(?:(?!.*\bI\b)[^:]{1,100} (?:(?:started|stopped) transcription"
    r"|(?:joined|left) the meeting)"
    r"|Transcribed (?:by|with) (?:\S+|noScribe.*|\S+ Go Unlimited.*)|Audio file: .*"
    r"|Transcription for \d.*|.{0,200}\| Speaker detection: .*"
    r"|(?:Meeting|Transcription) ended after [\d:]+|This editable transcript was computer gen.*"
    r"|(?=E)(?i:end of (?:the )?(?:transcript|recording|interview|audio|tape))"
    r"|Page \d+(?: of \d+)?|(?:PART|SECTION) \d+[^a-z]*|[-=_*]{3})\W*"
)
_LONGEST_BOILERPLATE = 400
_NEARLY_ALL = 0.8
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


def undecorated(line: str) -> str:
    """Less its bullet and its Markdown."""
    return _BOLD.sub(r"\1\2", _DECORATION.sub("", line.strip())).strip()


def as_dialogue(lines: list[str]) -> list[str]:
    """The lines with each speaker's mark at the start of a line, and not numbered."""
    lines = _a_speaker_a_line(_unnumbered(lines))
    letters = {mark[1].upper() for line in lines if (mark := _Q_OR_A.match(line))}
    if letters == {"Q", "A"}:
        return [_Q_OR_A.sub(lambda mark: f"{mark[1].upper()}: ", line) for line in lines]
    return lines


def _unnumbered(lines: list[str]) -> list[str]:
    """Less the numbers that count the lines, or the turns."""
    marks = {index: mark for index, line in enumerate(lines) if (mark := _NUMBER.match(line))}
    rises = sum(int(one[1]) < int(other[1]) for one, other in pairwise(marks.values()))
    counts_up = rises >= max(2, _NEARLY_ALL * (len(marks) - 1))
    every_line = counts_up and len(marks) >= _NEARLY_ALL * len(lines)
    bare = list(lines)
    for index, mark in marks.items():
        label = _LABEL_FIRST.match(lines[index], mark.end())
        if every_line or (label and (counts_up or (label[1] and mark[0].strip() != mark[1]))):
            bare[index] = lines[index][mark.end() :]
    return list(filter(None, bare))


def _a_speaker_a_line(lines: list[str]) -> list[str]:
    """Cut before a name that mostly stands inside lines, as where a whole talk is one paragraph."""
    inside = Counter(name for line in lines for name in _NEXT_SPEAKER.findall(line))
    opening = Counter(line.partition(":")[0] for line in lines)
    names = {
        name
        for name, count in inside.items()
        if count >= opening[name]
        and (
            is_plain(name)
            or re.fullmatch(r"[Aa] ?\d*", name)
            or (looks_like_name(name) and count + opening[name] > max(1, len(lines) / 2))
        )
    }
    text = "\n".join(lines)
    return _NEXT_SPEAKER.sub(lambda gap: "\n" if gap[1] in names else gap[0], text).splitlines()


def first_spoken(lines: Sequence[Said]) -> int:
    """Where a dialogue starts. Above it, `Clinic: North` is a header if two others take turns.

    So is `Doctor: Ann Lee`, where speech is punctuated.
    """
    uses = Counter(line.speaker.casefold() for line in lines if line.speaker)
    least = 2 if sum(count > 1 for count in uses.values()) > 1 else 1
    punctuated = sum(line.text.endswith(STOPS) for line in lines) > len(lines) / 3

    def is_spoken(line: Said) -> bool:
        if not line.speaker or line.text.endswith(STOPS):
            return bool(line.speaker)
        names_someone = re.fullmatch(_PARTICULARS, line.text) and (
            re.search(r"\w \w\w|[A-Z]\d", line.text) or is_plain(line.text)
        )
        is_key = punctuated and names_someone and not _FIRST_PERSON.search(line.text)
        return uses[line.speaker.casefold()] >= least and not is_key

    return next((index for index, line in enumerate(lines) if is_spoken(line)), 0)


def with_direction_marked(line: Said) -> Said:
    """A line of a dialogue that is wholly in round brackets is the transcriber's."""
    whole = not line.speaker and re.fullmatch(r"\(([^()\[\]]{1,400})\)", line.text)
    return Said(None, f"[{whole[1]}]") if whole else line


def opens_note(line: str) -> bool:
    """Whether a line of a dialogue opens the clinician's own remarks, such as `Impression:`."""
    return bool(_NOTE.match(line))


def is_boilerplate(line: str) -> bool:
    """Whether a line is the software's own, such as "Ann Lee stopped transcription" or "Page 2"."""
    return len(line) < _LONGEST_BOILERPLATE and bool(_BOILERPLATE.fullmatch(line))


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
