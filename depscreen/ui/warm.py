"""Load the models behind the first page, so that the first result does not wait for them."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from importlib import import_module

from depscreen.errors import DepscreenError
from depscreen.language.detection import detect_language
from depscreen.models.pack import load_pack

_PAINT_S = 0.7
"""The browser gets this long to draw a page before the loading competes with it."""
_threads: list[threading.Thread] = []


@cache
def start(pack: str) -> None:
    _threads.append(_after_paint(partial(_load, pack)))


@cache
def spectra() -> threading.Thread:
    """Load librosa for the spectrogram. Start it once a result is shown, and join it to draw."""
    from depscreen.features.voice.acoustics import warm

    return _after_paint(warm)


def wait() -> None:
    """Call before heavy work: two threads that import the same library can trip over each other."""
    for thread in _threads:
        thread.join()


def _after_paint(load: Callable[[], None]) -> threading.Thread:
    thread = threading.Timer(_PAINT_S, load)
    thread.daemon = True
    thread.start()
    return thread


def _load(name: str) -> None:
    for module in ("intake.opening", "intake.assemble", "scoring.screen"):
        import_module(f"depscreen.{module}")
    detect_language("Estas palabras cargan el detector")  # Plain English would not load it.
    with suppress(DepscreenError):  # The page that needs the pack or the model says what is wrong.
        pack = load_pack(name)
        pack.warm(sorted(pack.card.models.keys() - {"expression"}))
    import_module("depscreen.report.pdf")
