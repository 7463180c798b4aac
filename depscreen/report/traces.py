"""Dense pictures for the page: the attribution heat map, spectrogram, pauses and actogram."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from depscreen.explain.types import FaceExplanation, FeatureAttribution
from depscreen.features.motion.days import actogram, valid_days
from depscreen.features.voice.traces import pauses, spectrogram
from depscreen.report.chart import AWAY, INK, TOWARDS, Axis, Chart, Points
from depscreen.report.plotly_chart import axis, figure, to_plotly
from depscreen.session import Actigraphy, Audio

_DIVERGING = [[0, AWAY], [0.5, "#FFFFFF"], [1, TOWARDS]]
_DARKENING = [[0, "#FFFFFF"], [0.5, "#5FA8B0"], [1, "#0B2F33"]]
_MINUTES = Axis("Minutes")
_MINUTES_A_CELL = 10


def _heat(values: NDArray[Any], **options: Any) -> dict[str, Any]:
    return {"type": "heatmap", "z": values.astype(np.float32), "showscale": False, **options}


def _diverging(values: NDArray[np.float64], **options: Any) -> dict[str, Any]:
    reach = float(np.quantile(np.abs(values), 0.995)) or 1.0
    return _heat(values, colorscale=_DIVERGING, zmin=-reach, zmax=reach, **options)


def heat_map(explanation: FaceExplanation, shown: Sequence[FeatureAttribution]) -> go.Figure:
    values = np.array([explanation.heat[explanation.features.index(item)] for item in shown])
    return figure(
        [_diverging(values, x=np.divide(explanation.bin_edges_s, 60), hoverinfo="x+z")],
        "Influence over time: orange towards depression, blue away",
        110 + 24 * len(shown),
        xaxis=axis(_MINUTES),
        yaxis=axis(Axis(categories=[feature.name for feature in shown])),
    )


def voice_figures(audio: Audio) -> list[go.Figure]:
    times_s, frequencies_hz, decibels = spectrogram(audio, max_columns=800)
    clock = Axis("Minutes", (0, audio.duration_s / 60))
    picture = _heat(decibels, x=times_s / 60, y=frequencies_hz / 1000, colorscale=_DARKENING)
    starts_s, ends_s = pauses(audio).T
    marks = [Points(starts_s / 60, ends_s - starts_s, INK, size=7)]
    return [
        figure(
            [picture | {"hoverinfo": "skip"}],
            "Spectrogram of the whole recording",
            260,
            xaxis=axis(clock),
            yaxis=axis(Axis("kHz")),
        ),
        to_plotly(Chart("The participant's pauses", clock, Axis("Seconds"), marks, 220)),
    ]


def actogram_figure(actigraphy: Actigraphy) -> go.Figure:
    days, valid = actogram(actigraphy), valid_days(actigraphy).index
    cells = days.T.groupby(np.arange(days.shape[1]) // _MINUTES_A_CELL).mean().T.to_numpy()
    names = [f"{day:%a %d %b}{'' if day in valid else ' (not used)'}" for day in days.index]
    hours = (np.arange(cells.shape[1]) + 0.5) * _MINUTES_A_CELL / 60
    return figure(
        [_heat(np.sqrt(cells), x=hours, colorscale=_DARKENING, ygap=2, hoverinfo="skip")],
        "Actogram: darker is more active, grey was not recorded",
        100 + 22 * len(names),
        plot_bgcolor="#D5DCDF",
        xaxis=axis(Axis("Hour of the day", (0, 24))) | {"dtick": 3, "showgrid": False},
        yaxis=axis(Axis(categories=names)),
    )


def overlay(attributions: NDArray[np.float64], picture: NDArray[np.uint8] | None) -> go.Figure:
    greys = {"colorscale": [[0, "#000000"], [1, "#FFFFFF"]], "hoverinfo": "skip"}
    beneath = [] if picture is None else [_heat(picture, **greys)]
    hidden = axis(Axis(hidden=True))
    return figure(
        [*beneath, _diverging(attributions, opacity=0.6 if beneath else 1, zsmooth="best")],
        "Where the network looked",
        330,
        xaxis=hidden,
        yaxis=hidden | {"autorange": "reversed", "scaleanchor": "x"},
    )
