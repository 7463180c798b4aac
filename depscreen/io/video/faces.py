"""The faces in a video or a set of photos, each followed separately."""

from collections.abc import Sequence
from typing import BinaryIO

import numpy as np

from depscreen.io.video.finding import Face, FaceFinder
from depscreen.io.video.frames import Picture, photo_picture, video_pictures
from depscreen.session import FaceImages

Track = dict[int, Face]
"""One person's face, by the index of each picture that it was found in."""

# Unlikeness is one less the cosine between looks. On the clips tried, one person's reaches 0.13
# between far-apart poses, and two people's in the same chair is over 0.19.
_MAX_UNLIKENESS = 0.15
_COST_OF_MOVING = 0.04
_FULL_SEARCH_EVERY = 8
_SHRINKING = 0.5
_MIN_SIGHTINGS = 3
_MIN_SHARE_OF_MOST_SEEN = 0.05


def read_video_faces(stream: BinaryIO, name: str) -> list[FaceImages]:
    """Each face in a seekable video, the most prominent first. Empty where there is none."""
    finder = FaceFinder()
    times_s = []
    found: list[list[Face]] = []
    for time_s, picture in video_pictures(stream, name):
        times_s.append(time_s)
        found.append(finder.find(picture, smallest=_smallest_expected(found)))
    tracks = follow(found)
    most_seen = max(map(len, tracks), default=0)
    enough = max(min(_MIN_SIGHTINGS, len(found)), _MIN_SHARE_OF_MOST_SEEN * most_seen)
    return _numbered([track for track in tracks if len(track) >= enough], times_s, len(found))


def read_photo_faces(photos: Sequence[tuple[str, bytes]]) -> list[FaceImages]:
    """Each face in these named photos, the most prominent first. Empty where there is none.

    Photos of one face are taken to show the same person, wherever they were taken. In photos of
    several, each face is followed by its looks, and may join that person.
    """
    finder = FaceFinder()
    found = [finder.find(photo_picture(name, content)) for name, content in photos]
    alone = {index: faces[0] for index, faces in enumerate(found) if len(faces) == 1}
    groups = [faces if len(faces) > 1 else [] for faces in found]
    return _numbered(follow(groups, known=[alone] if alone else []), None, len(found))


def follow(found: Sequence[Sequence[Face]], *, known: Sequence[Track] = ()) -> list[Track]:
    """Sort each picture's faces into people, by looks first and by place second.

    Place alone would merge the two people whom a video call shows in turn in the same spot.
    """
    tracks = [dict(track) for track in known]
    for index, faces in enumerate(found):
        waiting = dict(enumerate(faces))
        pairs = sorted(
            (_cost(track, face), track_number, face_number)
            for track_number, track in enumerate(tracks)
            for face_number, face in waiting.items()
        )
        for cost, track_number, face_number in pairs:
            track = tracks[track_number]
            if cost <= _MAX_UNLIKENESS and face_number in waiting and index not in track:
                track[index] = waiting.pop(face_number)
        tracks += [{index: face} for face in waiting.values()]
    return tracks


def _smallest_expected(found: Sequence[Sequence[Face]]) -> float:
    """Well under the smallest face seen of late; but any size now and then, for newcomers."""
    if len(found) % _FULL_SEARCH_EVERY == 0:
        return 0.0
    sides = [face.side for faces in found[-_FULL_SEARCH_EVERY:] for face in faces]
    return _SHRINKING * min(sides, default=0.0)


def _cost(track: Track, face: Face) -> float:
    """The face's unlikeness to the track's most similar one, and more for having moved."""
    unlikeness = 1 - max(seen.looks @ face.looks for seen in track.values())
    last = next(reversed(track.values()))
    moved = np.linalg.norm(face.centre - last.centre) / last.side
    return float(unlikeness + _COST_OF_MOVING * min(1.0, float(moved)))


def _numbered(tracks: list[Track], times_s: list[float] | None, searched: int) -> list[FaceImages]:
    ranked = sorted(tracks, key=lambda track: -sum(face.side for face in track.values()))
    results = []
    for face_id, track in enumerate(ranked):
        indices = sorted(track)
        faces = [track[index] for index in indices]
        results.append(
            FaceImages(
                crops=np.stack([face.crop for face in faces]),
                times_s=None if times_s is None else np.array(times_s)[indices],
                portrait=_contact_sheet(faces),
                searched=searched,
                face_id=face_id,
            )
        )
    return results


def _contact_sheet(faces: Sequence[Face]) -> Picture:
    """Up to four portraits from first to last, so that the user sees if two people were mixed."""
    if len(faces) < 4:
        return np.hstack([face.portrait for face in faces])
    grid = np.linspace(0, len(faces) - 1, 4).round().astype(int).reshape(2, 2)
    return np.vstack([np.hstack([faces[index].portrait for index in row]) for row in grid])
