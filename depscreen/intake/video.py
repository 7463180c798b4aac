"""From the faces found in videos and photos to the participant's."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from depscreen.errors import ChoiceNeeded
from depscreen.intake.clips import Named
from depscreen.io.amounts import counted, listed
from depscreen.session import FaceImages


def join_faces(found: Sequence[Named[FaceImages]]) -> dict[int, FaceImages]:
    """The faces to choose from, by number.

    Files that each show one face are taken to show the same one. Where a file shows several, each
    is offered apart, since nothing says who is who from one file to the next.
    """
    names = [name for name, _ in found]
    alone = [images for name, images in found if names.count(name) == 1]
    faces = [_join(alone)] if alone else []
    faces += [images for name, images in found if names.count(name) > 1]
    if len(set(names)) == 1:
        return {images.face_id: images for images in faces}
    return {number: replace(images, face_id=number) for number, images in enumerate(faces)}


def choose_face(
    faces: dict[int, FaceImages], given: int | None, *, confirm: bool, warnings: list[str]
) -> FaceImages:
    """The participant's face. A lone face is taken on trust, unless it is to be confirmed."""
    if given is not None and given in faces:
        return faces[given]
    if len(faces) == 1 and given is None and not confirm:
        warnings.append("The one face in the pictures is taken to be the participant's.")
        return next(iter(faces.values()))
    lone = len(faces) == 1
    answers: dict[str, dict[str, object]] = {
        f"Face {number}, seen in {counted(len(images.crops), 'picture')}": {"video_face": number}
        for number, images in faces.items()
    }
    raise ChoiceNeeded(
        "video_face",
        "Is this the participant's face?" if lone else "Which face is the participant's?",
        answers | {"Not the participant: skip the pictures": {"skip_video": True}},
        f"The pictures show face {listed(faces)}; name one with --video-face N, or leave them out "
        "with --skip-video.",
    )


def _join(clips: Sequence[FaceImages]) -> FaceImages:
    times_s, start_s = [], 0.0
    for clip in clips:
        if clip.times_s is not None and len(clip.times_s):
            times_s.append(clip.times_s + start_s)
            start_s = times_s[-1][-1] + np.diff(clip.times_s).min(initial=1.0)
    return replace(
        clips[0],
        crops=np.concatenate([clip.crops for clip in clips]),
        times_s=np.concatenate(times_s) if len(times_s) == len(clips) else None,
        searched=sum(clip.searched for clip in clips),
    )
