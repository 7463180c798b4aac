"""Each reader on a small and a large input."""

import datetime as dt
import io
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

import av
import docx
import numpy as np
import pandas as pd
import soundfile
import soxr

from benchmarks.timing import median, quick, row
from depscreen.intake.assemble import Choices, read_session
from depscreen.io.sources import Source
from depscreen.media.vtt import to_vtt
from depscreen.paths import SAMPLES
from depscreen.session import Transcript
from depscreen.simulate.motion import simulate_actigraphy
from depscreen.simulate.transcript import simulate_transcript


def _written(write: Callable[[io.BytesIO], object]) -> bytes:
    data = io.BytesIO()
    write(data)
    return data.getvalue()


def _talk(minutes: int) -> Transcript:
    return simulate_transcript(np.random.default_rng(1), duration_s=60 * minutes, severity=1)


def _table(minutes: int) -> pd.DataFrame:
    rows = [(turn.start_s, turn.end_s, turn.speaker, turn.text) for turn in _talk(minutes).turns]
    return pd.DataFrame(rows, columns=["start", "end", "speaker", "text"])


def _word(minutes: int) -> bytes:
    document = docx.Document()
    for turn in _talk(minutes).turns:
        document.add_paragraph(f"{turn.speaker}: {turn.text}")
    return _written(document.save)


def _sound(container: str, codec: str, minutes: int) -> bytes:
    """Stereo at 48 kHz, as a video call saves it."""
    voice, rate = soundfile.read(SAMPLES / "well" / "audio.ogg", dtype="float32")
    minute = np.resize(soxr.resample(voice, rate, 48_000), 60 * 48_000)
    frame = av.AudioFrame.from_ndarray(np.stack([minute, minute]), format="fltp", layout="stereo")
    frame.sample_rate = 48_000

    def write(data: io.BytesIO) -> None:
        with av.open(data, "w", container) as file:
            stream = file.add_stream(codec, 48_000, layout="stereo")
            for piece in [*[frame] * minutes, None]:
                file.mux(stream.encode(piece))

    return _written(write)


def _wrist(days: int) -> bytes:
    worn = simulate_actigraphy(np.random.default_rng(1), days=days, severity=1, end=dt.date.today())
    return worn.counts.rename("activity").to_csv(index_label="timestamp").encode()


_SPOKEN = {
    "talk.csv": lambda minutes: _table(minutes).to_csv(index=False).encode(),
    "talk.xlsx": lambda minutes: _written(partial(_table(minutes).to_excel, index=False)),
    "talk.json": lambda minutes: json.dumps(
        {"segments": _table(minutes).to_dict("records")}
    ).encode(),
    "talk.vtt": lambda minutes: to_vtt(_talk(minutes)).encode(),
    "talk.docx": _word,
}
_SOUNDS = {
    "call.wav": partial(_sound, "wav", "pcm_s16le"),
    "call.flac": partial(_sound, "flac", "flac"),
    "call.mp3": partial(_sound, "mp3", "mp3"),
    "call.m4a": partial(_sound, "ipod", "aac"),
}


def run(reference: Path) -> None:
    groups = [
        (_SPOKEN, "minutes", (5, 180)),
        (_SOUNDS, "minutes", (1, 16)),
        ({"wrist.csv": _wrist}, "days", (7, 90)),
    ]
    for makers, unit, both in groups:
        sizes = both[:1] if quick() else both
        for name, make in makers.items():
            sources = ([Source.from_bytes(name, make(size))] for size in sizes)
            times = (
                median(partial(read_session, one, Choices(one_speaker=True, device="AW4")))
                for one in sources
            )
            row(name, f"{' and '.join(map(str, sizes))} {unit}", *times)
