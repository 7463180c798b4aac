"""Photographs of a face: JPEG, PNG and WebP."""

import re

from depscreen.io.file import File
from depscreen.io.limits import MAX_TEXT_BYTES, check_size
from depscreen.io.parts import Content

_SIGNATURE = re.compile(rb"\xff\xd8\xff|\x89PNG|RIFF....WEBP", re.DOTALL)


def recognises(file: File) -> bool:
    return bool(_SIGNATURE.match(file.head))


def read(file: File) -> Content:
    check_size(file.name, file.size, MAX_TEXT_BYTES)
    return Content((), "Photo", pictures="photo")
