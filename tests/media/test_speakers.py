from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import lfilter

from depscreen.media.speakers import likeliest_path, tell_apart
from depscreen.media.words import TimedWord
from depscreen.session import SAMPLE_RATE

WORD_S = 0.3
VOWELS_HZ = [(730, 1090, 2440), (270, 2290, 3010), (300, 870, 2240), (530, 1840, 2480)]
LOW, DRIFTED, HIGH = (120, 1.0), (120, 1.3), (190, 1.15)


def vowels(voices):
    """One random vowel a word, in each word's voice: a pitch, and a scale for the formants."""
    generator = np.random.default_rng(0)
    sounds = []
    for pitch_hz, scale in voices:
        period = round(SAMPLE_RATE / (pitch_hz * generator.uniform(0.9, 1.1)))
        sound = (np.arange(round(WORD_S * SAMPLE_RATE)) % period == 0).astype(float)
        for formant_hz in generator.choice(VOWELS_HZ) * generator.uniform(0.9, 1.1, 3):
            angle = 2 * np.pi * formant_hz * scale / SAMPLE_RATE
            sound = lfilter([1], [1, -2 * 0.97 * np.cos(angle), 0.97**2], sound)
        sounds.append(0.1 * sound / sound.std() + generator.normal(0, 1e-3, len(sound)))
    words = [
        TimedWord(" ah." if number % 5 == 4 else " ah", number * WORD_S, (number + 1) * WORD_S)
        for number in range(len(voices))
    ]
    return np.concatenate(sounds).astype(np.float32), words


@pytest.mark.parametrize("gain", [1, 0.02])
def test_an_interviewer_who_says_little_is_found_at_any_loudness(gain):
    voices = ([HIGH] * 5 + [LOW] * 45) * 3
    samples, words = vowels(voices)
    labels = tell_apart(gain * samples, words)
    assert (labels == labels[0]).tolist() == [voice == HIGH for voice in voices]


def test_one_voice_is_left_whole():
    assert not tell_apart(*vowels([LOW] * 150)).any()


@pytest.mark.parametrize(
    ("voices", "opening", "two"),
    [
        ([LOW] * 50 + [DRIFTED] * 50, "I have been very tired.", False),
        ([LOW] * 50 + [DRIFTED] * 50, "How have you been sleeping?", True),
        ([LOW] * 50 + [DRIFTED] * 50, "你 最近 睡得 怎么 样？", True),
        (([LOW] * 25 + [DRIFTED] * 25) * 2, "I have been very tired.", True),
        ([LOW] * 50 + [(190, 1.25)] * 50, "I have been very tired.", True),
    ],
    ids=["two takes", "a question", "a question in Mandarin", "taking turns", "another pitch"],
)
def test_a_slight_difference_is_a_second_speaker_only_with_another_sign(voices, opening, two):
    samples, words = vowels(voices)
    texts = (opening + " I wake up at four." * 19).split()
    words = [word._replace(text=f" {text}") for word, text in zip(words, texts, strict=True)]
    assert tell_apart(samples, words).any() == two
    assert tell_apart(samples, words, known_two=True).any()


@pytest.mark.parametrize("count", [1, 3])
def test_too_few_words_are_one_voice_even_when_two_are_expected(count):
    assert tell_apart(*vowels([LOW] * count), known_two=True).tolist() == [0] * count


def test_words_without_voice_are_one_speaker():
    samples, words = vowels([LOW] * 20)
    assert not tell_apart(0 * samples, words, known_two=True).any()


@given(st.lists(st.tuples(st.floats(-9, 9), st.floats(0, 6)), min_size=1, max_size=7))
def test_the_likeliest_path_is_as_good_as_the_best_of_all_paths(steps):
    evidence, costs = np.array(steps).T

    def worth(labels):
        return evidence @ labels - costs[1:] @ np.abs(np.diff(labels))

    best = max(map(worth, product((0, 1), repeat=len(steps))))
    assert worth(likeliest_path(evidence, costs[1:])) == pytest.approx(best)
