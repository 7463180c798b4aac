"""A study of the user's own, described by `manifest.csv`."""

import math
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

from depscreen.cohorts.cohort import Cohort, Problem, Recording, Split
from depscreen.cohorts.listing import label_rows, parse_sex
from depscreen.errors import InputError
from depscreen.io.sources import Source, find_sources, user_path
from depscreen.models.card import Corpus
from depscreen.scoring.phq import CUT_OFF

NAME = r"manifest\.(?:csv|tsv|xlsx)"
_HIGHEST_PHQ = 27
_LABELS = {
    **dict.fromkeys(("1", "1.0", "1,0", "true", "yes", "depressed", "positive"), 1),
    **dict.fromkeys(("0", "0.0", "0,0", "false", "no", "control", "not depressed", "negative"), 0),
}
_SPLITS: dict[str, Split] = {
    **dict.fromkeys(("", "train", "training"), "train"),
    **dict.fromkeys(("dev", "val", "valid", "validation"), "dev"),
    "test": "test",
}


def read(table: Source, folder: Path, within: Path | None) -> Cohort:
    """Paths start from `folder`, and may not leave `within` where that is set."""
    rows = label_rows(table, "participant", numbers=["phq", "age"])
    labelled = "label" in rows and (rows["label"] != "").any()
    if "path" not in rows or not (labelled or rows["phq"].notna().any()):
        raise InputError(
            f"{table.name} needs the columns participant, path, and label or phq, with values."
        )
    owners = defaultdict(set)
    for path, person in zip(rows["path"], rows["participant"], strict=True):
        owners[path and _resolve(folder, path)].add(person.casefold())
        if path and len(people := owners[_resolve(folder, path)]) > 1:
            raise InputError(f"{table.name} gives {path} to {len(people)} people. Give it to one.")
    found: list[Recording | Problem] = []
    for row in rows.to_dict("records"):
        try:
            found.append(_recording(row, folder, within))
        except InputError as error:
            found.append(Problem(row["participant"], str(error)))
    corpus = Corpus(
        name=folder.name,
        outcome="the cohort's own label" if labelled else f"PHQ ≥ {CUT_OFF}",
        population="A cohort described by its own manifest.",
        terms="Those of the cohort's owner",
        scale="PHQ" if rows["phq"].notna().any() else "",
    )
    cohort = Cohort.of(corpus, found)
    unknown = {cell for cell in rows.get("sex", ()) if cell and parse_sex(cell) == "unknown"}
    note = (
        f"Sex is taken as unknown where it is {', '.join(sorted(unknown))}: write female or male."
    )
    return replace(cohort, notes=(note,) if unknown else ())


def _resolve(folder: Path, typed: str) -> Path:
    return (folder / user_path(typed.replace("\\", "/"))).resolve()


def _recording(row: dict[Any, Any], folder: Path, within: Path | None) -> Recording:
    label, phq, split = row.get("label", "").lower(), row["phq"], row.get("split", "").lower()
    if not (math.isnan(phq) or 0 <= phq <= _HIGHEST_PHQ):
        raise InputError(f"Its phq is {phq:g}, and must lie between 0 and {_HIGHEST_PHQ}.")
    if label not in _LABELS and (label or math.isnan(phq)):
        raise InputError(f"Its label is {label or 'empty'}: give 0 or 1, or a phq score.")
    if split not in _SPLITS:
        raise InputError(f"Its split is {split}: give train, dev or test.")
    if not row["path"]:
        raise InputError("Its path is empty.")
    path = _resolve(folder, row["path"])
    if within and not path.is_relative_to(within):
        raise InputError("Its path lies outside the folder that this server may read.")
    return Recording(
        row["participant"].casefold(),
        _LABELS[label] if label else int(phq >= CUT_OFF),
        tuple(find_sources(path)),
        severity=phq,
        sex=parse_sex(row.get("sex", "")),
        age=row["age"],
        split=_SPLITS[split],
    )
