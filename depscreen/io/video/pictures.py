"""Upright pictures from a video or a photo, one at a time."""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, NamedTuple

import av
import numpy as np
from av.container import InputContainer
from av.stream import Disposition
from av.video.reformatter import VideoReformatter
from av.video.stream import VideoStream
from PIL import Image, ImageOps

from depscreen.errors import InputError
from depscreen.io.ffmpeg import open_media
from depscreen.io.limits import check_duration

MAX_SIDE = 1280
"""Pixels on the longer side of a picture, beyond which it is scaled down."""

_LONGEST_STEP_S = 0.105
"""Between two frames that are kept. Ten a second show blinks and head movement as well as 30."""

# Containers that hold their own media. A playlist under a video's name would open other files.
_CONTAINERS = "mov,matroska,avi,ogg,asf"
_PHOTO_FORMATS = ("JPEG", "PNG", "WEBP")


class Frame(NamedTuple):
    """`number` counts all the video's frames from 1, and `time_s` is from the file's own clock."""

    number: int
    time_s: float
    picture: Image.Image


def video_frames(stream: BinaryIO, name: str) -> tuple[float, Iterator[Frame]]:
    """The seconds that a video spans, and in RGB the fewest frames that give ten a second."""
    with _opened(stream, name) as (container, track):
        packets = container.demux(track)
        ticks = np.fromiter((each.pts or each.dts or 0 for each in packets if each.size), float)
        if not len(ticks):
            raise InputError(f"{name} holds no pictures. Export the video again.")
        length_s = float(np.ptp(ticks) * float(track.time_base or 0))
    check_duration(name, length_s)
    return length_s, _frames(stream, name)


def photo_picture(name: str, content: bytes) -> Image.Image:
    """A JPEG, PNG or WebP photo in RGB, turned as its EXIF orientation says."""
    try:
        photo = Image.open(io.BytesIO(content), formats=_PHOTO_FORMATS)
        photo.thumbnail((MAX_SIDE, MAX_SIDE))
        return ImageOps.exif_transpose(photo).convert("RGB")
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(
            f"{name} is damaged, far too large, or not a photo. Save it again as JPEG, PNG or WebP."
        ) from error


@contextmanager
def _opened(stream: BinaryIO, name: str) -> Iterator[tuple[InputContainer, VideoStream]]:
    """The file and its video, as against a sound file's cover picture."""
    try:
        with open_media(stream, format_whitelist=_CONTAINERS) as container:
            tracks = container.streams.video
            moving = [each for each in tracks if Disposition.attached_pic not in each.disposition]
            if not moving:
                raise InputError(f"{name} holds no pictures. Give a video.")
            yield container, moving[0]
    except av.FFmpegError as error:
        raise InputError(
            f"{name} is damaged, or is not a video. Export it again as MP4, MOV or WebM."
        ) from error


def _frames(stream: BinaryIO, name: str) -> Iterator[Frame]:
    with _opened(stream, name) as (container, track):
        start_s = (container.start_time or 0) / av.time_base
        pixel_shape = float(track.sample_aspect_ratio or 1)
        reformatter, kept_s, time_s = VideoReformatter(), -math.inf, 0.0
        for number, frame in enumerate(_decoded(container, track), 1):
            if frame.time is None:
                continue
            before_s, time_s = time_s, max(0.0, frame.time - start_s)
            next_s = 2 * time_s - before_s
            if time_s > kept_s and next_s - kept_s > _LONGEST_STEP_S:
                kept_s = time_s
                yield Frame(number, time_s, _upright(frame, pixel_shape, reformatter))


def _decoded(container: InputContainer, track: VideoStream) -> Iterator[av.VideoFrame]:
    """Decoding runs ahead on other cores. A damaged packet costs only itself."""
    track.codec_context.thread_type = "AUTO"
    for packet in container.demux(track):
        with suppress(av.InvalidDataError):
            yield from track.decode(packet)


def _upright(
    frame: av.VideoFrame, pixel_shape: float, reformatter: VideoReformatter
) -> Image.Image:
    """The frame as a player shows it. `pixel_shape` is a pixel's width over its height."""
    width = frame.width * pixel_shape
    scale = min(1.0, MAX_SIDE / max(width, frame.height))
    across, down = (max(1, round(side * scale)) for side in (width, frame.height))
    levels = reformatter.reformat(frame, across, down, "rgb24", interpolation="AREA").to_ndarray()
    picture = Image.fromarray(levels)
    quarters = round(frame.rotation / 90)
    return picture.rotate(90 * quarters, expand=True) if quarters else picture
