"""Integrated gradients on the face: by feature, by group, and over time."""

import streamlit as st

from depscreen.explain.types import FaceExplanation, Moment
from depscreen.report import explanation_charts, traces
from depscreen.report.wording import clock
from depscreen.session import Session
from depscreen.ui import fields, widgets
from depscreen.ui.workspace import Visit

_OVERALL = "Overall"
_LEADING = 12
_CLOCKS_AGREE_S = 3.0
_CONTEXT_S = 2.0


def show(visit: Visit, explanation: FaceExplanation) -> None:
    features, most = explanation.features, _LEADING
    if explanation.measures:
        about = (
            f"Each measure is a mean over {explanation.over}. The charts are integrated gradients, "
            "against a face that gives no evidence either way."
        )
    else:
        about = (
            "Captum's integrated gradients, against the training cohort's mean face. They show "
            "what moved the network, not what causes depression. Completeness error "
            f"{explanation.completeness_error:.2%}, in {explanation.steps} steps."
        )
        widgets.side_by_side(explanation_charts.group_charts(explanation), "groups")
        groups = [_OVERALL, *dict.fromkeys(feature.group for feature in features)]
        group = st.segmented_control("Features", groups, default=_OVERALL, required=True)
        if group != _OVERALL:
            features, most = tuple(each for each in features if each.group == group), len(features)
    widgets.side_by_side(explanation_charts.feature_charts(features, most=most), "features")
    widgets.chart(traces.heat_map(explanation, explanation_charts.ranked(features, most)), "heat")
    widgets.small(about, "A bar can come from less of a movement than usual as well as from more.")
    st.subheader("The most influential moments")
    session = _aligned(visit)
    for moment in explanation.moments:
        _moment(moment, session, visit.offset_s)


def _aligned(visit: Visit) -> Session | None:
    """The session, if its words and sound can be laid against the face's clock."""
    session = visit.session
    if not (session and session.face):
        return None
    if not (session.audio or (session.transcript and session.transcript.timed)):
        return None
    st.number_input(
        "Offset: seconds to add to the face's clock to reach the audio's",
        step=0.5,
        width=420,
        **fields.bound(
            f"offset-{visit.number}",
            visit.offset_s,
            lambda value: setattr(visit, "offset_s", value),
        ),
    )
    apart = abs(session.audio.duration_s - session.face.duration_s) if session.audio else 0
    if apart > _CLOCKS_AGREE_S and not visit.offset_s:
        widgets.small(
            f"The audio and the face differ in length by {apart:.0f} s, so their clocks may not "
            "agree. Set an offset to see the words and hear the moments."
        )
        if not st.checkbox("They began together"):
            return None
    return session


def _moment(moment: Moment, session: Session | None, offset_s: float) -> None:
    start_s, end_s = moment.start_s + offset_s, moment.end_s + offset_s
    turns = session.transcript.turns if session and session.transcript else ()
    said = [
        f"{(turn.role or '').capitalize()}: “{turn.text}”"
        for turn in turns
        if turn.start_s is not None and turn.start_s < end_s and (turn.end_s or 0) > start_s
    ]
    words, sound = st.columns([3, 2], vertical_alignment="center")
    with words:
        when = f"{clock(moment.start_s)} to {clock(moment.end_s)}"
        way = f"the face points {'towards' if moment.push > 0 else 'away from'} depression"
        widgets.panel("notice", f"{when}: {way}", "; ".join(moment.features), *said)
    if session and session.audio:
        with sound:
            widgets.player(session.audio, start_s - _CONTEXT_S, end_s + _CONTEXT_S)
