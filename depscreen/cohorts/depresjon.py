"""Depresjon, and the outpatients that OBF-Psychiatric recorded with the same watch."""

import math
from dataclasses import replace
from typing import Any

from depscreen.cohorts.cohort import Cohort, Problem, Recording
from depscreen.cohorts.listing import Listing, label_rows, parse_sex
from depscreen.io.choices import Choices
from depscreen.io.sources import Source
from depscreen.models.card import Corpus
from depscreen.session import ACTIWATCH_AW4

MADRS_CUT_OFF = 20
_OBF = "OBF-Psychiatric (doi:10.5281/zenodo.13754984), CC BY 4.0"
DEPRESJON = Corpus(
    name="Depresjon",
    outcome="clinical diagnosis of unipolar or bipolar depression, against healthy controls",
    population="Patients, some in hospital, and healthy controls in Norway, wearing an Actiwatch.",
    terms=f"Garcia-Ceja et al., MMSys 2018; re-released in {_OBF}",
)
OUTPATIENTS = Corpus(
    name="OBF-Psychiatric outpatients",
    outcome=f"MADRS ≥ {MADRS_CUT_OFF}",
    population="Psychiatric outpatients in Norway, wearing an Actiwatch.",
    terms=_OBF,
    scale="MADRS",
)
_HEALTHY_CONTROLS = (
    "It learned to tell patients from healthy people, not depression from other conditions: "
    "illness, sedation or not working can look the same."
)


def read(listing: Listing) -> Cohort | None:
    table = listing.first(r"scores\.(?:csv|xlsx)")
    files = listing.grouped(r"((?:condition|control)_\d+)\.csv")
    if not (table and files):
        return None
    found = [
        _recording(row, files, label=row["number"].lower().startswith("condition"))
        for row in label_rows(table, "number", numbers=["days"]).to_dict("records")
    ]
    return replace(Cohort.of(DEPRESJON, found), warnings=(_HEALTHY_CONTROLS,), setting="general")


def read_outpatients(listing: Listing) -> Cohort | None:
    files = listing.grouped(r"((?:adhd|clinical)_\d+)\.csv")
    found = [
        Problem(row["number"], "It has no MADRS score.")
        if math.isnan(row["madrs"])
        else _recording(row, files, label=row["madrs"] >= MADRS_CUT_OFF)
        for _, table in listing.matching(r"(?:adhd|clinical)-info\.csv")
        for row in label_rows(table, "number", numbers=["days", "madrs"]).to_dict("records")
    ]
    return Cohort.of(OUTPATIENTS, found) if found else None


def _recording(
    row: dict[Any, Any], files: dict[str, tuple[Source, ...]], *, label: bool
) -> Recording:
    """After its `days`, a watch lay on a table, mostly among the controls."""
    return Recording(
        row["number"],
        int(label),
        files.get(row["number"].lower(), ()),
        severity=row.get("madrs", math.nan),
        sex=parse_sex(row.get("gender", ""), {"1": "female", "2": "male"}),
        choices=Choices(device=ACTIWATCH_AW4),
        worn_days=None if math.isnan(row["days"]) else row["days"],
    )
