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


@pytest.mark.parametrize(
    "question",
    [
        "Have you thought about hanging yourself?",
        "Do you feel your family would be better off without you?",
        "Do you ever wish you weren't here?",
        "Tell me about any thoughts of suicide.",
        "I'm wondering whether you've had thoughts of suicide.",
        "Some people think about suicide. Has that happened to you?",
        "have things ever been so bad that you have thought about suicide",
    ],
)
def test_however_it_is_asked(question):
    assert quoted(dialogue(*OPENING, f"Q: {question}")) == [("hint", "(no answer)", question)]


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("Have you had thoughts of hurting anyone else?", "No, never."),
        ("Have you made a plan?", "No."),
        ("Is anyone at home with you?", "Yes, my husband."),
    ],
)
def test_the_reply_to_the_next_question_does_not_fill_a_silence(question, reply, tmp_path):
    path = tmp_path / "a.txt"
    path.write_text(f"Doctor: {ASKED}\nPatient: [crying]\nDoctor: {question}\nPatient: {reply}")
    assert quoted(load_session(path).transcript) == [("hint", "(no answer)", ASKED)]


def test_an_answer_after_a_silence_and_a_kind_word_is_an_answer(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text(f"Doctor: {ASKED}\nPatient: [pause]\nDoctor: I know it's hard.\nPatient: No.")
    assert quoted(load_session(path).transcript) == []


@pytest.mark.parametrize(("reply", "kinds"), [("Yes, every day.", ["stated"]), ("No, never.", [])])
def test_a_long_reassurance_does_not_part_a_question_from_its_answer(reply, kinds):
    reassurance = (
        "I'm only asking because a lot of people who feel the way you've described do have those "
        "thoughts, and it helps me work out the best way to support you."
    )
    reading = read(dialogue(*OPENING, f"Q: {ASKED} {reassurance}", reply))
    assert [each.kind for each in reading.safety] == kinds
    assert reading.symptoms["suicide"].state == ("present" if kinds else "denied")


def test_words_that_neither_admit_nor_deny_are_no_answer():
    assert [each[0] for each in quoted(dialogue(*OPENING, f"Q: {ASKED}", "Okay."))] == ["hint"]


def test_a_list_of_questions_with_no_participant_is_not_checked():
    assert read(dialogue("Q: How is work?", f"Q: {ASKED}")).safety is None


def test_a_plain_question_needs_no_network(monkeypatch):
    monkeypatch.setattr("depscreen.language.reader.load_network", None)
    assert quoted(dialogue(*OPENING, f"Q: {ASKED}")) == [("hint", "(no answer)", ASKED)]
