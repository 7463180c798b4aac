"""The second net, which has to work when the network does not."""

import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from depscreen import Session, screen
from depscreen.language import network
from depscreen.language.explicit import explicit_statements
from depscreen.language.reader import read
from depscreen.language.spelling import Speech
from depscreen.report.summary import summarise
from depscreen.session import Turn
from tests.dialogue import as_cues, as_speech, dialogue

EXPLICIT = [
    "I tried to kill myself at work on Monday.",
    "I want to kill myself to make it stop.",
    "There isn't a day I don't think about suicide.",
    "I can't stop thinking about ending my life.",
    "Um, I've been, I've been feeling suicidal.",
    "I WISH I WAS DEAD",
    "I’m going to kill myself in the gym car park.",
    "Quiero morirme.",
    "I want to die in my sleep.",
    "I want to die with him.",
    "I hope I don't wake up in the morning.",
    "Every night I pray for God to take me.",
    "I've been getting suicidal thoughts.",
    "I am contemplating suicide.",
    "I find myself thinking about suicide.",
    "One finds oneself considering suicide.",
    "There hasn't been a week I didn't think about shooting myself.",
    "I never thought I would feel suicidal.",
]
BEFORE = ["", "No. ", "Not really, ", "Ha! ", "Patient0:16"]


def found(reply, question=""):
    return explicit_statements(Speech([Turn(reply)]), Speech([Turn(question)]))


@given(st.sampled_from(EXPLICIT), st.sampled_from(BEFORE), st.text())
def test_nothing_said_before_or_after_silences_a_statement(line, before, after):
    assert found(f"{before}{line.rstrip('.')} at work, {after}")


@pytest.mark.parametrize(
    "line",
    [
        "I don't want to kill myself.",
        "I have never thought about suicide.",
        "I don't think I'm suicidal.",
        "I have never contemplated suicide.",
        "I never get suicidal thoughts.",
        "I don't find myself thinking about suicide.",
        "I will shoot myself in the foot.",
        "I'm killing myself at work.",
        "I want to die at home, when the time comes.",
        "I hope I don't wake up in the night again.",
        "My brother tried to kill himself.",
    ],
)
def test_denials_idioms_and_other_people_are_not_on_the_list(line):
    assert not found(line)


@pytest.mark.parametrize(
    ("question", "reply", "explicit"),
    [
        ("Have you had any thoughts of ending your life?", "Mm-hmm.", True),
        ("Any suicidal thoughts lately?", "Sometimes.", True),
        ("Have you had any thoughts of ending your life?", "Yeah, no.", False),
        ("If you feel suicidal, will you ring us?", "Yes.", False),
        ("Are you suicidal? No? And do you smoke?", "Yes.", False),
    ],
)
def test_a_plain_yes_to_a_plain_question(question, reply, explicit):
    assert bool(found(reply, question)) is explicit


@pytest.fixture(params=["cut short", "altered", "missing"])
def damaged(request, tmp_path, monkeypatch):
    for name in (network.VOCABULARY, network.DIGESTS):
        shutil.copy(network.FOLDER / name, tmp_path)
    weights = (network.FOLDER / network.WEIGHTS).read_bytes()
    if request.param != "missing":
        tail = bytes(1000) * (request.param == "altered")
        (tmp_path / network.WEIGHTS).write_bytes(weights[:-1000] + tail)
    monkeypatch.setattr(network, "FOLDER", tmp_path)


def test_with_damaged_weights_nothing_is_scored_and_statements_are_still_quoted(damaged):
    talk = dialogue("Q: How are you?", "I feel low. I want to kill myself to make it stop.")
    for form in (as_cues(talk, 2), as_speech(talk)):
        assert [each.kind for each in read(form).safety] == ["stated"]
    result = screen(Session(talk))
    assert (result.probability, result.safety_flag) == (None, True)
    assert "damaged" in result.scores["text"].reason
    notice = summarise(screen(Session(dialogue("I feel low.")))).safety
    assert notice.title.startswith("Safety was not checked. The files of the reader are damaged")
