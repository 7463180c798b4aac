"""One pass over an OpenFace table, in bounded memory, for the columns and rows that are needed."""

import io
import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain
from typing import IO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
from numpy.typing import NDArray

from depscreen.errors import InputError
from depscreen.io.face.columns import Columns
from depscreen.io.limits import MAX_FACE_ROWS, MEGABYTE
from depscreen.io.tables import Header, to_numbers

Numbers = dict[str, NDArray[np.float64]]

_CHUNK_BYTES = 3 * MEGABYTE
_THREADS = 4
_KEPT_LINES = 1024
_LARGEST = 1e12


@dataclass(frozen=True)
class Scan:
    """A table's numbers by column name, NaN where a cell holds none.

    `lines` keeps evenly spaced rows of each face unparsed, by row number, for their landmarks.
    """

    numbers: Numbers
    lines: dict[int, bytes]
    cut_off: bool


class _LineKeeper:
    """Keeps every n-th line of each face, doubling n whenever too many would be held."""

    def __init__(self) -> None:
        self._kept: dict[int, tuple[int, bytes]] = {}
        self._seen: Counter[float] = Counter()
        self._stride = 1

    @property
    def lines(self) -> dict[int, bytes]:
        return {row: line for row, (_, line) in self._kept.items()}

    def add(self, lines: list[bytes], faces: NDArray[np.float64]) -> None:
        first_row = self._seen.total()
        while (first_row + len(lines)) // self._stride > _KEPT_LINES:
            self._stride *= 2
            self._kept = {row: one for row, one in self._kept.items() if not one[0] % self._stride}
        for face in np.unique(faces):
            rows, seen = np.flatnonzero(faces == face).tolist(), self._seen[face]
            for index in range(-seen % self._stride, len(rows), self._stride):
                self._kept[first_row + rows[index]] = (seen + index, lines[rows[index]])
            self._seen[face] += len(rows)


def scan(stream: IO[bytes], header: Header, columns: Columns, name: str) -> Scan:
    """Read the rows that follow the header, a chunk at a time."""
    keeper, cut_off = _LineKeeper(), False
    positions = list(columns.positions.values())
    blocks, length = [np.empty((len(positions), 0))], 0
    for chunk, block in _parsed_chunks(stream, header, positions):
        lines = io.BytesIO(chunk).readlines()
        if cut_off or block is None or block.shape[1] != len(lines):
            lines, cut_off = _whole_rows(chunk, header, name, cut_off)
            block = parse(lines, header, positions)
        length += len(lines)
        if length > MAX_FACE_ROWS:
            raise InputError(f"{name} has over {MAX_FACE_ROWS:,} rows; cut it to the interview.")
        blocks.append(block)
        if columns.landmarks:
            named = dict(zip(columns.positions, block, strict=True))
            keeper.add(lines, np.nan_to_num(named.get("face_id", np.zeros(len(lines)))))
    numbers = dict(zip(columns.positions, np.hstack(blocks), strict=True))
    return Scan(numbers, keeper.lines, cut_off)


def _parsed_chunks(
    stream: IO[bytes], header: Header, positions: Sequence[int]
) -> Iterator[tuple[bytes, NDArray[np.float64] | None]]:
    """Each chunk with its numbers. A few are parsed at once, while the next is being read."""
    with ThreadPoolExecutor(_THREADS) as pool:
        ahead: deque[tuple[bytes, Future]] = deque()
        for chunk in chain(_chunks(stream, header.separator), [b""]):
            if chunk:
                ahead.append((chunk, pool.submit(_parse_clean, chunk, header, positions)))
            while len(ahead) > (_THREADS if chunk else 0):
                earliest, numbers = ahead.popleft()
                yield earliest, numbers.result()


def parse(lines: list[bytes], header: Header, positions: Sequence[int]) -> NDArray[np.float64]:
    """The cells at `positions` of whole rows, shape (positions, rows); NaN where unusable."""
    if not lines:
        return np.empty((len(positions), 0))
    text = b"".join(lines)
    if (numbers := _parse_clean(text, header, positions)) is not None:
        return numbers
    # There is a word among the numbers, such as -1.#IND.
    table = _read_csv(text.decode(errors="replace").encode(), header, positions, pa.string())
    cells = pd.Series(np.concatenate([column.to_numpy() for column in table.columns]))
    return _plausible(to_numbers(cells).to_numpy().reshape(len(positions), -1))


def _parse_clean(
    text: bytes, header: Header, positions: Sequence[int]
) -> NDArray[np.float64] | None:
    """None if a row is not as wide as the header, or a wanted cell holds a word."""
    try:
        table = _read_csv(text, header, positions, pa.float64())
    except pa.ArrowInvalid:
        return None
    return _plausible(np.array([column.to_numpy() for column in table.columns]))


def _read_csv(text: bytes, header: Header, positions: Sequence[int], kind: pa.DataType) -> pa.Table:
    wanted = [str(position) for position in positions]
    return pyarrow.csv.read_csv(
        pa.py_buffer(text),
        pyarrow.csv.ReadOptions(
            column_names=[str(position) for position in range(len(header.names))],
            use_threads=False,
            block_size=len(text),
        ),
        pyarrow.csv.ParseOptions(delimiter=header.separator, quote_char=False),
        pyarrow.csv.ConvertOptions(
            include_columns=wanted, column_types=dict.fromkeys(wanted, kind)
        ),
    )


def _plausible(numbers: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.where(np.abs(numbers) < _LARGEST, numbers, np.nan)


def _chunks(stream: IO[bytes], separator: str) -> Iterator[bytes]:
    """Whole lines, some megabytes at a time, without quoting and with decimal points."""
    while chunk := stream.read(_CHUNK_BYTES):
        chunk += stream.readline(MEGABYTE)
        if b'"' in chunk:
            chunk = re.sub(
                rb'"([^"\n]*)"', lambda cell: cell[1].replace(separator.encode(), b"."), chunk
            )
        if separator != ",":
            chunk = chunk.replace(b",", b".")
        yield chunk if chunk.endswith(b"\n") else chunk + b"\n"


def _whole_rows(chunk: bytes, header: Header, name: str, cut_off: bool) -> tuple[list[bytes], bool]:
    """The chunk's rows, each as wide as the header, and whether the last so far was cut off."""
    separator, width = header.separator.encode(), len(header.names)
    named = max(position for position, column in enumerate(header.names) if column) + 1
    rows = []
    for line in chunk.splitlines():
        if not line.strip(separator + b" "):
            continue
        if cut_off:
            raise InputError(f"{name} has a row with cells missing; run OpenFace again.")
        cells = line.split(separator)
        if any(cell.strip() for cell in cells[width:]):
            raise InputError(
                f"{name} has rows with more cells than its header, as when an old OpenFace wrote "
                "decimal commas; run OpenFace 2 on the video."
            )
        cut_off = len(cells) < named
        if not cut_off:
            rows.append(separator.join(cells[:width] + [b""] * (width - len(cells))) + b"\n")
    return rows, cut_off
