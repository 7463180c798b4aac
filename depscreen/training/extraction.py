"""Read a cohort once, in parallel, into cached features."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from joblib import Parallel, delayed

from depscreen.cohorts.cohort import Cohort, Problem, Recording
from depscreen.cohorts.overlap import content_digest, content_digests
from depscreen.errors import Declined, InputError
from depscreen.features.inputs import summarise, supplied
from depscreen.intake.unattended import wants_tracking
from depscreen.io.amounts import counted, listed
from depscreen.language.detection import ENGLISH
from depscreen.language.questionnaire import without_questionnaire
from depscreen.media.face.model_file import read_model
from depscreen.models.base import Model
from depscreen.progress import Progress, silent
from depscreen.session import Session
from depscreen.training import shortcuts
from depscreen.training.cache import CacheFolder
from depscreen.training.recipe import Choice
from depscreen.training.table import Overview, Table

_OVERVIEW = "overview-2"
_GLIMPSE = 6
_SAMPLING = "Reading a first few sessions"
_READ_A_TRACK = ("face", "face_measures", "joint")


def extract(
    cohort: Cohort,
    models: Sequence[Model],
    cache: Path,
    *,
    progress: Progress = silent,
    stage: str = "Reading sessions",
) -> Table:
    """Compute whatever the cache lacks. A recording that cannot be read becomes a problem."""
    by_key = {model.feature_key: model for model in models}
    entries = [CacheFolder(cache.resolve() / recording.stamp) for recording in cohort.recordings]
    pending = [
        row for row, entry in enumerate(entries) if not all(map(entry.has, [_OVERVIEW, *by_key]))
    ]
    outcomes = Parallel(return_as="generator")(
        delayed(_extract_one)(cohort.recordings[row], entries[row], by_key) for row in pending
    )
    failed = {}
    progress(stage, float(not pending))
    for done, (row, problem) in enumerate(zip(pending, outcomes, strict=True), 1):
        progress(f"{stage} ({done} of {len(pending)})", done / len(pending))
        if problem:
            failed[row] = Problem(cohort.recordings[row].person, problem)
    kept = [row for row in range(len(entries)) if row not in failed]
    problems = (*cohort.problems, *failed.values())
    if not kept:
        cause = f" For {problems[0].person}: {problems[0].reason}" if problems else ""
        raise InputError(f"No session of {cohort.corpus.name} could be read.{cause}")
    table = Table(
        cohort,
        [cohort.recordings[row] for row in kept],
        [entries[row] for row in kept],
        [Overview.model_validate(entries[row].note(_OVERVIEW)) for row in kept],
        problems,
    )
    pairs = zip(table.recordings, table.overviews, strict=True)
    check_one_tracker([(each.person, seen.tracker) for each, seen in pairs], models)
    copied = copies(table.recordings, table.overviews)
    table = table.where([not copy for copy in copied])
    return replace(table, problems=(*problems, *filter(None, copied)))


def check_one_tracker(trackers: Iterable[tuple[str, str]], models: Sequence[Model]) -> None:
    """Of each person's tracker. They differ more than people do, so a model would learn them."""
    people: dict[str, list[str]] = {}
    for person, tracker in trackers:
        if tracker:
            people.setdefault(tracker, []).append(person)
    if len(people) > 1 and any(model.modality in _READ_A_TRACK for model in models):
        kinds = (
            f"{tracker} ({counted(len(whose), 'session')}, such as {whose[0]}'s)"
            for tracker, whose in people.items()
        )
        raise InputError(
            f"The faces are measured by {listed(kinds)}, whose scales differ. Measure them all "
            "with one tracker, leave out the face files of the others, or choose systems that "
            "read no face."
        )


def copies(recordings: Sequence[Recording], overviews: Sequence[Overview]) -> list[Problem | None]:
    """A problem for each that is also another person's: it would lie on both sides of a split."""
    owners: dict[str, str] = {}
    found: list[Problem | None] = []
    for recording, overview in zip(recordings, overviews, strict=True):
        owner = owners.setdefault(overview.digest, recording.person)
        problem = Problem(recording.person, f"Its recording is a copy of {owner}'s.")
        found.append(problem if owner != recording.person and overview.distinctive else None)
    return found


def extract_for(
    cohort: Cohort, choices: Sequence[Choice], cache: Path, *, progress: Progress = silent
) -> tuple[Table, list[Choice]]:
    """Extract, and move systems that read words to the multilingual encoder if they need it."""
    abroad = [_for_other_languages(choice) for choice in choices]
    if abroad != list(choices) and glimpse(cohort, cache, progress).language not in (None, ENGLISH):
        choices = abroad
    models = [choice.create() for choice in choices]
    return extract(cohort, models, cache, progress=progress), list(choices)


def _for_other_languages(choice: Choice) -> Choice:
    if choice.system == "text":  # The reader knows English alone.
        return Choice(system="text_multilingual")
    if "multilingual" not in type(choice.create()).model_fields:
        return choice
    return Choice(system=choice.system, options={"multilingual": True} | choice.options)


def glimpse(cohort: Cohort, cache: Path, progress: Progress) -> Table:
    """A few sessions from across the cohort, to see what it holds; all, if those are unreadable."""
    few = cohort.recordings[:: len(cohort.recordings) // _GLIMPSE + 1]
    try:
        return extract(
            replace(cohort, recordings=few), [], cache, progress=progress, stage=_SAMPLING
        )
    except InputError:
        return extract(cohort, [], cache, progress=progress)


def _extract_one(
    recording: Recording, entry: CacheFolder, models: Mapping[str, Model]
) -> str | None:
    """Fill one recording's cache entry, or return why it cannot be read."""
    missing = {key: model for key, model in models.items() if not entry.has(key)}
    if recording.measured:
        _copy_measured(recording, entry, missing)
        return None
    try:
        embedding = any(model.needs_face_embedding for model in missing.values())
        read = recording.read(entry.folder.parent, face_embedding=embedding)
        if wants_tracking(read.intake, read.choices) and not read.intake.faces:
            read_model()  # With no tracker the run ends, or the face would be cached as absent.
        whole = read.session()
    except (InputError, OSError) as error:
        return str(error)
    session = recording.trim(whole)
    own_words, modalities = without_questionnaire(session), supplied(session)
    for key, model in missing.items():
        if model.modality not in modalities:
            entry.write_note(key, "There is no input for it.")
            continue
        # A failed download ends the run here, rather than being cached as this person's refusal.
        model.warm()
        try:
            entry.write_features(key, model.extract(own_words))
        except Declined as refusal:
            entry.write_note(key, str(refusal))
    overview = overview_of(recording, whole, read.review)
    for key, features in shortcuts.extract(session, overview.inputs).items():
        entry.write_features(key, features)
    entry.write_note(_OVERVIEW, overview.model_dump(mode="json"))
    return None


def overview_of(recording: Recording, whole: Session, review: str = "") -> Overview:
    """`whole` is the session before it is trimmed; empty, for a corpus of measures alone."""
    session, measured = recording.trim(whole), bool(recording.measured)
    return Overview(
        inputs=summarise(session),
        modalities=("speech", "face_measures") if measured else tuple(supplied(session)),
        landmarks=bool(session.face and session.face.landmarks is not None),
        invented=session.invented,
        conversation=session.conversation,
        digest=recording.stamp if measured else content_digest(whole),
        digests=() if measured else content_digests(whole, session),
        review=review,
    )


def _copy_measured(recording: Recording, entry: CacheFolder, models: Mapping[str, Model]) -> None:
    """Fill the entry from a corpus's own measures of the voice and of the face."""
    for key, model in models.items():
        try:
            entry.write_features(key, model.from_measured(recording.measured))
        except Declined as refusal:
            entry.write_note(key, str(refusal))
    entry.write_note(_OVERVIEW, overview_of(recording, Session()).model_dump(mode="json"))
