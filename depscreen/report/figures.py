"""A pack's held-out results as files for a paper: curves as SVG, and every figure as CSV."""

import io
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import replace

import pandas as pd

from depscreen.evaluation.metrics import Estimate
from depscreen.models.card import Evaluation, PackCard
from depscreen.report.performance import measured
from depscreen.report.performance_charts import calibration_chart, pr_chart, roc_chart
from depscreen.report.spreadsheet import to_csv
from depscreen.schema import Modality, Stored
from depscreen.scoring.outcome import Settings

Files = dict[str, bytes]
FUSED = "fused"
METRICS = "metrics.csv"
CURVES = ("roc", "pr", "calibration")
_WIDTH_IN = 3.5
"""One column of a journal's page."""
_HEIGHT = 460


def pack_files(pack: PackCard, settings: Settings | None = None) -> Files:
    """With no `settings`, precision and the marked threshold are at the cohort's prevalence."""
    from depscreen.report.svg_chart import to_svg

    files = {METRICS: to_csv(metrics(pack))}
    inputs: dict[str, list[Modality]] = {modality: [modality] for modality in pack.models}
    for name, modalities in (inputs | {FUSED: [*pack.fusion]}).items():
        scores = pack.scores(modalities)
        own = scores and (settings or Settings(prevalence=scores.scored.prevalence))
        if model := own and measured(pack, modalities, own):
            fit = calibration_chart(model)
            fit = replace(fit, title=f"{model.name}\n{fit.title}")
            for kind, chart in zip(
                CURVES, (roc_chart([model]), pr_chart([model]), fit), strict=True
            ):
                drawn = to_svg(replace(chart, height=_HEIGHT), width_in=_WIDTH_IN)
                files[f"{kind}-{name}.svg"] = drawn.encode()
    return files


def metrics(pack: PackCard) -> pd.DataFrame:
    """A row a figure, with its 95% interval where it has one."""
    evaluations = [
        (name, model.calibrated_on.kind == "simulated", evaluation)
        for name, model in pack.models.items()
        for evaluation in (model.evaluation, model.test)
    ]
    fused = [(FUSED, pack.demonstration, each) for each in (pack.fused, pack.fused_test)]
    rows = [
        (name, "simulated" if simulated else "real", evaluation.method, *row)
        for name, simulated, evaluation in (*evaluations, *fused)
        if evaluation
        for row in _rows(evaluation)
    ]
    columns = ["model", "cohort", "method", "group", "metric", "value", "low", "high"]
    return pd.DataFrame(rows, columns=columns, dtype=object)


def zipped(files: Mapping[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def _rows(evaluation: Evaluation) -> Iterator[tuple[object, ...]]:
    def rows(group: str, prefix: str, figures: Stored | None) -> Iterator[tuple[object, ...]]:
        for name, figure in figures or ():
            if isinstance(figure, Estimate):
                yield group, prefix + name, figure.value, figure.low, figure.high
            elif not isinstance(figure, str):
                yield group, prefix + name, figure, None, None

    yield from rows("everyone", "", evaluation.overall)
    if evaluation.correlation is not None:
        yield "everyone", "correlation", evaluation.correlation, None, None
    yield from rows("everyone", "severity_", evaluation.severity)
    for baseline in evaluation.baselines:
        yield from rows("everyone", f"baseline, {baseline.name}: ", baseline)
    for sex, figures in evaluation.by_sex.items():
        yield from rows(sex, "", figures)
