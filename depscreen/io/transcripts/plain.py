"""Plain text and Word: prose, `Name: text` lines, or a name and a time above each turn."""

import re
from collections import Counter
from dataclasses import dataclass, field

from depscreen.io.clock import CLOCK
from depscreen.io.file import File
from depscreen.io.parts import Content
from depscreen.io.transcripts import typed
from depscreen.io.transcripts.labels import Said, looks_like_name, split_labels
from depscreen.io.transcripts.names import known_role
from depscreen.io.transcripts.times import to_seconds
from depscreen.io.transcripts.turns import as_asides, text_of, to_reading
from depscreen.session import Turn

_SUFFIXES = (".txt", ".text", ".docx", ".md", "")
_TIME = r"\d\w{0,2}(?::[\w?]{1,3}){1,2}(?:[.,]\d+)?"
"""A clock's time, perhaps mistyped."""

_F4_TIME = re.compile(rf"#({_TIME})-(\d)#")
_LEADING_TIME = re.compile(rf"[\[(]?({_TIME})(?:\s*[-–]\s*({_TIME}))?[\])]?(?:\s+(?:- )?|$)")
_TIME_AFTER_NAME = re.compile(
    rf"\[?([\w+][^:]{{0,59}}?)\]?(?:\s+[\[(]?({_TIME})[\])]?(?::\s*(.*))?"
    rf"|:\s*[\[(]({_TIME})[\])]\s*(.*))"
)
_LEAST_LETTER_SHARE = 0.3
_WRAPPED_LINE = 60
_LONGEST_TITLE = 25
_STOPS = (".", "?", "!", "。", "？", "！")

_Stamp = tuple[float, float | None] | None


@dataclass
class _Draft:
    """A turn that later lines may add to."""

    speaker: str | None
    stamp: _Stamp
    lines: list[str] = field(default_factory=list)
    under_heading: bool = False
    doubtful: bool = False

    def turn(self) -> Turn:
        start_s, end_s = self.stamp or (None, None)
        return Turn(" ".join(self.lines), start_s, end_s, self.speaker, doubtful=self.doubtful)


def recognises(file: File) -> bool:
    if file.suffix not in _SUFFIXES or file.head.startswith(b"{\\rtf"):
        return False
    visible = re.sub(CLOCK, "", "".join(file.opening.split()))
    return sum(map(str.isalpha, visible)) > _LEAST_LETTER_SHARE * len(visible)


def read(file: File) -> Content:
    written = [line.strip() for line in text_of(file).split("\n") if line.strip()]
    lines, notes = typed.without_header(written)
    notes += filter(typed.is_announcement, lines)
    lines = typed.as_dialogue([line for line in lines if not typed.is_announcement(line)])
    stamps, lines = _unstamped(_time_first(_f4_times(lines)))
    labelled = split_labels(lines)
    if typed.is_paperwork(file.name, labelled):
        why = (
            "Notes or paperwork, by its name or its style; if these are the participant's own "
            "words, start the file with “Participant:”"
        )
        return Content((), why, asides=as_asides(_paragraphs(written)))
    is_dialogue = any(line.speaker for line in labelled)
    first = typed.first_spoken(labelled)
    spoken, left_out, in_note = [], lines[:first], False
    for stamp, whole, line in list(zip(stamps, lines, labelled, strict=True))[first:]:
        in_note = is_dialogue and (
            typed.opens_note(whole) or (in_note and not (line.speaker or stamp))
        )
        if in_note:
            left_out.append(whole)
        else:
            spoken.append((stamp, line))
    if first and not lines[first - 1]:  # The first turn's time stands on a line of its own.
        spoken.insert(0, (stamps[first - 1], Said(None, "")))
    words = sum(len(line.split()) for line in left_out)
    warning = (
        f"{words:,} words above the first speaker's name, or under a heading such as “Notes:”, "
        f"in {file.name} are not scored."
    )
    warnings = [warning] if words > _LONGEST_TITLE or len(left_out) > first else []
    notes += [*_paragraphs(left_out), *(line.direction for line in labelled)]
    return to_reading(file, _turns(spoken), "Text", warnings, notes=notes)


def _turns(lines: list[tuple[_Stamp, Said]]) -> list[Turn]:
    speakers = {line.speaker for _, line in lines if line.speaker}
    only_questions = {known_role(speaker) for speaker in speakers} == {"interviewer"}
    drafts: list[_Draft] = []
    for stamp, (speaker, text, _) in lines:
        last = drafts[-1] if drafts else None
        runs_on = last and (not last.lines or _runs_on(last.lines[-1], text))
        if only_questions and not speaker and not runs_on:
            speaker = "Participant"
        if last and not stamp and not last.lines and not last.speaker:  # A time on its own line.
            last.speaker = speaker
        elif not last or stamp or speaker or not (speakers or runs_on):
            drafts.append(last := _Draft(speaker, stamp))
        elif speakers and last.lines:  # A line that has lost its label looks the same.
            fresh = last.lines[-1].endswith(_STOPS) or not (runs_on or text[:1].islower())
            last.doubtful |= (fresh and not last.under_heading) or ": " in text
        last.under_heading |= bool(speaker) and not text
        last.lines += [text] if text else []
    return [draft.turn() for draft in drafts]


def _f4_times(lines: list[str]) -> list[str]:
    """f4 writes `#00:01:02-3#` before a paragraph, or after it, where it starts the next."""
    if sum(bool(_F4_TIME.fullmatch(line[-12:])) for line in lines) <= len(lines) / 2:
        return [_F4_TIME.sub(r"[\1.\2]", line, count=1) for line in lines]
    timed, start = [], "0:00"
    for line in lines:
        if found := _F4_TIME.fullmatch(line[-12:]):
            end = f"{found[1]}.{found[2]}"
            line, start = f"[{start} - {end}] {line[:-12]}", end
        timed.append(line)
    return timed


def _time_first(lines: list[str]) -> list[str]:
    """Rewrite `Name 0:03`, `Name (0:03): text` and `Name: [0:03] text` as `0:03 Name: text`."""
    matches = [_TIME_AFTER_NAME.fullmatch(line) for line in lines]
    named = [f"{match[1]}: {match[3] or match[5] or ''}" for match in matches if match]
    if len(named) < 2:
        return lines
    speakers = iter(split_labels(named))
    uses = Counter(match[1] for match in matches if match)
    rewritten = []
    for line, match in zip(lines, matches, strict=True):
        if match and (next(speakers).speaker or (len(uses) > 1 and looks_like_name(match[1]))):
            line = f"{match[2] or match[4]} {match[1]}: {match[3] or match[5] or ''}".strip()
        rewritten.append(line)
    return rewritten


def _unstamped(lines: list[str]) -> tuple[list[_Stamp], list[str]]:
    """Each line's times and the rest of it, provided that several lines start with a time."""
    found = [_LEADING_TIME.match(line) for line in lines]
    if sum(map(bool, found)) < 2:
        return [None] * len(lines), lines
    stamps: list[_Stamp] = [
        time and (to_seconds(time[1]), to_seconds(time[2]) if time[2] else None) for time in found
    ]
    return stamps, [
        line[time.end() :] if time else line for line, time in zip(lines, found, strict=True)
    ]


def _paragraphs(lines: list[str]) -> list[str]:
    return [turn.text for turn in _turns([(None, Said(None, line)) for line in lines])]


def _runs_on(before: str, line: str) -> bool:
    """Whether a line break falls inside a sentence, as in text wrapped to a width."""
    if before.endswith(_STOPS) or before.islower():
        return False
    return len(before) >= _WRAPPED_LINE or (line[:1].islower() and line.endswith(_STOPS))
