"""One fixed-length summary each of a session's words, voice and face, for the branch network."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from depscreen.errors import Declined
from depscreen.features.face.frames import resample, usable_track
from depscreen.features.voice.acoustics import FRAME_S, MFCC_COUNT, mfcc
from depscreen.features.voice.audibility import audible_speech
from depscreen.language.detection import ENGLISH, detect_language
from depscreen.language.encoder import embed
from depscreen.session import AU_INTENSITY, AU_PRESENCE, Session

SPEECH_WIDTH = 4 * MFCC_COUNT
FACE_WIDTH = 2 * len(AU_INTENSITY) + len(AU_PRESENCE)

_FEWEST_BYTES = 40
"""About eight words of English, or thirteen characters of Chinese."""
_CHANGE_FRAMES = 3


class Statistics(NamedTuple):
    """`values` is NaN for what was not recorded. `amount` is how much input lies behind them."""

    values: NDArray[np.float32]
    amount: float


def text_width(*, multilingual: bool) -> int:
    return 384 if multilingual else 768


def participant_words(session: Session) -> str:
    turns = session.transcript.said_by("participant") if session.transcript else ()
    return " ".join(turn.text for turn in turns)


def text_summary(words: str, *, multilingual: bool) -> Statistics:
    """The embedding of all that the participant said, and its length in characters."""
    return Statistics(embed([words], multilingual=multilingual)[0], len(words))


def readable(words: str, *, multilingual: bool) -> bool:
    """Whether there are enough words, in a language that the encoder knows."""
    long_enough = len(words.encode()) >= _FEWEST_BYTES
    return long_enough and (multilingual or detect_language(words) == ENGLISH)


def speech_summary(session: Session) -> Statistics:
    """Each MFCC's deviation, rate of change and outer deciles, over seconds of sounding speech.

    The deciles are taken from the coefficient's mean, which is mostly the microphone's.
    Raises `Declined`.
    """
    sounding = audible_speech(session.audio).sounding
    assert session.audio is not None
    cepstra = mfcc(session.audio)
    unbroken = sounding[_CHANGE_FRAMES:] & sounding[:-_CHANGE_FRAMES]
    change = np.abs(cepstra[_CHANGE_FRAMES:] - cepstra[:-_CHANGE_FRAMES])[unbroken].mean(axis=0)
    spoken = cepstra[sounding] - cepstra[sounding].mean(axis=0, dtype=np.float64)
    parts = spoken.std(axis=0), change, *np.percentile(spoken, (10, 90), axis=0)
    return Statistics(np.concatenate(parts, dtype=np.float32), len(spoken) * FRAME_S)


def face_summary(session: Session) -> Statistics:
    """Each action unit's mean intensity, its deviation and its presence, over tracked seconds.

    Raises `Declined`.
    """
    track = usable_track(session)
    if not set(track.columns) & {*AU_INTENSITY, *AU_PRESENCE}:
        raise Declined("The facial features hold no action units. Run OpenFace with -aus.")
    intensity, presence = (
        np.ma.masked_invalid(resample(track, columns)) for columns in (AU_INTENSITY, AU_PRESENCE)
    )
    values = np.ma.concatenate([intensity.mean(0), intensity.std(0), presence.mean(0)])
    return Statistics(values.filled(np.nan).astype(np.float32), track.valid.sum() * track.frame_s)
