"""The transcript with its marks. A tap on a passage plays it, and lets the clinician overrule."""

from collections.abc import Callable
from html import escape
from itertools import groupby
from typing import Any

import streamlit as st

from depscreen.errors import DepscreenError
from depscreen.language import corrections
from depscreen.language.exchanges import exchanges
from depscreen.language.labels import Symptom
from depscreen.language.reading import Marks, Sentence
from depscreen.paths import ASSETS
from depscreen.report.findings import STANCES, TOPICS, tags
from depscreen.report.summary import Summary
from depscreen.report.wording import OVERRULED, RISKS, SYMPTOMS, clock
from depscreen.scoring.result import Screening
from depscreen.ui import fields, widgets
from depscreen.ui.workspace import Visit, Workspace

Change = Callable[[Marks, Any], Marks]
_NONE = "None"
_FITS_UNSCROLLED = 900
"""In characters."""


def show(workspace: Workspace, result: Screening, summary: Summary) -> None:
    visit = workspace.visit
    if not (sentences := _sentences(visit, result)):
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.subheader("Transcript")
        marked_only = visit.session and st.toggle(
            "Marked passages only", **fields.bound(*fields.remembered(workspace, "marked", False))
        )
    _listen(visit)
    shown = [
        each
        for each in sentences.values()
        if _tells(each) or not (marked_only or each.origin == "doubt")
    ]
    talk, editor = st.container(key="stack-transcript").columns([3, 2], gap="medium")
    long = sum(len(each.text) for each in shown) > _FITS_UNSCROLLED
    with talk, st.container(height=480 if long else "content", border=True, key="talk"):
        st.html(_talk(visit, shown))
    with editor, st.container(key="editor"):
        if visit.passage in sentences:
            _edit(workspace, sentences[visit.passage])
            widgets.small(f"The result as it stands: {summary.probability}. {summary.verdict}.")
        else:
            widgets.panel(
                "notice",
                "Tap any sentence",
                f"{'Hear it, change' if visit.session and visit.session.audio else 'Change'} what "
                "it was read as, or mark what was missed. The result follows at once, and the "
                "report says what you changed.",
                "" if visit.session else "This result kept only its marked passages.",
            )
    if result.overruled:
        widgets.panel("changed", OVERRULED, *summary.overruled)


def _sentences(visit: Visit, result: Screening) -> dict[int, Sentence]:
    """The session's, if it is at hand, with the marks that the result now gives them."""
    read = visit.session.reading.sentences if visit.session and visit.session.reading else ()
    marked = result.reading.sentences if result.reading else ()
    return {each.number: each for each in (*read, *marked)}


def _tells(sentence: Sentence) -> bool:
    return bool(sentence.marks) or sentence.overruled is not None


def _listen(visit: Visit) -> None:
    key = f"passages-{visit.number}"

    def choose() -> None:
        visit.passage = st.session_state[key]["tapped"]

    script = (ASSETS / "passages.js").read_text()
    with st.container(key="unseen-passages"):
        st.components.v2.component("passages", js=script)(key=key, on_tapped_change=choose)


def _talk(visit: Visit, sentences: list[Sentence]) -> str:
    if not visit.questions and visit.session and visit.session.transcript:
        visit.questions = [each.question.text for each in exchanges(visit.session.transcript)]
    blocks = []
    for exchange, run in groupby(sentences, lambda each: each.exchange):
        first, *rest = run
        question = first.question or ""
        if first.origin == "doubt":
            question = "Set aside, and perhaps not the participant's words:"
        elif visit.questions:
            question = visit.questions[exchange]
        when = "" if first.start_s is None else clock(first.start_s)
        answer = " ".join(_sentence(each, visit.passage) for each in (first, *rest))
        blocks.append(
            f'<div class="exchange"><p class="small">{escape(question)}</p>'
            f"<p>{when and f'<time>{when}</time> '}{answer}</p></div>"
        )
    return "".join(blocks) or '<p class="small">No passage is marked.</p>'


def _sentence(sentence: Sentence, chosen: int | None) -> str:
    marks = tags(sentence.marks) + [("changed", "Changed")] * (sentence.overruled is not None)
    style = f"marked {marks[0][0]}" if marks else ""
    return (
        f'<span class="sentence {style}" role="button" tabindex="0" '
        f'data-passage="{sentence.number}" '
        f'aria-pressed="{str(sentence.number == chosen).lower()}">{escape(sentence.text)}</span>'
        + "".join(f" {widgets.tag(*mark)}" for mark in marks)
    )


def _edit(workspace: Workspace, sentence: Sentence) -> None:
    visit, marks = workspace.visit, sentence.marks
    widgets.panel("notice", "", f"“{sentence.text}”")
    if visit.session and visit.session.audio and sentence.start_s is not None and sentence.end_s:
        widgets.player(visit.session.audio, sentence.start_s, sentence.end_s)
    try:
        workspace.pack_of_result()
    except DepscreenError as error:
        widgets.problem(error)
        return

    def apply(change: Change, value: object) -> None:
        """Two fields can change in one message, so each starts from the marks as they are now."""
        if visit is workspace.visit and visit.result:
            now = _sentences(visit, visit.result).get(sentence.number, sentence)
            workspace.overrule(now, corrections.settled(now, change(now.marks, value)))

    def field(name: str, value: object, change: Change, argument: str = "default") -> Any:
        name = f"mark-{visit.number}-{sentence.number}-{name}"
        return fields.bound(name, value, lambda new: apply(change, new), argument)

    def choice(label: str, names: dict[Any, str], value: object, change: Change) -> None:
        st.segmented_control(
            label,
            [*names, _NONE],
            format_func=lambda option: names.get(option, option),
            required=True,
            **field(
                label, value or _NONE, lambda old, new: change(old, new if new in names else None)
            ),
        )

    def restance(symptom: Symptom) -> Change:
        return lambda old, stance: corrections.with_stance(old, symptom, stance)

    with st.container():
        for mention in marks.mentions:
            choice(SYMPTOMS[mention.symptom], STANCES, mention.stance, restance(mention.symptom))
    st.selectbox(
        "Add a symptom",
        [each for each in SYMPTOMS if not corrections.stance_on(marks, each)],
        format_func=SYMPTOMS.__getitem__,
        placeholder="Add a symptom",
        label_visibility="collapsed",
        **field("add", None, lambda old, new: restance(new)(old, "present"), "index"),
    )
    choice("Safety", RISKS, marks.risk, corrections.with_risk)
    st.pills(
        "Also speaks of",
        TOPICS,
        format_func=TOPICS.__getitem__,
        selection_mode="multi",
        **field(
            "topics",
            [*marks.topics],
            lambda old, new: old.model_copy(update={"topics": tuple(new)}),
        ),
    )
    if sentence.overruled is not None:
        st.button(
            "Undo my changes to this passage",
            type="tertiary",
            icon=":material/undo:",
            on_click=apply,
            args=[lambda _, own: own, sentence.overruled],
        )
