"""A study of the user's own: a label sheet, and files that it names or whose names hold its ids."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from depscreen.cohorts import headings
from depscreen.cohorts.cohort import Cohort, Problem, Recording, Split
from depscreen.cohorts.labelling import Labelling, unsure
from depscreen.cohorts.listing import parse_sex
from depscreen.cohorts.matching import Matched, holds, match, tokens
from depscreen.cohorts.sheet import read_sheet
from depscreen.cohorts.totals import Totals, read_totals
from depscreen.errors import InputError
from depscreen.intake.clips import series
from depscreen.intake.folders import RECORDING, study_files
from depscreen.io.amounts import listed
from depscreen.io.choices import Choices
from depscreen.io.sources import Source, find_sources, user_path
from depscreen.io.tables import to_numbers
from depscreen.models.card import Corpus

_LABELS = {
    **dict.fromkeys(("1", "1.0", "1,0", "true", "yes", "depressed", "positive"), 1),
    **dict.fromkeys(("0", "0.0", "0,0", "false", "no", "control", "not depressed", "negative"), 0),
}
_SPLITS: dict[str, Split] = {
    **dict.fromkeys(("", "train", "training"), "train"),
    **dict.fromkeys(("dev", "val", "valid", "validation"), "dev"),
    "test": "test",
}
_OWN_LABEL = "the cohort's own label"
_SAY_WHICH = "Add a path column that says which files go with which row."
_TEXTS = {
    "path": headings.PATH,
    "visit": headings.VISIT,
    "label": headings.LABEL,
    "sex": headings.SEX,
    "age": headings.AGE,
    **{name: name for name in ("split", "speaker", "face")},
}


@dataclass(frozen=True)
class _Row:
    """One row's cells. `fault` says what is wrong with its `score`."""

    person: str
    score: float
    fault: str
    path: str
    visit: str
    label: str
    sex: str
    age: float
    split: str
    speaker: str
    face: str

    @property
    def rated(self) -> bool:
        return bool(self.label or self.fault) or not math.isnan(self.score)


def read(sheet: Path, folder: Path, within: Path | None, labelling: Labelling) -> Cohort:
    """Paths start from `folder`, and may not leave `within` where that is set."""
    table = read_sheet(sheet, labelling)
    totals = read_totals(table, sheet.name, labelling)
    by_path = any((table[name] != "").any() for name in headings.headed(table, headings.PATH))
    sources = [] if by_path else study_files(folder, besides=[sheet])
    column = _id_column(table, sheet.name, labelling, sources)
    rows = _rows(table, column, totals, by_score=labelling.cut_off is not None)
    rows = _of_visit(rows, labelling.visit, sheet.name, sources)
    strays: dict[str, list[Source]] = {}
    if by_path:
        found = list(_by_path(rows, sheet.name, folder, within, totals))
    else:
        matched = match({row.person for row in rows}, sources)
        found, strays = list(_by_name(rows, matched, totals)), _unused(rows, matched)
        found += [Problem(name, f"No id in {sheet.name} fits its name.") for name in matched.strays]
    scored = totals and not any(row.label for row in rows)
    corpus = Corpus(
        name=folder.name,
        outcome=f"{totals.scale} ≥ {totals.cut_off:g}" if totals and scored else _OWN_LABEL,
        population="A cohort described by its own label sheet.",
        terms="Those of the cohort's owner",
        scale=totals.scale if totals else "",
    )
    origin = f"ids from {headings.shown(column)}"
    origin += f", scores from {totals.origin}" if totals else ""
    origin += f", at {labelling.visit}" if labelling.visit else ""
    notes = [*_note_on_sex(rows), f"Read {sheet.name}: {origin}."]
    return replace(Cohort.of(corpus, found), notes=tuple(notes), unlabelled=strays)


def _id_column(table: pd.DataFrame, sheet: str, labelling: Labelling, sources: list[Source]) -> str:
    """REDCap's own number and the study's id may both fit the files, and fit them differently."""
    if labelling.id_column:
        return headings.named(table, labelling.id_column, sheet)
    if "participant" in table:
        return "participant"
    filled = [name for name in table if (table[name] != "").any()]
    likely = headings.headed(filled, headings.ID)

    def pairings_of(columns: list[str]) -> dict[str, list[object]]:
        """For each column that fits any file, what it gives to each row."""
        found = {}
        for column in columns:
            ids = [_person(cell) for cell in table[column]]
            own = {person: row for row, person in enumerate(ids, 1)}
            files: Mapping[str, object] = match(set(ids), sources).files if sources else own
            found[column] = [files.get(person) for person in ids]
        return {column: pairing for column, pairing in found.items() if any(pairing)}

    pairings = pairings_of(likely)
    if pairings and all(each == next(iter(pairings.values())) for each in pairings.values()):
        return next(iter(pairings))
    if not (pairings := pairings or pairings_of(filled)) and likely:
        return likely[0]
    ranked = sorted(pairings or filled, key=lambda column: -table[column].nunique())
    names = [headings.shown(column) for column in ranked]
    question = f"Which column of {sheet} holds the participants' ids?"
    raise unsure("id_column", question, {name: name for name in names})


def _person(cell: str) -> str:
    return re.sub(r"^(\d+)[.,]0$", r"\1", cell.casefold())


def _rows(table: pd.DataFrame, ids: str, totals: Totals | None, *, by_score: bool) -> list[_Row]:
    """Sex and age, which REDCap keeps on one of a person's rows, are given to the others."""
    columns = {name: headings.headed(table, pattern) for name, pattern in _TEXTS.items()}
    scored = table[~pd.isna(totals.values)] if totals else table
    columns["visit"].sort(key=lambda name: scored[name].nunique() < 2)
    cells = pd.DataFrame(
        {"person": table[ids].map(_person)}
        | {name: table[found[0]] if found else "" for name, found in columns.items()}
    )
    for name in ("sex", "age"):
        known = cells[name].where(cells[name] != "").groupby(cells["person"]).transform("first")
        cells[name] = cells[name].where(cells[name] != "", known.fillna(""))
    cells = cells.assign(
        age=to_numbers(cells["age"]),
        label="" if by_score else cells["label"],
        score=totals.values if totals else math.nan,
        fault=totals.faults if totals else "",
    )
    return [_Row(**{str(k): cell for k, cell in row.items()}) for row in cells.to_dict("records")]


def _of_visit(rows: list[_Row], visit: str | None, sheet: str, sources: list[Source]) -> list[_Row]:
    """The rows, with scores for one visit alone. It is asked for where no file's name says."""
    visits = {row.visit: _visit(row.visit) for row in rows if row.rated and row.visit}
    if visit:
        if _visit(visit) not in visits.values():
            others = f" It has {listed(visits)}." if visits else ""
            raise InputError(f"{sheet} has no score for the visit {visit}.{others}")
        unscored: dict[str, Any] = {"score": math.nan, "fault": "", "label": ""}
        return [r if _visit(r.visit) == _visit(visit) else replace(r, **unscored) for r in rows]
    rated = {(row.person, row.visit) for row in rows if row.rated and row.visit and row.person}
    named = any(_is_of(file, each) for file in sources for each in visits.values())
    if sources and not named and len(rated) > len(dict(rated)):
        question = f"{sheet} has scores from several visits. At which were the recordings made?"
        raise unsure("visit", question, {name: name for name in visits})
    return rows


def _note_on_sex(rows: list[_Row]) -> list[str]:
    unknown = sorted({row.sex for row in rows if row.sex and parse_sex(row.sex) == "unknown"})
    advice = "Write female or male, or export labels in place of codes."
    return [f"Sex is taken as unknown where it is {listed(unknown)}. {advice}"] if unknown else []


def _nameless(row: _Row) -> Problem:
    known = [row.path, row.label, "" if math.isnan(row.score) else f"score {row.score:g}"]
    held = f" It holds {listed(filter(None, known))}." if any(known) else ""
    return Problem("A row", f"It has no id.{held}")


def _by_path(
    rows: list[_Row], sheet: str, folder: Path, within: Path | None, totals: Totals | None
) -> Iterator[Recording | Problem]:
    owners = defaultdict(set)
    with_files = {row.person for row in rows if row.path}
    for row in rows:
        if not row.person:
            yield _nameless(row)
        elif row.path:
            path = (folder / user_path(row.path.replace("\\", "/"))).resolve()
            owners[path].add(row.person)
            if len(owners[path]) > 1:
                raise InputError(f"{sheet} gives {row.path} to 2 people. Give it to one.")
            yield _at_path(row, path, within, totals)
        elif row.rated or row.person not in with_files:
            yield Problem(row.person, "Its path is empty.")


def _at_path(
    row: _Row, path: Path, within: Path | None, totals: Totals | None
) -> Recording | Problem:
    if within and not path.is_relative_to(within):
        return Problem(row.person, "Its path lies outside the folder that this server may read.")
    try:
        return _recording(row, find_sources(path), totals)
    except InputError as error:
        return _recording(row, [], totals) if row.fault else Problem(row.person, str(error))


def _by_name(
    rows: list[_Row], matched: Matched, totals: Totals | None
) -> Iterator[Recording | Problem]:
    """A person who was rated more than once needs each visit's name in the files' names."""
    people = defaultdict(list)
    for row in rows:
        people[row.person].append(row)
    yield from map(_nameless, people.pop("", []))
    visits = {_visit(row.visit) for row in rows} - {()}
    for person, own in people.items():
        rated = [row for row in own if row.rated] or own[:1]
        files = matched.files.get(person, [])
        dated = [file for file in files if any(_is_of(file, visit) for visit in visits)]
        repeated = max(Counter(_visit(row.visit) for row in rated).values()) > 1
        if person in matched.doubts:
            yield Problem(person, f"{matched.doubts[person]} {_SAY_WHICH}")
        elif len(rated) > 1 and files and (repeated or not dated):
            yield Problem(person, f"It has {len(rated)} scores. {_SAY_WHICH}")
        else:
            for row in rated:
                visit = [file for file in dated if _is_of(file, _visit(row.visit))]
                by_visit = dated and _visit(row.visit) and (len(rated) > 1 or visit != dated)
                yield _one_occasion(_recording(row, visit if by_visit else files, totals))


def _one_occasion(found: Recording | Problem) -> Recording | Problem:
    """`P1_before.mp4` and `P1_after.mp4` are not one interview, and one score cannot fit both."""
    kinds: dict[str, dict[str, str]] = defaultdict(dict)
    for source in found.sources if isinstance(found, Recording) else ():
        _, name, *deeper = source.name.split("/")
        if not deeper and (kind := RECORDING.search(name.lower())):
            kinds[kind[0]][series(name)] = name
    if apart := next((names.values() for names in kinds.values() if len(names) > 1), None):
        advice = "If they are one, put them in a subfolder; if not, add a visit or path column."
        return Problem(found.person, f"{listed(apart)} may be different interviews. {advice}")
    return found


def _visit(cell: str) -> tuple[str, ...]:
    return tokens(re.sub(r"(?i)_arm_\d+$|\(arm .*", "", cell))


def _is_of(file: Source, visit: tuple[str, ...]) -> bool:
    """A visit that is a bare number has to follow a word such as `visit`."""
    name = tokens(file.name.partition("/")[2])
    if len(visit) == 1 and visit[0].isdigit():
        words = ("visit", "v", "timepoint", "t", "session", "ses", "wave")
        return any(holds(name, (word, *visit)) for word in words)
    return bool(visit) and holds(name, visit)


def _unused(rows: list[_Row], matched: Matched) -> dict[str, list[Source]]:
    """The files of those who have no score or no row. They can still be measured."""
    rated = {row.person for row in rows if row.rated and not row.fault}
    waiting = matched.files.keys() - rated - matched.doubts.keys()
    return {person: matched.files[person] for person in sorted(waiting)} | matched.strays


def _recording(row: _Row, sources: list[Source], totals: Totals | None) -> Recording | Problem:
    label, split = row.label.lower(), row.split.lower()
    faults = {
        row.fault: bool(row.fault),
        f"Its label is {label}: give 0 or 1.": bool(label) and label not in _LABELS,
        "It has no label or score.": not row.rated,
        f"Its split is {split}: give train, dev or test.": split not in _SPLITS,
        f"Its face is {row.face}: give a number.": bool(row.face) and not row.face.isdecimal(),
    }
    if fault := next((fault for fault, found in faults.items() if found), None):
        return Problem(row.person, fault)
    return Recording(
        row.person,
        _LABELS[label] if label else int(totals is not None and row.score >= totals.cut_off),
        tuple(sources),
        severity=row.score,
        sex=parse_sex(row.sex),
        age=row.age,
        split=_SPLITS[split],
        choices=Choices(row.speaker or None, face_id=int(row.face) if row.face else None),
    )
