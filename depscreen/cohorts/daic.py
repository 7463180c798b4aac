"""DAIC-WOZ and E-DAIC: an archive or folder a participant, and a label file a split."""

import math
from collections.abc import Iterator
from dataclasses import replace

from depscreen.cohorts.cohort import Cohort, Problem, Recording, Split
from depscreen.cohorts.listing import Listing, label_rows, parse_sex
from depscreen.io.sources import Source
from depscreen.models.card import Corpus
from depscreen.scoring.phq import CUT_OFF

WOZ_IDS, EXTENDED_IDS = range(300, 493), range(600, 719)

_TERMS = "USC Institute for Creative Technologies, under a signed agreement"
WOZ = Corpus(
    name="DAIC-WOZ",
    outcome="PHQ-8 ≥ 10",
    population="Adults in the United States, interviewed by an animated agent that a person drove.",
    terms=_TERMS,
    scale="PHQ-8",
)
EXTENDED = Corpus(
    name="E-DAIC",
    outcome="PHQ-8 ≥ 10",
    population="DAIC-WOZ's adults, and more who were interviewed by an autonomous agent.",
    terms=_TERMS,
    scale="PHQ-8",
)
_WOZ_LABELS: dict[Split, str] = {
    "train": r"train_split_Depression_AVEC2017",
    "dev": r"dev_split_Depression_AVEC2017",
    "test": r"full_test_split",
}
_EXTENDED_LABELS: dict[Split, str] = {split: f"{split}_split" for split in _WOZ_LABELS}


def read_woz(listing: Listing) -> Cohort | None:
    return _read(listing, WOZ, _WOZ_LABELS)


def read_extended(listing: Listing) -> Cohort | None:
    return _read(listing, EXTENDED, _EXTENDED_LABELS)


def _read(listing: Listing, corpus: Corpus, names: dict[Split, str]) -> Cohort | None:
    tables = {split: listing.first(rf"{name}\.(?:csv|xlsx)") for split, name in names.items()}
    # An archive wins over its own unpacked copy.
    files = listing.grouped(r"(\d+)_P/.+") | listing.grouped(r"(\d+)_P\.(?:zip|tar\.gz|tgz|tar)")
    if not (files and any(tables.values())):
        return None
    found = [
        item for split, table in tables.items() if table for item in _people(table, split, files)
    ]
    labelled = {item.person for item in found}
    found += [Problem(person, "No label file lists it.") for person in files.keys() - labelled]
    absent = [f"{names[split]}.csv" for split, table in tables.items() if not table]
    notes = (f"Label files not found: {', '.join(absent)}.",) if absent else ()
    return replace(Cohort.of(corpus, found), notes=notes)


def _people(
    table: Source, split: Split, files: dict[str, tuple[Source, ...]]
) -> Iterator[Recording | Problem]:
    """Labels come from the score, since the files' own binary column contradicts it for some."""
    rows = label_rows(table, "participant_id", numbers=["phq8_score", "phq_score"])
    for row in rows.assign(score=rows["phq8_score"].fillna(rows["phq_score"])).to_dict("records"):
        person = row["participant_id"].removesuffix(".0")
        if math.isnan(row["score"]):
            yield Problem(person, f"{table.name} gives it no PHQ score.")
        else:
            yield Recording(
                person,
                int(row["score"] >= CUT_OFF),
                files.get(person, ()),
                severity=row["score"],
                sex=parse_sex(row.get("gender", ""), {"0": "female", "1": "male"}),
                split=split,
            )
