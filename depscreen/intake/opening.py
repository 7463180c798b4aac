"""Opening a heap of files one by one, so that a bad one costs only itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from depscreen.errors import DepscreenError, InputError
from depscreen.intake.pictures import with_faces, without_faces
from depscreen.io import archives, registry
from depscreen.io.choices import Details
from depscreen.io.damage import decoding, own_fault
from depscreen.io.file import File
from depscreen.io.limits import MAX_FILE_BYTES, MAX_FILES_READ, MAX_HOURS, check_size
from depscreen.io.parts import Content, Entry, Sound
from depscreen.io.sources import Source
from depscreen.progress import Progress
from depscreen.session import FileNote

_MOST_SOUND_S = 2 * MAX_HOURS * 3600
"""Room for one recording in two forms."""

_UNCHECKED = " (until then, its words are not fully checked for safety)."


@dataclass
class Batch:
    """Files supplied together. It stops reading once they hold more than a session could."""

    face_embedding: bool
    pictures: bool
    cache: Path | None
    progress: Progress
    _files_read = 0
    _sound_s = _share_before = _own_share = _done = 0.0

    def read(self, sources: Sequence[Source]) -> Iterator[Entry]:
        total = sum(source.size for source in sources) or 1
        # A session.json comes first, since it may say that the pictures are not wanted.
        for source in sorted(sources, key=lambda each: not each.name.endswith("session.json")):
            self._share_before += self._own_share
            self._own_share = source.size / total
            self._report(source.name, 0.0)
            yield from self._attempt(source, source.name)
        self.progress("Files read", 1.0)

    def _report(self, name: str, share: float) -> None:
        self._advance(f"Reading {PurePosixPath(name).name}", share)

    def _advance(self, stage: str, share: float) -> None:
        self._done = max(self._done, min(self._share_before + share * self._own_share, 1.0))
        self.progress(stage, self._done)

    def _attempt(self, source: Source, origin: str) -> list[Entry]:
        name = source.name
        if why := registry.unneeded(name, face_embedding=self.face_embedding):
            return [Entry(origin, FileNote(name, "skipped", why))]
        try:
            with decoding(name):
                return self._open(source, origin)
        except Exception as error:  # The other files are still read, and checked for safety.
            return [Entry(origin, FileNote(name, "refused", _fault(name, error)))]

    def _open(self, source: Source, origin: str) -> list[Entry]:
        check_size(source.name, source.size, MAX_FILE_BYTES)
        if self._files_read >= MAX_FILES_READ or self._sound_s > _MOST_SOUND_S:
            raise InputError(
                f"{source.name} was not read, since the files before it already hold more than "
                "one session can; supply one participant's files."
            )
        with source.open() as stream:
            file = File(source.name, source.size, stream, packed=source.name != origin)
            if archives.recognises(file) and not file.packed:
                return self._open_members(file)
            try:
                with decoding(file.name):
                    reading = self._read(file)
            except Exception as error:
                fault, words = _fault(file.name, error), registry.loose_words(file)
                fault = fault if words is None else fault.removesuffix(".") + _UNCHECKED
                return [Entry(origin, FileNote(file.name, "refused", fault), asides=words or ())]
        self._files_read += bool(reading.parts)
        recordings = (part for part in reading.parts if isinstance(part, Sound))
        self._sound_s += sum(recording.audio.duration_s for recording in recordings)
        note = FileNote(source.name, "read" if reading.parts else "skipped", reading.detail)
        return [Entry(origin, note, reading.parts, tuple(reading.warnings), reading.asides)]

    def _read(self, file: File) -> Content:
        if archives.recognises(file):
            return Content((), "An archive inside another; unpack the outer one")
        content = registry.read(file)
        if any(isinstance(part, Details) and part.choices.skip_video for part in content.parts):
            self.pictures = False
        if content.pictures is None:
            return content
        if self.pictures:
            return with_faces(file, content, self.cache, self._advance)
        return without_faces(content, "left out")

    def _open_members(self, archive: File) -> list[Entry]:
        entries = []
        for member, share in archives.members(archive):
            self._report(member.name, share)
            entries += self._attempt(member, archive.name)
        if not entries:
            raise InputError(f"{archive.name} holds no files; pack it again.")
        return entries


def _fault(name: str, error: Exception) -> str:
    """What to tell the user. A library that is missing is no matter of one file."""
    if isinstance(error, ImportError):
        raise error
    if isinstance(error, OSError):
        cause = error.strerror or type(error).__name__
        return f"{name} cannot be read ({cause}); check the disk and its permissions."
    return str(error) if isinstance(error, DepscreenError) else own_fault(name, error)
