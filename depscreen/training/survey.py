"""What a cohort holds. Every file is opened, and none is transcribed or tracked yet."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from depscreen.cohorts.cohort import Cohort, Problem, Recording
from depscreen.errors import InputError
from depscreen.intake.assemble import assemble_whole
from depscreen.intake.files import read_files
from depscreen.intake.unattended import needs_transcript, wants_tracking
from depscreen.io.amounts import counted
from depscreen.progress import Progress, silent
from depscreen.schema import Modality
from depscreen.session import FACE_LANDMARKER, Session
from depscreen.training.extraction import check_one_tracker, copies, overview_of
from depscreen.training.plan import check_size
from depscreen.training.recipe import Recipe
from depscreen.training.table import Overview

_INPUTS: dict[Modality, str] = {
    "text": "a transcript",
    "speech": "a voice",
    "face": "a face track",
    "motion": "wrist activity",
}


@dataclass(frozen=True)
class Survey:
    """Headed lines on the `recordings` that can be read, and the tracker of each."""

    lines: dict[str, str]
    problems: list[Problem]
    recordings: list[Recording]
    trackers: list[tuple[str, str]]

    def check(self, recipe: Recipe) -> None:
        """Raise the `InputError` that training would, as far as that is known beforehand."""
        check_size(self.recordings, recipe)
        check_one_tracker(self.trackers, [each.create() for each in recipe.choices().values()])


class _Opened(NamedTuple):
    overview: Overview
    to_transcribe: bool
    to_track: bool


def survey(cohort: Cohort, *, progress: Progress = silent) -> Survey:
    problems, opened = list(cohort.problems), []
    for done, recording in enumerate(cohort.recordings):
        total = len(cohort.recordings)
        progress(f"Checking session {done + 1} of {total}", done / total)
        try:
            opened.append((recording, _open(recording)))
        except (InputError, OSError) as error:
            problems.append(Problem(recording.person, str(error)))
    copied = copies([each for each, _ in opened], [seen.overview for _, seen in opened])
    problems += filter(None, copied)
    kept = [pair for pair, copy in zip(opened, copied, strict=True) if not copy]
    recordings, seen = [each for each, _ in kept], [each for _, each in kept]
    people = {recording.person: recording for recording in recordings}.values()

    def tally(field: str) -> str:
        counts = Counter(getattr(person, field) for person in people)
        return ", ".join(f"{count} {value}" for value, count in counts.most_common())

    depressed = {recording.person for recording in recordings if recording.label}
    lines = {
        "Cohort": "\n".join([cohort.corpus.name, *cohort.notes, *cohort.warnings]),
        "People": f"{len(people)}, with {counted(len(recordings), 'session')}; sex: {tally('sex')}",
        "Labels": f"{len(depressed)} depressed; outcome: {cohort.corpus.outcome}",
        "Splits": tally("split"),
        "Sessions": _inputs(seen),
        "Problems": f"{len(problems)} will be skipped." if problems else "None in any session.",
    }
    trackers = [
        (each.person, FACE_LANDMARKER if found.to_track else found.overview.tracker)
        for each, found in kept
    ]
    return Survey(lines, problems, recordings, trackers)


def _open(recording: Recording) -> _Opened:
    if recording.measured:
        return _Opened(overview_of(recording, Session()), False, False)
    intake = read_files(recording.sources, pictures=False)
    choices = replace(recording.choices, one_person=True)
    to_track = wants_tracking(intake, choices)
    to_transcribe = needs_transcript(intake, choices)
    session = Session()
    if intake or not to_track or any(note.status == "refused" for note in intake.files):
        session = assemble_whole(
            intake, replace(choices, one_speaker=True) if to_transcribe else choices
        )
    return _Opened(overview_of(recording, session), to_transcribe, to_track)


def _inputs(seen: list[_Opened]) -> str:
    having = Counter(modality for each in seen for modality in each.overview.modalities)
    counts = {f"with {what}": having[modality] for modality, what in _INPUTS.items()} | {
        "to be transcribed": sum(each.to_transcribe for each in seen),
        "to be tracked": sum(each.to_track for each in seen),
    }
    found = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
    if any(each.to_transcribe or each.to_track for each in seen):
        found += (
            "\nTranscribing and tracking are slow, and come first. A session is skipped then if it "
            "is unclear which voice or face is the participant's."
        )
    return found
