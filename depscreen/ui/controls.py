"""The settings under which results are read. Every page that shows them shows the same values."""

from functools import partial
from typing import Any

import streamlit as st

from depscreen.io.choices import Choices
from depscreen.models.card import PackCard
from depscreen.report.wording import FUSIONS
from depscreen.scoring.outcome import SETTING_NAMES, Settings
from depscreen.ui.fields import bound, chosen, remembered
from depscreen.ui.workspace import Workspace

_SETTINGS = {"Not chosen": None, **{name.capitalize(): key for key, name in SETTING_NAMES.items()}}


def show(workspace: Workspace, pack: PackCard, settings: Settings, *, wide: bool = False) -> None:
    """One under another or, if `wide`, in a row."""

    def percent(name: str, share: float) -> dict[str, Any]:
        shown = min(max(round(100 * share), 1), 99)
        slider = {"min_value": 1, "max_value": 99, "format": "%d%%"}
        return slider | bound(name, shown, lambda value: workspace.set(name, value / 100))

    first, second, third = (
        st.container(key="stack-controls").columns([3, 3, 4], gap="medium")
        if wide
        else [st.container() for _ in range(3)]
    )
    first.slider(
        "Threshold",
        help="A probability at or above this is positive. Lower it to miss fewer people.",
        **percent("threshold", settings.threshold_for(pack)),
    )
    if settings.threshold is not None:
        default = settings.model_copy(update={"threshold": None}).threshold_for(pack)
        first.button(
            f"Set by hand. Go back to the default, {default:.0%}",
            key="default-threshold",
            type="tertiary",
            icon=":material/undo:",
            on_click=workspace.set,
            args=["threshold", None],
        )
    second.slider(
        "Prevalence in your service",
        help="The share of people like this one who are depressed, before any evidence.",
        **percent("prevalence", settings.prevalence),
    )
    setting = next(name for name, value in _SETTINGS.items() if value == settings.setting)
    with third, st.container(horizontal=True):
        st.selectbox(
            "Care setting",
            help="Some models count only in the setting where they were shown to work.",
            **chosen(
                "setting",
                setting,
                lambda name: workspace.set("setting", _SETTINGS[name]),
                _SETTINGS,
            ),
        )
        st.selectbox(
            "Fusion method",
            format_func=FUSIONS.__getitem__,
            help="Add each model's evidence to the prevalence, or average their probabilities.",
            **chosen("fusion", settings.fusion, partial(workspace.set, "fusion"), FUSIONS),
        )


def untimed_audio(workspace: Workspace) -> Choices:
    """One answer, for many sessions, to the question of who speaks."""
    answers = {
        "Transcribe it on this computer": Choices(),
        "Only the participant speaks": Choices(one_speaker=True),
        "Skip the audio": Choices(skip_audio=True),
    }
    kept = chosen(*remembered(workspace, "untimed-audio", next(iter(answers))), answers)
    return answers[st.selectbox("Where audio has no transcript", width=360, **kept)]
