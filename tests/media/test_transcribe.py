import io
import os
import shutil
import socket
import subprocess
from itertools import groupby

import numpy as np
import pytest
import soundfile
import soxr
from hypothesis import given
from hypothesis import strategies as st

from depscreen.errors import DepscreenError, InputError
from depscreen.media import whisper_model
from depscreen.media.channels import separate_sides
from depscreen.media.transcribe import between_replies, sentences, transcribe
from depscreen.media.words import TimedWord, hear_words
from depscreen.session import SAMPLE_RATE, Audio

LINES = [
    "Good morning, how have you been feeling this week?",
    "I have been very tired, and I wake up early every morning.",
    "Are you still going to work, and seeing your friends?",
    "I stay at home most of the day and watch television.",
]
KEY_WORDS = ["feeling", "tired", "friends", "television"]
PAUSES_S = [1, 1, 35, 1]
NOISE = np.random.default_rng(0).normal(0, 0.1, 8 * SAMPLE_RATE).astype(np.float32)
SECONDS = np.arange(len(NOISE)) / SAMPLE_RATE


@pytest.fixture(scope="module")
def dialogue():
    """Two synthetic voices taking turns, each on its own channel, and when each line is said."""
    if not shutil.which("espeak-ng"):
        pytest.skip("needs espeak-ng")
    parts, spans_s, clock_s = [], [], 0.0
    for number, (line, pause_s) in enumerate(zip(LINES, PAUSES_S, strict=True)):
        command = ["espeak-ng", "-v", ("en-us+m3", "en-us+f3")[number % 2], "-s150", "--stdout"]
        wave = subprocess.run([*command, line], check=True, capture_output=True).stdout
        voice = soxr.resample(*soundfile.read(io.BytesIO(wave), dtype="float32"), SAMPLE_RATE)
        part = np.zeros((2, pause_s * SAMPLE_RATE + len(voice)), np.float32)
        part[number % 2, -len(voice) :] = voice
        parts.append(part)
        spans_s.append((clock_s + pause_s, clock_s := clock_s + part.shape[1] / SAMPLE_RATE))
    return np.hstack(parts), spans_s


def assert_is_the_dialogue(transcript, spans_s):
    said = [list(turns) for _, turns in groupby(transcript.turns, lambda turn: turn.speaker)]
    assert [turns[0].speaker for turns in said] == ["Speaker 1", "Speaker 2"] * 2
    for turns, word, span_s in zip(said, KEY_WORDS, spans_s, strict=True):
        assert word in " ".join(turn.text for turn in turns)
        assert (turns[0].start_s, turns[-1].end_s) == pytest.approx(span_s, abs=0.7)
    assert {turn.role for turn in transcript.turns} == {None}


def test_two_voices_on_one_microphone_with_a_long_silence(dialogue):
    channels, spans_s = dialogue
    assert_is_the_dialogue(transcribe(Audio(channels.sum(axis=0))), spans_s)


def test_two_microphones_of_unequal_gain_that_hear_each_other(dialogue):
    clean, spans_s = dialogue
    channels = np.float32([[1, 0.25], [0.1, 0.4]]) @ clean
    # The mix is silent, so these words can only have come from the channels.
    audio = Audio(np.zeros(clean.shape[1], np.float32), channels=channels)
    shares = []
    assert_is_the_dialogue(transcribe(audio, progress=lambda _, done: shares.append(done)), spans_s)
    assert shares == sorted(shares)


def test_a_faint_single_speaker_with_no_network(dialogue, monkeypatch):
    channels, spans_s = dialogue
    whisper_model.load_whisper()
    whisper_model._loaded.clear()
    monkeypatch.delattr(socket, "socket")
    faint = 0.005 * channels[1, : round(spans_s[1][1] * SAMPLE_RATE)]
    turns = transcribe(Audio(faint), speakers=1).turns
    assert "very tired" in turns[0].text
    assert {turn.speaker for turn in turns} == {None}


def test_each_window_of_a_batch_keeps_its_own_words_and_times(dialogue, monkeypatch):
    channels, spans_s = dialogue
    lines = [[tuple(round(SAMPLE_RATE * time_s) for time_s in span_s)] for span_s in spans_s]
    silence = [(20 * SAMPLE_RATE, 25 * SAMPLE_RATE)]
    monkeypatch.setattr("depscreen.media.words.WORKERS", 1)
    monkeypatch.setattr("depscreen.media.words._pack", lambda _: [*lines[:2], silence, *lines[2:]])
    words = hear_words(channels.sum(axis=0))
    for key_word, (start_s, end_s) in zip(KEY_WORDS, spans_s, strict=True):
        (word,) = (word for word in words if key_word in word.text)
        assert start_s + 0.5 < word.start_s < word.end_s <= end_s + 0.01


def test_ordinary_stereo_and_a_dead_channel_are_not_separate(dialogue):
    mix = dialogue[0].sum(axis=0)
    hiss = np.resize(NOISE, len(mix)) / 1000
    assert not list(separate_sides(np.stack([mix, 0.3 * np.roll(mix, 9) + hiss])))
    assert not list(separate_sides(np.stack([mix, 0.01 * mix + 5 * hiss])))
    assert not list(separate_sides(np.stack([0 * mix, mix])))
    assert not list(separate_sides(np.zeros((2, SAMPLE_RATE), np.float32)))


@pytest.mark.parametrize(
    "samples",
    [NOISE[:0], NOISE[:1], 0 * NOISE, NOISE, NOISE / 1000, NOISE > 0.35, np.sin(314 * SECONDS) / 3],
    ids=["empty", "one sample", "silence", "noise", "hiss", "clicks", "hum"],
)
def test_what_is_not_speech_gives_no_words(samples):
    samples = samples.astype(np.float32)
    assert transcribe(Audio(samples, channels=np.stack([samples, samples[::-1]]))).turns == ()


def test_three_speakers_are_refused():
    with pytest.raises(InputError, match="one or two"):
        transcribe(Audio(NOISE), speakers=3)


@pytest.mark.parametrize("damaged", [False, True])
def test_a_missing_or_damaged_model_is_fetched_again_or_else_explained(
    damaged, tmp_path, monkeypatch
):
    def offline(*_, **__):
        raise ConnectionError

    folder = tmp_path / "whisper"
    if damaged:
        whisper_model.load_whisper()
        shutil.copytree(whisper_model.model_folder(), folder)
        with (folder / "model.bin").open("r+b") as weights:
            weights.seek(1 << 20)
            weights.write(b"rot")
    monkeypatch.setattr(whisper_model, "model_folder", lambda: folder)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.get_hf_file_metadata", offline)
    stages = []
    with pytest.raises(DepscreenError, match="Connect to the internet"):
        whisper_model.load_whisper(lambda stage, _: stages.append(stage))
    assert "Downloading" in stages[0]
    assert folder.exists() == damaged


def test_the_speech_detectors_runtime_sends_no_telemetry():
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def spoken(text, start_s=0.0):
    """Words of 0.3 s each. Every `|` is a pause of one second."""
    words = []
    for token in text.split():
        if token != "|":
            words.append(TimedWord(f" {token}", start_s, start_s + 0.3))
        start_s += 1 if token == "|" else 0.3
    return words


def texts(groups):
    return ["".join(word.text for word in group).strip() for group in groups]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("No. Why? I slept.", ["No.", "Why?", "I slept."]),
        ("I am not... | | depressed.", ["I am not... depressed."]),
        ('Dr. Lee said "rest." I did', ['Dr. Lee said "rest."', "I did"]),
        ("well | | | maybe", ["well", "maybe"]),
        ("a " * 20 + "| " + "b " * 30, [" ".join("a" * 20), " ".join("b" * 30)]),
    ],
)
def test_sentences(text, expected):
    assert texts(sentences(spoken(text))) == expected


@given(st.lists(st.sampled_from(["so"] * 30 + ["so,", "so.", "|"]), max_size=200))
def test_sentences_keep_every_word_in_order_and_none_runs_on(tokens):
    words = spoken(" ".join(tokens))
    parts = list(sentences(words))
    assert [word for part in parts for word in part] == words
    assert all(0 < len(part) <= 45 for part in parts)


def test_a_question_in_a_pause_parts_an_answer_but_a_murmur_over_it_does_not():
    answer = spoken("I sleep badly | yes every night")
    others = spoken("mm", start_s=0.2) + spoken("every night?", start_s=1.0)
    assert texts(between_replies(answer, others)) == ["I sleep badly", "yes every night"]
