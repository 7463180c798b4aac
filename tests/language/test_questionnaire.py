import numpy as np
import pytest

from depscreen.language.questionnaire import read_aloud, without_questionnaire
from depscreen.session import Audio, Session
from tests.dialogue import as_cues, as_speech, dialogue

PHQ = (
    "Q: Over the last two weeks, how often have you been bothered by any of these problems?",
    "Q: Little interest or pleasure in doing things?",
    "Nearly every day.",
    "Q: Feeling down, depressed, or hopeless?",
    "Oh, I feel hopeless a lot. More than half the days.",
    "Q: Trouble falling or staying asleep, or sleeping too much?",
    "Yes.",
    "Q: Feeling tired or having little energy?",
    "Several days.",
)
BEFORE = ("Q: What do you do?", "I'm a baker.")
AFTER = ("Q: Thanks. How is the family?", "They're all well.")


def kept(transcript):
    turns = without_questionnaire(Session(transcript)).transcript.turns
    return " ".join(turn.text for turn in turns)


def test_items_and_answers_are_found_and_the_talk_around_them_is_not():
    assert read_aloud(dialogue(*BEFORE, *PHQ, *AFTER)) == frozenset(range(2, 11))


@pytest.mark.parametrize("form", [as_speech, lambda whole: as_cues(whole, 3)])
def test_in_other_forms(form):
    assert kept(form(dialogue(*BEFORE, *PHQ, *AFTER))) == kept(form(dialogue(*BEFORE, *AFTER)))


def test_two_items_suffice_when_answered_from_the_scale():
    assert read_aloud(dialogue(*PHQ[1:5])) == {0, 1, 2, 3}


def test_items_in_the_interviewer_s_own_words():
    lines = (
        "Q: I'll go through a short questionnaire. Have you lost interest in things?",
        "Several days.",
        "Q: Been feeling low?",
        "Nearly every day.",
    )
    assert read_aloud(dialogue(*lines)) == {0, 1, 2, 3}


def test_an_item_that_is_repeated_before_it_is_answered():
    lines = (*PHQ[:4], "Sorry?", "Q: Have you felt that way?", "I've felt awful.", *PHQ[5:])
    assert read_aloud(dialogue(*lines)) == frozenset(range(len(lines)))


def test_with_no_speakers_marked():
    lines = [line.removeprefix("Q: ") for line in ("I'm a baker.", *PHQ, "My family is well.")]
    assert kept(dialogue(*lines)) == "I'm a baker. My family is well."


def test_an_ordinary_history_is_not_a_questionnaire():
    session = Session(
        dialogue(
            "Q: Have you been feeling down, depressed or hopeless?",
            "Yes, nearly every day, since the shop closed.",
            "Q: Any trouble sleeping?",
            "Not at all.",
            "Q: How is your appetite?",
            "Poor.",
        )
    )
    assert without_questionnaire(session) is session


def test_its_time_is_cut_from_the_audio():
    spans = np.array([[10.0, 19.0], [35.0, 49.5], [100.0, 129.0]])
    audio = Audio(np.zeros(16, np.float32), spans)
    session = without_questionnaire(Session(dialogue(*BEFORE, *PHQ, *AFTER), audio))
    assert session.audio.spans.tolist() == [[10, 19], [39, 40], [49, 49.5], [109, 129]]
