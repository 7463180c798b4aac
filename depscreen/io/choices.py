"""What the user says where the files cannot, and the `session.json` that may say it for them."""

from __future__ import annotations

import datetime as dt
from dataclasses import dataclass, fields, replace

from depscreen.errors import InputError
from depscreen.schema import Conversation

FRAME_RATES = (0.2, 250.0)
"""The least and the most frames a second that a recording of a face can plausibly have."""


@dataclass(frozen=True)
class Choices:
    """Answers to the questions that `assemble` asks by raising `ChoiceNeeded`."""

    participant: str | None = None
    one_speaker: bool = False
    skip_audio: bool = False
    face_id: int | None = None
    video_face: int | None = None
    skip_video: bool = False
    fps: float | None = None
    day_first: bool | None = None
    device: str | None = None
    one_person: bool = False

    def __post_init__(self) -> None:
        least, most = FRAME_RATES
        if self.fps is not None and not least <= self.fps <= most:
            raise InputError(
                f"The frame rate must lie between {least:g} and {most:g}, and is {self.fps:g}."
            )

    def over(self, other: Choices) -> Choices:
        """These choices, with those of `other` wherever none was made."""
        made = {
            field.name: getattr(self, field.name)
            for field in fields(self)
            if getattr(self, field.name) is not field.default
        }
        return replace(other, **made)


@dataclass(frozen=True)
class Details:
    """The content of a `session.json`. `date` is that of the interview."""

    label: str = ""
    date: dt.date | None = None
    conversation: Conversation | None = None
    invented: bool = False
    choices: Choices = Choices()
