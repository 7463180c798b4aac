"""WAV, FLAC and AIFF, through libsndfile."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from depscreen.io.damage import decoding
from depscreen.io.file import File
from depscreen.io.limits import check_duration
from depscreen.io.parts import Content
from depscreen.io.sound.recording import Samples, cut_short, to_reading

if TYPE_CHECKING:
    from soundfile import SoundFile

_SIGNATURE = re.compile(rb"(RIFF|RIFX|RF64)....WAVE|FORM....AIF|fLaC", re.DOTALL)
_BLOCK = 1 << 17
_STREAMED_SIZE = 0x7FFF_0000
"""A WAV written to a pipe claims a size of at least this, for want of the true one."""


def recognises(file: File) -> bool:
    return bool(_SIGNATURE.match(file.head))


def read(file: File) -> Content:
    from soundfile import SoundFile, SoundFileError

    with decoding(file.name, SoundFileError), SoundFile(file.seekable) as sound:
        check_duration(file.name, sound.frames / sound.samplerate)
        reading = to_reading(file.name, _blocks(sound), sound.samplerate)
    claimed = int.from_bytes(file.head[4:8], "little")
    if file.head.startswith(b"RIFF") and file.size < claimed < _STREAMED_SIZE:
        reading.warnings.append(cut_short(file.name))
    return reading


def _blocks(sound: "SoundFile") -> Iterator[Samples]:
    while len(block := sound.read(_BLOCK, dtype="float32", always_2d=True)):
        yield block
