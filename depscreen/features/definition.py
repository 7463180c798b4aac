"""A column of the measures table: its name, unit and meaning, and the code that gives it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from depscreen.session import Session

T = TypeVar("T")


@dataclass(frozen=True)
class Definition(Generic[T]):
    """`value` reads what its family prepared, and gives NaN or None for what was not measured."""

    name: str
    unit: str
    meaning: str
    value: Callable[[T], Any]


@dataclass(frozen=True)
class Family(Generic[T]):
    """Measures that share their work.

    `prepare` gives None for a session with no such input, and raises `Declined` for poor input.
    """

    name: str
    prepare: Callable[[Session], T | None]
    definitions: Sequence[Definition[T]]
