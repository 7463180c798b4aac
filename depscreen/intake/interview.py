"""The guided interview: its answers, their draft file, and the session that they make."""

import json
import time
from typing import Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from depscreen.errors import InputError
from depscreen.intake.files import read_files
from depscreen.intake.questions import QUESTIONS, SYMPTOM_QUESTIONS
from depscreen.io.sound.wav import to_wav
from depscreen.io.sources import Source
from depscreen.language.labels import Symptom
from depscreen.language.reading import Reading
from depscreen.session import SAMPLE_RATE, Audio, Transcript, Turn


class Answer(BaseModel):
    """Typed or corrected words, and the recording, as WAV, if they were spoken."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    text: str = ""
    recording: bytes = b""


class Interview(BaseModel):
    """An answer for each of `QUESTIONS`. As JSON, this is the draft.

    `follow_ups` is empty until those are answered, as it always is in a draft of format 1.
    Its files go by `name`, so that a second interview adds to a session and a revised one replaces.
    """

    kind: Literal["depscreen interview"] = "depscreen interview"
    format: Literal[1, 2] = 2
    name: str = Field(
        default_factory=lambda: f"interview-part{time.time_ns()}",
        pattern=r"^[\w-]+$",
    )
    answers: list[Answer] = Field(
        default_factory=lambda: [Answer() for _ in QUESTIONS],
        min_length=len(QUESTIONS),
        max_length=len(QUESTIONS),
    )
    follow_ups: dict[Symptom, Answer] = {}

    @property
    def asked(self) -> list[tuple[str, Answer]]:
        further = ((SYMPTOM_QUESTIONS[symptom], each) for symptom, each in self.follow_ups.items())
        return [*zip(QUESTIONS, self.answers, strict=True), *further]

    @property
    def begun(self) -> bool:
        return any(answer.text.strip() or answer.recording for _, answer in self.asked)

    @property
    def transcript(self) -> Transcript:
        return Transcript(
            tuple(
                turn
                for question, answer in self.asked
                if answer.text.strip()
                for turn in (
                    Turn(question, role="interviewer"),
                    Turn(answer.text, role="participant"),
                )
            )
        )

    def follow_up(self, reading: Reading) -> None:
        """Add a question on each symptom whose present state is unknown, and always on suicide."""
        for symptom, finding in reading.symptoms.items():
            if finding.state in ("unknown", "past") or symptom == "suicide":
                self.follow_ups.setdefault(symptom, Answer())

    def sources(self) -> list[Source]:
        """The files of a session: a transcript, and one recording of the spoken answers."""
        turns: list[dict[str, object]] = []
        sound = np.zeros(0, dtype=np.float32)
        for question, answer in self.asked:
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
    return draft.model_copy(update={"format": 2})


def decode(recording: bytes) -> Audio:
    intake = read_files([Source.from_bytes("The recording.wav", recording)])
    if intake.audio is None:
        raise InputError(intake.files[0].detail)
    return intake.audio
