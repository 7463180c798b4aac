"""Opening sound or video through PyAV, in the same way on each of its versions."""

from typing import Any, BinaryIO

import av
from av.container import InputContainer

# From version 19, a tag that is not UTF-8 is tolerated and the option is gone.
_LENIENT: dict[str, Any] = (
    {"metadata_errors": "ignore"} if int(av.__version__.split(".")[0]) < 19 else {}
)


def open_media(stream: BinaryIO, demuxer: str | None = None, **options: str) -> InputContainer:
    """From the stream's start. FFmpeg may open no other file or URL."""
    stream.seek(0)
    options["protocol_whitelist"] = "none"
    return av.open(stream, "r", demuxer, container_options=options, **_LENIENT)
