"""Wrist activity for simulated people, on the scale of an Actiwatch AW4."""

import datetime as dt

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from depscreen.features.motion.days import MINUTES_A_DAY
from depscreen.session import ACTIWATCH_AW4, Actigraphy

_HIGHEST_COUNT = 8000
_BOUT_MINUTES = 20.0
"""How long a spell of rest or of activity tends to last."""


def simulate_actigraphy(
    generator: np.random.Generator, *, days: int, severity: float, end: dt.date
) -> Actigraphy:
    """Counts for each minute of `days` whole days, the last of which is `end`.

    As `severity` rises from 0 (typically well) to 1.5 (typically depressed), the person moves
    less, rests more by day, and rises later.
    """

    def trait(typical: float, spread: float, effect: float) -> float:
        return typical + effect * severity + generator.normal(0, spread)

    hour = np.arange(MINUTES_A_DAY) / 60
    rises = generator.normal(trait(7.3, 0.5, 0.7), 1.0, (days, 1))
    retires = generator.normal(trait(24.2, 0.5, 0.0), 1.0, (days, 1))
    awake = ((hour - rises) % 24 < retires - rises).ravel()

    vigour = trait(5.42, 0.18, -0.24) + generator.normal(0, 0.1, (days, 1))
    vigour = (vigour + 0.25 * np.cos(2 * np.pi * (hour - 15.0) / 24)).ravel()
    # Waking activity comes in bouts, while a sleeper stirs at scattered moments.
    carried = np.where(awake, 0.94, 0.5)
    drive = carried * _wander(generator, len(awake))
    drive += np.sqrt(1 - carried**2) * generator.standard_normal(len(awake))
    moving = drive > np.where(awake, trait(-1.2, 0.18, 0.33), trait(0.8, 0.15, 0.0))
    level = np.where(awake, vigour + 1.15 * np.tanh(drive) + 0.15 * drive, 3.3)
    scatter = np.where(awake, 0.35, 1.2) * generator.standard_normal(len(awake))
    counts = np.minimum(np.rint(moving * np.exp(level + scatter)), _HIGHEST_COUNT)

    clock = pd.date_range(end - dt.timedelta(days - 1), periods=len(counts), freq="min")
    return Actigraphy(pd.Series(counts, clock), 60.0, float(counts.sum()), ACTIWATCH_AW4)


def _wander(generator: np.random.Generator, minutes: int) -> NDArray[np.float64]:
    """Noise of unit variance that forgets its past over `_BOUT_MINUTES`."""
    memory = np.exp(-np.arange(5 * _BOUT_MINUTES) / _BOUT_MINUTES)
    shocks = generator.standard_normal(minutes + len(memory) - 1)
    return np.convolve(shocks, memory / np.linalg.norm(memory), mode="valid")
