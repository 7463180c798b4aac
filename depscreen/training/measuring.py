"""The measures table: a row a session, and its data dictionary."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd
from joblib import Parallel, delayed

from depscreen.cohorts.cohort import Cohort, Recording
from depscreen.errors import DepscreenError
from depscreen.features.dictionary import FAMILIES, measure
from depscreen.intake.unattended import read_unattended
from depscreen.io.amounts import counted
from depscreen.io.choices import Choices
from depscreen.io.sources import Source
from depscreen.progress import Progress, silent
from depscreen.scoring.caseload import LOOSE, is_loose

Row = dict[str, object]
_ABOUT = {
    "session": ("text", "The session's folder, archive or first file."),
    "participant": ("text", "The id in the label sheet, in lower case."),
    "label": ("0 or 1", "1 for depressed, by the label sheet."),
    "score": ("points", "The questionnaire's total, by the label sheet."),
    "sex": ("female, male or unknown", "By the label sheet."),
    "remarks": ("text", "Why measures are missing, and what to check."),
}


@dataclass(frozen=True)
class Wanted:
    """A session to measure: a cohort's `recording`, or files alone. With a `problem`, neither."""

    name: str
    sources: Sequence[Source] = ()
    choices: Choices = field(default_factory=Choices)
    recording: Recording | None = None
    problem: str = ""


def from_sessions(sessions: Mapping[str, Sequence[Source]], choices: Choices) -> list[Wanted]:
    return [
        Wanted(name, sources, choices, problem=LOOSE * any(map(is_loose, sources)))
        for name, sources in sessions.items()
    ]


def from_cohort(cohort: Cohort, choices: Choices) -> list[Wanted]:
    """Files are measured even where their label is missing."""
    labelled = (
        Wanted(each.name, each.sources, replace(each.choices, one_person=True), each)
        for each in cohort.recordings
    )
    unlabelled = (Wanted(name, files, choices) for name, files in cohort.unlabelled.items())
    problems = (
        Wanted(who, problem=why) for who, why in cohort.problems if who not in cohort.unlabelled
    )
    return [*labelled, *unlabelled, *problems]


def measure_all(
    wanted: Sequence[Wanted], cache: Path | None = None, *, progress: Progress = silent
) -> list[Row]:
    """Tracks and transcripts are kept in `cache`. A session that fails gets its reason."""
    rows: list[Row] = []
    progress("Measuring sessions", 0)
    for row in Parallel(return_as="generator")(delayed(_row)(each, cache) for each in wanted):
        rows.append(row)
        progress("Measuring sessions", len(rows) / len(wanted))
    return rows


def measures_table(rows: Sequence[Row]) -> pd.DataFrame:
    """Always the same columns, empty where nothing was measured."""
    return pd.DataFrame(rows, columns=dictionary()["measure"].tolist(), dtype=object)


def to_tell(rows: Sequence[Row]) -> list[str]:
    """Safety flags first; then who was not measured, and whose transcript was made here."""
    flagged = [str(row["session"]) for row in rows if row.get("safety") in ("stated", "hint")]
    failed = [row for row in rows if "review" not in row]
    return [
        *[f"Flagged for safety: {', '.join(flagged)}"] * bool(flagged),
        *(f"Not measured, {row['session']}: {row['remarks']}" for row in failed),
        *(f"Check {row['session']}: {row['review']}" for row in rows if row.get("review")),
        f"Measured {len(rows) - len(failed)} of {counted(len(rows), 'session')}.",
    ]


def dictionary() -> pd.DataFrame:
    about = [(name, "session", *described) for name, described in _ABOUT.items()]
    measures = [
        (each.name, family.name, each.unit, each.meaning)
        for family in FAMILIES
        for each in family.definitions
    ]
    return pd.DataFrame(about + measures, columns=["measure", "group", "unit", "definition"])


def _row(wanted: Wanted, cache: Path | None) -> Row:
    row: Row = {"session": wanted.name, "remarks": wanted.problem}
    if known := wanted.recording:
        row |= {"participant": known.person, "label": known.label, "sex": known.sex}
        row["score"] = known.severity
    if wanted.problem:
        return row
    try:
        read = read_unattended(wanted.sources, wanted.choices, cache)
        session = known.trim(read.session()) if known else read.session()
    except (DepscreenError, OSError) as error:
        return row | {"remarks": str(error)}
    values, remarks = measure(session)
    invented = ["Invented, not a real person."] * session.invented
    return (
        row
        | values
        | {
            "remarks": " ".join([*invented, *remarks, *session.warnings]),
            "review": read.review,
        }
    )
