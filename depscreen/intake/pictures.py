"""Finding the faces in a video or a photo that has been recognised."""

from dataclasses import replace
from pathlib import Path

from depscreen.errors import InputError
from depscreen.io.amounts import counted
from depscreen.io.file import File
from depscreen.io.parts import Content
from depscreen.media.face.model_file import ModelMissing
from depscreen.progress import Progress


def with_faces(file: File, content: Content, cache: Path | None, progress: Progress) -> Content:
    """The content with each face added. A video's sound is kept, whatever befalls its pictures."""
    from depscreen.io.video.pictures import photo_picture
    from depscreen.media.face.kept import kept_faces
    from depscreen.media.face.tracking import photo_faces, track_faces

    try:
        if content.pictures == "photo":
            found = tuple(photo_faces(photo_picture(file.name, file.stream.read()), progress))
        elif cache:
            found = tuple(kept_faces(file.seekable, file.name, cache, progress))
        else:
            found = tuple(track_faces(file.seekable, file.name, progress))
    except (ModelMissing, InputError) as error:
        if not content.parts and isinstance(error, InputError):
            raise
        warning = f"The pictures of {file.name} are not used. {error}"
        # With nothing else to screen, the note is all that the user is shown.
        why = "not used" if content.parts else f"not used. {str(error).rstrip('.')}"
        return replace(without_faces(content, why), warnings=[*content.warnings, warning])
    missed = [] if found or content.pictures == "photo" else [f"No face was found in {file.name}."]
    detail = _detail(content, counted(len(found), "face"))
    return Content((*content.parts, *found), detail, [*content.warnings, *missed])


def without_faces(content: Content, why: str) -> Content:
    return replace(content, detail=_detail(content, f"pictures {why}"))


def _detail(content: Content, faces: str) -> str:
    if content.pictures == "photo":
        return f"Photo: {faces}"
    return f"Video: {faces}; {content.detail[0].lower()}{content.detail[1:]}"
