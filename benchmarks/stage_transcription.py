"""The start of a sample interview to timed words, beside faster-whisper's batched pipeline.

Both run the same 8-bit weights greedily, after the same speech detector, on all the cores. Only
depscreen also tells the speakers apart.
"""

import os
from collections.abc import Callable
from pathlib import Path

import soundfile
from faster_whisper import BatchedInferencePipeline, WhisperModel

from depscreen.media.transcribe import transcribe
from depscreen.media.whisper_model import load_whisper, model_folder
from depscreen.paths import SAMPLES
from depscreen.session import SAMPLE_RATE, Audio

LENGTH_S = 60


def contenders(reference: Path) -> dict[str, Callable[[], object]]:
    samples, _ = soundfile.read(
        SAMPLES / "well" / "audio.ogg", LENGTH_S * SAMPLE_RATE, dtype="float32"
    )
    load_whisper()
    peer = BatchedInferencePipeline(
        WhisperModel(str(model_folder()), "cpu", compute_type="int8", cpu_threads=os.cpu_count())
    )
    return {
        "depscreen": lambda: transcribe(Audio(samples)),
        "faster-whisper": lambda: list(
            peer.transcribe(samples, beam_size=1, word_timestamps=True)[0]
        ),
    }
