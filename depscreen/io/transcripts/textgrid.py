"""Praat TextGrids, long or short, with a tier or a file for each speaker."""

import re

from depscreen.errors import InputError
from depscreen.io.damage import decoding
from depscreen.io.file import File
from depscreen.io.parts import Content
from depscreen.io.transcripts.tiers import from_tiers
from depscreen.io.transcripts.times import to_seconds
from depscreen.io.transcripts.turns import check_length
from depscreen.session import Turn


def recognises(file: File) -> bool:
    return file.opening.startswith('File type = "ooTextFile')


def read(file: File) -> Content:
    from praatio.utilities.errors import PraatioException
    from praatio.utilities.textgrid_io import parseTextgridStr

    check_length(file.name, len(file.text))
    with decoding(file.name, PraatioException, LookupError, ValueError):
        grid = parseTextgridStr(file.text + "\n", includeEmptyIntervals=True)
    promised = sum(map(int, re.findall(r"(?:intervals|points): size = (\d+)", file.text)))
    if sum(len(tier["entries"]) for tier in grid["tiers"]) < promised:
        raise InputError(f"{file.name} is cut short; save it again from Praat.")
    rows = [
        Turn(text, to_seconds(start), to_seconds(end), tier["name"])
        for tier in grid["tiers"]
        if tier["class"] == "IntervalTier"
        for start, end, text in tier["entries"]
    ]
    points = [tier for tier in grid["tiers"] if tier["class"] != "IntervalTier"]
    notes = [text for tier in points for _, text in tier["entries"]]
    return from_tiers(file, rows, "Praat TextGrid", notes)
