"""Every face of a video, followed and measured in one pass; and those of a photo."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from depscreen.io.parts import FaceRows
from depscreen.io.video.pictures import Frame, video_frames
from depscreen.media.face import geometry, units
from depscreen.media.face.crops import contact_sheet, snapshot
from depscreen.media.face.filmed import FilmedFace
from depscreen.media.face.finding import follow, is_new, search
from depscreen.media.face.model_file import read_model
from depscreen.media.face.networks import Mesh, Networks
from depscreen.media.face.people import Stretch, gather
from depscreen.progress import Progress, silent
from depscreen.session import FACE_LANDMARKER, GAZE_ANGLE, GAZE_VECTOR, FaceImages

COLUMNS = geometry.COLUMNS + units.COLUMNS
SNAPSHOTS_A_SECOND = 3
MOST_SNAPSHOTS = 240

_SEARCH_EVERY_S = 3.0
_SEARCH_AFTER_LOSS_S = 0.3
_AWAITED_S = 3.0
"""For this long after a face is lost, the picture is searched more often."""
_FRAMES_AHEAD = 3
_MIN_SIGHTINGS = 3
_MIN_SHARE_OF_MOST_SEEN = 0.05
_GAZE = [COLUMNS.index(name) for name in GAZE_ANGLE + GAZE_VECTOR]


def track_faces(stream: BinaryIO, name: str, progress: Progress = silent) -> list[FilmedFace]:
    """Each face in a seekable video, the most prominent first. Empty where there is none."""
    length_s, frames = video_frames(stream, name)
    step_s = max(1 / SNAPSHOTS_A_SECOND, length_s / (MOST_SNAPSHOTS - 1))
    networks = Networks(read_model(progress))
    tracker = _Tracker(networks, step_s)
    for frame, seen in _followed(frames, _Follower(networks)):
        if tracker.see(frame, seen):
            progress("Following the face", min(frame.time_s / (length_s or 1), 0.99))
    return tracker.faces()


def photo_faces(picture: Image.Image, progress: Progress = silent) -> list[FaceImages]:
    """Each face in a photo, the largest first."""
    meshes = search(Networks(read_model(progress)), picture)
    shots = [snapshot(picture, mesh) for mesh in sorted(meshes, key=lambda mesh: -mesh.square.side)]
    return [
        FaceImages(shot.crop[None], None, shot.portrait, searched=1, face_id=number)
        for number, shot in enumerate(shots)
    ]


class _Follower:
    def __init__(self, networks: Networks) -> None:
        self._networks = networks
        self._in_view: list[Stretch] = []
        self._searched_s = self._lost_s = -math.inf

    def find(self, frame: Frame, index: int) -> dict[Stretch, Mesh]:
        """Each face of the next frame, under the stretch that it continues or begins."""
        seen: dict[Stretch, Mesh] = {}
        fresh: list[Mesh] = []
        for stretch in self._in_view:
            mesh = follow(self._networks, frame.picture, stretch.square)
            if mesh is None or not is_new(mesh, [*seen.values(), *fresh]):
                self._lost_s = frame.time_s
            elif stretch.extend(mesh):
                seen[stretch] = mesh
            else:
                fresh.append(mesh)
        awaited = frame.time_s - self._lost_s < _AWAITED_S
        pause_s = _SEARCH_EVERY_S if seen and not awaited else _SEARCH_AFTER_LOSS_S
        if frame.time_s - self._searched_s >= pause_s:
            self._searched_s = frame.time_s
            fresh += search(self._networks, frame.picture, [*seen.values(), *fresh])
        begun = {Stretch(index, mesh): mesh for mesh in fresh}
        self._in_view = [*seen, *begun]
        return seen | begun


def _followed(
    frames: Iterator[Frame], follower: _Follower
) -> Iterator[tuple[Frame, dict[Stretch, Mesh]]]:
    """Following takes a thread of its own, so that decoding and measuring use a second core."""
    with ThreadPoolExecutor(1) as thread:
        waiting: deque[tuple[Frame, Future[dict[Stretch, Mesh]]]] = deque()
        for index, frame in enumerate(frames):
            waiting.append((frame, thread.submit(follower.find, frame, index)))
            if len(waiting) > _FRAMES_AHEAD:
                earlier, found = waiting.popleft()
                yield earlier, found.result()
        yield from ((frame, found.result()) for frame, found in waiting)


class _Tracker:
    """Keeps a row of numbers for each face in each frame, and a snapshot every `step_s`."""

    def __init__(self, networks: Networks, step_s: float) -> None:
        self._networks = networks
        self._step_s = step_s
        self._numbers: list[int] = []
        self._times_s: list[float] = []
        self._stretches: list[Stretch] = []
        self._steps: set[int] = set()

    def see(self, frame: Frame, seen: dict[Stretch, Mesh]) -> bool:
        """Take the next frame. True if it was one of those that snapshots are taken of."""
        self._stretches += [each for each in seen if each.start == len(self._numbers)]
        self._numbers.append(frame.number)
        self._times_s.append(frame.time_s)
        step = math.floor(frame.time_s / self._step_s + 1e-6)
        due = step not in self._steps
        self._steps.add(step)
        for stretch, mesh in seen.items():
            stretch.numbers.extend(self._measure(mesh, frame.picture))
            if due:
                stretch.snapshots.append(snapshot(frame.picture, mesh, frame.time_s))
        return due

    def faces(self) -> list[FilmedFace]:
        people = gather(self._stretches)
        sightings = [sum(map(len, person)) for person in people]
        enough = max(
            min(_MIN_SIGHTINGS, len(self._numbers)),
            _MIN_SHARE_OF_MOST_SEEN * max(sightings, default=0),
        )
        kept = (
            person
            for person, count in zip(people, sightings, strict=True)
            if count >= enough and any(stretch.snapshots for stretch in person)
        )
        return [self._face(person, number) for number, person in enumerate(kept)]

    def _measure(self, mesh: Mesh, picture: Image.Image) -> list[float]:
        shapes = self._networks.blendshapes(mesh)
        return [
            mesh.confidence,
            shapes[units.SMILE].mean(),
            shapes[units.BLINK].mean(),
            *geometry.pose_and_gaze(mesh.points, self._networks.average_face, picture.size),
        ]

    def _face(self, person: Sequence[Stretch], face_id: int) -> FilmedFace:
        times_s = np.array(self._times_s)
        confidence = np.zeros(len(times_s), np.float32)
        values = np.full((len(times_s), len(COLUMNS)), np.nan, np.float32)
        for stretch in person:
            own = slice(stretch.start, stretch.end)
            confidence[own], values[own] = _finished(stretch)
        frames, valid = np.array(self._numbers, np.int64), confidence > 0
        shots = [shot for stretch in person for shot in stretch.snapshots]
        return FilmedFace(
            crops=np.stack([shot.crop for shot in shots]),
            times_s=np.array([shot.time_s for shot in shots]),
            portrait=contact_sheet(shots),
            searched=len(self._steps),
            face_id=face_id,
            rows=FaceRows(face_id, frames, times_s, COLUMNS, values, valid, None, FACE_LANDMARKER),
            confidence=confidence,
        )


def _finished(stretch: Stretch) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """The confidence and the `COLUMNS` of each frame. A blink hides the gaze, so it is bridged."""
    numbers = np.array(stretch.numbers, np.float32).reshape(len(stretch), -1)
    confidence, smile, closure = numbers[:, :3].T
    values = np.hstack([numbers[:, 3:], units.action_units(smile, closure)])
    eyes_open = np.flatnonzero(values[:, COLUMNS.index("AU45_c")] == 0)
    for column in _GAZE:
        values[:, column] = np.interp(range(len(values)), eyes_open, values[eyes_open, column])
    return confidence, values
