"""WebVTT and SRT, as Teams, Zoom and Whisper write them.

Cues are found by their times alone, because Teams leaves times unpadded, which caption libraries
take for a malformed cue and drop without a word.
"""

import html
import re

from depscreen.io.clock import CLOCK, clock_seconds
from depscreen.io.file import File
from depscreen.io.parts import Content
from depscreen.io.transcripts.names import is_name, split_labels
from depscreen.io.transcripts.turns import check_length, in_spoken_order, to_reading
from depscreen.session import Turn

_TIMES = re.compile(rf"(?m)^[ \t]*\[?({CLOCK})[ \t]*-->[ \t]*({CLOCK})(?:\]|.*\n?)")
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s+([^<>]*)>")
_STYLING = re.compile(rf"</?(?:[vciub]|font|lang|ruby|rt)\b[^<>]*>|<{CLOCK}>|\{{\\an\d\}}")

_Cue = tuple[float, float, list[str]]


def recognises(file: File) -> bool:
    return file.opening.startswith("WEBVTT") or bool(_TIMES.search(file.opening))


def read(file: File) -> Content:
    check_length(file)
    pieces = _TIMES.split(file.text)
    cues = [
        (clock_seconds(start), clock_seconds(end), _payload(block))
        for start, end, block in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True)
    ]
    cues = [cue for cue in cues if cue[2]]
    turns = _voiced(cues) if _VOICE.search(file.text) else _headed(cues) or _labelled(cues)
    return to_reading(file, in_spoken_order(turns), "Captions")


def _payload(block: str) -> list[str]:
    """A cue's lines, less what stands between it and the next: notes, and that cue's number."""
    text, *rest = re.split(r"\n[ \t]*\n", "\n" + block.lstrip("\n"))
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    numbers_next = not rest and block.endswith("\n") and lines and lines[-1].isdigit()
    return lines[:-1] if numbers_next and (len(lines) > 1 or block[0] == "\n") else lines


def _words(text: str) -> str:
    return html.unescape(_STYLING.sub("", text))


def _voiced(cues: list[_Cue]) -> list[Turn]:
    """Teams' `<v Name>` tags."""
    turns = []
    for start_s, end_s, lines in cues:
        before, *voices = _VOICE.split(" ".join(lines))
        turns.append(Turn(_words(before), start_s, end_s))
        for speaker, text in zip(voices[::2], voices[1::2], strict=True):
            turns.append(Turn(_words(text), start_s, end_s, html.unescape(speaker)))
    return turns


def _headed(cues: list[_Cue]) -> list[Turn]:
    """Teams' Word export, where each cue's first line is its speaker; else nothing."""
    names = {lines[0] for _, _, lines in cues}
    named = all(is_name(name, 1) and not re.search(r"[.?!:,]$|:", name) for name in names)
    if not named or len(names) == len(cues) or any(len(lines) < 2 for _, _, lines in cues):
        return []
    return [Turn(" ".join(lines[1:]), start_s, end_s, lines[0]) for start_s, end_s, lines in cues]


def _labelled(cues: list[_Cue]) -> list[Turn]:
    """Zoom's `Name:` prefix, or no speakers at all."""
    labelled = iter(split_labels([_words(line) for _, _, lines in cues for line in lines]))
    turns = []
    for start_s, end_s, lines in cues:
        said: list[tuple[str | None, list[str]]] = []
        for _, (speaker, text) in zip(lines, labelled, strict=False):
            if speaker or not said:
                said.append((speaker, []))
            said[-1][1].append(text)
        turns += [Turn(" ".join(texts), start_s, end_s, speaker) for speaker, texts in said]
    return turns
