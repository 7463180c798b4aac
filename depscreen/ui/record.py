"""What the clinician adds to one person's record: label, date, note and questionnaire."""

import datetime as dt
from functools import partial
from typing import Any

import streamlit as st

from depscreen.scoring.phq import ANSWERS, TOPICS, Phq
from depscreen.ui.fields import bound, chosen
from depscreen.ui.workspace import Workspace

_LENGTHS = {"None": 0, "PHQ-8": 8, "PHQ-9": 9}
_BLANK = "Blank"
_LONGEST_LABEL, _LONGEST_NOTE = 80, 4000


def details(workspace: Workspace) -> None:
    visit = workspace.visit
    if (result := visit.result) is None:
        return

    def field(name: str, value: object) -> dict[str, Any]:
        return bound(f"{name}-{visit.number}", value, partial(workspace.set, name))

    with st.container(horizontal=True):
        st.text_input(
            "Participant label",
            max_chars=_LONGEST_LABEL,
            autocomplete="off",
            **field("label", result.label),
        )
        date = result.settings.date
        st.date_input(
            "Interview date",
            min_value=min(date, dt.date(1990, 1, 1)),
            max_value=max(date, dt.date.today()),
            format="YYYY-MM-DD",
            **field("date", date),
        )
    st.text_area("Clinician's note", max_chars=_LONGEST_NOTE, **field("note", result.note))


def questionnaire(workspace: Workspace) -> None:
    visit = workspace.visit
    phq = visit.result.phq if visit.result else None
    answers = list(phq.answers) if phq else []

    def resize(name: str) -> None:
        """Answers to items that go out of view are kept, in case they come back."""
        kept, now = visit.phq_answers, visit.result and visit.result.phq
        if now:
            kept[: len(now.answers)] = now.answers
            kept[-1] = now.self_harm
        if length := _LENGTHS[name]:
            item_9 = kept[-1] if length < len(TOPICS) else None
            workspace.set("phq", Phq(answers=tuple(kept[:length]), item_9=item_9))
        elif not kept[-1]:
            workspace.set("phq", None)

    def answer(item: int, given: str) -> None:
        if now := visit.result and visit.result.phq:
            value = None if given == _BLANK else int(given)
            changed = (*now.answers[:item], value, *now.answers[item + 1 :])
            workspace.set("phq", now.model_copy(update={"answers": changed}))

    shown = chosen(f"phq-{visit.number}", phq.name if phq else "None", resize, _LENGTHS)
    st.radio("Questionnaire", horizontal=True, **shown)
    if answers:
        st.caption(" · ".join(f"{score} {words.lower()}" for score, words in enumerate(ANSWERS)))
    for item, (topic, value) in enumerate(zip(TOPICS, answers, strict=False)):
        given = _BLANK if value is None else str(value)
        with st.container(horizontal=True, vertical_alignment="center", key=f"captioned-{item}"):
            st.segmented_control(
                f"Item {item + 1}",
                [*map(str, range(len(ANSWERS))), _BLANK],
                required=True,
                label_visibility="collapsed",
                **bound(f"item-{item}-{visit.number}", given, partial(answer, item), "default"),
            )
            st.text(f"{item + 1}. {topic}")
    with st.container():
        if phq and phq.self_harm_blank:
            st.caption("Item 9 is blank.")
        elif phq and phq.self_harm:
            st.caption("Item 9 is above 0. It stays on record until you change it under PHQ-9.")
