"""Actiwatch AWD: seven lines of header, then a count on each line."""

import re

import pandas as pd

from depscreen.errors import InputError
from depscreen.io.actigraphy.dates import parse_stamps
from depscreen.io.actigraphy.epochs import from_start, to_counts, to_reading
from depscreen.io.file import File
from depscreen.io.parts import Content
from depscreen.session import ACTIWATCH_AW4

_HEADER = re.compile(
    r"(?:.*\n)?\s*(?P<date>\d+[-/. ][\w.]+[-/. ]\d+) *\n\s*"
    r"(?P<time>\d\d?:\d\d(?::\d\d)?(?i:\s?[ap]\.?m\.?)?) *\n"
    r"\s*(?P<epoch>\w\w?) *\n.*\n *(?P<serial>.*)\n.*\n"
)
_EPOCH_CODES_S = {"1": 15, "2": 30, "4": 60, "8": 120, "20": 300, "81": 2, "C1": 5, "C2": 10}
_MODELS = {
    "V": ACTIWATCH_AW4,
    "D": "Actiwatch 7",
    "I": "Actiwatch Insomnia",
    "L": "Actiwatch L",
    "M": "Actiwatch Mini",
    "P": "Actiwatch L Plus",
    "S": "Actiwatch S",
    "T": "Actiwatch T",
}
"""By the first letter of the serial number."""


def recognises(file: File) -> bool:
    return bool(_HEADER.match(file.opening))


def read(file: File) -> Content:
    text = file.text.lstrip()
    header = _HEADER.match(text)
    assert header is not None
    epoch_s = _EPOCH_CODES_S.get(header["epoch"].upper().lstrip("0"))
    if epoch_s is None:
        raise InputError(
            f"{file.name} has the unknown epoch code {header['epoch']}; export it again."
        )
    # A count may be followed by a light level, and by M where the marker button was pressed.
    lines = re.findall(r"(?m)^[ \t]*([^\s,;]+)", text[header.end() :].rstrip("\x1a"))
    counts = to_counts(pd.Series(lines, dtype=str))
    start = parse_stamps(pd.Series([f"{header['date']} {header['time']}"]), file.name)
    device = _MODELS.get(header["serial"][:1].upper(), "Actiwatch of unknown model")
    return to_reading(file.name, from_start(start, epoch_s, len(counts)), counts, device)
