"""The guided interview: its questions, its draft file, and the session that its answers make."""

import json
import time
from typing import Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from depscreen.errors import InputError
from depscreen.intake.files import read_files
from depscreen.io.sound.wav import to_wav
from depscreen.io.sources import Source
from depscreen.session import SAMPLE_RATE, Audio

QUESTIONS = (
    "How has your mood been in the last two weeks? Describe it in your own words.",
    "What has been on your mind, and how much have you been worrying?",
    "How have your sleep and your energy been?",
    "How have you been spending your time, and how much have you enjoyed it?",
)


class Answer(BaseModel):
    """Typed or corrected words, and the recording, as WAV, if they were spoken."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    text: str = ""
    recording: bytes = b""


class Interview(BaseModel):
    """An answer for each of `QUESTIONS`. As JSON, this is the draft.

    Its files go by `name`, so that a second interview adds to a session and a revised one replaces.
    """

    kind: Literal["depscreen interview"] = "depscreen interview"
    format: Literal[1] = 1
    name: str = Field(
        default_factory=lambda: f"interview-part{time.time_ns()}",
        pattern=r"^[\w-]+$",
    )
    answers: list[Answer] = Field(
        default_factory=lambda: [Answer() for _ in QUESTIONS],
        min_length=len(QUESTIONS),
        max_length=len(QUESTIONS),
    )

    @property
    def begun(self) -> bool:
        return any(answer.text.strip() or answer.recording for answer in self.answers)

    def sources(self) -> list[Source]:
        """The files of a session: a transcript, and one recording of the spoken answers."""
        turns: list[dict[str, object]] = []
        sound = np.zeros(0, dtype=np.float32)
        for question, answer in zip(QUESTIONS, self.answers, strict=True):
            if not answer.text.strip():
                continue
            times = {}
            if answer.recording:
                spoken, start_s = decode(answer.recording), len(sound) / SAMPLE_RATE
                times = {"start": start_s, "end": start_s + spoken.duration_s}
                sound = np.concatenate([sound, spoken.samples])
            turns += [
                {"speaker": "Interviewer", "text": question},
                {"speaker": "Participant", "text": answer.text, **times},
            ]
        sources = [Source.from_bytes(f"{self.name}.json", json.dumps({"segments": turns}).encode())]
        if len(sound):
            sources.append(Source.from_bytes(f"{self.name}.wav", to_wav(sound)))
        return sources


def open_draft(data: bytes, name: str) -> Interview:
    try:
        draft = Interview.model_validate_json(data)
    except ValidationError:
        draft = Interview()
    if "kind" not in draft.model_fields_set:
        raise InputError(f"{name} is not a whole draft. Use the file from “Download a draft”.")
    return draft


def decode(recording: bytes) -> Audio:
    intake = read_files([Source.from_bytes("The recording.wav", recording)])
    if intake.audio is None:
        raise InputError(intake.files[0].detail)
    return intake.audio
