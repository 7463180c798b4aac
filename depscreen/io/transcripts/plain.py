"""Plain text and Word: prose, `Name: text` lines, or a name and a time above each turn."""

import re
from collections import Counter
from dataclasses import replace

from depscreen.io.clock import CLOCK, clock_seconds
from depscreen.io.file import File
from depscreen.io.parts import Content
from depscreen.io.transcripts.names import is_name, known_role
from depscreen.io.transcripts.turns import check_length, to_reading
from depscreen.io.transcripts.typed import as_dialogue, is_aside, is_paperwork, speakers_and_words
from depscreen.session import Turn

_SUFFIXES = (".txt", ".text", ".docx", ".md", "")
_LEADING_TIME = re.compile(rf"[\[(]?({CLOCK})(?:\s*[-–]\s*({CLOCK}))?[\])]?(?:\s+(?:- )?|$)")
_TIME_AFTER_NAME = re.compile(rf"\[?([^\W\d][^:]{{0,59}}?)\]?\s+[\[(]?({CLOCK})[\])]?(?::\s*(.*))?")
_LEAST_LETTER_SHARE = 0.3
_WRAPPED_LINE = 60
_LONGEST_TITLE = 25


def recognises(file: File) -> bool:
    if file.suffix not in _SUFFIXES or file.head.startswith(b"{\\rtf"):
        return False
    visible = "".join(file.opening.split())
    return sum(map(str.isalpha, visible)) > _LEAST_LETTER_SHARE * len(visible)


def read(file: File) -> Content:
    check_length(file)
    lines = [line.strip() for line in file.text.split("\n") if line.strip()]
    lines = _name_first(as_dialogue(lines))
    stamps = [_LEADING_TIME.match(line) for line in lines]
    if not _is_timed(stamps):
        stamps = [None] * len(lines)
    unstamped = [
        line[stamp.end() :] if stamp else line for line, stamp in zip(lines, stamps, strict=True)
    ]
    labelled = speakers_and_words(unstamped)
    if is_paperwork(file.name, labelled):
        why = (
            "Notes or paperwork, by its name or its style; if these are the participant's own "
            "words, start the file with “Participant:”"
        )
        return Content((), why)
    has_speakers = any(speaker for speaker, _ in labelled)
    turns: list[Turn] = []
    aside, left_out = has_speakers, 0  # A dialogue may open with a title.
    for stamp, line, (speaker, text) in zip(stamps, unstamped, labelled, strict=True):
        last = turns[-1] if turns else None
        aside = (has_speakers and is_aside(line)) or (aside and not (speaker or stamp))
        if aside:
            left_out += len(text.split())
        elif last and not stamp and not last.text and not last.speaker:  # A time on its own line.
            turns[-1] = replace(last, text=text, speaker=speaker)
        elif last and not (stamp or speaker) and (has_speakers or _runs_on(last.text)):
            turns[-1] = replace(last, text=f"{last.text} {text}")
        else:
            start, end = stamp.groups() if stamp else (None, None)
            turns.append(Turn(text, _seconds(start), _seconds(end), speaker))
    warning = (
        f"{left_out:,} words above the first speaker's name, or under a heading such as “Notes:”, "
        f"in {file.name} were left out."
    )
    remarked = left_out > _LONGEST_TITLE or (has_speakers and any(map(is_aside, unstamped)))
    return to_reading(file, turns, "Text", [warning] if remarked else [])


def _name_first(lines: list[str]) -> list[str]:
    """Rewrite `Name 0:03`, `Name (0:03): text` and a role alone on a line as `0:03 Name: text`."""
    matches = [_TIME_AFTER_NAME.fullmatch(line) for line in lines]
    uses = Counter(match[1] for match in matches if match)
    rewritten = []
    for line, match in zip(lines, matches, strict=True):
        if match and uses.total() > 1 and is_name(match[1], uses[match[1]]):
            line = f"{match[2]} {match[1]}: {match[3] or ''}"
        rewritten.append(f"{line}:" if known_role(line) else line)
    return rewritten


def _is_timed(stamps: list[re.Match[str] | None]) -> bool:
    """Whether several lines start with a time, and those times never go back."""
    starts = [clock_seconds(stamp[1]) for stamp in stamps if stamp]
    return len(starts) > 1 and starts == sorted(starts)


def _runs_on(before: str) -> bool:
    """Whether a line break falls inside a sentence, as in text wrapped to a width."""
    unfinished = len(before) >= _WRAPPED_LINE and before[-1] not in ".?!。？！"
    return unfinished and not before.islower()


def _seconds(clock: str | None) -> float | None:
    return clock_seconds(clock) if clock else None
