"""Pitch, loudness and MFCC of the whole reference recording, every 10 ms, beside Praat."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import parselmouth
import soundfile

from depscreen.features.voice.acoustics import FRAME_S, MFCC_COUNT, contours, mfcc
from depscreen.session import Audio


def contenders(reference: Path) -> dict[str, Callable[[], object]]:
    samples, rate = soundfile.read(reference / "audio.wav", dtype="float32")
    # One span over everything, so that both sides analyse the same sound.
    audio = Audio(samples, spans=np.array([[0, len(samples) / rate]]))
    sound = parselmouth.Sound(samples.astype(np.float64), rate)
    return {
        "depscreen": lambda: (contours(audio), mfcc(audio)),
        "Praat": lambda: (
            sound.to_pitch(time_step=FRAME_S),
            sound.to_intensity(time_step=FRAME_S),
            sound.to_mfcc(number_of_coefficients=MFCC_COUNT - 1, time_step=FRAME_S),
        ),
    }
