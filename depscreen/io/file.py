"""A file while it is being read: its first bytes for recognition, then its stream or its text."""

import codecs
import io
import re
from functools import cached_property
from pathlib import PurePosixPath
from typing import IO, Any, BinaryIO, cast

from depscreen.io import office
from depscreen.io.limits import MAX_TEXT_BYTES, check_size
from depscreen.io.tables import decode

HEAD_BYTES = 1 << 16

_CONTROL_CODES = bytes([*range(9), *range(14, 21), *range(22, 26)])  # 21 marks times in CHAT.
_MOST_CONTROL_SHARE = 0.02


class File:
    """One open file. A `packed` file lies in an archive, where going back is slow."""

    def __init__(self, name: str, size: int, stream: IO[bytes], *, packed: bool = False) -> None:
        self.name = name
        self.size = size
        self.packed = packed
        self.stream = io.BufferedReader(cast(Any, stream), HEAD_BYTES)
        self.head = self.stream.peek(HEAD_BYTES)

    @property
    def suffix(self) -> str:
        """Lower case. `Interview 12.03.2024` has none."""
        suffix = PurePosixPath(self.name).suffix.lower()
        return suffix if re.fullmatch(r"\.\d?[a-z]\w*", suffix) else ""

    @cached_property
    def seekable(self) -> BinaryIO:
        """The content as a stream in which a decoder may move about freely."""
        return io.BytesIO(self.stream.read()) if self.packed else self.stream

    @cached_property
    def texts(self) -> list[str]:
        """`text`, and then what lies beside it: the other sheets, or a document's comments."""
        if self._is_binary():
            return [""]
        check_size(self.name, self.size, MAX_TEXT_BYTES)
        data = self.stream.read()
        if not office.holds(data):
            return [office.without_markup(decode(data), self.name)]
        largest_first = sorted(office.texts(data, self.name), key=len, reverse=True)
        return [*largest_first, *office.margins(data, self.name)]

    @property
    def text(self) -> str:
        """The content as text: the largest sheet as CSV, a document as lines, binary data as ''."""
        return self.texts[0]

    @cached_property
    def opening(self) -> str:
        """The start of `text`, by which a text format is recognised."""
        return self.text[:HEAD_BYTES].lstrip()

    def _is_binary(self) -> bool:
        if office.holds(self.head) or self.head.startswith((codecs.BOM_LE, codecs.BOM_BE)):
            return False
        controls = len(self.head) - len(self.head.translate(None, _CONTROL_CODES))
        return controls > _MOST_CONTROL_SHARE * len(self.head) or self.head.startswith(b"%PDF")
