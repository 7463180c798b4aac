from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from depscreen.language.network import load_network
from depscreen.language.reader import read
from depscreen.session import Transcript, Turn
from tests.dialogue import as_cues, as_speech, dialogue


@pytest.mark.parametrize(
    ("question", "reply", "symptom", "state"),
    [
        ("Do you still enjoy your garden?", "No.", "interest", "present"),
        ("Do you still enjoy your garden?", "Yes.", "interest", "denied"),
        ("Have you lost interest in your garden?", "No.", "interest", "denied"),
        ("Have you lost interest in your garden?", "Yes.", "interest", "present"),
        ("How are things?", "I can't get a wink of sleep.", "sleep", "present"),
        ("How are things?", "My husband can't get a wink of sleep.", "sleep", "unknown"),
        ("How are things?", "Ten years ago I was badly depressed.", "mood", "past"),
        ("How are things?", "I am not sad.", "mood", "denied"),
        ("Are you depressed and hopeless?", "Where can I park the car?", "mood", "unknown"),
    ],
)
def test_a_reply_is_read_with_its_question_with_or_without_punctuation(
    question, reply, symptom, state
):
    talk = dialogue(f"Q: {question}", reply)
    assert [read(form).symptoms[symptom].state for form in (talk, as_speech(talk))] == [state] * 2


def test_subtitle_cues_are_read_the_same():
    talk = dialogue("Q: How have you been lately?", "I'm not sleeping. I don't enjoy my food.")
    whole, cut = (read(form).sentences for form in (talk, as_cues(talk, 3)))
    assert [each.marks for each in whole] == [each.marks for each in cut]


@given(st.lists(st.text(max_size=30) | st.just("and so on " * 30), max_size=4))
def test_each_word_of_the_participants_is_in_one_sentence(lines):
    reading = read(dialogue("Q: And then?", "I see.", *lines))
    words = " ".join(each.text for each in reading.sentences).split()
    assert words == " ".join(["I see.", *(line for line in lines)]).split()


@given(st.lists(st.integers(0, 600), max_size=8), st.integers(0, 600))
def test_windows_hold_each_sentence_once_and_fit_the_network(lengths, asked):
    sentences = ["word " * length for length in lengths]
    windows = list(load_network().framer.frame("why " * asked, sentences, ("a " * 99, "b " * 99)))
    spans = [end - start for window in windows for start, end in window.spans]
    assert spans == [min(length, 400) + 1 for length in lengths]
    assert all(len(window.ids) <= 512 for window in windows)


def test_doubtful_lines_and_asides_are_read_for_risk_and_for_nothing_else():
    turns = (
        Turn("I drive a bus.", role="participant"),
        Turn("I can't sleep, and I want to kill myself.", role="interviewer", doubtful=True),
    )
    reading = read(Transcript(turns, asides=(Turn("I wish I was dead."),)))
    assert [each.text for each in reading.safety] == [turns[1].text, "I wish I was dead."]
    assert not list(reading.mentions())
    sure = (turns[0], replace(turns[1], doubtful=False))
    assert read(Transcript(sure)).safety == ()


def test_a_sentence_keeps_its_question_and_its_times():
    (sentence,) = read(dialogue("Q: How is your sleep?", "It is", "terrible.")).sentences
    assert (sentence.question, sentence.start_s, sentence.end_s) == ("How is your sleep?", 10, 29)
