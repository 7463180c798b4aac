"""Philips Actiware's CSV export, in any of its languages: a long preamble, then the epochs."""

import re

from depscreen.errors import InputError
from depscreen.io.actigraphy.counts_table import is_counts_header, read_epochs
from depscreen.io.file import File
from depscreen.io.parts import Content
from depscreen.io.tables import find_header, split_line

_PREAMBLE_LINES = 5_000
_TYPE_LINE = re.compile(r"(?im)^.*(t[yi]p.{0,6}actiwatch|actiwatch.{0,2}typ).*$")


def recognises(file: File) -> bool:
    return bool(re.match(r"(?i)(.*\n){0,4}.*actiware.*\d\d[.,]\d\d", file.opening))


def read(file: File) -> Content:
    header = find_header(file.text, is_counts_header, within=_PREAMBLE_LINES)
    if header is None:
        raise InputError(
            f"{file.name} is an Actiware export with no date, time and activity columns; export "
            "it again with its epoch-by-epoch data."
        )
    line = _TYPE_LINE.search(file.text, 0, header.start)
    model = "".join(split_line(line[0], header.separator)[1:2]) if line else ""
    device = model if "actiwatch" in model.lower() else f"Actiwatch {model}".strip()
    return read_epochs(file, header, device)
