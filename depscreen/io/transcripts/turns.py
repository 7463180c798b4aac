"""What all transcript formats share: clock times, transcribers' marks and the final checks."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from depscreen.errors import InputError
from depscreen.io.amounts import counted, lasting, listed
from depscreen.io.limits import MAX_HOURS, MAX_TRANSCRIPT_CHARACTERS, check_duration
from depscreen.io.parts import Content, Script
from depscreen.io.transcripts.names import speaker_in_name
from depscreen.session import Transcript, Turn

if TYPE_CHECKING:
    from depscreen.io.file import File

_WORDS_A_SECOND = 2.5
_LATEST_S = MAX_HOURS * 3600
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff]")
_MARK = re.compile(
    r"</?[^\W\d][^<>]{0,80}>|\[[^\[\]\s]*(?: [^\[\]\s]+){0,2}\]|\bx{3,}\b|\bscrubbed_entry\b"
    r"|\((?:laugh|sigh|cough|pause|inaudible|unintelligible|crosstalk|silence)\w*\)",
    re.IGNORECASE,
)
_GESTURE = re.compile(r"(?i)\[(nod(?:s|ded|ding)?|shak(?:es|ing) (?:\w+ )?head)\b[^\[\]]{0,20}\]")
"""A mark that is an answer, and so stays."""

_PROMPT_ID = re.compile(r"\w+ \((.*)\)")


def check_length(file: "File") -> None:
    """Refuse text far longer than any interview before it is parsed."""
    if len(file.text) > MAX_TRANSCRIPT_CHARACTERS:
        raise InputError(
            f"{file.name} has more than {MAX_TRANSCRIPT_CHARACTERS:,} characters, too many for "
            "one interview; supply a single participant's transcript."
        )


def to_reading(
    file: "File", turns: Sequence[Turn], kind: str, warnings: Sequence[str] = ()
) -> Content:
    """Clean and check the turns of a transcript file, whose format is called `kind`."""
    turns = [_clean(turn) for turn in turns if turn.text.strip()]
    if not any(turn.text for turn in turns):
        raise InputError(f"{file.name} holds no spoken words; check that it is the right file.")
    remarks = list(warnings)
    turns = _with_speakers(turns, file.name, remarks)
    turns = _with_times(turns, file.name, remarks)
    end_s = max((turn.end_s or 0.0 for turn in turns), default=0.0)
    speakers = list(dict.fromkeys(turn.speaker for turn in turns if turn.speaker))
    facts = [
        counted(sum(bool(turn.text) for turn in turns), "turn"),
        lasting(end_s) if end_s else "no times",
        f"spoken by {listed(speakers)}" if speakers else "no speaker names",
    ]
    return Content((Script(Transcript(tuple(turns))),), f"{kind}: {', '.join(facts)}", remarks)


def _clean(turn: Turn) -> Turn:
    speaker = _plain(unicodedata.normalize("NFKC", turn.speaker or "")).strip(".:") or None
    text = _GESTURE.sub(r"(\1)", _plain(turn.text))
    if (speaker or "").lower() == "ellie" and (prompt := _PROMPT_ID.fullmatch(text)):
        text = prompt[1]
    text = re.sub(r" (?=[,.?!](?: |$))", "", " ".join(_MARK.sub(" ", text).split()))
    return replace(turn, text=text if re.search(r"\w", text) else "", speaker=speaker)


def _plain(text: str) -> str:
    """One spelling for what editors and systems spell in several ways."""
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", text)).replace("’", "'").split())


def _with_speakers(turns: list[Turn], name: str, remarks: list[str]) -> list[Turn]:
    """Spell each name one way, and give a turn without one to whoever spoke last."""
    first = next((turn.speaker for turn in turns if turn.speaker), None)
    if first is None:
        return [replace(turn, speaker=speaker_in_name(name)) for turn in turns]
    if unnamed := sum(turn.speaker is None and bool(turn.text) for turn in turns):
        remarks.append(
            f"{name} names no speaker for {counted(unnamed, 'turn')}, taken to be whoever spoke "
            "just before."
        )
    spellings: dict[str, str] = {}
    named, speaker = [], first
    for turn in turns:
        speaker = turn.speaker or speaker
        named.append(replace(turn, speaker=spellings.setdefault(speaker.casefold(), speaker)))
    return named


def _with_times(turns: list[Turn], name: str, remarks: list[str]) -> list[Turn]:
    """End each open turn where the next starts, and drop times that cannot be right."""
    starts_s = sorted(turn.start_s for turn in turns if turn.start_s is not None)
    if starts_s and starts_s[0] > _LATEST_S:
        remarks.append(f"{name} gives times of day, which cannot be matched to a recording.")
        return without_times(turns)
    if starts_s:
        check_duration(name, starts_s[int(0.9 * (len(starts_s) - 1))])  # A few may be strays.
    timed, faults = [], 0
    for turn, following in zip(turns, [*turns[1:], Turn("")], strict=True):
        start_s, end_s = turn.start_s, turn.end_s
        if start_s is not None and end_s is None:
            guess_s = start_s + len(turn.text.split()) / _WORDS_A_SECOND
            end_s = max(following.start_s or guess_s, start_s)
        if start_s is None or end_s is None or not 0 <= start_s <= end_s <= _LATEST_S:
            faults += start_s is not None
            start_s = end_s = None
        timed.append(replace(turn, start_s=start_s, end_s=end_s))
    if faults:
        remarks.append(
            f"{name} has impossible times for {counted(faults, 'turn')}; the words are used, "
            "their audio is not."
        )
    return timed


def in_spoken_order(turns: Sequence[Turn]) -> list[Turn]:
    """Turns by their start. One without a time stays behind the turn that it followed."""
    starts, start_s = [], 0.0
    for turn in turns:
        start_s = start_s if turn.start_s is None else turn.start_s
        starts.append(start_s)
    return [turns[index] for index in sorted(range(len(turns)), key=starts.__getitem__)]


def without_times(turns: Sequence[Turn]) -> list[Turn]:
    return [replace(turn, start_s=None, end_s=None) for turn in turns]


def shifted(turn: Turn, by_s: float) -> Turn:
    if turn.start_s is None or turn.end_s is None:
        return turn
    return replace(turn, start_s=turn.start_s + by_s, end_s=turn.end_s + by_s)
