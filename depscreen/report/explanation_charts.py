"""Charts of what lies behind a score."""

from collections.abc import Mapping, Sequence

import numpy as np

from depscreen.explain.types import (
    Explanation,
    ExpressionExplanation,
    FaceExplanation,
    FeatureAttribution,
    LandmarkExplanation,
    MeasuresExplanation,
)
from depscreen.report.chart import (
    AWAY,
    MUTED,
    PALETTE,
    TOWARDS,
    Axis,
    Bars,
    Chart,
    Line,
    Points,
    direction,
)
from depscreen.report.measures import by_influence

_DIRECTION = "← away · towards depression →"
_MOST_POINTS = 400
IN_THE_PDF = 5


def bars(title: str, values: Mapping[str, float], *, signed: bool = True) -> Chart:
    ends = list(values.values())
    reach = 1.05 * max(map(abs, ends), default=0) or 1
    return Chart(
        title,
        Axis(_DIRECTION, (-reach, reach)) if signed else Axis("Size of influence", (0, reach)),
        Axis(categories=list(values)),
        [Bars([0] * len(ends), ends, [direction(end) if signed else MUTED for end in ends])],
        height=95 + 24 * len(ends),
    )


def ranked(features: Sequence[FeatureAttribution], most: int) -> list[FeatureAttribution]:
    return sorted(features, key=lambda feature: -feature.absolute)[:most]


def feature_charts(features: Sequence[FeatureAttribution], *, most: int) -> list[Chart]:
    """The direction and the size of the most influential features, in the same order."""
    top = ranked(features, most)
    return [
        bars("Net direction", {feature.name: feature.signed for feature in top}),
        bars("Total influence", {feature.name: feature.absolute for feature in top}, signed=False),
    ]


def group_charts(explanation: FaceExplanation) -> list[Chart]:
    signed: dict[str, float] = {}
    absolute: dict[str, float] = {}
    for feature in explanation.features:
        signed[feature.group] = signed.get(feature.group, 0) + feature.signed
        absolute[feature.group] = absolute.get(feature.group, 0) + feature.absolute
    return [
        bars("Net direction by group", signed),
        bars("Total influence by group", absolute, signed=False),
    ]


def measures_charts(
    explanation: MeasuresExplanation | FaceExplanation, *, most: int | None = None
) -> list[Chart]:
    """None for a lone measure, whose bar would fill the chart however little it weighed."""
    pushes = {item.name: item.push or 0 for item in by_influence(explanation)[:most]}
    return [bars("", pushes)] if len(pushes) > 1 and any(pushes.values()) else []


def landmark_chart(explanation: LandmarkExplanation) -> Chart:
    x, y = np.array(explanation.points).T
    sizes = 5 + 17 * np.sqrt(np.array(explanation.absolute) / (max(explanation.absolute) or 1))
    towards = np.array(explanation.signed) > 0
    marks = [
        Points(x[side], -y[side], colour, name, sizes[side])
        for side, colour, name in ((towards, TOWARDS, "Towards"), (~towards, AWAY, "Away"))
    ]
    hidden = Axis(hidden=True)
    return Chart("Influence of each landmark", hidden, hidden, marks, height=420, square=True)


def emotion_chart(explanation: ExpressionExplanation) -> Chart:
    shares = np.array(explanation.probabilities)
    if explanation.times_s is None or len(shares) < 2:
        means = dict(zip(explanation.emotions, shares.mean(axis=0), strict=True))
        mark = Bars([0] * len(means), list(means.values()), PALETTE)
        return Chart("Expressions", Axis(percent=True), Axis(categories=list(means)), [mark], 260)
    parts = np.array_split(
        np.column_stack([explanation.times_s, shares]), min(len(shares), _MOST_POINTS)
    )
    times, *columns = np.array([part.mean(axis=0) for part in parts]).T
    lines = zip(columns, PALETTE, explanation.emotions, strict=True)
    return Chart(
        "Expressions over time",
        Axis("Seconds"),
        Axis("Probability", (0, 1), percent=True),
        [Line(times, *line) for line in lines],
    )


def headline_charts(explanation: Explanation | None) -> list[Chart]:
    """The few charts that stand for an explanation in the PDF."""
    match explanation:
        case FaceExplanation() | MeasuresExplanation() if explanation.measures:
            return measures_charts(explanation, most=IN_THE_PDF)
        case FaceExplanation():
            return [
                *group_charts(explanation),
                *feature_charts(explanation.features, most=IN_THE_PDF),
            ]
        case LandmarkExplanation():
            return [landmark_chart(explanation)]
        case ExpressionExplanation():
            return [emotion_chart(explanation)]
    return []
