"""Finding a study's label sheet, and reading it as Excel, REDCap or Qualtrics saved it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

import pandas as pd

from depscreen.cohorts import headings
from depscreen.cohorts.labelling import Labelling, unsure
from depscreen.errors import InputError
from depscreen.io import office
from depscreen.io.damage import decoding
from depscreen.io.file import HEAD_BYTES
from depscreen.io.limits import MAX_TEXT_BYTES, check_size
from depscreen.io.outputs import is_own_table
from depscreen.io.sources import find_sources
from depscreen.io.tables import SUFFIXES, Header, decode, find_header, read_body

_SIGNS_OF_LABELS = rf"{headings.LABEL}|.*phq.*|.*interestorpleasure.*|responseid"
_SIGNS_OF_A_RECORDING = r"timestamp|frame|text|activity|starttime|start"
_QUOTED = re.compile(r'(?<![^,;\t\n])"(?:[^"]|"")*+"(?![^,;\t\n])')


def manifest_in(folder: Path) -> Path | None:
    return _only(path for path in _tables(folder) if path.stem.lower() == "manifest")


def sheet_in(folder: Path, labelling: Labelling) -> Path | None:
    """The table that holds scores or, failing that, one that holds ids and is no recording."""
    tables = {path: _opening_cells(path) for path in _tables(folder) if not is_own_table(path)}
    wanted = _wanted(labelling)
    with_ids = [
        path
        for path, cells in tables.items()
        if headings.headed(cells, headings.ID) and not headings.headed(cells, _SIGNS_OF_A_RECORDING)
    ]
    return _only([path for path in tables if headings.headed(tables[path], wanted)] or with_ids)


def read_sheet(path: Path, labelling: Labelling) -> pd.DataFrame:
    """The rows as text, under lower-case headings. Of a workbook, the likeliest sheet."""
    source = find_sources(path)[0]
    check_size(source.name, source.size, MAX_TEXT_BYTES)
    ids, scores = headings.ID, _wanted(labelling)
    signs: list[Callable[[list[str]], object]] = [
        lambda cells: "responseid" in cells,
        lambda cells: headings.headed(cells, ids) and headings.headed(cells, scores),
        lambda cells: headings.headed(cells, f"{ids}|{scores}") and sum(map(bool, cells)) > 1,
        lambda cells: sum(map(bool, cells)) > 1,
    ]
    with decoding(path.name):
        texts = _texts(source.read(), path.name)
        for sign in signs:
            for text in texts:
                if header := find_header(text, sign):
                    table = read_body(text, _told_apart(header), path.name)
                    return _less_qualtrics_rows(table.astype(object))
    raise InputError(f"{path.name} has no row of headings. It needs an id and a score at least.")


def _tables(folder: Path) -> list[Path]:
    """Bar links that lead out of the folder, unless the name says that it is the manifest."""
    return [
        path
        for path in sorted(folder.glob("[!.~]*"))
        if path.suffix.lower() in SUFFIXES
        and path.is_file()
        and (path.resolve().is_relative_to(folder) or path.stem.lower() == "manifest")
    ]


def _only(candidates: Iterable[Path]) -> Path | None:
    """One may be a stale copy of another, and no date on a file says which."""
    paths = {path.name: str(path) for path in candidates}
    if len(paths) > 1:
        raise unsure("labels", "Which sheet holds the labels to use?", paths)
    return next(map(Path, paths.values()), None)


def _wanted(labelling: Labelling) -> str:
    typed = (labelling.id_column, *(labelling.score_column or "").split(":"))
    own = (re.escape(headings.plain(name)) for name in typed if name)
    return "|".join([_SIGNS_OF_LABELS, headings.total_of(labelling.scale), *own])


def _texts(data: bytes, name: str) -> list[str]:
    """Each row on one line, though a heading was wrapped in its cell."""
    texts = office.texts(data, name) if office.holds(data) else [decode(data)]
    return [_QUOTED.sub(lambda cell: " ".join(cell[0].split("\n")), text) for text in texts]


def _told_apart(header: Header) -> Header:
    """REDCap's labels repeat where a questionnaire was given twice. Neither may hide the other."""
    seen, names = Counter[str](), []
    for name, column in zip(header.names, header.columns, strict=True):
        seen[column] += 1
        names.append(f"{name} ({seen[column]})\n{name}" if name and seen[column] > 1 else name)
    return replace(header, names=tuple(names))


def _opening_cells(path: Path) -> list[str]:
    """The cells of the first few lines, among which the headings are."""
    with path.open("rb") as stream:
        head = stream.read(HEAD_BYTES)
        try:
            with decoding(path.name):
                texts = _texts(head + stream.read() if office.holds(head) else head, path.name)
        except InputError:  # Someone's damaged file is reported with their session.
            return []
    rows = (find_header(text, lambda cells: sum(map(bool, cells)) > 1) for text in texts)
    return [cell for header in rows if header for cell in header.columns]


def _less_qualtrics_rows(table: pd.DataFrame) -> pd.DataFrame:
    """Qualtrics puts each question's text under its name, and in a CSV an `ImportId` under that.

    It also exports the answers that the researcher gave in trying the survey out.
    """
    if "distributionchannel" in table:
        table = table[~table["distributionchannel"].isin(["preview", "test"])]
        table = table.reset_index(drop=True)
    if "responseid" not in table or table.empty or table["responseid"][0].startswith("R_"):
        return table
    texts = (" ".join(text.lower().split()) for text in table.iloc[0])
    table = table.set_axis(list(map("{}\n{}".format, table.columns, texts)), axis=1).iloc[1:]
    return table[~table.iloc[:, 0].str.contains("ImportId")].reset_index(drop=True)
