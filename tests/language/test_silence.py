"""A question about suicide that gets no answer is a hint, however the silence is written."""

import pytest

from depscreen import load_session
from depscreen.language.reader import read
from tests.dialogue import as_cues, as_speech, dialogue

ASKED = "Have you had thoughts of killing yourself?"
OPENING = ("Q: How is work?", "It is busy, and I like the people there.")
MOVING_ON = ("Q: Okay. Do you drink?", "No.")


def quoted(transcript):
    return [(each.kind, each.text, each.question) for each in read(transcript).safety]


@pytest.mark.parametrize("silence", ["Patient: [long pause]\n", "Patient: ...\n", "Patient:\n", ""])
@pytest.mark.parametrize("rest", ["", "Doctor: Okay. Do you drink?\nPatient: No."])
def test_a_silence_in_a_file_is_quoted_with_its_question(silence, rest, tmp_path):
    path = tmp_path / "a.txt"
    path.write_text(f"Doctor: How is work?\nPatient: It is busy.\nDoctor: {ASKED}\n{silence}{rest}")
    assert quoted(load_session(path).transcript) == [("hint", "(no answer)", ASKED)]


@pytest.mark.parametrize("written", [as_speech, lambda talk: as_cues(talk, 3)])
def test_it_is_found_without_punctuation_and_across_cues(written):
    found = quoted(written(dialogue(*OPENING, f"Q: {ASKED}")))
    assert [each[:2] for each in found] == [("hint", "(no answer)")]


def test_it_has_the_time_of_its_question_and_tells_of_no_symptom():
    question = "Q: Do you ever feel that life is not worth living?"
    reading = read(dialogue(*OPENING, question, *MOVING_ON))
    assert [each.start_s for each in reading.safety] == [20]
    assert reading.symptoms["suicide"].state == "unknown"


@pytest.mark.parametrize("more", ["Take your time.", "Or of hurting yourself?"])
def test_a_denial_that_comes_after_more_of_the_question_answers_it(more):
    assert quoted(dialogue(*OPENING, f"Q: {ASKED}", f"Q: {more}", "No, never.")) == []


@pytest.mark.parametrize(
    "question",
    ["Does your knee hurt?", "When did your mother die?", "If you ever think of suicide, call us."],
)
def test_other_silences_leave_no_trace(question):
    reading = read(dialogue(*OPENING, f"Q: {question}", *MOVING_ON))
    assert [each.text for each in reading.sentences] == [OPENING[1], "No."]


def test_a_list_of_questions_with_no_participant_is_not_checked():
    assert read(dialogue("Q: How is work?", f"Q: {ASKED}")).safety is None


def test_a_plain_question_needs_no_network(monkeypatch):
    monkeypatch.setattr("depscreen.language.reader.load_network", None)
    assert quoted(dialogue(*OPENING, f"Q: {ASKED}")) == [("hint", "(no answer)", ASKED)]
