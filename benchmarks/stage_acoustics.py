"""Pitch and loudness of the participant's speech, every 10 ms. The peers get that speech alone."""

from collections.abc import Callable
from pathlib import Path

import librosa
import numpy as np
import parselmouth

from depscreen import load_session
from depscreen.features.voice.acoustics import FRAME_S, contours, span_samples
from depscreen.session import SAMPLE_RATE

_FRAMES = {"frame_length": 640, "hop_length": round(FRAME_S * SAMPLE_RATE)}


def contenders(reference: Path) -> dict[str, Callable[[], object]]:
    audio = load_session([reference / "transcript.csv", reference / "audio.wav"]).audio
    assert audio is not None
    speech = np.concatenate([audio.samples[start:end] for start, end in span_samples(audio)])
    sound = parselmouth.Sound(speech.astype(np.float64), SAMPLE_RATE)
    return {
        "depscreen": lambda: contours(audio),
        "Praat": lambda: (sound.to_pitch(time_step=FRAME_S), sound.to_intensity(time_step=FRAME_S)),
        "librosa": lambda: (
            librosa.yin(speech, fmin=75, fmax=600, sr=SAMPLE_RATE, **_FRAMES),
            librosa.feature.rms(y=speech, **_FRAMES),
        ),
    }
