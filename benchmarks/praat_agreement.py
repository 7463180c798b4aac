"""Our measures of the voice beside Praat's: python -m benchmarks.praat_agreement EATD_FOLDER"""

import sys
from pathlib import Path

import numpy as np
import parselmouth
from parselmouth.praat import call
from scipy.signal import find_peaks

from depscreen import load_session
from depscreen.features.dictionary import measure
from depscreen.features.voice.prosody import robust_spread
from depscreen.features.voice.spectrum import BAND_HZ
from depscreen.session import SAMPLE_RATE, Audio

RECORDINGS = 60
SHORTEST_S = 15
_HEARING_PA = 2e-5
"""Praat's decibels are above this."""


def by_praat(audio: Audio) -> dict[str, float]:
    """Columns of the measures table. Pace is by de Jong and Wempe's method, with their settings."""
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
    low_hz, median_hz, high_hz = np.percentile(pitch_hz, (10, 50, 90))
    band = sound.to_spectrum()
    band.values[:, (band.xs() < BAND_HZ[0]) | (band.xs() > BAND_HZ[1])] = 0
    band_db = band.to_sound().to_intensity(100, 0.01).values[0] + 20 * np.log10(_HEARING_PA)
    return {
        "articulation_rate": syllables / speech_s,
        "speech_s": speech_s,
        "pause_count": len(sounds) - 1,
        "pitch_median_hz": median_hz,
        "pitch_low_hz": low_hz,
        "pitch_high_hz": high_hz,
        "pitch_spread_semitones": robust_spread(12 * np.log2(pitch_hz)),
        "pitch_sd_hz": pitch_hz.std(),
        "loudness_db": np.median(band_db[band_db > np.percentile(band_db, 97) - 25]),
        "spectrum_centroid_hz": band.get_centre_of_gravity(2),
        "spectrum_bandwidth_hz": band.get_standard_deviation(2),
        "spectrum_alpha_ratio_db": band.get_band_energy_difference(0, 1000, 1000, BAND_HZ[1]),
    }


def main(folder: Path) -> None:
    ours, theirs = [], []
    for path in sorted(folder.glob("*/negative.*g")) + sorted(folder.glob("*/negative.wav")):
        session = load_session(path, one_speaker=True)
        audio = session.audio
        if audio and audio.duration_s >= SHORTEST_S and (found := measure(session).values):
            ours.append(found)
            theirs.append(by_praat(audio))
        if len(ours) == RECORDINGS:
            break
    print(f"{len(ours)} speakers")
    for name in theirs[0]:
        column, praat = (np.array([row[name] for row in rows]) for rows in (ours, theirs))
        print(
            f"{name}: r {np.corrcoef(column, praat)[0, 1]:.2f}; ours less Praat's "
            f"{np.mean(column - praat):+.2f} ± {np.std(column - praat):.2f}, of {praat.mean():.2f}"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
