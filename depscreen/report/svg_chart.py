"""Draw a `Chart` as vector graphics with real text, through Matplotlib."""

import io
import threading
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import PercentFormatter

from depscreen.report.chart import GRID, INK, Band, Bars, Chart, Label, Line, Mark, Points

_PIXELS_AN_INCH = 135
_POINTS_AN_INCH = 72
_WIDE_IN = 5
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "depscreen",
    "text.parse_math": False,
    "font.size": 7,
    "text.color": INK,
    "axes.titlesize": 8,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.axisbelow": True,
    "grid.color": GRID,
    "legend.frameon": False,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
}
_ONE_AT_A_TIME = threading.Lock()  # Matplotlib's settings and fonts are global.


def to_svg(chart: Chart, *, width_in: float) -> str:
    with _ONE_AT_A_TIME, mpl.rc_context(_STYLE):
        figure = Figure((width_in, chart.height / _PIXELS_AN_INCH), _POINTS_AN_INCH)
        canvas = FigureCanvasSVG(figure)
        axes = figure.add_subplot(title=chart.title, xlabel=chart.x.title, ylabel=chart.y.title)
        for mark in chart.marks:
            _draw(axes, mark)
        axes.set(xlim=chart.x.range, ylim=chart.y.range, aspect="equal" if chart.square else "auto")
        axes.spines[:].set_visible(False)
        for spec, axis in ((chart.x, axes.xaxis), (chart.y, axes.yaxis)):
            axis.set_visible(not spec.hidden)
            axis.grid(not spec.categories)
            if spec.percent:
                axis.set_major_formatter(PercentFormatter(1, decimals=0))
        if names := chart.y.categories:
            axes.set_yticks(range(len(names)), names)
            axes.set_ylim(len(names) - 0.5, -0.5)
        if axes.get_legend_handles_labels()[0]:
            figure.legend(loc="outside lower center", ncols=1 if width_in < _WIDE_IN else 4)
        # Given a layout to keep, `savefig` would draw everything twice.
        ConstrainedLayoutEngine().execute(figure)
        text = io.StringIO()
        canvas.print_svg(text, metadata={"Date": None})
    return text.getvalue()


def _draw(axes: Axes, mark: Mark) -> None:
    match mark:
        case Line(x, y, colour, name, dashed):
            axes.plot(x, y, "--" if dashed else "-", color=colour, label=name, linewidth=1.2)
        case Points(x, y, colours, name, size):
            area = np.square(size) * 0.35
            axes.scatter(x, y, area, colours, label=name, zorder=3, clip_on=False, ec="white")
        case Band(x, low, high, colour, name):
            axes.fill_between(x, low, high, color=colour, alpha=0.18, linewidth=0, label=name)
        case Bars(starts, ends, colours):
            axes.barh(range(len(ends)), np.subtract(ends, starts), 0.62, starts, color=colours)
        case Label(x, y, text):
            axes.annotate(text, (x, y), (3, 0), textcoords="offset points", va="center")
