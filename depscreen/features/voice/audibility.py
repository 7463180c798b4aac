"""Whether a recording holds enough clear speech by the participant to be measured."""

import numpy as np

from depscreen.errors import Declined
from depscreen.features.voice.acoustics import FRAME_S, Contours, contours, span_samples
from depscreen.features.voice.prosody import phrasing, pitch_glides, robust_spread, syllable_peaks
from depscreen.session import Audio

LEAST_SPEECH_S = 5.0
NEEDS = (
    f"At least {LEAST_SPEECH_S:.0f} seconds of the participant speaking, in any language. It "
    "declines silence, noise, music, loud background sound and heavy clipping."
)

_LEAST_VOICE_S = 1.0
_LEAST_HEADROOM_DB = 20.0
_SLOWEST_SYLLABLES_A_SECOND = 1.2
_HELD_SEMITONES_A_SECOND = 1.5
_MOST_HELD_SHARE = 0.4
"""Notes hold their pitch. Even a monotonous speaker does so for about a tenth of the time."""
_LEAST_STRESS_DB = 0.5
_MOST_CLIPPED_SHARE = 0.03
_CLIPPING_SAMPLES = 500_000


def audible_speech(audio: Audio | None) -> Contours:
    """The contours of the participant's speech. Raises `Declined` unless they can be trusted."""
    if audio is None:
        raise Declined("No audio was supplied.")
    if not len(span_samples(audio)):
        raise Declined("No part of the audio is marked as the participant speaking alone.")
    voice = contours(audio)
    if voice.voiced.sum() * FRAME_S < _LEAST_VOICE_S:
        raise Declined(
            "Next to no speech was found in the participant's part of the audio. Check that the "
            "microphone was on and that this is the right recording."
        )
    if _clipped_share(audio) > _MOST_CLIPPED_SHARE:
        raise Declined(
            "The audio is distorted by heavy clipping. Record again at a lower input level."
        )
    if voice.headroom_db < _LEAST_HEADROOM_DB:
        raise Declined(
            "No voice stands clear enough of the background for pauses to be measured. Record "
            "again in a quieter room, nearer the microphone."
        )
    speech_s = phrasing(voice).speech_s
    if speech_s < LEAST_SPEECH_S:
        raise Declined(
            f"The participant speaks for only {speech_s:.1f} seconds, and at least "
            f"{LEAST_SPEECH_S:.0f} are needed. Record a longer answer."
        )
    if not _moves_like_speech(voice, speech_s):
        raise Declined(
            "The audio sounds like music or a machine rather than someone talking. Check that "
            "this is the right recording."
        )
    return voice


def _moves_like_speech(voice: Contours, speech_s: float) -> bool:
    """Speech comes in syllables, some stressed and some not, and seldom holds a pitch."""
    peaks, glides = syllable_peaks(voice), pitch_glides(voice)
    return bool(
        len(peaks) / speech_s >= _SLOWEST_SYLLABLES_A_SECOND
        and robust_spread(voice.loudness_db[peaks]) >= _LEAST_STRESS_DB
        and (glides < _HELD_SEMITONES_A_SECOND).sum() < _MOST_HELD_SHARE * len(glides)
    )


def _clipped_share(audio: Audio) -> float:
    """The share of the participant's samples piled up at their ceiling, wherever that lies.

    `Audio.clipped_share` would count the interviewer, and miss a recording turned down afterwards.
    """
    spans = span_samples(audio)
    step = 1 + int(np.diff(spans).sum()) // _CLIPPING_SAMPLES
    sizes = np.abs(np.concatenate([audio.samples[start:end:step] for start, end in spans]))
    return float((sizes > 0.9 * np.percentile(sizes, 99.9)).mean())
