"""Typed answers about mood and worry: `dep_wor_data` of the R package `topics`, saved as CSV."""

import math

from depscreen.cohorts.cohort import Cohort, Problem, Recording
from depscreen.cohorts.listing import Listing, answers_file, label_rows, parse_sex
from depscreen.models.card import Corpus
from depscreen.scoring.phq import CUT_OFF

MOOD_ANSWERS = Corpus(
    name="Mood answers",
    outcome="PHQ-9 ≥ 10",
    population=(
        "Adults who typed answers about their mood and worry during the COVID-19 pandemic. "
        "Few were over 65."
    ),
    terms="Gu, Kjell and colleagues; dep_wor_data in the R package topics, GPL-3",
    scale="PHQ-9",
    typed=True,
)


def read(listing: Listing) -> Cohort | None:
    table = listing.first(r"dep_wor_data\.(?:csv|xlsx)")
    if table is None:
        return None
    found: list[Recording | Problem] = []
    rows = label_rows(table, "deptext", numbers=["phq9tot", "age"]).to_dict("records")
    for number, row in enumerate(rows, 1):
        person = row.get("id", str(number))
        if math.isnan(row["phq9tot"]) or not row["deptext"]:
            found.append(Problem(person, "It has no PHQ-9 score, or no answer."))
            continue
        found.append(
            Recording(
                person,
                int(row["phq9tot"] >= CUT_OFF),
                (answers_file([row["deptext"], row.get("wortext", "")]),),
                severity=row["phq9tot"],
                # The texts show that 0 is female, though the package's help says the reverse.
                sex=parse_sex(row.get("gender", ""), {"0": "female", "1": "male"}),
                age=row["age"],
            )
        )
    return Cohort.of(MOOD_ANSWERS, found)
