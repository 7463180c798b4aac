"""Which tiers of a Praat or ELAN file hold speech, and whose it is."""

import re
from collections.abc import Sequence
from dataclasses import replace

from depscreen.io.file import File
from depscreen.io.parts import Content
from depscreen.io.transcripts.names import known_role, speaker_in_name
from depscreen.io.transcripts.times import in_spoken_order
from depscreen.io.transcripts.turns import to_reading
from depscreen.session import Turn

_SOUNDS = re.compile(r"(?i)(\b|_)(phones?|phonemes?|syllables?)$")
_REMARKS = re.compile(r"(?i)(\b|_)(comments?|notes?|noises?|gestures?)$")
_CONTENT = re.compile(r"(?i)(^|[ _-]+)(words?|text|utterances?|transcript(ion)?|speech|ortho?)$")
_SAME_WORDS = 0.8
"""A speaker's second tier with more of the first one's words than this says the same again."""


def from_tiers(
    file: File, tiers: Sequence[tuple[str, list[Turn]]], kind: str, notes: Sequence[str] = ()
) -> Content:
    """Read tiers, each a name and its intervals. Those that are not speech are set aside."""
    remarks = [turn.text for name, turns in tiers if _REMARKS.search(name) for turn in turns]
    spoken = [tier for tier in tiers if not (_SOUNDS.search(tier[0]) or _REMARKS.search(tier[0]))]
    said: dict[str, list[Turn]] = {}
    for name, turns in spoken:
        speaker = _CONTENT.sub("", name)
        if len(spoken) == 1 and not known_role(speaker):
            speaker = speaker_in_name(file.name) or speaker
        earlier = said.setdefault(speaker, [])
        known, words = set(_words(earlier)), _words(turns)
        if sum(word in known for word in words) <= _SAME_WORDS * len(words):
            earlier += [replace(turn, speaker=speaker or None) for turn in turns]
    ordered = [turn for turns in said.values() for turn in turns]
    return to_reading(file, in_spoken_order(ordered), kind, notes=[*notes, *remarks])


def _words(turns: list[Turn]) -> list[str]:
    return re.findall(r"\w+", " ".join(turn.text for turn in turns).casefold())
