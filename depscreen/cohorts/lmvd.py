"""LMVD: an OpenFace file and a one-number label file for each video blog."""

import re
from dataclasses import replace

from depscreen.cohorts.cohort import Cohort, Problem, Recording
from depscreen.cohorts.listing import Listing
from depscreen.io.sources import Source
from depscreen.io.tables import decode
from depscreen.models.card import Corpus

LMVD = Corpus(
    name="LMVD",
    outcome="a video blog labelled as depressed, not a diagnosis or a questionnaire",
    population="Video blogs from public platforms (He et al., 2024).",
    terms="See its figshare record, 10.6084/m9.figshare.25698351",
)
_NO_IDS = (
    "LMVD has no person ids, so one person's videos may lie on both sides of a split and the "
    "figures may flatter."
)


def read(listing: Listing) -> Cohort | None:
    tracks = _by_number(listing, r"Video_feature/(\d+)\.csv")
    if not tracks:
        return None
    labels = _by_number(listing, r"(\d+)_Depression\.csv")
    found: list[Recording | Problem] = []
    for sample, track in tracks.items():
        label = sample in labels and re.search(
            r"(?m)^\W*([01])(?:[.,]0+)?\W*\Z", decode(labels[sample].read())
        )
        found.append(
            Recording(sample, int(label[1]), (track,))
            if label
            else Problem(sample, "It has no label of 0 or 1. Put label.zip beside the features.")
        )
    return replace(Cohort.of(LMVD, found), warnings=(_NO_IDS,))


def _by_number(listing: Listing, pattern: str) -> dict[str, Source]:
    return {str(int(match[1])): source for match, source in listing.matching(pattern)}
