"""From the actigraphy files of a session to one recording."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from depscreen.errors import ChoiceNeeded, InputError
from depscreen.intake.clips import Named
from depscreen.io.actigraphy.epochs import check_span
from depscreen.io.amounts import listed
from depscreen.io.choices import Choices
from depscreen.io.parts import Activity
from depscreen.session import ACTIWATCH_AW4, UNSTATED_DEVICE, Actigraphy


def join_actigraphy(files: Sequence[Named[Activity]], choices: Choices) -> Actigraphy:
    """Join downloads of one device. Where they overlap, they have to agree."""
    recordings = [
        _with_device(name, _dated(name, activity, choices.day_first), choices.device)
        for name, activity in files
    ]
    if len(recordings) == 1:
        return recordings[0]
    names = listed(name for name, _ in files)
    devices = {recording.device for recording in recordings}
    minutes = pd.concat([recording.counts for recording in recordings]).dropna().groupby(level=0)
    if len(devices) > 1 or (minutes.max() != minutes.min()).any():
        raise InputError(
            f"{names} come from different devices or give different counts for the same minutes; "
            "supply one person's recording."
        )
    first = min(recording.counts.index[0] for recording in recordings)
    last = max(recording.counts.index[-1] for recording in recordings)
    check_span(f"The actigraphy in {names}", first.timestamp(), last.timestamp())
    repeated = float((minutes.sum() - minutes.first()).sum())
    return Actigraphy(
        minutes.first().reindex(pd.date_range(first, last, freq="min")),
        max(recording.epoch_s for recording in recordings),
        sum(recording.total_counts for recording in recordings) - repeated,
        devices.pop(),
    )


def _with_device(name: str, recording: Actigraphy, given: str | None) -> Actigraphy:
    if recording.device != UNSTATED_DEVICE:
        return recording
    if given and given.strip():
        return replace(recording, device=given.strip())
    raise ChoiceNeeded(
        "device",
        f"{name} does not name its watch, and each kind counts on its own scale. Which was worn?",
        {
            ACTIWATCH_AW4: {"device": ACTIWATCH_AW4},
            "Another watch, or not known": {"device": "unknown"},
        },
        f'Name it, as in --device "{ACTIWATCH_AW4}", or add --device unknown.',
    )


def _dated(name: str, activity: Activity, day_first: bool | None) -> Actigraphy:
    if activity.month_first is None or day_first:
        return activity.actigraphy
    if day_first is False:
        return activity.month_first
    days, months = (
        f"{reading.counts.index[0]:%d %B %Y}".lstrip("0")
        for reading in (activity.actigraphy, activity.month_first)
    )
    raise ChoiceNeeded(
        "dates",
        f"The dates in {name} can be read two ways. Does it start on {days} or on {months}?",
        {
            f"{days} (day first)": {"day_first": True},
            f"{months} (month first)": {"day_first": False},
        },
        "Say which with --day-first or --month-first.",
    )
