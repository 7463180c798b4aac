"""What a training run hands over besides the pack: figures, tables, and who was left out."""

from itertools import product
from pathlib import Path
from typing import get_args

import numpy as np
import pandas as pd

from depscreen.cohorts.cohort import Problem
from depscreen.errors import InputError
from depscreen.intake.folders import PREDICTIONS
from depscreen.io.outputs import write_whole
from depscreen.models.pack import Pack, check_creatable
from depscreen.progress import Progress, silent
from depscreen.report.figures import CURVES, FUSED, METRICS, Files, pack_files
from depscreen.report.spreadsheet import to_csv
from depscreen.schema import Modality
from depscreen.training.attributions import FIGURES, attribution_files, cohort_attributions
from depscreen.training.predictions import predictions
from depscreen.training.train import Trained

SKIPPED, DECLINED, TO_CHECK = "Skipped", "Declined", "Check"
_UNLIKE = "Its language, watch or tracker is unlike that of the others."
_ATTRIBUTIONS, _PEOPLE = "attributions", "left-out-and-to-check.csv"
_ALL_NAMES = (
    METRICS,
    PREDICTIONS,
    _PEOPLE,
    f"{_ATTRIBUTIONS}.csv",
    *(f"{_ATTRIBUTIONS}-{kind}.svg" for kind in FIGURES),
    *(f"{kind}-{name}.svg" for kind, name in product(CURVES, [*get_args(Modality), FUSED])),
)


def check_report_folder(folder: Path, pack: Path, *, overwrite: bool) -> None:
    """Refuse, before any work is done, a place where a report would leak or lose something."""
    place = folder.resolve()
    if place.is_relative_to(pack.resolve()):
        raise InputError("The report names participants, so it cannot lie inside the pack.")
    check_creatable(folder)
    if place.exists() and not (place.is_dir() and (_is_empty(place) or _is_report(place))):
        raise InputError(f"{folder} exists and is not a report. Choose a new folder.")
    if _is_report(place) and not overwrite:
        raise InputError(f"{folder} already holds a report. Choose another, or use --overwrite.")


def accounts(trained: Trained) -> dict[str, list[Problem]]:
    """Who was skipped, whom a model declined, and whose transcript was made here."""
    declined = []
    for judged in trained.judged:
        table = judged.table
        for modality, raw in zip(judged.modalities, judged.raw.T, strict=True):
            key = trained.models[modality].feature_key
            rows = judged.rows[np.isnan(raw) & table.supplied(modality)[judged.rows]]
            for row in np.unique(rows).tolist():
                entry, person = table.entries[row], table.recordings[row].person
                why = _UNLIKE if entry.has_features(key) else entry.note(key)
                declined.append(Problem(person, f"By the {modality} model. {why}"))
    table = trained.judged[0].table
    reviews = zip(table.recordings, table.overviews, strict=True)
    return {
        SKIPPED: list(trained.findings.problems),
        DECLINED: declined,
        TO_CHECK: [Problem(each.person, seen.review) for each, seen in reviews if seen.review],
    }


def write_report(
    folder: Path, trained: Trained, pack: Pack, cache: Path, *, progress: Progress = silent
) -> None:
    """An earlier report's files are replaced or removed, and any others are left."""
    progress("Drawing the figures", 0)
    people = [(what, *each) for what, found in accounts(trained).items() for each in found]
    files = {
        PREDICTIONS: to_csv(predictions(trained.judged, fused=pack.card.fused is not None)),
        _PEOPLE: to_csv(pd.DataFrame(people, columns=["what", "participant", "why"])),
        **pack_files(pack.card),
        **_attributions(trained, pack, cache, progress),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        write_whole(folder / name, content)
    for name in set(_ALL_NAMES) - files.keys():
        (folder / name).unlink(missing_ok=True)
    progress("Drawing the figures", 1)


def _attributions(trained: Trained, pack: Pack, cache: Path, progress: Progress) -> Files:
    """Nothing where the pack has no face model that gives any."""
    table = trained.judged[0].table
    scored = [table.recordings[row] for row in np.unique(trained.judged[0].rows).tolist()]
    try:
        found, _ = cohort_attributions(scored, pack, cache, progress=progress)
    except InputError:
        return {}
    return attribution_files(found, pack, _ATTRIBUTIONS)


def _is_empty(folder: Path) -> bool:
    return not any(folder.iterdir())


def _is_report(folder: Path) -> bool:
    return (folder / PREDICTIONS).is_file()
