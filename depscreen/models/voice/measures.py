"""The starter's speech model: a linear score of timing and melody."""

from typing import ClassVar

from depscreen.features.voice.audibility import NEEDS, audible_speech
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
