"""Our measures of the voice beside Praat's: python -m benchmarks.praat_agreement EATD_FOLDER"""

import sys
from pathlib import Path

import numpy as np
import parselmouth
from parselmouth.praat import call
from scipy.signal import find_peaks

from depscreen import load_session
from depscreen.errors import Declined
from depscreen.features.voice.audibility import audible_speech
from depscreen.features.voice.pace import articulation_rate
from depscreen.features.voice.prosody import phrasing, prosody, robust_spread
from depscreen.session import SAMPLE_RATE, Audio

RECORDINGS = 60
SHORTEST_S = 15


def by_praat(audio: Audio) -> dict[str, float]:
    """De Jong and Wempe's method, with their settings, on Praat's intensity, pitch and silences."""
    sound = parselmouth.Sound(audio.samples.astype(float), SAMPLE_RATE)
    intensity = sound.to_intensity(50)
    levels = intensity.values[0]
    silence_db = np.percentile(levels, 99) - 25
    grid = call(intensity, "To TextGrid (silences)", silence_db - levels.max(), 0.3, 0.1, "", "s")
    sounds = np.array(
        [
            [call(grid, f"Get {side} time of interval", 1, number) for side in ("start", "end")]
            for number in range(1, call(grid, "Get number of intervals", 1) + 1)
            if call(grid, "Get label of interval", 1, number)
        ]
    )
    voicing = call(sound, "To Pitch (ac)", 0.02, 30, 4, "no", 0.03, 0.25, 0.01, 0.35, 0.25, 450)
    syllables = sum(
        voicing.get_value_at_time(time) > 0 and np.searchsorted(sounds.ravel(), time) % 2
        for time in intensity.xs()[find_peaks(levels, height=silence_db, prominence=2)[0]]
    )
    pitch_hz = sound.to_pitch_ac(0.01, 65, pitch_ceiling=500).selected_array["frequency"]
    pitch_hz, speech_s = pitch_hz[pitch_hz > 0], float(np.diff(sounds).sum())
    return {
        "articulation rate, syllables a second": syllables / speech_s,
        "speaking time, s": speech_s,
        "median pitch, Hz": float(np.median(pitch_hz)),
        "pitch variation, semitones": robust_spread(12 * np.log2(pitch_hz)),
        "pitch deviation, Hz": float(pitch_hz.std()),
    }


def by_us(audio: Audio) -> list[float]:
    voice = audible_speech(audio)
    pitch_hz = voice.pitch_hz[voice.voiced]
    return [
        articulation_rate(audio, voice),
        phrasing(voice).speech_s,
        float(np.median(pitch_hz)),
        prosody(voice).pitch_spread_semitones,
        float(pitch_hz.std()),
    ]


def main(folder: Path) -> None:
    ours, theirs = [], []
    for path in sorted(folder.glob("*/negative.*g")) + sorted(folder.glob("*/negative.wav")):
        audio = load_session(path, one_speaker=True).audio
        if audio and audio.duration_s >= SHORTEST_S:
            try:
                ours.append(by_us(audio))
            except Declined:
                continue
            theirs.append(by_praat(audio))
        if len(ours) == RECORDINGS:
            break
    print(f"{len(ours)} speakers")
    for name, column in zip(theirs[0], np.array(ours).T, strict=True):
        praat = np.array([row[name] for row in theirs])
        print(
            f"{name}: r {np.corrcoef(column, praat)[0, 1]:.2f}; ours less Praat's "
            f"{np.mean(column - praat):+.2f} ± {np.std(column - praat):.2f}, of {praat.mean():.2f}"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
