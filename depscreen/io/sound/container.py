"""Compressed audio and video, through FFmpeg: MP3, Ogg, M4A, MP4, MOV, WebM, MKV and AVI."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

from depscreen.errors import InputError
from depscreen.io.amounts import counted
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
    rb"ID3[\x02-\x04]|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]": "mp3",
    rb"\xff[\xf1\xf9]": "aac",
}
"""Naming the demuxer keeps FFmpeg from taking a file for a playlist of other files or URLs."""

_BLOCK = 1 << 16
_LEAST_SHARE_READ = 0.9


def recognises(file: File) -> bool:
    return _demuxer(file) is not None


def read(file: File) -> Content:
    import av

    options = {"protocol_whitelist": "none"}
    with av.open(
        file.seekable, "r", _demuxer(file), container_options=options, metadata_errors="ignore"
    ) as container:
        claimed_s = (container.duration or 0) / av.time_base
        check_duration(file.name, claimed_s)
        cover = av.stream.Disposition.attached_pic
        is_video = any(not stream.disposition & cover for stream in container.streams.video)
        if not container.streams.audio and not is_video:
            raise InputError(f"{file.name} holds neither sound nor pictures; export it again.")
        sound = _sound(file.name, container, is_video) if container.streams.audio else None
    if not is_video and sound:
        return sound
    return _with_faces(file, sound or Content((), "no sound"))


def _demuxer(file: File) -> str | None:
    matching = (name for mark, name in _DEMUXERS.items() if re.match(mark, file.head, re.DOTALL))
    return next(matching, None)


def _sound(name: str, container: InputContainer, is_video: bool) -> Content:
    stream = container.streams.audio[0]
    frames = container.decode(stream)
    first = next(frames, None)
    if first is None:
        raise InputError(f"{name} holds no sound; record or export it again.")
    lengths: list[int] = []
    blocks = _blocks(first, frames, lengths)
    reading = to_reading(name, blocks, first.sample_rate, from_video=is_video)
    claimed_s = float((stream.duration or 0) * (stream.time_base or 0))
    if sum(lengths) / first.sample_rate < _LEAST_SHARE_READ * claimed_s - 1:
        reading.warnings.append(cut_short(name))
    return reading


def _blocks(first: AudioFrame, rest: Iterator[AudioFrame], lengths: list[int]) -> Iterator[Samples]:
    """Frames as large blocks of floats, whose lengths are added to `lengths`."""
    import av

    converter = av.AudioResampler("flt", first.layout, first.sample_rate, frame_size=_BLOCK)
    for frame in chain([first], rest, [None]):
        for block in converter.resample(frame):
            lengths.append(block.samples)
            yield block.to_ndarray().reshape(block.samples, -1).astype("float32", copy=False)


def _with_faces(file: File, sound: Content) -> Content:
    from depscreen.io.video.faces import read_video_faces

    file.seekable.seek(0)
    try:
        faces = read_video_faces(file.seekable, file.name)
    except InputError as error:
        if not sound.parts:
            raise
        return Content(
            sound.parts, f"Video, sound only. {sound.detail}", [*sound.warnings, str(error)]
        )
    warnings = sound.warnings if faces else [*sound.warnings, f"No face was found in {file.name}."]
    detail = f"Video: {counted(len(faces), 'face')}; {sound.detail[0].lower()}{sound.detail[1:]}"
    return Content((*sound.parts, *faces), detail, warnings)
