"""The voice in the measures table."""

from collections.abc import Iterator
from functools import partial
from operator import attrgetter

import numpy as np

from depscreen.features.definition import Definition, Family
from depscreen.features.voice.acoustics import MFCC_COUNT, mfcc
from depscreen.features.voice.audibility import audible_speech
from depscreen.features.voice.pace import articulation_rate
from depscreen.features.voice.prosody import LONGEST_PAUSE_S, SHORTEST_PAUSE_S, phrasing, prosody
from depscreen.features.voice.spectrum import BAND_HZ, spectrum
from depscreen.language.questionnaire import without_questionnaire
from depscreen.session import Audio, Session


class _Voice:
    def __init__(self, audio: Audio) -> None:
        voice = audible_speech(audio)
        parts, pitch_hz = phrasing(voice), voice.pitch_hz[voice.voiced]
        self.prosody, self.spectrum = prosody(voice), spectrum(audio, voice)
        self.articulation_rate = articulation_rate(audio, voice)
        self.speech_s, self.pause_count = parts.speech_s, len(parts.pauses)
        self.phrase_s = parts.speech_s / len(parts.phrases)
        self.voiced_percent = 100 * len(pitch_hz) / voice.sounding.sum()
        self.pitch_low_hz, self.pitch_median_hz, self.pitch_high_hz = np.percentile(
            pitch_hz, (10, 50, 90)
        )
        self.pitch_sd_hz = pitch_hz.std()
        self.pitch_range_semitones = 12 * np.log2(self.pitch_high_hz / self.pitch_low_hz)
        self.loudness_db = np.median(voice.loudness_db[voice.sounding])
        self.headroom_db = voice.headroom_db
        self.cepstra = mfcc(audio)[voice.sounding]


_SPECTRUM = f"the mean power spectrum from {BAND_HZ[0]} to {BAND_HZ[1]} Hz"
_RATE, _SPREAD = "syllables a second", "Interquartile range, over 1.349, of"
_MEANINGS = {
    "speech_s": ("s", "Time in the participant's phrases, less their pauses."),
    "phrase_s": ("s", "Mean length of a phrase: the speech between two pauses."),
    "pause_count": ("pauses", f"Silences of {SHORTEST_PAUSE_S} s or more inside an answer."),
    "prosody.pause_s": (
        "s",
        f"Mean pause, each held to {LONGEST_PAUSE_S:g} s; {SHORTEST_PAUSE_S} with none.",
    ),
    "prosody.pause_percent": ("%", "Pauses, as a share of pauses and speech."),
    "prosody.syllables_a_second": (_RATE, "Voiced peaks of loudness, in the speaking time."),
    "articulation_rate": (_RATE, "The same, by de Jong and Wempe's method, as in Praat."),
    "voiced_percent": ("%", "Sounding frames that have a pitch."),
    "pitch_median_hz": ("Hz", "Median pitch of the voiced frames."),
    "pitch_low_hz": ("Hz", "10th percentile of pitch."),
    "pitch_high_hz": ("Hz", "90th percentile of pitch."),
    "pitch_sd_hz": ("Hz", "Standard deviation of pitch. A few octave errors inflate it."),
    "pitch_range_semitones": ("semitones", "From the 10th to the 90th percentile of pitch."),
    "prosody.pitch_spread_semitones": ("semitones", f"{_SPREAD} pitch."),
    "prosody.pitch_glide_semitones_a_second": ("semitones a second", "Median speed of pitch."),
    "loudness_db": ("dB of full scale", "Median of the sounding frames. It moves with the gain."),
    "prosody.loudness_spread_db": ("dB", f"{_SPREAD} the syllables' peaks of loudness."),
    "headroom_db": ("dB", "How far the stronger vowels stand above the background."),
    "spectrum.centroid_hz": ("Hz", f"Centre of gravity of {_SPECTRUM}."),
    "spectrum.bandwidth_hz": ("Hz", f"Standard deviation of {_SPECTRUM}."),
    "spectrum.rolloff_hz": ("Hz", f"Frequency below which lies 85% of {_SPECTRUM}."),
    "spectrum.flatness": ("0 to 1", f"Geometric over arithmetic mean of {_SPECTRUM}."),
    "spectrum.alpha_ratio_db": ("dB", f"Power above 1 kHz over that below, in {_SPECTRUM}."),
    "spectrum.hammarberg_db": ("dB", f"Peak below 2 kHz over that above, in {_SPECTRUM}."),
}


def _voice(session: Session) -> _Voice | None:
    audio = without_questionnaire(session).audio
    return _Voice(audio) if audio else None


def _cepstral(summary: str, number: int, voice: _Voice) -> float:
    return float(getattr(voice.cepstra[:, number], summary)(dtype=np.float64))


def _definitions() -> Iterator[Definition[_Voice]]:
    for path, described in _MEANINGS.items():
        name = path.removeprefix("prosody.").replace(".", "_")
        yield Definition(name, *described, attrgetter(path))
    for number in range(1, MFCC_COUNT):
        what = f"mel cepstral coefficient {number}, over the sounding frames."
        mean, deviation = (partial(_cepstral, summary, number) for summary in ("mean", "std"))
        yield Definition(f"mfcc{number}_mean", "dB", f"Mean of {what}", mean)
        yield Definition(f"mfcc{number}_sd", "dB", f"Standard deviation of {what}", deviation)


VOICE: Family[_Voice] = Family("voice", _voice, list(_definitions()))
