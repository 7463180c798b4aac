"""The first minute of a sample interview to text, beside the transformers pipeline's defaults.

Both run the same Whisper weights. Only depscreen also times each word and tells speakers apart.
"""

from collections.abc import Callable
from pathlib import Path

import soundfile
from transformers import pipeline

from depscreen.media.transcribe import transcribe
from depscreen.media.whisper_model import WHISPER, load_whisper
from depscreen.paths import SAMPLES
from depscreen.session import SAMPLE_RATE, Audio

LENGTH_S = 60


def contenders(reference: Path) -> dict[str, Callable[[], object]]:
    samples, _ = soundfile.read(
        SAMPLES / "well" / "audio.ogg", LENGTH_S * SAMPLE_RATE, dtype="float32"
    )
    load_whisper()
    peer = pipeline(
        "automatic-speech-recognition", WHISPER.repository, revision=WHISPER.revision, device="cpu"
    )
    return {
        "depscreen": lambda: transcribe(Audio(samples)),
        # The pipeline refuses more than 30 s of sound unless it is asked for timestamps.
        "transformers": lambda: peer(samples, return_timestamps=True),
    }
