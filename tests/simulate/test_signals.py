import datetime as dt

import numpy as np
import pandas as pd
import pytest

from depscreen.features.motion.days import valid_days
from depscreen.features.voice.audibility import audible_speech
from depscreen.features.voice.pace import articulation_rate
from depscreen.features.voice.prosody import phrasing, prosody
from depscreen.session import SAMPLE_RATE, Transcript, Turn
from depscreen.simulate.motion import simulate_actigraphy
from depscreen.simulate.voice import simulate_voice

SCRIPT = Transcript((Turn("", 0, 2, role="interviewer"), Turn("", 3, 25, role="participant")))
END = dt.date(2026, 3, 8)


def voice(seed, severity=0.0, female=True, script=SCRIPT):
    return simulate_voice(np.random.default_rng(seed), script, severity=severity, female=female)


def test_both_roles_sound_in_their_turns_and_only_the_participant_has_spans():
    audio = voice(0)
    question, gap, answer = np.split(audio.samples, [2 * SAMPLE_RATE, 3 * SAMPLE_RATE])
    assert audio.spans.tolist() == [[3, 25]]
    assert min(question.std(), answer.std()) > 10 * gap.std() > 0
    assert np.array_equal(audio.samples, voice(0).samples)


def test_untimed_and_instant_turns_make_no_sound():
    turns = Turn("", role="participant"), Turn("", 1, 1, role="participant")
    assert voice(0, script=Transcript(turns)).samples.std() < 0.008


@pytest.mark.parametrize(("female", "typical_hz"), [(True, 205), (False, 115)])
def test_pitch_follows_sex(female, typical_hz):
    found = np.nanmedian(audible_speech(voice(0, female=female)).pitch_hz)
    assert found == pytest.approx(typical_hz, rel=0.2)


def test_severity_flattens_slows_and_interrupts_the_voice():
    well, low = (
        pd.DataFrame(prosody(audible_speech(voice(seed, severity))) for seed in range(4)).mean()
        for severity in (0, 3)
    )
    assert low.pitch_spread_semitones < 0.8 * well.pitch_spread_semitones
    assert low.syllables_a_second < well.syllables_a_second
    assert low.pause_percent > 1.2 * well.pause_percent


@pytest.mark.parametrize(("severity", "typical_counts"), [(0, 260), (1.5, 170)])
def test_a_simulated_week_is_worn_throughout_at_a_realistic_level(severity, typical_counts):
    generator = np.random.default_rng(0)
    weeks = [simulate_actigraphy(generator, days=7, severity=severity, end=END) for _ in range(10)]
    assert weeks[0].counts.index[-1] == dt.datetime(2026, 3, 8, 23, 59)
    assert [len(valid_days(week)) for week in weeks] == [7] * 10
    assert np.mean([week.counts for week in weeks]) == pytest.approx(typical_counts, rel=0.2)


def test_the_voice_has_the_means_and_spreads_of_nevias_people(data):
    parselmouth = pytest.importorskip("parselmouth")
    real = pd.read_csv(data / "nevia/measures.csv")
    real["pause_rate"] = real["pauses"] / real["phonation_s"]
    rows = []
    for seed, severity in enumerate(np.random.default_rng(0).normal(0.5, 1.2, 30)):
        audio = voice(seed, severity, female=seed % 5 < 3)
        heard, answer = audible_speech(audio), audio.samples[3 * SAMPLE_RATE : 25 * SAMPLE_RATE]
        parts, intensity = phrasing(heard), parselmouth.Sound(answer, SAMPLE_RATE).to_intensity()
        rows.append(
            {
                "articulation_rate": articulation_rate(audio, heard),
                "pause_rate": len(parts.pauses) / parts.speech_s,
                "pitch_sd_hz": np.nanstd(heard.pitch_hz),
                "intensity_sd_db": intensity.values.std(),
            }
        )
    for name, found in pd.DataFrame(rows).items():
        assert found.mean() == pytest.approx(real[name].mean(), abs=0.45 * real[name].std()), name
        if name != "pause_rate":  # A dozen pauses each: their spread is mostly chance.
            assert found.std() == pytest.approx(real[name].std(), rel=0.35), name
