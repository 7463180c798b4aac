"""EATD: a folder a student, with three spoken answers, their transcripts and an SDS score."""

import math

import pandas as pd

from depscreen.cohorts.cohort import Cohort, Problem, Recording
from depscreen.cohorts.listing import Listing
from depscreen.intake.assemble import Choices
from depscreen.io.tables import decode, to_numbers
from depscreen.models.card import Corpus

SDS_CUT_OFF = 53
EATD = Corpus(
    name="EATD",
    outcome=f"SDS ≥ {SDS_CUT_OFF}",
    population="Mandarin-speaking university students, each giving three spoken answers.",
    terms="Shen, Yang and Lin (arXiv:2202.08210); released for research, with no licence stated",
    scale="SDS",
)


def read(listing: Listing) -> Cohort | None:
    """The `v_` folders are the published test split. Denoised `_out.wav` copies are not used."""
    scores = listing.grouped(r"([tv]_\d+)/new_label\.txt")
    answers = listing.grouped(r"([tv]_\d+)/(?:positive|neutral|negative)\.(?:wav|ogg|flac|txt)")
    found: list[Recording | Problem] = []
    for person, (source, *_) in scores.items():
        score = to_numbers(pd.Series([decode(source.read())])).item()
        found.append(
            Problem(person, f"{source.name} holds no score.")
            if math.isnan(score)
            else Recording(
                person,
                int(score >= SDS_CUT_OFF),
                tuple(answer for answer in answers.get(person, ()) if answer.size),
                severity=score,
                split="test" if person.startswith("v") else "train",
                choices=Choices(one_speaker=True),
            )
        )
    return Cohort.of(EATD, found) if found else None
