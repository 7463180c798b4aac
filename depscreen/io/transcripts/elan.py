"""ELAN's own `.eaf` files, and its export with tabs or commas, which has no header."""

import re
from xml.etree import ElementTree

from depscreen.errors import InputError
from depscreen.io.clock import CLOCK
from depscreen.io.file import File
from depscreen.io.parts import Content
from depscreen.io.tables import split_line
from depscreen.io.transcripts.tiers import from_tiers
from depscreen.io.transcripts.times import to_seconds
from depscreen.io.transcripts.turns import text_of
from depscreen.session import Turn

_TIME = rf"(?:{CLOCK}|\d+(?:\.\d+)?)"
_ROW = re.compile(rf"(?!{_TIME}\t)[^\t]+\t(?:[^\t]*\t)??((?:{_TIME}\t){{2,}})(?!{_TIME}\s*$)(.+)")
"""A tier, perhaps its participant, the start, end and length in one or more units, and words."""

_FILE_COLUMNS = re.compile(r"(?:\t[^\t]*\.eaf){1,2}\s*$")
_FEWEST_CELLS = 3


def recognises(file: File) -> bool:
    if "<ANNOTATION_DOCUMENT" in file.opening[:500]:
        return True
    return _separator(file) is not None


def _separator(file: File) -> str | None:
    """Speech has commas too, so these must part most lines, and not only most that have one."""
    lines = [line[:500] for line in file.opening.split("\n", 20)[:20] if line.strip()]
    for separator in "\t,;":
        rows = [line for line in lines if separator != "\t" or "\t" in line.strip()]
        found = [row[2] for line in rows if (row := _ROW.match(_tabbed(line, separator)))]
        if len(found) > len(rows) / 2 and (separator == "\t" or " " in "".join(found)):
            return separator
    return None


def _tabbed(line: str, separator: str) -> str:
    is_bare = separator == "\t" and not line.startswith('"')
    return line if is_bare else "\t".join(split_line(line, separator))


def read(file: File) -> Content:
    return _document(file) if file.opening.startswith("<") else _export(file)


def _document(file: File) -> Content:
    try:
        root = ElementTree.fromstring(text_of(file).strip())
    except ElementTree.ParseError as error:
        raise InputError(f"{file.name} is damaged or cut short; save it again in ELAN.") from error
    slots = {
        slot.get("TIME_SLOT_ID"): slot.get("TIME_VALUE", "") for slot in root.iter("TIME_SLOT")
    }
    rows, notes = [], []
    for tier in root.iter("TIER"):
        if tier.get("PARENT_REF"):  # A gloss, a translation or a comment on another tier.
            notes.append(" ".join(tier.itertext()))
            continue
        for entry in tier.iter("ALIGNABLE_ANNOTATION"):
            times = [slots.get(entry.get(f"TIME_SLOT_REF{end}"), "") for end in (1, 2)]
            rows.append(Turn("".join(entry.itertext()), *_span(times), tier.get("TIER_ID", "")))
    return from_tiers(file, rows, "ELAN", notes)


def _export(file: File) -> Content:
    rows, notes, separator = [], [], _separator(file) or "\t"
    for written in text_of(file).split("\n"):
        line = _FILE_COLUMNS.sub("", _tabbed(written, separator))
        tier, *cells = line.strip().split("\t")
        if len(cells) < _FEWEST_CELLS:
            notes.append(line)
            continue
        row = _ROW.match(line)
        clocks = [cell for cell in cells[:-1] if ":" in cell]
        times = clocks or (row[1].split() if row else [])
        rows.append(Turn(row[2] if row else line.rpartition("\t")[2], *_span(times), tier))
    return from_tiers(file, rows, "ELAN export", notes)


def _span(times: list[str]) -> tuple[float, float]:
    """The first two of times that are clocks, seconds with a point, or whole milliseconds."""
    start, end, *_ = *times, "", ""
    unit_s = 1.0 if "." in start + end else 0.001
    return to_seconds(start, unit_s), to_seconds(end, unit_s)
