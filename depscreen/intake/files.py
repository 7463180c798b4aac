"""What a participant's files gave, held until the session is assembled."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from depscreen.intake.clips import Named, Timeline, lay_out
from depscreen.intake.repeats import find_repeats, unrepeated
from depscreen.intake.video import join_faces
from depscreen.io.amounts import counted
from depscreen.io.choices import Details
from depscreen.io.parts import Entry, FaceEmbedding, Script, Sound
from depscreen.io.sources import Source, natural_order
from depscreen.progress import Progress, silent
from depscreen.session import Audio, FaceImages, FileNote, Transcript, Turn

P = TypeVar("P")
WHISPER = "Transcript by Whisper"
"""The name under which a transcript that was made here joins the files."""


@dataclass(frozen=True, eq=False)
class Intake:
    """What has been read so far of one participant's files. True if any of it can be screened."""

    entries: tuple[Entry, ...] = ()

    def __bool__(self) -> bool:
        parts = (part for entry in self.entries for part in entry.parts)
        return any(not isinstance(part, Details | FaceEmbedding) for part in parts)

    def __add__(self, other: Intake) -> Intake:
        """Both intakes. A file of `other` replaces one of the same name, unless it was refused."""
        usable = {entry.origin for entry in other.entries if entry.parts}
        again = {entry.origin for entry in other.entries}
        kept = tuple(
            entry
            for entry in self.entries
            if entry.origin not in usable and (entry.parts or entry.origin not in again)
        )
        return Intake(kept + other.entries)

    def without(self, name: str) -> Intake:
        """The intake less one file, or less all the members of one archive."""
        return Intake(
            tuple(entry for entry in self.entries if name not in (entry.origin, entry.note.name))
        )

    def with_transcript(self, transcript: Transcript, name: str) -> Intake:
        """The intake with this transcript, timed on `audio`, in place of any that it had.

        What only those say is kept for the safety check.
        """
        note = FileNote(name, "read", f"Transcript: {counted(len(transcript.turns), 'turn')}")
        script, others = Script(transcript, whole=True), []
        for entry in self.without(name).entries:
            old = [part for part in entry.parts if isinstance(part, Script)]
            replaced = _skipped(entry, f"{name} takes its place")
            others.append(replace(replaced, asides=(*unrepeated(old, [script]),)) if old else entry)
        return Intake((*others, Entry(name, note, (script,))))

    @property
    def files(self) -> tuple[FileNote, ...]:
        """What became of each file, in natural order of names."""
        return tuple(entry.note for entry in self._settled)

    @property
    def warnings(self) -> tuple[str, ...]:
        """The readers' remarks on the files in use."""
        return tuple(warning for entry in self._settled for warning in entry.warnings)

    @property
    def details(self) -> Details:
        """What a `session.json` says, if there is one."""
        return next((part for _, part in self.parts(Details)), Details())

    @property
    def audio(self) -> Audio | None:
        """All clips, end to end."""
        return self.timeline.audio

    @property
    def transcript(self) -> Transcript | None:
        """All transcripts on the clock of `audio`, with no roles assigned.

        Its asides include the words of skipped files, so it may have asides and no turns.
        """
        joined = (self.timeline.transcript or Transcript(())).in_words()
        return replace(joined, asides=self.asides) if joined.turns or self.asides else None

    @cached_property
    def asides(self) -> tuple[Turn, ...]:
        """All words that are read but are in no turn."""
        used = [script for _, script in self.parts(Script)]
        scripts = [part for one in self.entries for part in one.parts if isinstance(part, Script)]
        skipped = [script for script in scripts if not any(script is other for other in used)]
        joined = self.timeline.transcript
        asides = [
            *(joined.asides if joined else ()),
            *(aside for entry in self.entries for aside in entry.asides),
            *unrepeated(skipped, used),
        ]
        return tuple(dict.fromkeys(asides))

    @property
    def portraits(self) -> dict[int, NDArray[np.uint8]]:
        """An RGB picture of each face in the videos and photos, by the number that chooses it."""
        return {number: images.portrait for number, images in self.faces.items()}

    @cached_property
    def faces(self) -> dict[int, FaceImages]:
        return join_faces(self.parts(FaceImages))

    @cached_property
    def timeline(self) -> Timeline:
        return lay_out(self.parts(Sound), self.parts(Script))

    def parts(self, kind: type[P]) -> list[Named[P]]:
        """The parts of one kind that are in use, in natural order of their files' names."""
        return [
            Named(entry.note.name, part)
            for entry in self._settled
            for part in entry.parts
            if isinstance(part, kind)
        ]

    @cached_property
    def _settled(self) -> list[Entry]:
        """The entries, with whatever repeats another marked as skipped."""
        entries = sorted(self.entries, key=lambda entry: natural_order(entry.note.name))
        stems = {_stem(entry.note.name) for entry in entries if entry.parts}
        entries = [
            _skipped(entry, "A denoised copy; the original is used")
            if (stem := _stem(entry.note.name)).endswith("_out") and stem[:-4] in stems
            else entry
            for entry in entries
        ]
        parts = [Named(entry.note.name, part) for entry in entries for part in entry.parts]
        reasons = {id(parts[index].part): why for index, why in find_repeats(parts).items()}
        return [_less_repeats(entry, reasons) for entry in entries]


def read_files(
    sources: Iterable[Source],
    *,
    face_embedding: bool = False,
    pictures: bool = True,
    cache: Path | None = None,
    progress: Progress = silent,
) -> Intake:
    """Recognise and read each file, and each member of an archive.

    A bad file raises nothing: its note in `Intake.files` says what is wrong with it. Without
    `pictures`, a video gives only its sound, and the time that tracking takes is saved. Its faces
    are kept in `cache`, if there is one.
    """
    from depscreen.intake.opening import Batch

    latest = {source.name: source for source in sources}
    batch = Batch(face_embedding, pictures, cache, progress)
    return Intake(tuple(batch.read(list(latest.values()))))


def _stem(name: str) -> str:
    return re.sub(r"\.\w+$", "", name.casefold())


def _skipped(entry: Entry, why: str) -> Entry:
    return Entry(entry.origin, FileNote(entry.note.name, "skipped", why))


def _less_repeats(entry: Entry, reasons: dict[int, str]) -> Entry:
    why = next((reasons[id(part)] for part in entry.parts if id(part) in reasons), None)
    if why is None:
        return entry
    if parts := tuple(part for part in entry.parts if id(part) not in reasons):
        note = replace(entry.note, detail=f"{entry.note.detail}. {why}")
        return replace(entry, note=note, parts=parts)
    return _skipped(entry, why)
