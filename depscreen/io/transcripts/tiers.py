"""Which tiers of a Praat or ELAN file hold speech, and whose it is."""

import re
from collections.abc import Sequence
from dataclasses import replace

from depscreen.io.file import File
from depscreen.io.parts import Content
from depscreen.io.transcripts.names import known_role, speaker_in_name
from depscreen.io.transcripts.turns import to_reading, unspoken
from depscreen.session import Turn

_SOUNDS = re.compile(r"(?i)(?<!['’]s )(\b|_)(phones?|phonemes?|syllables?)$")
_REMARKS = re.compile(r"(?i)(\b|_)(comments?|notes?|noises?|gestures?)$")
_CONTENT = re.compile(r"(?i)(^|[ _-]+)(words?|text|utterances?|transcript(ion)?|speech|ortho?)$")
_SAME_WORDS = 0.8
"""A speaker's second tier with more of the first one's words than this says the same again."""


def from_tiers(file: File, rows: Sequence[Turn], kind: str, notes: Sequence[str] = ()) -> Content:
    """Read rows whose speaker is their tier's name. Tiers that are not speech are set aside."""
    tiers: dict[str, list[str]] = {}
    for row in rows:
        tiers.setdefault(row.speaker or "", []).extend(re.findall(r"\w+", row.text.casefold()))
    spoken = [tier for tier in tiers if not (_SOUNDS.search(tier) or _REMARKS.search(tier))]
    speakers: dict[str | None, str] = {}
    heard: dict[str, set[str]] = {}
    for tier in spoken:
        speaker = _CONTENT.sub("", tier)
        if len(spoken) == 1 and not known_role(speaker):
            speaker = speaker_in_name(file.name) or speaker
        known = heard.setdefault(speaker, set())
        if sum(word in known for word in tiers[tier]) <= _SAME_WORDS * len(tiers[tier]):
            speakers[tier] = speaker
            known.update(tiers[tier])
    turns = [replace(row, speaker=speakers[row.speaker]) for row in rows if row.speaker in speakers]
    remarks = [row.text for row in rows if _REMARKS.search(row.speaker or "")]
    copies = (row.text for row in rows if row.speaker in spoken and row.speaker not in speakers)
    return to_reading(file, turns, kind, notes=[*notes, *remarks, *unspoken(copies, turns)])
