"""Linear scores of the voice's timing and melody."""

from typing import ClassVar

import numpy as np

from depscreen.features.voice.audibility import NEEDS, audible_speech
from depscreen.features.voice.pace import articulation_rate
from depscreen.features.voice.prosody import prosody
from depscreen.models.base import Features
from depscreen.models.linear import Caption, LinearModel
from depscreen.schema import Modality
from depscreen.session import Session


class SpeechModel(LinearModel):
    modality: ClassVar[Modality] = "speech"
    summary: ClassVar[str] = (
        "A ridge regression on the participant's pauses, pace, and variation in pitch and "
        "loudness. It does not use the words, the voice's timbre, or the recording's level."
    )
    inputs: ClassVar[str] = NEEDS
    labels: ClassVar[dict[str, Caption]] = {
        "pause_percent": Caption("Time spent pausing", "%"),
        "pause_s": Caption("Average pause", "seconds", skewed=True),
        "syllables_a_second": Caption("Pace", "syllables a second"),
        "pitch_spread_semitones": Caption("Pitch variation", "semitones", skewed=True),
        "pitch_glide_semitones_a_second": Caption("Pitch movement", "semitones a second"),
        "loudness_spread_db": Caption("Loudness variation", "dB", skewed=True),
    }

    @property
    def feature_key(self) -> str:
        return "prosody"

    def extract(self, session: Session) -> Features:
        return {"measures": self.vector(prosody(audible_speech(session.audio)))}


class PaceModel(LinearModel):
    """The starter's model of the voice."""

    modality: ClassVar[Modality] = "speech"
    summary: ClassVar[str] = (
        "How fast the participant articulates, pauses left out, with the sign fixed beforehand "
        "from the literature: slower counts towards depression. It does not use the words."
    )
    inputs: ClassVar[str] = NEEDS
    labels: ClassVar[dict[str, Caption]] = {
        "articulation_rate": Caption("Articulation rate", "syllables a second", sign=-1)
    }

    @property
    def feature_key(self) -> str:
        return "articulation_rate"

    def extract(self, session: Session) -> Features:
        voice = audible_speech(session.audio)
        assert session.audio is not None
        return {"measures": np.array([articulation_rate(session.audio, voice)])}
