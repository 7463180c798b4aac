"""The settings under which results are read. Every page that shows them shows the same values."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st
from numpy.typing import NDArray

from depscreen.errors import ChoiceNeeded
from depscreen.io.choices import Choices
from depscreen.models.card import PackCard
from depscreen.report.wording import FUSIONS
from depscreen.scoring.outcome import SETTING_NAMES, Settings
from depscreen.scoring.result import Screening
from depscreen.ui import widgets
from depscreen.ui.fields import bound, chosen, remembered
from depscreen.ui.workspace import Workspace

_SETTINGS = {"Not chosen": None, **{name.capitalize(): key for key, name in SETTING_NAMES.items()}}
_CONVERSATIONS = {"Yes": "relaxed", "No, a clinical interview": "clinical"}


def _percent(workspace: Workspace, name: str, share: float) -> dict[str, Any]:
    shown = min(max(round(100 * share), 1), 99)
    slider = {"min_value": 1, "max_value": 99, "format": "%d%%"}
    return slider | bound(name, shown, lambda value: workspace.set(name, value / 100))


def show(workspace: Workspace, pack: PackCard, settings: Settings) -> None:
    """The threshold, and beside it one control that holds the rest."""
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.slider(
            "Threshold",
            help="A probability at or above this is positive. Lower it to miss fewer people.",
            **_percent(workspace, "threshold", settings.threshold_for(pack)),
        )
        default = settings.model_copy(update={"threshold": None}).threshold_for(pack)
        st.button(
            f"Reset to {default:.0%}",
            key="default-threshold",
            type="tertiary",
            disabled=settings.threshold is None,
            on_click=workspace.set,
            args=["threshold", None],
        )
        with st.popover("Your service", icon=":material/tune:"):
            _service(workspace, settings)


def _service(workspace: Workspace, settings: Settings) -> None:
    st.slider(
        "Prevalence in your service",
        help="The share of people like this one who are depressed, before anything is known.",
        width=320,
        **_percent(workspace, "prevalence", settings.prevalence),
    )
    setting = next(name for name, value in _SETTINGS.items() if value == settings.setting)
    st.radio(
        "Care setting",
        help="Some inputs count only in the setting where they were shown to work.",
        **chosen(
            "setting", setting, lambda name: workspace.set("setting", _SETTINGS[name]), _SETTINGS
        ),
    )
    st.radio(
        "Fusion method",
        format_func=FUSIONS.__getitem__,
        help="Let each input move the prevalence in turn, or average their probabilities.",
        **chosen("fusion", settings.fusion, partial(workspace.set, "fusion"), FUSIONS),
    )


def conversation(workspace: Workspace, result: Screening) -> None:
    """Asked where it decides what counts. A site's own reference presumes its own kind."""
    scored = (name for name, score in result.scores.items() if score.evidence is not None)
    limits = [each for name in scored if (each := result.pack.models[name].limits).conversation]
    if not limits:
        return
    presumed = limits[0].conversation if all(each.presumed for each in limits) else None
    in_force = result.settings.conversation or presumed
    given = next((name for name, kind in _CONVERSATIONS.items() if kind == in_force), None)
    with st.container(horizontal=True, vertical_alignment="center"):
        question = "Is the recording a relaxed conversation?"
        st.markdown(question, width="content")
        st.segmented_control(
            question,
            _CONVERSATIONS,
            label_visibility="collapsed",
            **bound(
                f"conversation-{workspace.visit.number}",
                given,
                lambda name: workspace.set("conversation", _CONVERSATIONS.get(name)),
                "default",
            ),
        )


def answered(
    choice: ChoiceNeeded,
    choices: Choices,
    portraits: Mapping[int, NDArray[np.uint8]],
    key: str = "",
) -> Choices | None:
    """A button for each answer, and the `choices` that a tap on one makes."""
    made = None
    for number, (label, settled) in enumerate(choice.answers.items()):
        with st.container(horizontal=True, vertical_alignment="center"):
            if isinstance(face := settled.get("video_face"), int) and face in portraits:
                st.image(portraits[face], width=140)
            # A speaker's name and words are the user's text, and a button's label is Markdown.
            quoting = choice.topic == "speaker"
            if st.button(
                "This is the participant" if quoting else label, key=f"answer-{key}{number}"
            ):
                made = replace(choices, **settled)  # type: ignore[arg-type]
            if quoting:
                widgets.text(label)
    if choice.topic == "device":
        with (
            st.form(f"watch-{key}", border=False),
            st.container(horizontal=True, vertical_alignment="bottom"),
        ):
            name = st.text_input("Or its name, as your own models know it", width=340, max_chars=60)
            if st.form_submit_button("Use this name") and name.strip():
                made = replace(choices, device=name)
    return made


def untimed_audio(workspace: Workspace) -> Choices:
    """One answer, for many sessions, to the question of who speaks."""
    answers = {
        "Transcribe it on this computer": Choices(),
        "Only the participant speaks": Choices(one_speaker=True),
        "Skip the audio": Choices(skip_audio=True),
    }
    kept = chosen(*remembered(workspace, "untimed-audio", next(iter(answers))), answers)
    return answers[st.selectbox("Where audio has no transcript", width=360, **kept)]
