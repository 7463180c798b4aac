"""The Explain page: a tab for each input, with the reasons for its score and its raw traces."""

import numpy as np
import streamlit as st

from depscreen.explain.types import (
    ExpressionExplanation,
    FaceExplanation,
    LandmarkExplanation,
    MeasuresExplanation,
    TextExplanation,
)
from depscreen.report import explanation_charts, result_charts, traces, vote
from depscreen.report.measures import measure_group
from depscreen.report.passages import passages_table
from depscreen.report.quotes import Quote
from depscreen.report.summary import summarise
from depscreen.report.wording import tab_name
from depscreen.schema import Modality
from depscreen.scoring.result import Screening
from depscreen.ui import face_view, result_html, warm, widgets
from depscreen.ui.workspace import Visit


def show(visit: Visit, result: Screening) -> None:
    summary = summarise(result)
    if len(result.outcome.counted) > 1:
        widgets.chart(result_charts.contributions(result), "contributions")
    names = [tab_name(result.pack, modality) for modality in result.scores]
    tabs = st.tabs(names, key=f"explain-{visit.number}-{len(names)}", on_change="rerun")
    for tab, modality, line in zip(tabs, result.scores, summary.models, strict=True):
        if tab.open:
            with tab:
                style = "notice" if line.status == "Counted" else "caution"
                title = ". ".join(
                    filter(None, [f"{line.name}: {line.status.lower()}", line.taught_by])
                )
                widgets.panel(style, title, line.effect, line.basis)
                _explanation(visit, result, modality)
                if modality in ("face", "joint") and summary.observed_face:
                    st.subheader("Observed facial measures")
                    widgets.table(summary.observed_face, named=False)
                _traces(visit, modality)


def _explanation(visit: Visit, result: Screening, modality: Modality) -> None:
    if group := measure_group(result, modality):
        st.html(result_html.measures([group]))
    match explanation := result.scores[modality].explanation:
        case TextExplanation():
            _passages(result, explanation)
        case MeasuresExplanation():
            for chart in explanation_charts.measures_charts(explanation):
                widgets.chart(chart, "measures")
        case FaceExplanation():
            face_view.show(visit, explanation)
        case LandmarkExplanation():
            widgets.chart(explanation_charts.landmark_chart(explanation), "landmarks")
            widgets.small(f"Completeness error {explanation.completeness_error:.2%}.")
        case ExpressionExplanation():
            _expression(visit, result, explanation)


def _passages(result: Screening, explanation: TextExplanation) -> None:
    st.subheader("The passages that were scored")
    with st.container(key="points"):
        widgets.table(passages_table(result, explanation), header=True)
    if explanation.set_aside:
        title = "Not scored: about someone else, the past or a physical complaint"
        widgets.panel("notice", title, quotes=[*map(Quote.of, explanation.set_aside)])


def _expression(visit: Visit, result: Screening, explanation: ExpressionExplanation) -> None:
    widgets.chart(explanation_charts.emotion_chart(explanation), "emotions")
    images = visit.session.images if visit.session else None
    picture = images.crops[explanation.shown] if images else None
    overlay, votes = st.container(key="stack-expression").columns(2, gap="large")
    with overlay:
        widgets.chart(traces.overlay(np.array(explanation.overlay), picture), "overlay")
        widgets.small(
            "Integrated gradients: orange towards negative emotion, blue towards positive. "
            f"Completeness error {explanation.completeness_error:.2%}."
        )
    with votes:
        st.subheader("Face, voice and motion vote")
        widgets.small(vote.ABOUT)
        widgets.table((name, f"{share:.2f}") for name, share in vote.research_vote(result).items())


def _traces(visit: Visit, modality: Modality) -> None:
    if modality not in ("speech", "motion", "joint"):
        return
    if visit.session is None or visit.opened:
        widgets.small("Raw traces and playback need the recordings. Upload them on Screen.")
        return
    audio, worn = visit.session.audio, visit.session.actigraphy
    if modality not in visit.traces:
        warm.wait()
        if modality == "motion":
            visit.traces[modality] = [traces.actogram_figure(worn)] if worn else []
        else:
            warm.spectra().join()
            visit.traces[modality] = traces.voice_figures(audio) if audio else []
    for number, figure in enumerate(visit.traces[modality]):
        widgets.chart(figure, f"trace-{modality}-{number}")
