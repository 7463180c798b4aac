"""Draw a `Chart` with Plotly."""

from html import escape
from typing import Any

import numpy as np
import plotly.graph_objects as go

from depscreen.report.chart import GRID, INK, Axis, Band, Bars, Chart, Label, Line, Mark, Points


def plain(text: str) -> str:
    """Text that Plotly will not read as markup."""
    return escape(text, quote=False)


def figure(traces: list[dict[str, Any]], title: str, height: int, **layout: Any) -> go.Figure:
    """A figure in the house style. Skipping Plotly's validation keeps a slider move quick."""
    style = {
        "template": {},
        "title": {"text": plain(title), "font": {"size": 15}, "x": 0, "xanchor": "left"},
        "height": height,
        "margin": {"l": 10, "r": 16, "t": 36 if title else 4, "b": 10},
        "font": {"color": INK, "size": 13, "family": "Source Sans, sans-serif"},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "legend": {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"},
    }
    return go.Figure({"data": traces, "layout": style | layout}, _validate=False)


def axis(spec: Axis) -> dict[str, Any]:
    layout = {
        "title": {"text": plain(spec.title), "standoff": 6, "font": {"size": 13}},
        "visible": not spec.hidden,
        "range": spec.range,
        "gridcolor": GRID,
        "zerolinecolor": GRID,
        "automargin": True,
        "fixedrange": True,
        "tickformat": ".0%" if spec.percent else "",
    }
    if spec.ticks:
        layout |= {"tickvals": list(spec.ticks), "ticktext": list(spec.ticks)}
    if spec.categories:
        layout |= {
            "tickvals": list(range(len(spec.categories))),
            "ticktext": [f"{plain(name)}  " for name in spec.categories],
            "range": (len(spec.categories) - 0.5, -0.5),
            "showgrid": False,
            "zeroline": False,
        }
    return layout


def to_plotly(chart: Chart) -> go.Figure:
    traces = [_trace(mark) for mark in chart.marks]
    y_axis = axis(chart.y) | ({"scaleanchor": "x"} if chart.square else {})
    return figure(traces, chart.title, chart.height, xaxis=axis(chart.x), yaxis=y_axis)


def _trace(mark: Mark) -> dict[str, Any]:
    def scatter(x: Any, y: Any, name: str = "", **style: Any) -> dict[str, Any]:
        named = {"name": plain(name), "showlegend": bool(name), "hoverinfo": "x+y"}
        return {"type": "scatter", "x": list(x), "y": list(y), **named, **style}

    style: dict[str, Any]
    match mark:
        case Line(x, y, colour, name, dashed):
            line = {"color": colour, "dash": "dash" if dashed else "solid", "width": 2}
            return scatter(x, y, name, mode="lines", line=line)
        case Points(x, y, colours, name, size):
            marker = {"color": colours, "size": size, "line": {"color": "white", "width": 1}}
            return scatter(x, y, name, mode="markers", marker=marker, cliponaxis=False)
        case Band(x, low, high, colour, name):
            style = {"fill": "toself", "fillcolor": colour, "opacity": 0.18, "hoverinfo": "skip"}
            return scatter([*x, *x[::-1]], [*low, *high[::-1]], name, mode="none", **style)
        case Label(x, y, text):
            style = {"textposition": "middle right", "cliponaxis": False, "hoverinfo": "skip"}
            return scatter([x], [y], mode="text", text=[f"  {plain(text)}"], **style)
        case Bars(starts, ends, colours):
            return {
                "type": "bar",
                "orientation": "h",
                "base": list(starts),
                "x": np.subtract(ends, starts).tolist(),
                "y": list(range(len(ends))),
                "width": 0.62,
                "marker": {"color": colours},
                "showlegend": False,
                "hoverinfo": "x",
            }
