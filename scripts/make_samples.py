"""Rebuild the invented sessions in assets/samples from the interviews beside this script.

    pip install piper-tts
    python scripts/make_samples.py

Piper draws its own random numbers, so the audio and its times differ a little between runs.
With --faces, only the face files are made again, to fit the audio that is there, without Piper.
"""

from __future__ import annotations

import argparse
import datetime as dt
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd
import soundfile
import soxr
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray

from depscreen.paths import SAMPLES
from depscreen.session import SAMPLE_RATE
from depscreen.simulate.face import openface_table, simulate_face
from depscreen.simulate.motion import simulate_actigraphy

if TYPE_CHECKING:
    from piper import PiperVoice

INTERVIEWS = Path(__file__).with_name("interviews")
INTERVIEW_DATE = dt.date(2026, 11, 16)
VOICES = {
    "Interviewer": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "Participant": "en/en_US/john/medium/en_US-john-medium.onnx",
}
INTERVIEWER_PAUSE_S = 0.7
INDIVIDUALITY = 0.2
"""Little, so that each face is typical of its severity."""


class Sample(NamedTuple):
    """`slowness` stretches the participant's speech. `gain` above 1 clips the recording.

    `in_face` is the severity that the face shows: mild enough to lie among NEVIA's people.
    """

    name: str
    label: str
    severity: float
    slowness: float
    pause_s: float
    in_face: float = 0.5
    days: int = 14
    noise: float = 0.001
    gain: float = 0.6
    tracked_share: float = 1.0


PLANS = (
    Sample("low_mood", "Sample: low mood", severity=2.2, slowness=1.2, pause_s=1.1, in_face=1.4),
    Sample("well", "Sample: well", severity=-0.5, slowness=1.05, pause_s=0.45, in_face=-0.2),
    Sample(
        "poor_quality",
        "Sample: too poor to judge",
        severity=0.5,
        slowness=1.0,
        pause_s=0.5,
        days=1,
        noise=0.08,
        gain=4.0,
        tracked_share=0.15,
    ),
)


def load_voice(file: str) -> PiperVoice:
    from piper import PiperVoice

    model, config = (hf_hub_download("rhasspy/piper-voices", file + end) for end in ("", ".json"))
    return PiperVoice.load(model, config)


def sentences(voice: PiperVoice, text: str, slowness: float) -> Iterator[NDArray[np.float32]]:
    from piper import SynthesisConfig

    for chunk in voice.synthesize(text, SynthesisConfig(length_scale=slowness)):
        yield soxr.resample(chunk.audio_float_array, chunk.sample_rate, SAMPLE_RATE)


def record(
    sample: Sample, voices: dict[str, PiperVoice], generator: np.random.Generator
) -> tuple[pd.DataFrame, NDArray[np.float64]]:
    """The interview's timed transcript and its audio."""
    pieces: list[NDArray[np.float32]] = []
    rows = []
    clock = 0
    for line in (INTERVIEWS / f"{sample.name}.txt").read_text().splitlines():
        speaker, text = line.split(": ", 1)
        answers = speaker == "Participant"
        pause_s = sample.pause_s if answers else INTERVIEWER_PAUSE_S
        starts = []
        for sentence in sentences(voices[speaker], text, sample.slowness if answers else 1.0):
            pause = round(pause_s * generator.uniform(0.6, 1.4) * SAMPLE_RATE)
            pieces += [np.zeros(pause, np.float32), sentence]
            starts.append(clock + pause)
            clock += pause + len(sentence)
        rows.append((starts[0] / SAMPLE_RATE, clock / SAMPLE_RATE, speaker, text))
    speech = np.concatenate([*pieces, np.zeros(SAMPLE_RATE // 2)])
    audio = sample.gain * (speech + generator.normal(0, sample.noise, len(speech)))
    table = pd.DataFrame(rows, columns=["start_time", "stop_time", "speaker", "value"])
    return table.round(2), audio.clip(-1, 1)


def write(sample: Sample, voices: dict[str, PiperVoice], generator: np.random.Generator) -> None:
    folder = SAMPLES / sample.name
    folder.mkdir(parents=True, exist_ok=True)
    speaking, _, moving = generator.spawn(3)

    transcript, audio = record(sample, voices, speaking)
    transcript.to_csv(folder / "transcript.csv", index=False)
    with soundfile.SoundFile(folder / "audio.ogg", "w", SAMPLE_RATE, channels=1) as file:
        # The Vorbis encoder overflows its stack when it is given minutes at once.
        for start in range(0, len(audio), SAMPLE_RATE):
            file.write(audio[start : start + SAMPLE_RATE])

    last_day = INTERVIEW_DATE - dt.timedelta(days=1)
    wrist = simulate_actigraphy(moving, days=sample.days, severity=sample.severity, end=last_day)
    counts = wrist.counts.astype(int).rename("activity")
    table = counts.to_csv(index_label="timestamp")
    (folder / "actigraphy.csv").write_text(f"Device: {wrist.device}\n{table}")

    about = {"label": sample.label, "date": INTERVIEW_DATE.isoformat(), "invented": True}
    if folder.name != "poor_quality":
        about["conversation"] = "relaxed"
    (folder / "session.json").write_text(json.dumps(about, indent=2) + "\n")


def write_face(sample: Sample, generator: np.random.Generator) -> None:
    folder = SAMPLES / sample.name
    duration_s = soundfile.info(folder / "audio.ogg").duration
    face = simulate_face(
        generator, duration_s=duration_s, severity=sample.in_face, individuality=INDIVIDUALITY
    )
    valid = face.valid & (face.times_s <= sample.tracked_share * face.duration_s)
    face = replace(face, valid=valid, values=np.where(valid[:, None], face.values, np.nan))
    openface_table(face).to_csv(folder / "openface.csv", index=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faces", action="store_true", help="make only the face files")
    if not parser.parse_args().faces:
        voices = {speaker: load_voice(file) for speaker, file in VOICES.items()}
        for seed, sample in enumerate(PLANS):
            write(sample, voices, np.random.default_rng(seed))
    for seed, sample in enumerate(PLANS):
        write_face(sample, np.random.default_rng(seed))


if __name__ == "__main__":
    main()
