"""A transcript as a table: DAIC-WOZ, E-DAIC, Whisper's TSV, or a spreadsheet of the user's own."""

import math
import re
from dataclasses import replace

import pandas as pd

from depscreen.errors import InputError
from depscreen.io import daic
from depscreen.io.file import File
from depscreen.io.parts import Content
from depscreen.io.tables import SUFFIXES, Header, find_header, is_speech, read_body, to_numbers
from depscreen.io.transcripts.labels import with_labels
from depscreen.io.transcripts.names import known_role
from depscreen.io.transcripts.times import UNREADABLE, shifted, to_seconds
from depscreen.io.transcripts.turns import check_length, to_reading
from depscreen.session import Turn

_UNIT = (
    r"([ _]?(time|stamp|code|span))?"
    r"([ _]?[(\[]?(ms|s|secs?|seconds)[)\]]?| - (hh:mm:ss\.ms|ss\.msec|msec))?"
)
_COLUMNS = {
    "text": (
        "value|text|transcript(ion)?|utterance|content|speech|sentence|words|dialog(ue)?|message"
        "|annotation|verbatim|what was said"
    ),
    "speaker": "speaker([ _]?(name|id|label))?|role|who( is speaking)?|name|person|tier",
    "start": f"(start|begin|onset|from|tmin|time){_UNIT}",
    "end": f"(stop|end|offset|to|tmax){_UNIT}",
}
_NO_SPEAKER = r"duration.*|file( path)?|no\.?|#|line|notes?|comments?|codes?"
_PERSON_COLUMN = re.compile(r"(participant|patient|subject|client)([ _]?(id|number|no))?|pid")
_TO = r" [-–] "
_SLOWEST_S_A_WORD = 20
"""Whole-number times that make speech slower than this are in milliseconds."""


def recognises(file: File) -> bool:
    return _header(file) is not None


def read(file: File) -> Content:
    check_length(file.name, len(file.text))
    header = _header(file)
    assert header is not None
    table = read_body(file.text, _every_column_named(header), file.name)
    names = _meanings(header.columns)
    if "text" not in names:
        table, names = _stacked(table, header), names | {"text": "text", "speaker": "speaker"}
    blank = pd.Series("", index=table.index, dtype=object)
    text, speaker, start, end = (table.get(names.get(key), blank) for key in _COLUMNS)
    _check_one_person(table[text != ""], file.name)
    if "end" not in names and start.str.contains(_TO).any():  # NVivo's time spans.
        start, end = (start.str.split(_TO, n=1, regex=True).str[n].fillna("") for n in (0, 1))
    readings = [(_seconds(start, whole), _seconds(end, whole)) for whole in (False, True)]
    start_s, end_s = min(
        readings, key=lambda times: (times[0] > times[1]).sum() + _falls(times[0]).sum()
    )
    if _in_milliseconds(names.get("start", ""), start_s, end_s, text):
        start_s, end_s = start_s / 1000, end_s / 1000
    from_recogniser = "confidence" in header.columns and "speaker" not in names
    if from_recogniser:  # E-DAIC's rows are in spoken order, so a time that falls back is wrong.
        start_s = start_s.mask(_falls(start_s), UNREADABLE)
    start_s = start_s.mask(start_s.isna() & end_s.notna(), UNREADABLE)
    turns = [
        Turn(words, _or_none(begins), _or_none(ends), who, doubtful="\n" in words)
        for words, begins, ends, who in zip(text, start_s, end_s, speaker, strict=True)
    ]
    warnings = []
    if "speaker" in names and (late_s := daic.transcript_offset_s(file.name)):
        turns = [shifted(turn, late_s) for turn in turns]
        warnings.append(
            f"The times in {file.name} were moved {late_s:.1f} s later, a known correction for "
            "this DAIC-WOZ session."
        )
    unread = [
        *file.text[: header.start].splitlines(),
        *table[text != ""].drop(columns=list(names.values())).to_numpy().ravel(),
        *table[text == ""].to_numpy().ravel(),  # Such as a paragraph below a document's table.
    ]
    speakers = set(speaker[text != ""]) | set(header.names)
    notes = (cell for cell in unread if _is_remark(cell) and cell not in speakers)
    return to_reading(file, with_labels(turns), "Transcript table", warnings, notes=notes)


def _every_column_named(header: Header) -> Header:
    """Words spill into a column that has no heading, or the heading of another."""
    names = (
        name if column and column not in header.columns[:place] else f"column {place}"
        for place, (name, column) in enumerate(zip(header.names, header.columns, strict=True))
    )
    return replace(header, names=tuple(names))


def _stacked(table: pd.DataFrame, header: Header) -> pd.DataFrame:
    """A table with a column for each speaker, as one with a row for each of those cells."""
    speakers = _speaking_columns(header.columns)
    rows = table.melt(
        table.columns.difference(speakers), speakers, "speaker", "text", ignore_index=False
    )
    rows["speaker"] = rows["speaker"].map(dict(zip(header.columns, header.names, strict=True)))
    return rows.sort_index(kind="stable").reset_index(drop=True)


def _speaking_columns(columns: list[str]) -> list[str]:
    """As `Question` beside `Answer`, or ELAN's tiers beside its times."""
    rest = [
        column
        for column in dict.fromkeys(columns)
        if column
        and not any(re.fullmatch(form, column) for form in (_NO_SPEAKER, *_COLUMNS.values()))
    ]
    from_elan = any(column.startswith("begin time") for column in columns)
    both_roles = {known_role(column) for column in rest} == {"interviewer", "participant"}
    return rest if (from_elan or both_roles) and "speaker" not in _meanings(columns) else []


def _is_remark(cell: str) -> bool:
    """Whether a cell of another column, such as one for comments, is more than a code."""
    return " " in cell


def _check_one_person(table: pd.DataFrame, name: str) -> None:
    for column in filter(_PERSON_COLUMN.fullmatch, table.columns):
        if len(people := set(table[column]) - {""}) > 1:
            raise InputError(
                f"{name} has {len(people):,} different values under “{column}”, so it holds "
                "several people's words; give each participant a file of their own."
            )


def _header(file: File) -> Header | None:
    def accept(columns: list[str]) -> bool:
        found = _meanings(columns)
        if file.suffix not in SUFFIXES and is_speech(columns):
            return False
        if found.get("text") == "value":  # Too common a name to go by alone.
            return "speaker" in found or "end" in found
        if "text" not in found:
            return bool(_speaking_columns(columns))
        return len(found) > 1 or (len(columns) == 1 and file.suffix in SUFFIXES)

    return find_header(file.text, accept)


def _meanings(columns: list[str]) -> dict[str, str]:
    """Which column holds the text, the speaker, the start and the end."""
    return {
        meaning: column
        for meaning, pattern in _COLUMNS.items()
        for column in reversed(columns)
        if re.fullmatch(pattern, column)
    }


def _seconds(column: pd.Series, whole: bool) -> pd.Series:
    clocks = column[column.str.contains(r"\d[:;]\d")].astype(object)
    return to_numbers(column, whole=whole).fillna(clocks.map(to_seconds).astype(float))


def _falls(times: pd.Series) -> pd.Series:
    return times.diff() < 0


def _in_milliseconds(column: str, start: pd.Series, end: pd.Series, text: pd.Series) -> bool:
    if re.search(r"[ _(\[]ms(ec)?\b", column):
        return True
    pace = (end.fillna(start.shift(-1)) - start) / (text.str.count(r"\S{1,6}").astype(float) + 1)
    return bool((start.dropna() % 1 == 0).all() and (pace > _SLOWEST_S_A_WORD).mean() >= 0.5)


def _or_none(seconds: float) -> float | None:
    return None if math.isnan(seconds) else seconds
