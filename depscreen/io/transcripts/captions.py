"""WebVTT, SRT and SBV, as Teams, Zoom, Meet, Webex, YouTube and Whisper write them.

Cues are found by their arrows alone. Teams leaves times unpadded, which caption libraries take
for a malformed cue and drop without a word.
"""

import html
import re
from dataclasses import dataclass, replace
from itertools import pairwise

from depscreen.io.clock import CLOCK
from depscreen.io.file import File
from depscreen.io.parts import Content
from depscreen.io.transcripts.labels import opening_labels, speakers_among, split_labels
from depscreen.io.transcripts.times import to_seconds
from depscreen.io.transcripts.turns import text_of, to_reading
from depscreen.session import Turn

_TIME = r"(?:[^\s\[\]]{0,12}:(?: ?\d[^\s\[\]]{0,15}|[^\s\[\]]{1,16})|NaN)"
_SBV_TIME = r"\d+:\d\d:\d\d\.\d{3}"
_TIMES = re.compile(
    rf"(?m)^[ \t]*\[?({_TIME})(?:[ \t]*(?:-{{1,3}} ?>|[–—]>|→)[ \t]*|,(?={_SBV_TIME}$))({_TIME}|)"
    r"(?:\]|(?:[ \t]+\w+:\S+)*[ \t]*\n?)"
)
"""What follows on the line is the cue's settings, or else its words."""
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s+([^<>]*)>|</v>")
_STYLING = re.compile(
    rf"</?(?:[vciub]|ruby|rt)(?:\.[^\s<>]*)?>|</?(?:font|lang)\b[^<>]*>|<{CLOCK}>|\{{\\an\d\}}"
)
_WEBEX_ID = re.compile(r'\d+ "(.*)" \(\d+\)')
_MOST_NAMES_A_CUE = 0.75
_NO_CUE = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")


@dataclass(frozen=True)
class _Cue:
    """`parted` says that an empty line stands between its lines, so they may be two cues'."""

    start_s: float
    end_s: float
    identifier: str
    lines: list[str]
    parted: bool

    def turn(self, text: str, speaker: str | None = None) -> Turn:
        return Turn(_words(text), self.start_s, self.end_s, speaker, doubtful=self.parted)


def recognises(file: File) -> bool:
    times = _TIMES.search(file.opening)
    return file.opening.startswith("WEBVTT") or bool(times and re.search(CLOCK, times[0]))


def read(file: File) -> Content:
    preamble, *pieces = _TIMES.split(f"{text_of(file)}\n\n")
    preamble, identifier = _less_identifier(f"WEBVTT\n\n{preamble}")
    notes, cues = [re.sub(r"(?m)^\W*WEBVTT|^(?:Kind|Language):.*", "", preamble)], []
    for start, end, block in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        block, next_identifier = _less_identifier(block)
        paragraphs = [part for part in map(str.strip, block.split("\n\n")) if part]
        notes += [part for part in paragraphs[1:] if _NO_CUE.match(part)]
        spoken = paragraphs[:1] + [part for part in paragraphs[1:] if not _NO_CUE.match(part)]
        lines = [line.strip() for line in "\n".join(spoken).split("\n") if re.search(r"\w", line)]
        if lines:
            cues.append(
                _Cue(to_seconds(start), to_seconds(end), identifier, lines, len(spoken) > 1)
            )
        if " " in identifier and not _WEBEX_ID.fullmatch(identifier):
            notes.append(identifier)
        identifier = next_identifier
    cues = _unrolled(cues)
    turns = _voiced(cues) or _identified(cues) or _headed(cues) or _labelled(cues, notes)
    speakers = {turn.speaker for turn in turns}
    return to_reading(file, turns, "Captions", notes=(n for n in notes if n not in speakers))


def _less_identifier(block: str) -> tuple[str, str]:
    """What stands between two times, and its last line if that names or numbers the next cue."""
    above, newline, last = block.rstrip().rpartition("\n")
    last = last.strip()
    touches_next = block[len(block.rstrip()) :].count("\n") == 1
    own_paragraph = bool(above.strip()) and not above.rpartition("\n")[2].strip()
    if last.isdigit():
        is_identifier = own_paragraph or (touches_next and bool(newline))
    else:
        is_speech = not _WEBEX_ID.fullmatch(last) and re.search(r"[.?!]$|: |<v", last)
        is_identifier = own_paragraph and touches_next and not is_speech
    return (above, last) if is_identifier else (block, "")


def _words(text: str) -> str:
    return html.unescape(_STYLING.sub("", text))


def _unrolled(cues: list[_Cue]) -> list[_Cue]:
    """YouTube's captions roll up: each cue starts with the line that the one before ended on."""
    rolled = [_words(cue.lines[0]) == _words(last.lines[-1]) for last, cue in pairwise(cues)]
    grows = any(rolls and len(cue.lines) > 1 for rolls, cue in zip(rolled, cues[1:], strict=True))
    if not grows or sum(rolled) < len(rolled) / 2:
        return cues
    fresh = (
        replace(cue, lines=cue.lines[1:]) if rolls else cue
        for cue, rolls in zip(cues, [False, *rolled], strict=True)
    )
    return [cue for cue in fresh if cue.lines]


def _voiced(cues: list[_Cue]) -> list[Turn]:
    """Teams' `<v Name>` tags; else nothing."""
    turns = []
    for cue in cues:
        before, *voices = _VOICE.split(" ".join(cue.lines))
        turns.append(cue.turn(before))
        turns += map(cue.turn, voices[1::2], (who and html.unescape(who) for who in voices[::2]))
    return turns if any(turn.speaker for turn in turns) else []


def _identified(cues: list[_Cue]) -> list[Turn]:
    """A name, or Webex's `1 "Name" (123)`, above each cue; else nothing."""
    names = [found and found[1] for found in (_WEBEX_ID.fullmatch(c.identifier) for c in cues)]
    identifiers = [cue.identifier for cue in cues]
    if not any(names) and not any(map(str.isdigit, identifiers)) and _are_speakers(identifiers):
        names = [*identifiers]
    turns = [cue.turn(" ".join(cue.lines), name) for cue, name in zip(cues, names, strict=True)]
    return turns if any(names) else []


def _headed(cues: list[_Cue]) -> list[Turn]:
    """Teams' Word export, where each cue's first line is its speaker; else nothing."""
    names = [cue.lines[0] for cue in cues]
    is_headed = all(len(cue.lines) > 1 for cue in cues) and _are_speakers(names)
    if not is_headed or any(re.search(r": |,$|^[(\[].*[)\]]$", name) for name in names):
        return []
    return [cue.turn(" ".join(cue.lines[1:]), cue.lines[0]) for cue in cues]


def _are_speakers(labels: list[str]) -> bool:
    recur = len(set(labels)) <= _MOST_NAMES_A_CUE * len(labels)
    return recur and speakers_among(labels) == set(labels)


def _labelled(cues: list[_Cue], notes: list[str]) -> list[Turn]:
    """Zoom's `Name:` prefix, Meet's `(Name)` line, or no speakers at all."""
    known = opening_labels([_words(cue.lines[0]) for cue in cues])
    labelled = iter(split_labels([_words(line) for cue in cues for line in cue.lines], known))
    turns = []
    for cue in cues:
        said: list[tuple[str | None, list[str]]] = []
        for _, line in zip(cue.lines, labelled, strict=False):
            if line.speaker or not said:
                said.append((line.speaker, []))
            said[-1][1].append(line.text)
            notes.append(line.direction)
        turns += [replace(cue.turn("", who), text=" ".join(texts)) for who, texts in said]
    return turns
