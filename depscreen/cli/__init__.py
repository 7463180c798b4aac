"""The command line. A command's module is imported only once it has been chosen."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

from depscreen.cli.parser import build_parser
from depscreen.errors import DepscreenError

BAD_INPUT, INTERRUPTED = 2, 130
_FULL_COLLECTION_EVERY = 100


def main(arguments: Sequence[str] | None = None) -> int:
    # Not every console can print a participant's letters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = build_parser()
    options, extra = parser.parse_known_args(arguments)
    if extra and options.command != "app":
        parser.error(f"unrecognised arguments: {' '.join(extra)}")
    options.extra, options.beside = extra, None
    # A program that passes `arguments` would itself be run again in the second process.
    if options.command in ("screen", "batch") and arguments is None and os.cpu_count() != 1:
        from depscreen.cli.second_process import SecondProcess

        typesetting = ["depscreen.report.pdf"] if vars(options).get("pdf") else []
        options.beside = SecondProcess(["torch", *typesetting])
    if options.command in ("screen", "report"):
        _spare_collections()
    try:
        resolve_name(f"depscreen.cli.{options.run}")(options)
    except (DepscreenError, OSError) as error:
        print("depscreen:", *str(error).split(), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        if options.beside:
            options.beside.stop()
    return 0


def _spare_collections() -> None:
    """Spare a short command the search for garbage among all that it has imported.

    Young objects, such as a video's frames, are collected as often as ever.
    """
    gc.set_threshold(*gc.get_threshold()[:2], _FULL_COLLECTION_EVERY)
    atexit.register(gc.freeze)
