"""The sample interviews, end to end, to timed words, beside faster-whisper's batched pipeline.

Both run the same 8-bit weights greedily, after the same speech detector, on all the cores. Only
depscreen also tells the speakers apart.
"""

import os
from collections.abc import Callable
from pathlib import Path

import numpy as np
import soundfile
from faster_whisper import BatchedInferencePipeline, WhisperModel

from benchmarks.timing import row
from depscreen.media.transcribe import transcribe
from depscreen.media.whisper_model import load_whisper, model_folder
from depscreen.paths import SAMPLES
from depscreen.session import SAMPLE_RATE, Audio


def contenders(reference: Path) -> dict[str, Callable[[], object]]:
    paths = (SAMPLES / name / "audio.ogg" for name in ("well", "low_mood"))
    samples = np.concatenate([soundfile.read(path, dtype="float32")[0] for path in paths])
    row("Length of the recording", len(samples) / SAMPLE_RATE)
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
