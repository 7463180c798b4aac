"""Plain text and documents: prose, `Name: text` lines, or a name and a time above each turn."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from depscreen.io.clock import CLOCK
from depscreen.io.file import File
from depscreen.io.parts import Content
from depscreen.io.transcripts import typed
from depscreen.io.transcripts.labels import Said, split_labels
from depscreen.io.transcripts.marks import STOPS
from depscreen.io.transcripts.names import known_role
from depscreen.io.transcripts.stamps import Line, Stamp, unstamped
from depscreen.io.transcripts.turns import as_asides, text_of, to_reading
from depscreen.session import Turn

_SUFFIXES = (".txt", ".text", ".docx", ".rtf", ".odt", ".md", ".markdown", ".lrc", "")
_LEAST_LETTER_SHARE = 0.3
_LEAST_TIMED_SHARE = 0.25
"""Times at fewer turns than this only mark the minutes, and show nobody's speech."""
_WRAPPED_LINE = 60
_DENIES = re.compile(r"(?i)\b(?:no|not|nil|none|never|deni\w+|negative|absent|without)\b|n['’]t\b")
_LONGEST_TITLE, _LONGEST_FILE_NAME = 25, 3
"""In words."""


@dataclass
class _Draft:
    """A turn that later lines may add to. A `bare_heading` is a name with no time and no words."""

    speaker: str | None
    stamp: Stamp | None
    closing: Stamp | None = None
    lines: list[str] = field(default_factory=list)
    under_heading: bool = False
    bare_heading: bool = False
    doubtful: bool = False


def recognises(file: File) -> bool:
    if file.suffix not in _SUFFIXES and b"Transcribed with noScribe" not in file.head:
        return False
    visible = re.sub(CLOCK, "", "".join(file.opening.split()))
    return sum(map(str.isalpha, visible)) > _LEAST_LETTER_SHARE * len(visible)


def read(file: File) -> Content:
    written = [line for line in map(typed.undecorated, text_of(file).splitlines()) if line]
    texts, notes = typed.without_header([one for one in written if not typed.is_boilerplate(one)])
    notes += filter(typed.is_boilerplate, written)
    lines, names = unstamped(typed.as_dialogue(texts))
    labelled = split_labels([line.text for line in lines], names)
    if typed.is_paperwork(file.name, labelled):
        why = (
            "Notes or paperwork, by its name or its style; if these are the participant's own "
            "words, start the file with “Participant:”"
        )
        return Content((), why, asides=as_asides(_paragraphs(written)))
    is_dialogue = any(line.speaker for line in labelled)
    first = typed.first_spoken(labelled) if is_dialogue else _below_title(lines)
    spoken: list[tuple[Line, Said]] = []
    left_out, in_note = [line.text for line in lines[:first]], False
    for line, said in list(zip(lines, labelled, strict=True))[first:]:
        above = spoken[-1][1].text if spoken else "."
        fresh = above.endswith(STOPS) or (bool(above) and line.text[0].isupper())
        goes_on = in_note and not (said.speaker or line.stamp)
        in_note = is_dialogue and (goes_on or (fresh and typed.opens_note(line.text)))
        if in_note:
            left_out.append(line.text)
        else:
            spoken.append((line, typed.with_direction_marked(said) if is_dialogue else said))
    words = sum(len(line.split()) for line in left_out)
    warning = (
        f"{words:,} words above the first speaker's name, or under a heading such as “Notes:”, "
        f"in {file.name} are not scored."
    )
    warnings = [warning] if words > _LONGEST_TITLE or len(left_out) > first else []
    notes += [*_paragraphs(left_out), *(line.direction for line in labelled)]
    return to_reading(file, _turns(_drafts(spoken)), "Text", warnings, notes=notes)


def _below_title(lines: list[Line]) -> int:
    """Where speech without names starts: at its first time, if no sentence stands above that."""
    first = next((index for index, line in enumerate(lines) if line.stamp), 0)
    above = " ".join(line.text for line in lines[:first])
    longest = _LONGEST_FILE_NAME if above.islower() else _LONGEST_TITLE
    return first if len(above.split()) <= longest and not above.endswith(STOPS) else 0


def _drafts(lines: list[tuple[Line, Said]]) -> list[_Draft]:
    speakers = {said.speaker for _, said in lines if said.speaker}
    only_questions = {known_role(speaker) for speaker in speakers} == {"interviewer"}
    drafts: list[_Draft] = []
    for line, (speaker, text, _) in lines:
        last = drafts[-1] if drafts else None
        runs_on = last and (not last.lines or _runs_on(last.lines[-1], text))
        if only_questions and not speaker and not runs_on:
            speaker = "Participant"
        if speaker or not last:
            heading = bool(speaker) and not text
            last = _Draft(speaker, line.stamp, None, [], heading, heading and not line.stamp)
            drafts.append(last)
        elif not last.lines:
            last.stamp = last.stamp or line.stamp
        elif line.stamp and last.bare_heading:  # aTrain times each phrase under one name.
            drafts.append(last := replace(last, stamp=line.stamp, lines=[]))
        elif line.stamp or last.closing or not (speakers or runs_on):
            drafts.append(last := _Draft(None, line.stamp))
        elif speakers:  # A line that has lost its label looks the same.
            fresh = last.lines[-1].endswith(STOPS) or not (runs_on or text[:1].islower())
            last.doubtful |= (fresh and not last.under_heading) or ": " in text
        last.lines += [text] if text else []
        last.closing = line.closing
    return drafts


def _turns(drafts: list[_Draft]) -> list[Turn]:
    """Where times close the turns, as f4's do, each turn starts where the one before it ended."""
    closed = sum(bool(draft.closing) for draft in drafts) > len(drafts) / 2
    timed = closed or sum(bool(draft.stamp) for draft in drafts) > _LEAST_TIMED_SHARE * len(drafts)
    turns = []
    before_s: float | None = 0.0
    for draft in drafts:
        start_s, end_s = draft.stamp if draft.stamp and timed else (None, None)
        if closed and draft.closing:
            closing_s, range_end_s = draft.closing
            own = before_s if start_s is None else start_s, closing_s
            start_s, end_s = own if range_end_s is None else draft.closing
        before_s, text = end_s, " ".join(draft.lines)
        end_s = None if start_s is None else end_s
        turns.append(Turn(text, start_s, end_s, draft.speaker, doubtful=draft.doubtful))
    return turns


def _paragraphs(lines: list[str]) -> list[str]:
    """Lines that are set aside, whole again where they were wrapped inside a sentence.

    A short line may instead be an item in a list, whose "no" must not reach the next. So what
    follows one is also given alone.
    """
    whole: list[str] = []
    items = []
    for before, line in pairwise([".", *filter(None, lines)]):
        cut_short = ". " in before and not before.endswith(STOPS) and ": " not in line
        joins = cut_short or _runs_on(before, line)
        whole.append(f"{whole.pop()} {line}" if joins else line)
        items += [line] * bool(joins and len(before) < _WRAPPED_LINE and _DENIES.search(before))
    return whole + items


def _runs_on(before: str, line: str) -> bool:
    """Whether a line break falls inside a sentence, as in text wrapped to a width."""
    if before.endswith(STOPS) or before.islower():
        return False
    return len(before) >= _WRAPPED_LINE or line[:1].islower()
