"""A process for the face networks and the PDF, which imports while the first reads the files.

A thread would not do: an import holds the interpreter, and imports take most of a short command.
"""

import gc
import multiprocessing
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection
from pkgutil import resolve_name
from typing import Any, TypeVar

T = TypeVar("T")


class SecondProcess(ThreadPoolExecutor):
    """Unlike a `ProcessPoolExecutor`, it starts at once and is never waited for at the end."""

    def __init__(self, modules: list[str]) -> None:
        super().__init__(1)
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=[far_end, modules], daemon=True)
        with far_end:
            self._process.start()

    def submit(self, work: Callable[..., T], /, *arguments: Any, **options: Any) -> Future[T]:
        return super().submit(self._ask, partial(work, *arguments, **options))

    def stop(self) -> None:
        self._process.kill()

    def _ask(self, work: Callable[[], T]) -> T:
        try:
            self._pipe.send(work)
            answer = self._pipe.recv()
        except (EOFError, OSError) as error:
            raise ChildProcessError(
                "Its second process was stopped. Check that there is enough memory."
            ) from error
        if isinstance(answer, Exception):
            raise answer
        return answer


def call(name: str, *arguments: Any, **options: Any) -> Any:
    """Call `module:function`, which only the process that does so has to import."""
    return resolve_name(name)(*arguments, **options)


def _serve(pipe: Connection, modules: list[str]) -> None:
    with suppress(EOFError, OSError, KeyboardInterrupt):
        gc.disable()  # An import leaves no garbage worth the search.
        for module in modules:
            import_module(module)
        gc.freeze()
        gc.enable()
        while True:
            work = pipe.recv()
            try:
                pipe.send(work())
            except Exception as error:
                pipe.send(error)
