"""What the commands share: progress, tables, safe printing and the options that they read."""

import json
import os
import re
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import fields
from typing import TextIO

from depscreen.io.choices import Choices

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def say(*lines: str, to: TextIO | None = None) -> None:
    """Print lines, with no control character by which a transcript could drive the terminal."""
    stream = to or sys.stdout
    try:
        print(_CONTROL.sub(" ", "\n".join(lines)), file=stream, flush=True)
    except BrokenPipeError:  # A reader such as `head` has had enough. The files are still wanted.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def print_json(value: object) -> None:
    say(json.dumps(value, indent=1, allow_nan=False))


def progress(stage: str, done: float) -> None:
    """One line that rewrites itself, on a terminal only."""
    if sys.stderr.isatty():
        line = _CONTROL.sub(" ", f"{stage}: {done:.0%}") if done < 1 else ""
        print(f"\r\x1b[K{line}", end="\r", file=sys.stderr, flush=True)


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def choices(options: Namespace) -> Choices:
    given = vars(options)
    return Choices(
        **{item.name: given[item.name] for item in fields(Choices) if item.name in given}
    )
