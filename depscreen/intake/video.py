"""From the faces found in videos and photos to the participant's."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from depscreen.errors import ChoiceNeeded
from depscreen.intake.clips import Named
from depscreen.io.amounts import counted, listed
from depscreen.io.parts import FaceRows
from depscreen.media.face.filmed import FilmedFace
from depscreen.session import FaceImages


def join_faces(found: Sequence[Named[FaceImages]]) -> dict[int, FaceImages]:
    """The faces to choose from, by number."""
    return {
        number: _join([images for _, images in group], number)
        for number, group in _grouped(found).items()
    }


def filmed_rows(found: Sequence[Named[FaceImages]], number: int) -> list[Named[FaceRows]]:
    """What was measured of one of those faces, in each video that shows it."""
    return [
        Named(name, replace(images.rows, face_id=number))
        for name, images in _grouped(found)[number]
        if isinstance(images, FilmedFace)
    ]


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


def _grouped(found: Sequence[Named[FaceImages]]) -> dict[int, list[Named[FaceImages]]]:
    """Files that each show one face are taken to show the same one.

    Where a file shows several, each is offered apart, since nothing says who is who from one file
    to the next.
    """
    names = [name for name, _ in found]
    alone = [each for each in found if names.count(each.name) == 1]
    groups = [alone] if alone else []
    return dict(enumerate(groups + [[each] for each in found if names.count(each.name) > 1]))


def _join(clips: Sequence[FaceImages], number: int) -> FaceImages:
    times_s, start_s = [], 0.0
    for clip in clips:
        if clip.times_s is not None and len(clip.times_s):
            times_s.append(clip.times_s + start_s)
            start_s = times_s[-1][-1] + np.diff(clip.times_s).min(initial=1.0)
    return FaceImages(
        crops=np.concatenate([clip.crops for clip in clips]),
        times_s=np.concatenate(times_s) if len(times_s) == len(clips) else None,
        portrait=clips[0].portrait,
        searched=sum(clip.searched for clip in clips),
        face_id=number,
    )
