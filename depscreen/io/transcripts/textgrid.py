"""Praat TextGrids, long or short, with a tier or a file for each speaker."""

import re

from depscreen.errors import InputError
from depscreen.io.file import File
from depscreen.io.parts import Content
from depscreen.io.transcripts.names import known_role, speaker_in_name
from depscreen.io.transcripts.turns import check_length, in_spoken_order, to_reading
from depscreen.session import Turn

_NOT_SPEECH = re.compile(r"\b(phones?|phonemes?|syllables?|comments?|notes?|noises?)$", re.I)
_CONTENT = re.compile(r"(^|[ _-]+)(words?|text|utterances?|transcript(ion)?|speech|ortho?)$", re.I)


def recognises(file: File) -> bool:
    return file.opening.startswith('File type = "ooTextFile')


def read(file: File) -> Content:
    from praatio.utilities.textgrid_io import parseTextgridStr

    check_length(file)
    grid = parseTextgridStr(file.text + "\n", includeEmptyIntervals=True)
    promised = sum(map(int, re.findall(r"(?:intervals|points): size = (\d+)", file.text)))
    if sum(len(tier["entries"]) for tier in grid["tiers"]) < promised:
        raise InputError(f"{file.name} is cut short; save it again from Praat.")
    tiers = [
        tier
        for tier in grid["tiers"]
        if tier["class"] == "IntervalTier" and not _NOT_SPEECH.search(tier["name"])
    ]
    speakers: dict[str, list[Turn]] = {}
    for tier in tiers:
        speaker = _CONTENT.sub("", tier["name"])
        if len(tiers) == 1 and not known_role(speaker):
            speaker = speaker_in_name(file.name) or speaker
        turns = [
            Turn(text, float(start), float(end), speaker or None)
            for start, end, text in tier["entries"]
        ]
        speakers.setdefault(speaker, turns)  # A speaker's words may follow their utterances.
    spoken = in_spoken_order([turn for turns in speakers.values() for turn in turns])
    return to_reading(file, spoken, "Praat TextGrid")
