"""What all transcript formats share: the length limit, and cleaning and checking their turns."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise
from typing import TYPE_CHECKING

from depscreen.errors import InputError
from depscreen.io.amounts import counted, lasting, listed
from depscreen.io.limits import MAX_TRANSCRIPT_CHARACTERS
from depscreen.io.parts import Content, Script
from depscreen.io.transcripts.marks import is_sound, plain, visible, without_marks
from depscreen.io.transcripts.names import could_be_name, looks_like_name, speaker_in_name
from depscreen.io.transcripts.times import settled
from depscreen.session import Transcript, Turn

if TYPE_CHECKING:
    from depscreen.io.file import File

_PROMPT_ID = re.compile(r"\w+ \((.*)\)")
_OVERLAP = re.compile(r"(?<![:/])//\s?([^/:.?!\[]{1,40}?)(?: ?\[[\d:]+\])?: (.{0,2000}?)(?://|$)")
"""noScribe's mark for what someone says during another's turn."""

_DATE_WORD = re.compile(
    r"(?i)(?<![a-z])(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|(?:sept?|oct|nov|dec)(?:[eo]m?ber)?|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)"
    r"(?:day)?|[ap]\.?m|st|nd|rd|th|[hms]|gmt|utc|date|time|page|part|of|ends)(?![a-z])"
)
_PHRASE = re.compile(r"[^\W\d] [^\W\d]{2}|[^\W\d]{2}[.?!]\s*$")
_IN_FULL = {"pt": "patient", "dr": "doctor"}
_LATER_LABEL = re.compile(r"(?<=[.?!]) ([^.?!:]{1,40}): ")


def text_of(file: "File") -> str:
    """A transcript file's text, less invisible characters that would hide a label or a time."""
    check_length(file.name, len(file.text))
    return unicodedata.normalize("NFC", visible(file.text))


def check_length(name: str, characters: int) -> None:
    """Refuse text far longer than any interview."""
    if characters > MAX_TRANSCRIPT_CHARACTERS:
        raise InputError(
            f"{name} has more than {MAX_TRANSCRIPT_CHARACTERS:,} characters, too many for "
            "one interview; supply a single participant's transcript."
        )


def to_reading(
    file: "File",
    turns: Sequence[Turn],
    kind: str,
    warnings: Sequence[str] = (),
    *,
    notes: Iterable[str] = (),
) -> Content:
    """Clean and check the turns of a file, whose format is called `kind`.

    `notes` is whatever else the file says in words. It is set aside, as are the words in marks.
    """
    remarks = list(warnings)
    if beside := [phrase for text in file.texts[1:] for phrase in phrases(text)]:
        check_length(file.name, sum(map(len, beside)))
        remarks.append(f"The other sheets, comments or footnotes of {file.name} are not scored.")
    turns = [_respelled(turn) for turn in turns if turn.text.strip()]
    turns = settled(turns, file.name, remarks)
    turns = _with_speakers(turns, file.name, remarks)
    speakers = {turn.speaker for turn in turns}
    misplaced = (who for who in speakers if who and " " in who and not could_be_name(who))
    spoken, asides = [], list(as_asides([*notes, *beside, *sorted(misplaced)]))
    for turn in (piece for whole in turns for piece in _by_speaker(whole, speakers)):
        speech, marks = without_marks(turn.text)
        spoken.append(replace(turn, text=speech))
        asides += [replace(turn, text=words, doubtful=False) for words in marks]
    if not any(turn.text for turn in spoken):
        if asides:
            return Content((), "It holds notes and no spoken words", asides=tuple(asides))
        raise InputError(f"{file.name} holds no spoken words; check that it is the right file.")
    end_s = max((turn.end_s or 0.0 for turn in spoken), default=0.0)
    names = list(dict.fromkeys(turn.speaker for turn in spoken if turn.speaker))
    facts = [
        counted(sum(bool(turn.text) for turn in spoken), "turn"),
        lasting(end_s) if end_s else "no times",
        f"spoken by {listed(names)}" if names else "no speaker names",
    ]
    script = Script(Transcript(tuple(spoken), asides=tuple(asides)))
    return Content((script,), f"{kind}: {', '.join(facts)}", remarks)


def as_asides(notes: Iterable[str]) -> tuple[Turn, ...]:
    """Each distinct note that holds words. A date alone would be read as a plan."""
    distinct = dict.fromkeys(map(plain, notes))
    return tuple(Turn(note) for note in distinct if not is_sound(_DATE_WORD.sub("", note)))


def phrases(text: str) -> list[str]:
    """The lines, cells and quoted strings that hold words, in a text whose layout is not known."""
    return [each for each in re.split(r'[\n\t"<>]', text) if _PHRASE.search(each)]


def unspoken(texts: Iterable[str], turns: Sequence[Turn]) -> list[str]:
    """Of text that should only say the turns again, each sentence with a new pair of words."""

    def pairs(text: str) -> set[tuple[str, str]]:
        return set(pairwise(re.findall(r"\w+", text.casefold())))

    spoken = pairs(" ".join([*(turn.text for turn in turns), *(t.speaker or "" for t in turns)]))
    sentences = (each for text in texts if " " in text for each in re.split(r"(?<=[.?!]) ", text))
    return [sentence for sentence in sentences if not pairs(sentence) <= spoken]


def _respelled(turn: Turn) -> Turn:
    speaker = plain(unicodedata.normalize("NFKC", turn.speaker or "")).strip(".:") or None
    text = plain(turn.text)
    if (speaker or "").lower() == "ellie" and (prompt := _PROMPT_ID.fullmatch(text)):
        text = prompt[1]
    return replace(turn, text=text, speaker=speaker)


def _with_speakers(turns: list[Turn], name: str, remarks: list[str]) -> list[Turn]:
    """Spell each name one way, and guess that a turn without one is whoever's spoke last."""
    first = next((turn.speaker for turn in turns if turn.speaker), None)
    if first is None:
        return [replace(turn, speaker=speaker_in_name(name)) for turn in turns]
    if unnamed := sum(not turn.speaker and bool(without_marks(turn.text)[0]) for turn in turns):
        remarks.append(
            f"{name} names no speaker for {counted(unnamed, 'turn')}, taken to be whoever spoke "
            "just before."
        )
    spellings: dict[str, str] = {}
    named, speaker = [], first
    for turn in turns:
        key = (turn.speaker or speaker).casefold()
        speaker = spellings.setdefault(_IN_FULL.get(key, key), turn.speaker or speaker)
        named.append(replace(turn, speaker=speaker, doubtful=turn.doubtful or not turn.speaker))
    return named


def _by_speaker(turn: Turn, speakers: set[str | None]) -> Iterator[Turn]:
    """A turn, and then what others say inside it. Each piece keeps the times of the whole."""
    found = [each for each in _OVERLAP.finditer(turn.text) if looks_like_name(each[1])]
    overlaps = [replace(turn, speaker=each[1], text=each[2]) for each in found]
    text, start = reduce(lambda text, each: text.replace(each[0], " ", 1), found, turn.text), 0
    if any(f"{other}: ".lower() in text.lower() for other in speakers - {turn.speaker, None}):
        turn = replace(turn, doubtful=True)
    for label in _LATER_LABEL.finditer(text):
        if label[1] in speakers:
            yield replace(turn, text=text[start : label.start()])
            turn, start = replace(turn, speaker=label[1], doubtful=True), label.end()
    yield replace(turn, text=text[start:])
    yield from overlaps
