"""A chart as data. `plotly_chart` draws it for the page and `svg_chart` for the PDF."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from depscreen.schema import Modality

Values = Sequence[Any] | NDArray[Any]

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
TOWARDS, AWAY = "#D55E00", "#0072B2"
PALETTE = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#7A7A7A")
INK, MUTED, GRID = "#1F2A30", "#8A969C", "#E6EAEC"
MODALITY_COLOURS: dict[Modality, str] = dict(
    zip(
        ("text", "speech", "face_measures", "motion", "face", "joint", "expression"),
        PALETTE,
        strict=True,
    )
)


def direction(value: float) -> str:
    return TOWARDS if value > 0 else AWAY


@dataclass(frozen=True)
class Axis:
    """`categories` label the positions 0, 1, 2 and so on, from the top. `ticks` are dates."""

    title: str = ""
    range: tuple[float, float] | None = None
    percent: bool = False
    categories: Sequence[str] = ()
    hidden: bool = False
    ticks: Sequence[str] = ()


@dataclass(frozen=True)
class Line:
    x: Values
    y: Values
    colour: str
    name: str = ""
    dashed: bool = False


@dataclass(frozen=True)
class Points:
    x: Values
    y: Values
    colour: str | Sequence[str]
    name: str = ""
    size: float | Values = 11


@dataclass(frozen=True)
class Band:
    x: Values
    low: Values
    high: Values
    colour: str
    name: str = ""


@dataclass(frozen=True)
class Bars:
    """Horizontal bars, one for each category of the y axis."""

    starts: Values
    ends: Values
    colours: Sequence[str]


@dataclass(frozen=True)
class Label:
    """Text to the right of a point."""

    x: float
    y: float
    text: str


Mark = Line | Points | Band | Bars | Label


@dataclass(frozen=True)
class Chart:
    """`height` is in pixels on the page. A `square` chart has the same scale on both axes."""

    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    height: int = 320
    square: bool = False
