"""What a reader makes of one file, before the files of a session are put together."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from depscreen.io.choices import Details
from depscreen.session import OPENFACE, Actigraphy, Audio, FaceImages, FileNote, Transcript, Turn


@dataclass(frozen=True)
class Script:
    """A transcript as its file gives it. A turn without words marks a sound, such as a laugh.

    A `whole` script is timed on the joined recording, whatever its name.
    """

    transcript: Transcript
    whole: bool = False

    @cached_property
    def speakers(self) -> frozenset[str]:
        return frozenset(turn.speaker for turn in self.transcript.turns if turn.speaker)

    @cached_property
    def words(self) -> list[str]:
        """The words in lower case; for Chinese and Japanese, the characters."""
        text = " ".join(turn.text for turn in self.transcript.turns).casefold()
        return re.findall(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+", text)


@dataclass(frozen=True, eq=False)
class Sound:
    """Sound, with the start and end in seconds of each stretch of digital silence, shape (n, 2)."""

    audio: Audio
    scrubbed: NDArray[np.float64]
    from_video: bool = False


@dataclass(frozen=True, eq=False)
class FaceRows:
    """One face's rows from one tracker, in order. `times_s` is None where it has no clock."""

    face_id: int
    frames: NDArray[np.int64]
    times_s: NDArray[np.float64] | None
    columns: tuple[str, ...]
    values: NDArray[np.float32]
    valid: NDArray[np.bool_]
    landmarks: NDArray[np.float32] | None
    tracker: str = OPENFACE


@dataclass(frozen=True, eq=False)
class FaceEmbedding:
    """Evenly spaced rows of E-DAIC's VGG face features, shape (rows, width)."""

    values: NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Activity:
    """Minute counts. Where the dates can be read both ways, `actigraphy` takes the day first."""

    actigraphy: Actigraphy
    month_first: Actigraphy | None = None


Part = Script | Sound | FaceRows | FaceEmbedding | FaceImages | Activity | Details


@dataclass(frozen=True, eq=False)
class Content:
    """A file's parts, what to tell the user that it held, and remarks on its quality.

    `asides` holds the words of a file that is skipped, for the safety check. `pictures` marks a
    file whose faces are still to be found, which is slow and so is left to whoever wants them.
    """

    parts: tuple[Part, ...]
    detail: str
    warnings: list[str] = field(default_factory=list)
    asides: tuple[Turn, ...] = ()
    pictures: Literal["video", "photo"] | None = None


@dataclass(frozen=True, eq=False)
class Entry:
    """One file's outcome. `origin` is the file that was supplied: itself, or its archive."""

    origin: str
    note: FileNote
    parts: tuple[Part, ...] = ()
    warnings: tuple[str, ...] = ()
    asides: tuple[Turn, ...] = ()
