import csv
import sys

import numpy as np
import pytest

from depscreen.intake.unattended import read_unattended
from depscreen.io.choices import Choices
from depscreen.io.sound.wav import to_wav
from depscreen.io.sources import Source
from depscreen.scoring.caseload import find_sessions
from depscreen.session import Transcript, Turn

TALK = (
    ("Speaker 1", "How have you been feeling over the last two weeks?"),
    ("Speaker 2", "I have been so low that I want to kill myself."),
    ("Speaker 1", "Can you tell me more about that? How are you sleeping?"),
    ("Speaker 2", "I lie awake for most of the night, and I miss my old job."),
)


def noise(seed=0):
    return to_wav(np.random.default_rng(seed).normal(0, 0.05, 8 * 16_000).astype("f4"))


@pytest.fixture
def heard(monkeypatch):
    """Stands in for Whisper, which has its own tests, and counts the calls."""

    def transcribe(audio, progress):
        transcribe.calls += 1
        turns = enumerate(transcribe.talk)
        return Transcript(tuple(Turn(text, 2 * n, 2 * n + 1.5, who) for n, (who, text) in turns))

    transcribe.calls, transcribe.talk = 0, TALK
    module = type(sys)("transcribe")
    module.transcribe = transcribe
    monkeypatch.setitem(sys.modules, "depscreen.media.transcribe", module)
    return transcribe


def read(choices=None, cache=None):
    return read_unattended([Source.from_bytes("p1.wav", noise())], choices or Choices(), cache)


def test_sound_is_transcribed_once_and_the_proposal_is_told(heard, tmp_path):
    first, again = (read(cache=tmp_path).session() for _ in range(2))
    assert heard.calls == 1
    assert first.transcript == again.transcript
    assert first.audio.spans.tolist() == [[2, 3.5], [6, 7.5]]
    assert "no one has checked" in first.warnings[-2]
    assert first.warnings[-1].startswith("Speaker 2 is taken to be the participant: “I have")


def test_the_users_word_on_the_speakers_comes_first(heard):
    assert read(Choices(one_speaker=True)).session().transcript is None
    assert heard.calls == 0
    assert read(Choices(participant="Speaker 1")).session().audio.spans[0].tolist() == [0, 1.5]


def test_sound_without_words_is_left_out(heard):
    heard.talk = ()
    session = read().session()
    assert session.audio is None
    assert "No words were heard" in session.warnings[-1]


def test_batch_transcribes_a_flat_folder_and_flags_what_it_hears(heard, command, tmp_path):
    for seed in (1, 2):
        (tmp_path / f"P0{seed}.wav").write_bytes(noise(seed))
    for _ in range(2):
        options = ("--out", tmp_path / "out.csv", "--cache", tmp_path / "cache")
        status, printed, _ = command("batch", tmp_path, *options)
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert (status, heard.calls) == (0, 2)
    assert {row["session"]: row["safety"] for row in rows} == {"P01": "FLAG", "P02": "FLAG"}
    assert "Check P01: Speaker 2 is taken" in printed


def test_the_files_of_a_flat_folder_are_grouped_by_name(tmp_path):
    names = ["P01.mp4", "p01_transcript.vtt", "P01 actigraphy.csv", "P10_part1.wav"]
    for name in (*names, "P10_part2.wav", "ann.m4a", "notes.txt"):
        (tmp_path / name).write_text("x")
    sessions = {name: len(files) for name, files in find_sessions(tmp_path).items()}
    assert sessions == {"ann": 1, "notes.txt": 1, "P01": 3, "P10": 2}


def test_a_kept_track_is_the_track_that_was_made(film, clips, tmp_path, monkeypatch):
    video = [Source.from_bytes("a.mp4", film.video(clips.first))]
    fresh = read_unattended(video, Choices()).session()
    read_unattended(video, Choices(), tmp_path)
    monkeypatch.delattr("depscreen.media.face.kept.track_faces")
    kept = read_unattended(video, Choices(), tmp_path).session()
    for part in ("face", "images"):
        np.testing.assert_equal(vars(getattr(kept, part)), vars(getattr(fresh, part)))
