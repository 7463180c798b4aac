"""Screen many sessions. One that fails becomes a row with its reason."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from depscreen.errors import DepscreenError, InputError
from depscreen.intake.assemble import Choices, assemble_whole
from depscreen.intake.files import Intake, read_files
from depscreen.io.sources import Source, find_sources, natural_order
from depscreen.language.quotation import RiskQuotation
from depscreen.models.pack import Pack
from depscreen.progress import Progress, silent
from depscreen.scoring.early_safety import early_safety
from depscreen.scoring.result import Screening
from depscreen.scoring.screen import screen

ARCHIVE = re.compile(r"(?i)\.(zip|tar\.gz|tgz|tar)$")
_URGENCY = {"positive": 0, "inconclusive": 1, "not screened": 2, "negative": 3}


@dataclass
class Case:
    name: str
    result: Screening | None
    problem: str = ""
    unscored_safety: tuple[RiskQuotation, ...] = ()

    @property
    def safety_flag(self) -> bool:
        if self.result:
            return self.result.safety_flag
        return any(quotation.kind != "history" for quotation in self.unscored_safety)


def group_sessions(sources: Sequence[Source]) -> dict[str, list[Source]]:
    """Each subfolder or archive is one session. Names start with the caseload's own folder."""
    sessions: dict[str, list[Source]] = defaultdict(list)
    for source in sources:
        parts = source.name.split("/")
        name = parts[min(1, len(parts) - 1)]
        if not name.startswith((".", "__MACOSX")):
            sessions[name].append(source)
    if all(_is_loose(files[0]) for files in sessions.values()):
        raise InputError("There are no sessions here. Put each in its own subfolder or archive.")
    return dict(sorted(sessions.items(), key=lambda item: natural_order(item[0])))


def find_sessions(folder: Path, *, besides: Iterable[Path] = ()) -> dict[str, list[Source]]:
    """The sessions in a folder on disk. An empty subfolder is one too, so that it gets a row."""
    sessions = group_sessions(find_sources(folder))
    for output in besides:
        if output.resolve().parent == folder.resolve():
            sessions.pop(output.name, None)
    subfolders = (item.name for item in sorted(folder.glob("[!._]*")) if item.is_dir())
    return sessions | {name: [] for name in subfolders if name not in sessions}


def screen_all(
    sessions: Mapping[str, Sequence[Source]],
    pack: Pack,
    choices: Choices,
    *,
    progress: Progress = silent,
    **options: Any,
) -> list[Case]:
    """Screen each with `screen`'s options."""
    cases = []
    for done, (name, sources) in enumerate(sessions.items()):
        progress("Screening sessions", done / len(sessions))
        cases.append(_screen_one(name, sources, pack, choices, options))
    progress("Screening sessions", 1)
    return by_urgency(cases)


def _screen_one(
    name: str, sources: Sequence[Source], pack: Pack, choices: Choices, options: dict[str, Any]
) -> Case:
    if any(_is_loose(source) for source in sources):
        return Case(
            name, None, "A loose file is not a session. Put it in its participant's folder."
        )
    intake = Intake()
    try:
        intake = read_files(
            sources, face_embedding=pack.card.needs_face_embedding, pictures=not choices.skip_video
        )
        result = screen(assemble_whole(intake, choices), pack, **options)
    except Exception as error:  # Whatever goes wrong with one session, the others are screened.
        told = isinstance(error, DepscreenError | OSError)
        problem = str(error) if told else f"It failed unexpectedly ({type(error).__name__})."
        return Case(name, None, problem, early_safety(intake, choices))
    return Case(name, result.replace(label=result.label or ARCHIVE.sub("", name)))


def _is_loose(source: Source) -> bool:
    return source.name.count("/") < 2 and not ARCHIVE.search(source.name)


def by_urgency(cases: Iterable[Case]) -> list[Case]:
    """Safety flags first, then positive, inconclusive, unscreened and negative sessions."""
    return sorted(cases, key=_urgency)


def _urgency(case: Case) -> tuple[bool, int, float]:
    if case.result is None:
        return not case.safety_flag, _URGENCY["not screened"], 0
    outcome = case.result.outcome
    return not case.safety_flag, _URGENCY[outcome.decision], -(outcome.probability or 0)
