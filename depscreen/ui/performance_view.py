"""The Performance page: each model's held-out results at the threshold in force, and its facts."""

import streamlit as st

from depscreen.models.card import Evaluation, PackCard
from depscreen.report import facts
from depscreen.report import performance_charts as charts
from depscreen.report.performance import Measured, measured
from depscreen.report.wording import MODALITIES, modality_list, pack_line, tab_name
from depscreen.schema import Modality
from depscreen.scoring.outcome import Settings, never_counts
from depscreen.ui import controls, fields, widgets
from depscreen.ui.result_view import hundreds
from depscreen.ui.workspace import Workspace


@fields.fragment
def show(workspace: Workspace) -> None:
    pack, settings = workspace.in_force()
    with st.container(horizontal=True, vertical_alignment="center"):
        widgets.small(pack_line(pack))
        widgets.download(
            "Download figures and tables",
            "performance.zip",
            lambda: _zipped(pack, settings),
            help="The curves as SVG, under these settings, and the metrics as CSV.",
        )
    controls.show(workspace, pack, settings)
    fused = f"Fusion of {modality_list(tuple(pack.fusion))}" if pack.fused else "Fusion"
    inputs: dict[str, Modality | None] = {tab_name(pack, each): each for each in pack.models}
    inputs = {fused: None, **inputs} if "text" in pack.fusion else {**inputs, fused: None}
    tabs = st.tabs([*inputs], key=f"performance-{pack.digest}", on_change="rerun")
    for tab, modality in zip(tabs, inputs.values(), strict=True):
        if tab.open and modality:
            with tab:
                _model(pack, modality, measured(pack, [modality], settings))
        elif tab.open:
            with tab:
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
    others = tuple(
        modality
        for modality, model in pack.models.items()
        if modality not in pack.fusion and not never_counts(model, pack)
    )
    widgets.panel(
        "caution" if others else "notice",
        f"This is {modality_list(tuple(pack.fusion))} only" if others else "",
        f"No curve shows them together with {modality_list(others)}: no one tested gave them all."
        * bool(others),
        facts.validation(pack.fused, simulated=pack.demonstration),
        pack.fused.shortcut_warning or "",
    )
    if scores:
        _curves(scores)
    estimates = {"All together": pack.fused.overall.auc}
    if len(pack.fusion) > 2:  # Of two, to be without one is to have the other alone.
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
    cells = [f"{round(n, 1):g}" for n in (point.found, point.missed, point.alarms, point.cleared)]
    st.markdown("**Confusion matrix** of the people tested, averaged over any repeats of the test")
    rows = [("Depressed", *cells[:2]), ("Not depressed", *cells[2:])]
    widgets.table([("", "At or above", "Below"), *rows], header=True)
    widgets.small(*model.by_sex)
    widgets.side_by_side(
        [charts.calibration_chart(model), charts.decision_chart(model)], "usefulness"
    )


def _evaluations(*evaluations: Evaluation | None) -> None:
    for evaluation in filter(None, evaluations):
        st.subheader("Results, overall and by sex")
        cut = "a cut chosen without them" if evaluation.chosen_threshold else "its prevalence"
        widgets.small(
            f"Method: {evaluation.method}. This table does not follow your settings: it uses the "
            f"cohort as it was, with people positive above {cut}. Brackets are 95% intervals.",
            "" if evaluation.by_sex else "This cohort gives no results by sex.",
        )
        widgets.table(facts.metrics_table(evaluation), header=True)
        if evaluation.baselines:
            widgets.table(facts.baselines_table(evaluation), header=True)
