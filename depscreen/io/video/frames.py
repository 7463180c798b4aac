"""Upright pictures from a video or a photo, at a cost that does not grow with the recording."""

import io
import math
from collections.abc import Iterator
from typing import BinaryIO

import av
import numpy as np
from av.container import InputContainer
from av.stream import Disposition
from av.video.stream import VideoStream
from numpy.typing import NDArray
from PIL import Image, ImageOps

from depscreen.errors import InputError
from depscreen.io.ffmpeg import open_media

Picture = NDArray[np.uint8]
"""RGB, of shape (height, width, 3)."""

PICTURES_A_SECOND = 3
MAX_PICTURES = 240
MAX_SIDE = 1280
"""Pixels on the longer side of a picture, beyond which it is scaled down."""

# Containers that hold their own media. A playlist under a video's name would open other files.
_CONTAINERS = "mov,matroska,avi,ogg"
_PHOTO_FORMATS = ("JPEG", "PNG", "WEBP")
_MAX_FULLY_DECODED_FRAMES = 3600
_ENOUGH_KEY_FRAMES = 30


def video_pictures(stream: BinaryIO, name: str) -> Iterator[tuple[float, Picture]]:
    """Evenly spaced pictures, with their seconds from the start. A file of sound gives none.

    A long video gives its key frames only, because each decodes without those before it.
    """
    try:
        with _open(stream) as container:
            if (track := _moving_track(container)) is None:
                return
            index = track.index
            packets = [
                (_seconds(packet), packet.is_keyframe)
                for packet in container.demux(track)
                if packet.size
            ]
        if not packets:
            raise InputError(f"{name} holds no pictures. Export the video again.")
        times_s, is_key = zip(*packets, strict=True)
        keys_only = len(packets) > _MAX_FULLY_DECODED_FRAMES and sum(is_key) >= _ENOUGH_KEY_FRAMES
        step_s = max(1 / PICTURES_A_SECOND, (max(times_s) - min(times_s)) / (MAX_PICTURES - 1))
        with _open(stream) as container:
            yield from _decode(container, index, step_s, keys_only=keys_only)
    except av.FFmpegError as error:
        raise InputError(
            f"{name} is damaged, or is not a video. Export it again as MP4, MOV or WebM."
        ) from error


def photo_picture(name: str, content: bytes) -> Picture:
    """A JPEG, PNG or WebP photo, turned as its EXIF orientation says."""
    try:
        photo = Image.open(io.BytesIO(content), formats=_PHOTO_FORMATS)
        photo.thumbnail((MAX_SIDE, MAX_SIDE))
        return np.asarray(ImageOps.exif_transpose(photo).convert("RGB"))
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(
            f"{name} is damaged, far too large, or not a photo. Save it again as JPEG, PNG or WebP."
        ) from error


def _open(stream: BinaryIO) -> InputContainer:
    return open_media(stream, format_whitelist=_CONTAINERS)


def _moving_track(container: InputContainer) -> VideoStream | None:
    """The video, as against a sound file's cover picture."""
    tracks = container.streams.video
    return next((t for t in tracks if Disposition.attached_pic not in t.disposition), None)


def _seconds(packet: av.Packet) -> float:
    return float((packet.pts or packet.dts or 0) * packet.time_base)


def _decode(
    container: InputContainer, index: int, step_s: float, *, keys_only: bool
) -> Iterator[tuple[float, Picture]]:
    """The first picture of each stretch of `step_s` seconds."""
    track = container.streams[index]
    assert isinstance(track, VideoStream)
    start_s = (container.start_time or 0) / av.time_base
    pixel_shape = float(track.sample_aspect_ratio or 1)

    def stretch(time_s: float) -> int:
        return math.floor((time_s - start_s) / step_s + 1e-6)

    def keys() -> Iterator[av.VideoFrame]:
        last = -1
        for packet in container.demux(track):
            if packet.is_keyframe and stretch(_seconds(packet)) > last:
                last = stretch(_seconds(packet))
                yield from (*track.decode(packet), *track.decode(None))
                track.codec_context.flush_buffers()

    track.thread_type = "SLICE" if keys_only else "AUTO"
    last = -1
    for frame in keys() if keys_only else container.decode(track):
        if frame.time is not None and stretch(frame.time) > last:
            last = stretch(frame.time)
            yield max(0.0, frame.time - start_s), _upright(frame, pixel_shape)


def _upright(frame: av.VideoFrame, pixel_shape: float) -> Picture:
    """The frame as a player shows it. `pixel_shape` is a pixel's width over its height."""
    width = frame.width * pixel_shape
    scale = min(1.0, MAX_SIDE / max(width, frame.height))
    picture = frame.to_ndarray(
        width=round(width * scale),
        height=round(frame.height * scale),
        format="rgb24",
        interpolation="AREA",
    )
    return np.ascontiguousarray(np.rot90(picture, round(frame.rotation / 90)), dtype=np.uint8)
