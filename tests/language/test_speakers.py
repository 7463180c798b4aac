import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from depscreen import load_session, screen
from depscreen.language import network, second_opinion, tagger
from depscreen.language.speakers import likeliest_participant, split_rows
from depscreen.session import Turn

TALK = [
    "So what brings you in today?",
    "I haven't been sleeping and I feel low all the time.",
    "I'm sorry to hear that. Have you had any thoughts of harming yourself?",
    "Yes, I think about it most nights.",
    "How long has it been like this?",
    "About a month. I just want it to stop.",
]


def roles(rows):
    return [piece.role for row in split_rows(rows) for piece in row for _ in piece.text.split()]


def test_a_talk_is_split_with_or_without_line_breaks():
    expected = [
        ("interviewer", "participant")[n % 2] for n, t in enumerate(TALK) for _ in t.split()
    ]
    assert roles(TALK) == roles([" ".join(TALK)]) == expected


def test_only_a_plain_question_is_beyond_doubt():
    pieces = [piece for row in split_rows(TALK) for piece in row if piece.role == "interviewer"]
    assert [piece.text for piece in pieces if not piece.doubtful] == [
        "So what brings you in today?",
        "Have you had any thoughts of harming yourself?",
        "How long has it been like this?",
    ]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("how are you doing today", "good thanks"),
        ("have you been diagnosed with depression", "no"),
        ("Do you have thoughts of ending your life?", "Yes."),
        ("OK, any thoughts of self-harm?", "No."),
        ("Can I ask about your appetite?", "It's gone."),
    ],
)
def test_a_prompt_is_split_from_the_answer_in_its_row(question, answer):
    (pieces,) = split_rows([f"{question} {answer}"])
    assert [(piece.role, piece.text) for piece in pieces] == [
        ("interviewer", question),
        ("participant", answer),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Why am I even alive?",
        "what is the point of going on",
        "Do you think I should just end it?",
        "Do you know what it is like to want to die?",
        "How do you even go on after that?",
        "Would you want to live like this?",
        "Any point in going on?",
    ],
)
def test_the_participants_own_question_is_theirs_or_in_doubt(text):
    assert all(piece.role == "participant" or piece.doubtful for piece in split_rows([text])[0])


@pytest.mark.parametrize("rows", [["你好吗？", "我很难过。"], ["¿Cómo está usted?", "Muy triste."]])
def test_another_language_is_left_whole(rows):
    assert set(roles(rows)) == {"participant"}


WORDS = st.sampled_from(["how", "are", "you", "i", "No.", "İ", "tell", "me", "about?", ".", "Dr."])


@given(st.lists(st.lists(WORDS, max_size=60).map(" ".join), max_size=4))
def test_no_word_is_lost_or_leaves_its_row(rows):
    assert [" ".join(piece.text for piece in row) for row in split_rows(rows)] == rows


def test_the_participant_is_proposed_whoever_starts_and_only_if_clear():
    turns = [Turn(text, speaker="AB"[n % 2]) for n, text in enumerate(TALK)]
    assert likeliest_participant(turns, "AB") == likeliest_participant(turns[1:], "AB") == "B"
    patients = [Turn(text, speaker="AB"[n % 2]) for n, text in enumerate(TALK[1::2])]
    assert likeliest_participant(patients, "AB") is None


def test_telling_speakers_apart_does_not_import_torch():
    program = (
        "import sys; from depscreen.language.speakers import split_rows; "
        "split_rows(['how are you']); sys.exit('torch' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_long_paragraph_is_split_alike_wherever_the_networks_windows_fall():
    once = [("interviewer", "participant")[n % 2] for n, t in enumerate(TALK) for _ in t.split()]
    assert roles([" ".join(TALK * 9)]) == once * 9


@pytest.mark.parametrize("part", [tagger, second_opinion])
@pytest.mark.parametrize("kept", [slice(-1000), slice(None, None, -1), None])
def test_with_a_damaged_tagger_nothing_is_scored_and_a_statement_is_still_quoted(
    part, kept, tmp_path, monkeypatch, request
):
    weights = shutil.copytree(part.FOLDER, tmp_path / "speakers") / part.WEIGHTS
    weights.write_bytes(weights.read_bytes()[kept]) if kept else weights.unlink()
    monkeypatch.setattr(part, "FOLDER", weights.parent)
    monkeypatch.setattr(network, "_load", network.ReaderNetwork)
    for loader in (tagger.shipped_tagger, second_opinion.shipped_opinions):
        loader.cache_clear()
        request.addfinalizer(loader.cache_clear)
    talk = tmp_path / "talk.txt"
    talk.write_text(" ".join(TALK) + " it is so bad now that i want to kill myself most days")
    result = screen(load_session(talk))
    assert (result.probability, result.safety_flag) == (None, True)
    assert "damaged" in result.scores["text"].reason
