"""The typed inputs of one participant's session. Every reader returns these."""

from __future__ import annotations

import datetime as dt
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import pandas as pd

    from depscreen.language.reading import Reading
    from depscreen.schema import Conversation

Role = Literal["participant", "interviewer"]

SAMPLE_RATE = 16_000
"""Samples a second of every `Audio`."""

ROTATION = ("pose_Rx", "pose_Ry", "pose_Rz")
LOCATION = ("pose_Tx", "pose_Ty", "pose_Tz")
GAZE_ANGLE = ("gaze_angle_x", "gaze_angle_y")
GAZE_VECTOR = tuple(f"gaze_{eye}_{axis}" for eye in (0, 1) for axis in "xyz")
_UNITS = (1, 2, 4, 5, 6, 7, 9, 10, 12, 14, 15, 17, 20, 23, 25, 26, 45)
AU_INTENSITY = tuple(f"AU{unit:02}_r" for unit in _UNITS)
AU_PRESENCE = tuple(f"AU{unit:02}_c" for unit in sorted((*_UNITS, 28)))
FACE_COLUMNS = ROTATION + LOCATION + GAZE_ANGLE + GAZE_VECTOR + AU_INTENSITY + AU_PRESENCE

LANDMARK_FRAMES = 16
"""How many evenly spaced frames keep their landmarks."""

OPENFACE = "OpenFace"
"""The tracker of OpenFace 1.x and 2.x tables, and of any that name no other."""
FACE_LANDMARKER = "Face Landmarker"
"""The tracker that depscreen runs on a video."""

ACTIWATCH_AW4 = "Actiwatch AW4"
UNSTATED_DEVICE = "not stated"


@dataclass(frozen=True)
class Turn:
    """One stretch of speech. Times are seconds on the audio's clock, or None when untimed.

    `speaker` is the name in the file. `role` is None until the session is assembled, and
    `doubtful` says that it is a guess, so that the safety check reads the turn whoever spoke it.
    `before_silence` says that the transcriber gave someone else a turn without words after it.
    """

    text: str
    start_s: float | None = None
    end_s: float | None = None
    speaker: str | None = None
    role: Role | None = None
    doubtful: bool = False
    before_silence: bool = False


@dataclass(frozen=True)
class Transcript:
    """Turns in spoken order, free of transcribers' marks.

    `roles_inferred` is set when the interviewer was told apart by wording rather than by name.
    `asides` holds the words that were set aside as marks, notes, headers or paperwork. They are
    not scored, but the safety check reads them.
    """

    turns: tuple[Turn, ...]
    roles_inferred: bool = False
    asides: tuple[Turn, ...] = ()

    @property
    def timed(self) -> bool:
        return bool(self.turns) and all(turn.start_s is not None for turn in self.turns)

    def said_by(self, role: Role) -> tuple[Turn, ...]:
        return tuple(turn for turn in self.turns if turn.role == role)

    def in_words(self) -> Transcript:
        """Less the turns that held only a mark, such as "[long pause]"."""
        turns: list[Turn] = []
        for turn in self.turns:
            if turn.text:
                turns.append(turn)
            elif turns and (turn.speaker is None or turn.speaker != turns[-1].speaker):
                turns[-1] = replace(turns[-1], before_silence=True)
        return replace(self, turns=tuple(turns))


@dataclass(frozen=True, eq=False)
class Audio:
    """A mono recording at `SAMPLE_RATE`, full scale ±1.

    `spans`, shape (n, 2), holds the start and end in seconds of the stretches where only the
    participant speaks, less scrubbed ones. It is None until the session is assembled.
    `channels`, shape (2, samples), is kept only where the file's two channels differ.
    `clipped_share` is measured before resampling, and `scrubbed_s` counts digital silence.
    """

    samples: NDArray[np.float32]
    spans: NDArray[np.float64] | None = None
    channels: NDArray[np.float32] | None = None
    source_rate: int = SAMPLE_RATE
    clipped_share: float = 0.0
    scrubbed_s: float = 0.0

    @property
    def duration_s(self) -> float:
        return len(self.samples) / SAMPLE_RATE


@dataclass(frozen=True, eq=False)
class FaceTrack:
    """Measures of one face, a row a frame, at the file's own rate.

    `values`, shape (frames, columns), holds those of `FACE_COLUMNS` that were recorded, in
    OpenFace's units. It is NaN wherever tracking failed, and `valid` is False on such frames.
    `landmarks`, shape (up to `LANDMARK_FRAMES`, 68, 2 or 3), comes from evenly spaced valid frames.
    `embedding`, shape (rows, width), is E-DAIC's VGG face features, evenly spaced over the track
    and read only on request. `tracker` names the program that measured the face: action units
    are on its own scale, and so compare only with those of the same tracker.
    """

    times_s: NDArray[np.float64]
    columns: tuple[str, ...]
    values: NDArray[np.float32]
    valid: NDArray[np.bool_]
    face_id: int = 0
    landmarks: NDArray[np.float32] | None = None
    embedding: NDArray[np.float32] | None = None
    tracker: str = OPENFACE

    @property
    def frame_s(self) -> float:
        """The usual time from one frame to the next."""
        steps = np.diff(self.times_s)
        return float(steps[steps <= 2 * np.median(steps)].mean()) if len(steps) else 0.0

    @property
    def duration_s(self) -> float:
        return float(self.times_s[-1] - self.times_s[0]) + self.frame_s


@dataclass(frozen=True, eq=False)
class FaceImages:
    """One face followed through a video or a set of photos.

    `crops`, shape (n, 48, 48), is greyscale. `times_s` is None for photos. `portrait` is an RGB
    picture by which the user confirms whose face it is, and `searched` counts the frames looked at.
    """

    crops: NDArray[np.uint8]
    times_s: NDArray[np.float64] | None
    portrait: NDArray[np.uint8]
    searched: int
    face_id: int = 0


@dataclass(frozen=True, eq=False)
class Actigraphy:
    """Wrist activity counts for each minute of the local clock; NaN where nothing was recorded.

    `epoch_s` and `total_counts` are as in the file.
    """

    counts: pd.Series
    epoch_s: float
    total_counts: float
    device: str = UNSTATED_DEVICE


@dataclass(frozen=True)
class FileNote:
    """What became of one file: what was read from it, or why it was skipped or refused."""

    name: str
    status: Literal["read", "skipped", "refused"]
    detail: str


@dataclass(frozen=True, eq=False)
class Session:
    """All that one participant supplied, with the interviewer marked.

    `label`, `date` (of the interview), `conversation` and `invented` come from a `session.json`,
    if there is one.
    """

    transcript: Transcript | None = None
    audio: Audio | None = None
    face: FaceTrack | None = None
    actigraphy: Actigraphy | None = None
    images: FaceImages | None = None
    files: tuple[FileNote, ...] = ()
    warnings: tuple[str, ...] = ()
    label: str = ""
    date: dt.date | None = None
    conversation: Conversation | None = None
    invented: bool = False
    reading: Reading | None = None
    """What the transcript says, once `with_reading` has read it."""
