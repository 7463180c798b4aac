"""Screen many sessions. One that fails becomes a row with its reason."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from depscreen.errors import ChoiceNeeded, DepscreenError, InputError
from depscreen.features.inputs import Inputs
from depscreen.intake.files import Intake
from depscreen.intake.folders import (
    ARCHIVE,
    flat_sessions,
    own_folders,
    study_files,
    zipped_sessions,
)
from depscreen.intake.unattended import Unattended, read_unattended
from depscreen.io.choices import Choices
from depscreen.io.sources import Source, natural_order
from depscreen.language.reader import with_reading
from depscreen.models.pack import Pack
from depscreen.progress import Progress, silent, within
from depscreen.scoring.early_safety import early_safety
from depscreen.scoring.outcome import Settings
from depscreen.scoring.result import Screening
from depscreen.scoring.screen import screen
from depscreen.session import Session

LOOSE = "A loose file is not a session. Put it in its participant's folder."
_URGENCY = {"positive": 0, "inconclusive": 1, "not screened": 2, "negative": 3}


@dataclass
class Case:
    """With no `result`, `unscored` has the label, date and safety, and `choice` what to ask.

    `words` is the session less its recordings.
    """

    name: str
    result: Screening | None
    problem: str = ""
    unscored: Screening | None = None
    choice: ChoiceNeeded | None = None
    review: str = ""
    words: Session | None = None

    @property
    def record(self) -> Screening | None:
        return self.result or self.unscored

    @property
    def safety_flag(self) -> bool:
        return bool(self.record and self.record.safety_flag)


def group_sessions(sources: Sequence[Source]) -> dict[str, list[Source]]:
    """Each subfolder or archive is one session; with none, the files that share a name are.

    Names start with the caseload's own folder. A lone zip may be that folder.
    """
    if len(sources) == 1:
        sources = zipped_sessions(sources[0]) or sources
    sessions: dict[str, list[Source]] = defaultdict(list)
    for source in sources:
        parts = source.name.split("/")
        name = parts[min(1, len(parts) - 1)]
        if not name.startswith((".", "__MACOSX")):
            sessions[name].append(source)
    if all(is_loose(files[0]) for files in sessions.values()):
        loose = [source for files in sessions.values() for source in files]
        if not (flat := flat_sessions(loose)):
            raise InputError(
                "There are no sessions here. Put each in its own subfolder or archive, or name "
                "each person's files by their id."
            )
        for name, files in flat.items():
            names = [source.name.rpartition("/")[2] for source in files]
            sessions = {key: each for key, each in sessions.items() if key not in names}
            sessions[name] = [
                replace(source, name=f"sessions/{name}/{file}")
                for source, file in zip(files, names, strict=True)
            ]
    return dict(sorted(sessions.items(), key=lambda item: natural_order(item[0])))


def find_sessions(folder: Path, *, besides: Iterable[Path] = ()) -> dict[str, list[Source]]:
    """The sessions in a folder on disk. An empty subfolder is one too, so that it gets a row."""
    made = {path.resolve() for path in besides} | own_folders(folder.resolve())
    sessions = group_sessions(study_files(folder, besides=made))
    items = sorted(folder.glob("[!._]*"))
    subfolders = (item.name for item in items if item.is_dir() and item.resolve() not in made)
    return sessions | {name: [] for name in subfolders if name not in sessions}


def screen_all(
    sessions: Mapping[str, Sequence[Source]],
    pack: Pack,
    choices: Choices,
    *,
    cache: Path | None = None,
    progress: Progress = silent,
    **options: Any,
) -> list[Case]:
    """Screen each with `screen`'s options. Tracks and transcripts are kept in `cache`."""
    cases = []
    for done, (name, sources) in enumerate(sessions.items()):
        step = within(progress, done, len(sessions))
        step("Screening sessions", 0)
        cases.append(_screen_one(name, sources, pack, choices, cache, step, options))
    progress("Screening sessions", 1)
    return by_urgency(cases)


def _screen_one(
    name: str,
    sources: Sequence[Source],
    pack: Pack,
    choices: Choices,
    cache: Path | None,
    progress: Progress,
    options: dict[str, Any],
) -> Case:
    if any(map(is_loose, sources)):
        return Case(name, None, LOOSE)
    read, embedding = Unattended(Intake(), choices), pack.card.needs_face_embedding
    try:
        read = read_unattended(sources, choices, cache, face_embedding=embedding, progress=progress)
        session = with_reading(read.session())
        result = screen(session, pack, **options)
    except Exception as error:  # Whatever goes wrong with one session, the others are screened.
        told = isinstance(error, DepscreenError | OSError)
        problem = str(error) if told else f"It failed unexpectedly ({type(error).__name__})."
        choice = ChoiceNeeded(*error.args) if isinstance(error, ChoiceNeeded) else None
        details = read.intake.details
        unscored = Screening(
            label=details.label or ARCHIVE.sub("", name),
            invented=details.invented,
            settings=Settings(date=options.get("date") or details.date or dt.date.today()),
            safety=early_safety(read.intake, read.choices) or None,
            warnings=(f"Not screened. {choice.question if choice else problem}",),
            inputs=Inputs(),
            scores={},
            pack=pack.card.model_copy(update={"seen": ()}),
        )
        return Case(name, None, problem, unscored, choice)
    labelled = result.replace(label=result.label or ARCHIVE.sub("", name))
    words = Session(transcript=session.transcript, reading=session.reading)
    return Case(name, labelled, review=read.review, words=words)


def is_loose(source: Source) -> bool:
    return source.name.count("/") < 2 and not ARCHIVE.search(source.name)


def by_urgency(cases: Iterable[Case]) -> list[Case]:
    """Stated risk first, then hints, then positive, inconclusive, unscreened and negative."""
    return sorted(cases, key=_urgency)


def _urgency(case: Case) -> tuple[bool, bool, int, float]:
    stated = case.record and (
        any(each.kind == "stated" for each in case.record.safety or ())
        or (case.record.phq and case.record.phq.self_harm)
    )
    safety = not stated, not case.safety_flag
    if case.result is None:
        return *safety, _URGENCY["not screened"], 0
    outcome = case.result.outcome
    return *safety, _URGENCY[outcome.decision], -(outcome.probability or 0)
