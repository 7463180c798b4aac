"""Every measure of a session, each with its entry in the data dictionary."""

import math
from typing import Any, NamedTuple

from depscreen.errors import Declined
from depscreen.features.definition import Family
from depscreen.features.face.columns import FACE
from depscreen.features.motion.columns import RHYTHM
from depscreen.features.text.columns import SYMPTOM_STATES, TIMING, VOCABULARY, WORDS
from depscreen.features.voice.columns import VOICE
from depscreen.session import Session

FAMILIES: tuple[Family[Any], ...] = (TIMING, VOICE, WORDS, VOCABULARY, SYMPTOM_STATES, FACE, RHYTHM)
_DIGITS = 6


class SessionMeasures(NamedTuple):
    """`values` lacks what could not be measured, and `remarks` say why, where there was input."""

    values: dict[str, float | str]
    remarks: list[str]


def measure(session: Session) -> SessionMeasures:
    found = SessionMeasures({}, [])
    for family in FAMILIES:
        try:
            prepared = family.prepare(session)
        except Declined as refusal:
            found.remarks.append(f"No {family.name} measures: {refusal}")
            continue
        for definition in family.definitions if prepared is not None else ():
            value = definition.value(prepared)
            if isinstance(value, str | int):
                found.values[definition.name] = value
            elif value is not None and math.isfinite(value):
                found.values[definition.name] = float(f"{value:.{_DIGITS}g}")
    return found
