"""Charts of held-out performance."""

from collections.abc import Mapping, Sequence

import numpy as np

from depscreen.evaluation.curves import calibration_bins, net_benefit, precision, roc
from depscreen.evaluation.metrics import Estimate
from depscreen.report.chart import (
    AWAY,
    INK,
    MUTED,
    PALETTE,
    Axis,
    Band,
    Chart,
    Label,
    Line,
    Mark,
    Points,
)
from depscreen.report.performance import Measured
from depscreen.report.wording import setting_percent

_MOST_POINTS = 150
_DIAGONAL = Line((0, 1), (0, 1), MUTED, dashed=True)


def _share(title: str) -> Axis:
    return Axis(title, (-0.01, 1.01), percent=True)


def _rates(model: Measured) -> tuple[np.ndarray, np.ndarray]:
    """Points of the ROC curve, no more than the eye can tell apart."""
    curve = roc(model.scores)
    kept = np.unique(np.linspace(0, len(curve.sensitivity) - 1, _MOST_POINTS).round().astype(int))
    return curve.false_positive_rate[kept], curve.sensitivity[kept]


def roc_chart(models: Sequence[Measured]) -> Chart:
    marks: list[Mark] = [_DIAGONAL]
    for model in models:
        curve, point = roc(model.scores), model.point
        marks += [
            Band(curve.grid, curve.low, curve.high, model.colour),
            Line(*_rates(model), model.colour, f"{model.name}, AUC {curve.auc:.2f}"),
            Points([1 - point.specificity.value], [point.sensitivity.value], model.colour, size=14),
        ]
    return Chart(
        "ROC curve", _share("False alarms (1 − specificity)"), _share("Sensitivity"), marks
    )


def pr_chart(models: Sequence[Measured]) -> Chart:
    prevalence = models[0].prevalence
    marks: list[Mark] = [Line((0, 1), (prevalence, prevalence), MUTED, dashed=True)]
    for model in models:
        curve, point, (alarms, found) = roc(model.scores), model.point, _rates(model)
        marks += [
            Band(curve.recall, *curve.precision_band(prevalence), model.colour),
            Line(found, precision(found, alarms, prevalence), model.colour, model.name),
        ]
        if (value := point.positive_predictive_value) is not None:
            marks.append(Points([point.sensitivity.value], [value], model.colour, size=14))
    return Chart(
        f"Precision at {setting_percent(prevalence)} prevalence",
        _share("Recall (sensitivity)"),
        _share("Precision (PPV)"),
        marks,
    )


def calibration_chart(model: Measured) -> Chart:
    bins = calibration_bins(model.scores)
    marks: list[Mark] = [
        _DIAGONAL,
        *(Line((x, x), (seen.low, seen.high), model.colour) for x, seen in bins),
        Points([x for x, _ in bins], [seen.value for _, seen in bins], model.colour),
    ]
    title = f"Calibration, at the cohort's {model.scores.scored.prevalence:.0%} prevalence"
    return Chart(title, _share("Predicted"), _share("Observed"), marks)


def decision_chart(model: Measured) -> Chart:
    thresholds = np.linspace(0.01, min(0.99, max(0.6, model.threshold + 0.05)), 60)
    thresholds = np.append(thresholds, model.threshold)
    benefit, everyone = net_benefit(model.scores, thresholds, prevalence=model.prevalence)
    marks: list[Mark] = [
        Line(thresholds[:-1], everyone[:-1], MUTED, "Follow up everyone", dashed=True),
        Line(thresholds[[0, -2]], (0, 0), MUTED, "No one"),
        Line(thresholds[:-1], benefit[:-1], model.colour, "Follow the threshold"),
        Points(thresholds[-1:], benefit[-1:], model.colour, size=14),
    ]
    limits = (min(-0.25 * model.prevalence, 1.1 * benefit[-1]), 1.1 * model.prevalence)
    return Chart(
        "Decision curve", Axis("Threshold", percent=True), Axis("Net benefit", limits), marks
    )


def auc_chart(title: str, estimates: Mapping[str, Estimate]) -> Chart:
    """AUCs with their intervals, one above another, the first picked out."""
    marks: list[Mark] = [Line((0.5, 0.5), (-0.5, len(estimates)), MUTED, dashed=True)]
    for row, estimate in enumerate(estimates.values()):
        colour = INK if row else AWAY
        marks += [
            Line((estimate.low, estimate.high), (row, row), colour),
            Points([estimate.value], [row], colour),
            Label(estimate.high, row, f"{estimate.value:.2f}"),
        ]
    least = min(0.4, *(estimate.low - 0.02 for estimate in estimates.values()))
    x_axis = Axis("AUC, with 95% interval", (least, 1.07))
    return Chart(title, x_axis, Axis(categories=list(estimates)), marks, 90 + 32 * len(estimates))


def learning_chart(title: str, curves: Sequence[Sequence[Sequence[float]]]) -> Chart:
    """Each curve has the training and the validation loss of each epoch."""
    marks = [
        Line(np.arange(1, len(curve) + 1), np.array(curve)[:, side], colour, "" if fit else name)
        for fit, curve in enumerate(curves)
        for side, (name, colour) in enumerate(
            zip(("Training", "Validation"), PALETTE, strict=False)
        )
    ]
    return Chart(title, Axis("Epoch"), Axis("Loss"), marks, 280)
