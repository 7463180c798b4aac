"""Pitch, loudness, MFCC, prosody and traces, on sounds whose answer is known."""

import tracemalloc

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from scipy.fft import idct

from depscreen.features.voice.acoustics import contours, mfcc
from depscreen.features.voice.patches import spectrogram_patches
from depscreen.features.voice.prosody import prosody
from depscreen.features.voice.traces import pauses, spectrogram
from depscreen.session import SAMPLE_RATE, Audio


def clock(seconds):
    return np.arange(round(seconds * SAMPLE_RATE)) / SAMPLE_RATE


def whole(samples):
    return Audio(samples.astype(np.float32), np.array([[0, len(samples) / SAMPLE_RATE]]))


def buzz(pitch_hz, harmonics=range(1, 7)):
    phase = 2 * np.pi * np.cumsum(pitch_hz) / SAMPLE_RATE
    return 0.1 * sum(np.sin(harmonic * phase) / harmonic for harmonic in harmonics)


def phrase(seconds=2.0):
    """Four syllables a second, on a pitch that rises evenly by an octave."""
    times = clock(seconds)
    return buzz(150 * 2 ** (times / seconds)) * np.abs(np.sin(4 * np.pi * times))


def silence(seconds):
    return 1e-5 * np.random.default_rng(0).standard_normal(len(clock(seconds)))


@given(st.floats(70, 480))
def test_pitch_of_a_steady_buzz(pitch_hz):
    found = contours(whole(buzz(np.full(4000, pitch_hz)))).pitch_hz
    assert found == pytest.approx(pitch_hz, rel=0.01)


def test_pitch_with_the_fundamental_cut_off_by_a_telephone():
    found = contours(whole(buzz(np.full(8000, 110.0), range(3, 12)))).pitch_hz
    assert found == pytest.approx(110, rel=0.01)


def test_noise_has_no_pitch():
    assert not contours(whole(1e4 * silence(5))).voiced.any()


@pytest.mark.parametrize("name", ["dev00.wav", "dev01.wav"])
def test_median_pitch_of_real_speech_is_within_three_percent_of_praat(data, name):
    parselmouth = pytest.importorskip("parselmouth")
    samples, rate = soundfile.read(data / "samples" / "audio" / name)
    theirs = parselmouth.Sound(samples, rate).to_pitch().selected_array["frequency"]
    voice = contours(whole(samples))
    ours = np.median(voice.pitch_hz[voice.voiced])
    assert ours == pytest.approx(np.median(theirs[theirs > 0]), rel=0.03)


def test_loudness_of_a_sine_is_level_across_block_edges():
    voice = contours(whole(0.1 * np.sin(2 * np.pi * 1000 * clock(21))))
    assert voice.loudness_db == pytest.approx(-23.01, abs=0.05)
    assert np.diff(voice.times_s) == pytest.approx(0.01)


def test_gain_moves_only_the_zeroth_mfcc():
    samples = phrase() + 300 * silence(2)
    moved = mfcc(whole(10 * samples)) - mfcc(whole(samples))
    np.testing.assert_allclose(moved[:, 0], 20 * np.sqrt(26), atol=0.01)
    np.testing.assert_allclose(moved[:, 1:], 0, atol=0.01)


@pytest.mark.parametrize(("tone_hz", "band"), [(600, 5), (1000, 10), (2500, 22)])
def test_mfcc_of_a_tone_transform_back_to_its_mel_band(tone_hz, band):
    cepstrum = mfcc(whole(np.sin(2 * np.pi * tone_hz * clock(1)) + 1e4 * silence(1))).mean(axis=0)
    assert idct(cepstrum, n=26, norm="ortho").argmax() == pytest.approx(band, abs=1)


@given(st.lists(st.floats(-1, 3), max_size=6))
def test_empty_tiny_and_overlong_spans_give_matching_finite_frames(edges):
    spans = np.sort(edges)[: len(edges) // 2 * 2].reshape(-1, 2)
    audio = Audio(phrase().astype(np.float32), spans)
    voice, cepstra = contours(audio), mfcc(audio)
    assert len(cepstra) == len(voice.times_s)
    assert np.isfinite(cepstra).all()
    assert np.isfinite(voice.loudness_db).all()
    assert pauses(audio).shape[1] == 2


def test_memory_is_a_fraction_of_the_recording():
    audio = whole(np.tile(phrase(), 150))
    tracemalloc.start()
    contours(audio)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < audio.samples.nbytes / 2


def test_prosody_of_a_made_up_answer():
    parts = silence(3), phrase(), silence(0.5), phrase(), silence(1.5), phrase(), silence(2)
    audio = whole(np.concatenate(parts))
    measures = prosody(contours(audio))
    assert pauses(audio) == pytest.approx(np.array([[5, 5.5], [7.5, 9]]), abs=0.03)
    assert measures.pause_percent == pytest.approx(25, abs=1)
    assert measures.pause_s == pytest.approx(1, abs=0.03)
    assert measures.syllables_a_second == pytest.approx(4, abs=0.1)
    assert measures.pitch_spread_semitones == pytest.approx(6 / 1.349, abs=0.2)
    assert measures.pitch_glide_semitones_a_second == pytest.approx(6, abs=0.5)


def test_a_click_does_not_split_a_pause():
    click = 2e4 * silence(0.02)
    audio = whole(np.concatenate([phrase(), silence(0.5), click, silence(0.48), phrase()]))
    assert pauses(audio) == pytest.approx(np.array([[2, 3]]), abs=0.03)


def test_the_interviewers_turn_is_no_pause():
    samples = np.concatenate([phrase(), silence(4), phrase()]).astype(np.float32)
    assert len(pauses(Audio(samples, np.array([[0, 2.5], [5.5, 8]])))) == 0


def test_pauses_are_still_found_in_a_noisy_room():
    samples = np.concatenate([phrase(), silence(1), phrase()]) + 800 * silence(5)
    assert pauses(whole(samples)) == pytest.approx(np.array([[2, 3]]), abs=0.06)


def test_spectrogram_places_a_tone_in_time_and_frequency():
    samples = np.concatenate([silence(30), np.sin(2 * np.pi * 2000 * clock(1)), silence(9)])
    times_s, frequencies_hz, levels = spectrogram(whole(samples), max_columns=100)
    assert levels.shape == (len(frequencies_hz), 100)
    row, column = np.unravel_index(levels.argmax(), levels.shape)
    assert frequencies_hz[row] == 2000
    assert 30 < times_s[column] < 31


@pytest.mark.parametrize("length", [0, 1, 256, 700])
def test_spectrogram_of_a_scrap_of_digital_silence_is_finite(length):
    assert np.isfinite(spectrogram(whole(np.zeros(length)))[2]).all()


def test_patches_ignore_gain_and_the_silence_around_an_answer():
    answer = np.tile(np.concatenate([phrase(), silence(0.5)]), 3) + 30 * silence(7.5)
    plain, padded = whole(answer), whole(0.1 * np.concatenate([answer, 30 * silence(20)]))
    first, second = (spectrogram_patches(audio, contours(audio)) for audio in (plain, padded))
    assert first.shape == (5, 64, 64)
    np.testing.assert_allclose(first, second, atol=0.1)
