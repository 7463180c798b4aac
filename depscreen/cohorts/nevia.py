"""NEVIA's conversations, as a table of what OpenFace and Praat measured in each."""

from dataclasses import replace

from depscreen.cohorts.cohort import Cohort, Problem, Recording
from depscreen.cohorts.listing import Listing, label_rows, parse_sex
from depscreen.errors import InputError
from depscreen.models.card import Corpus
from depscreen.session import AU_INTENSITY

BDI_CUT_OFF = 14
NEVIA = Corpus(
    name="NEVIA",
    outcome=f"BDI ≥ {BDI_CUT_OFF}",
    population=(
        "Adults in Munich, each in two relaxed ten-minute conversations with a stranger. A third "
        "have autism or borderline personality disorder."
    ),
    terms="Plank and colleagues, NEVIA lab, LMU; published with their analysis, no licence stated",
    scale="BDI",
)
_ANY_ILLNESS = (
    "Nearly all of the people with a raised BDI have autism or borderline personality disorder, "
    "so the signal may be of psychiatric illness in general."
)
_MEASURES = {f"{unit.lower()}_mean": unit for unit in AU_INTENSITY} | {
    "articulation_rate": "articulation_rate"
}


def read(listing: Listing) -> Cohort | None:
    table = listing.first(r"measures\.csv")
    try:
        rows = label_rows(table, "dyad", numbers=["bdi", *_MEASURES]) if table else None
    except InputError:  # The name is a common one, and this is some other table.
        return None
    if table is None or rows is None or "person" not in rows or rows["bdi"].isna().all():
        return None
    found = [
        Recording(
            row["person"],
            int(row["bdi"] >= BDI_CUT_OFF),
            (table,),
            severity=row["bdi"],
            sex=parse_sex(row.get("sex", "")),
            group=row["dyad"],
            measured={name: row[column] for column, name in _MEASURES.items()},
        )
        if row["bdi"] >= 0
        else Problem(row["person"], "It has no BDI score.")
        for row in rows.to_dict("records")
    ]
    return replace(Cohort.of(NEVIA, found), warnings=(_ANY_ILLNESS,), conversation="relaxed")
