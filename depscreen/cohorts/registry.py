"""Recognise a cohort's layout."""

import os
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from depscreen.cohorts import daic, depresjon, eatd, lmvd, manifest, mmpsy, mood_answers, nevia
from depscreen.cohorts.cohort import Cohort
from depscreen.cohorts.labelling import Labelling
from depscreen.cohorts.listing import Listing
from depscreen.cohorts.sheet import manifest_in, sheet_in
from depscreen.errors import InputError
from depscreen.intake.assemble import Choices
from depscreen.io.sources import find_sources, user_path, zip_sources
from depscreen.io.tables import SUFFIXES

LAYOUTS: dict[str, Callable[[Listing], Cohort | None]] = {
    "DAIC-WOZ": daic.read_woz,
    "E-DAIC": daic.read_extended,
    "LMVD": lmvd.read,
    "EATD": eatd.read,
    "Depresjon": depresjon.read,
    "OBF-Psychiatric outpatients": depresjon.read_outpatients,
    "MMPsy": mmpsy.read,
    "mood answers": mood_answers.read,
    "NEVIA": nevia.read,
}
_SESSION_ARCHIVE = re.compile(r"(?i)\d+_P\.zip")


class NoCohort(InputError):
    """A path holds no labels: neither a known corpus's, nor a sheet."""


def open_cohort(
    path: str | os.PathLike[str],
    choices: Choices | None = None,
    *,
    labelling: Labelling | None = None,
    within: Path | None = None,
) -> Cohort:
    """List a cohort from a folder, a zip or a label sheet. No recording is opened yet.

    `choices` answer, for every session, the questions that its files may raise.
    """
    cohort = _recognise(user_path(path).resolve(), labelling or Labelling(), within)
    if not cohort.recordings:
        who, why = cohort.problems[0] if cohort.problems else ("anyone", "The labels list no one.")
        raise InputError(f"{path} has no usable participant. For {who}: {why}")
    _check_people(cohort)
    recordings = [
        replace(recording, choices=choices.over(recording.choices)) if choices else recording
        for recording in cohort.recordings
    ]
    return replace(cohort, recordings=recordings)


def _recognise(path: Path, labelling: Labelling, within: Path | None) -> Cohort:
    folder = path if path.is_dir() else path.parent
    if labelling.labels:
        sheet: Path | None = user_path(labelling.labels)
    elif not (sheet := manifest_in(path) if path.is_dir() else None):
        if published := _published(path):
            if labelling != Labelling():
                raise InputError(
                    f"{published.corpus.name} has its own labels. To use others, name their sheet "
                    "with --labels."
                )
            return published
        sheet = sheet_in(path, labelling) if path.is_dir() else path
    if not sheet or sheet.suffix.lower() not in SUFFIXES:
        raise NoCohort(
            f"{sheet or path} is not a cohort. Give a folder of recordings with a label sheet (CSV "
            f"or .xlsx), or one of these with its label files: {', '.join(LAYOUTS)}."
        )
    if within and not sheet.resolve().is_relative_to(within):
        raise InputError(f"{sheet.name} lies outside the folder that this server may read.")
    return manifest.read(sheet, folder, within, labelling)


def _published(path: Path) -> Cohort | None:
    listing = _listing(path)
    found = {name: cohort for name, read in LAYOUTS.items() if (cohort := read(listing))}
    if len(found) > 1:
        raise InputError(f"{path} holds {' and '.join(found)}. Point at one of them.")
    if not found:
        return None
    cohort = found.popitem()[1]
    return replace(cohort, corpus=cohort.corpus.model_copy(update={"public": True}))


def _listing(path: Path) -> Listing:
    """The files as they lie, with the members of any zip that is not one participant's."""
    sources = find_sources(path)
    packed = []
    for source in sources:
        name = Path(source.name).name
        if name.lower().endswith(".zip") and not (_SESSION_ARCHIVE.search(name) or name[0] == "."):
            try:
                packed += zip_sources(path.parent / source.name)
            except InputError:
                if not any(item.suffix.lower() in SUFFIXES for item in path.glob("*")):
                    raise  # Beside a sheet it is someone's session, and costs only that person.
    return Listing([*sources, *packed])


def _check_people(cohort: Cohort) -> None:
    """Refuse a cohort in which one person is on both sides of the official split."""
    splits = defaultdict(set)
    for recording in cohort.recordings:
        splits[recording.person].add(recording.split == "test")
    for person, sides in splits.items():
        if len(sides) > 1:
            raise InputError(f"{person} is both in the test split and outside it. Choose one.")
