"""Recognise a cohort's layout."""

import os
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from depscreen.cohorts import daic, depresjon, eatd, lmvd, manifest, mood_answers, nevia
from depscreen.cohorts.cohort import Cohort
from depscreen.cohorts.listing import Listing
from depscreen.errors import InputError
from depscreen.intake.assemble import Choices
from depscreen.io.sources import find_sources, user_path, zip_sources

LAYOUTS: dict[str, Callable[[Listing], Cohort | None]] = {
    "DAIC-WOZ": daic.read_woz,
    "E-DAIC": daic.read_extended,
    "LMVD": lmvd.read,
    "EATD": eatd.read,
    "Depresjon": depresjon.read,
    "OBF-Psychiatric outpatients": depresjon.read_outpatients,
    "mood answers": mood_answers.read,
    "NEVIA": nevia.read,
}
_SESSION_ARCHIVE = re.compile(r"(?i)\d+_P\.zip")


def open_cohort(
    path: str | os.PathLike[str], choices: Choices | None = None, *, within: Path | None = None
) -> Cohort:
    """List a cohort from a folder, a zip or a manifest. No recording is opened yet.

    `choices` answer, for every session, the questions that its files may raise.
    """
    cohort = _recognise(user_path(path).resolve(), within)
    if not cohort.recordings:
        who, why = cohort.problems[0] if cohort.problems else ("anyone", "The labels list no one.")
        raise InputError(f"{path} has no usable participant. For {who}: {why}")
    _check_people(cohort)
    recordings = [
        replace(recording, choices=choices.over(recording.choices)) if choices else recording
        for recording in cohort.recordings
    ]
    return replace(cohort, recordings=recordings)


def _recognise(path: Path, within: Path | None) -> Cohort:
    folder = path if path.is_dir() else path.parent
    manifests = [
        item for item in folder.glob("*") if re.fullmatch(manifest.NAME, item.name.lower())
    ]
    if not (path.is_dir() and manifests):
        listing = _listing(path)
        found = {name: cohort for name, read in LAYOUTS.items() if (cohort := read(listing))}
        if len(found) > 1:
            raise InputError(f"{path} holds {' and '.join(found)}. Point at one of them.")
        if found:
            cohort = found.popitem()[1]
            return replace(cohort, corpus=cohort.corpus.model_copy(update={"public": True}))
        manifests = [path] if path.suffix.lower() in (".csv", ".tsv", ".xlsx") else []
    if not manifests:
        raise InputError(
            f"{path} is not a cohort. Give a folder with a manifest.csv, or one of these with its "
            f"label files: {', '.join(LAYOUTS)}."
        )
    if within and not manifests[0].resolve().is_relative_to(within):
        raise InputError(f"{manifests[0].name} lies outside the folder that this server may read.")
    return manifest.read(find_sources(manifests[0])[0], folder, within)


def _listing(path: Path) -> Listing:
    """The files as they lie, with the members of any zip that is not one participant's."""
    sources = find_sources(path)
    packed = [
        member
        for source in sources
        if source.name.lower().endswith(".zip")
        and not _SESSION_ARCHIVE.search(source.name)
        and not Path(source.name).name.startswith(".")
        for member in zip_sources(path.parent / source.name)
    ]
    return Listing([*sources, *packed])


def _check_people(cohort: Cohort) -> None:
    """Refuse a cohort in which one person is on both sides of the official split."""
    splits = defaultdict(set)
    for recording in cohort.recordings:
        splits[recording.person].add(recording.split == "test")
    for person, sides in splits.items():
        if len(sides) > 1:
            raise InputError(f"{person} is both in the test split and outside it. Choose one.")
