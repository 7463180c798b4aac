"""Compressed audio and video, through FFmpeg: MP3, Ogg, M4A, WMA, AMR, MP4, WebM and the like."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, groupby
from typing import TYPE_CHECKING

import numpy as np

from depscreen.errors import InputError
from depscreen.io.damage import decoding
from depscreen.io.file import File
from depscreen.io.limits import check_duration
from depscreen.io.parts import Content
from depscreen.io.sound.recording import Samples, cut_short, to_reading

if TYPE_CHECKING:
    from av import AudioFrame
    from av.container import InputContainer

_DEMUXERS = {
    rb"....(ftyp(?!hei|mif|avif)|moov\0|mdat\0|wide\0)": "mov",
    rb"\x1a\x45\xdf\xa3": "matroska",
    rb"OggS": "ogg",
    rb"RIFF....AVI ": "avi",
    rb"\x30\x26\xb2\x75\x8e\x66\xcf\x11": "asf",
    rb"#!AMR(-WB)?\n": "amr",
    rb"ID3[\x02-\x04]|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]": "mp3",
    rb"\xff[\xf1\xf9]": "aac",
}
"""Naming the demuxer keeps FFmpeg from taking a file for a playlist of other files or URLs."""

_BLOCK = 1 << 16
_LEAST_SHARE_READ = 0.9
_LEAST_GAP_S = 0.1
"""Sound that falls this far behind its packets' times has lost some packets."""


def recognises(file: File) -> bool:
    return _demuxer(file) is not None


def read(file: File) -> Content:
    import av

    from depscreen.io.ffmpeg import open_media

    with (
        decoding(file.name, av.FFmpegError),
        open_media(file.seekable, _demuxer(file)) as container,
    ):
        claimed_s = (container.duration or 0) / av.time_base
        check_duration(file.name, claimed_s)
        cover = av.stream.Disposition.attached_pic
        is_video = any(not stream.disposition & cover for stream in container.streams.video)
        if not container.streams.audio and not is_video:
            raise InputError(f"{file.name} holds neither sound nor pictures; export it again.")
        sound = _sound(file.name, container, is_video) if container.streams.audio else None
    if not is_video and sound:
        return sound
    return replace(sound or Content((), "No sound"), pictures="video")


def _demuxer(file: File) -> str | None:
    matching = (name for mark, name in _DEMUXERS.items() if re.match(mark, file.head, re.DOTALL))
    return next(matching, None)


def _sound(name: str, container: InputContainer, is_video: bool) -> Content:
    import av

    stream = container.streams.audio[0]
    frames = _frames(container)
    first = next(frames, None)
    if first is None:
        raise InputError(f"{name} holds no sound; record or export it again.")
    in_time = _with_gaps(name, chain([first], frames), (container.start_time or 0) / av.time_base)
    lengths: list[int] = []
    blocks = _blocks(first, in_time, lengths)
    reading = to_reading(name, blocks, first.sample_rate, from_video=is_video)
    claimed_s = float((stream.duration or 0) * (stream.time_base or 0))
    if sum(lengths) / first.sample_rate < _LEAST_SHARE_READ * claimed_s - 1:
        reading.warnings.append(cut_short(name))
    return reading


def _frames(container: InputContainer) -> Iterator[AudioFrame]:
    """A packet that is no sound, such as the tag between two joined MP3s, costs only itself."""
    import av

    for packet in container.demux(container.streams.audio[0]):
        with suppress(av.InvalidDataError):
            yield from packet.decode()


def _with_gaps(name: str, frames: Iterator[AudioFrame], start_s: float) -> Iterator[AudioFrame]:
    """With silence where packets are missing, so that a transcript's times stay true."""
    import av

    reached_s = start_s
    for frame in frames:
        gap_s = (frame.time or 0) - reached_s
        if gap_s >= _LEAST_GAP_S:
            check_duration(name, reached_s + gap_s - start_s)
            missing = round(gap_s * frame.sample_rate)
            for done in range(0, missing, _BLOCK):
                zeros = np.zeros((1, min(_BLOCK, missing - done) * frame.layout.nb_channels), "f4")
                silence = av.AudioFrame.from_ndarray(zeros, "flt", frame.layout.name)
                silence.sample_rate = frame.sample_rate
                yield silence
            reached_s += missing / frame.sample_rate
        reached_s += frame.samples / frame.sample_rate
        frame.pts = None
        yield frame


def _blocks(
    first: AudioFrame, frames: Iterator[AudioFrame], lengths: list[int]
) -> Iterator[Samples]:
    """Frames as large blocks of floats in the form of the first, which may change on the way.

    The blocks' lengths are added to `lengths`.
    """
    import av

    def form(frame: AudioFrame) -> tuple[object, ...]:
        return frame.sample_rate, frame.layout.name, frame.format.name

    for _, alike in groupby(frames, form):
        converter = av.AudioResampler("flt", first.layout, first.sample_rate, frame_size=_BLOCK)
        for frame in chain(alike, [None]):
            for block in converter.resample(frame):
                lengths.append(block.samples)
                yield block.to_ndarray().reshape(block.samples, -1).astype("float32", copy=False)
