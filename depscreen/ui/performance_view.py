"""The Performance page: each model's held-out results at the threshold in force, and its facts."""

import streamlit as st

from depscreen.models.card import Evaluation, PackCard
from depscreen.report import facts
from depscreen.report import performance_charts as charts
from depscreen.report.performance import Measured, measured
from depscreen.report.wording import MODALITIES, pack_line
from depscreen.schema import Modality
from depscreen.scoring.outcome import Settings, never_counts
from depscreen.ui import controls, fields, widgets
from depscreen.ui.result_view import hundreds
from depscreen.ui.workspace import Workspace

_FUSED = "Fusion"


@fields.fragment
def show(workspace: Workspace) -> None:
    pack, settings = workspace.in_force()
    widgets.small(pack_line(pack))
    controls.show(workspace, pack, settings)
    widgets.download(
        "Download figures and tables",
        "performance.zip",
        lambda: _zipped(pack, settings),
        help="ROC, precision and calibration as SVG, under these settings, and the metrics as CSV.",
    )
    names = [MODALITIES[modality] for modality in pack.models]
    order = [_FUSED, *names] if pack.fused else [*names, _FUSED]
    tabs = dict(
        zip(order, st.tabs(order, key=f"performance-{pack.digest}", on_change="rerun"), strict=True)
    )
    for modality, name in zip(pack.models, names, strict=True):
        if tabs[name].open:
            with tabs[name]:
                _model(pack, modality, measured(pack, [modality], settings))
    if tabs[_FUSED].open:
        with tabs[_FUSED]:
            _fusion(pack, measured(pack, [*pack.fusion], settings))


def _zipped(pack: PackCard, settings: Settings) -> bytes:
    from depscreen.report.figures import pack_files, zipped

    return zipped(pack_files(pack, settings))


def _model(pack: PackCard, modality: Modality, scores: Measured | None) -> None:
    model, sheet = pack.models[modality], facts.model_facts(pack, modality)
    if model.corpus.kind == "simulated":
        widgets.panel(
            "caution",
            "Simulated people: no figure here is accuracy.",
            never_counts(model, pack) or "",
        )
    else:
        widgets.panel("notice", "", sheet.get("Validation", ""), sheet.get("Warnings", ""))
    if scores:
        _curves(scores)
    _evaluations(model.evaluation, model.test)
    if model.learning_curve:
        widgets.chart(charts.learning_chart("Training history", [model.learning_curve]), "history")
    st.subheader("Model Facts")
    widgets.table(sheet.items())


def _fusion(pack: PackCard, scores: Measured | None) -> None:
    if pack.fused is None:
        widgets.panel(
            "caution",
            "The fusion is not validated.",
            "No one tested gave several of these inputs, so there is no fused curve. Train on "
            "a cohort that has them, or try the demonstration on the Screen page.",
        )
        return
    widgets.panel(
        "notice",
        "",
        facts.validation(pack.fused, simulated=pack.demonstration),
        pack.fused.shortcut_warning or "",
    )
    if scores:
        _curves(scores)
    estimates = {"All together": pack.fused.overall.auc}
    for modality, without in pack.ablation.items():
        estimates[f"Without {MODALITIES[modality].lower()}"] = without
    for modality, weight in pack.fusion.items():
        if alone := pack.models[modality].evaluation:
            estimates[f"{MODALITIES[modality]} alone (weight {weight:.2f})"] = alone.overall.auc
    widgets.chart(charts.auc_chart("Ablation", estimates), "ablation")
    _evaluations(pack.fused, pack.fused_test)


def _curves(model: Measured) -> None:
    widgets.side_by_side([charts.roc_chart([model]), charts.pr_chart([model])], "curves")
    hundreds([model])
    point = model.point
    st.markdown("**Confusion matrix** of the people tested")
    widgets.table(
        [
            ("", "At or above the threshold", "Below it"),
            (
                "Depressed",
                f"{point.found:.0f}",
                f"{round(point.found + point.missed) - round(point.found)}",
            ),
            (
                "Not depressed",
                f"{point.alarms:.0f}",
                f"{round(point.alarms + point.cleared) - round(point.alarms)}",
            ),
        ],
        header=True,
    )
    widgets.small(*model.by_sex)
    widgets.side_by_side(
        [charts.calibration_chart(model), charts.decision_chart(model)], "usefulness"
    )


def _evaluations(*evaluations: Evaluation | None) -> None:
    for evaluation in filter(None, evaluations):
        st.subheader("Results, overall and by sex")
        cut = "a cut chosen without them" if evaluation.chosen_threshold else "evidence of zero"
        widgets.small(
            f"Method: {evaluation.method}. People count as positive from {cut}. The cohort's own "
            "prevalence is used, and the 95% intervals are over people.",
            "" if evaluation.by_sex else "This cohort gives no results by sex.",
        )
        widgets.table(facts.metrics_table(evaluation), header=True)
        if evaluation.baselines:
            widgets.table(facts.baselines_table(evaluation), header=True)
