import pytest

from depscreen.language.answers import bare_admissions
from tests.dialogue import as_cues, as_speech, dialogue


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Have you been feeling depressed?", "Yes."),
        ("Do you feel down?", "Mm-hmm."),
        ("Have you lost interest in things?", "I have."),
        ("Any trouble sleeping?", "Yeah, most nights."),
        ("Do you ever feel hopeless? Take your time.", "Um, sometimes."),
        ("Has your mood been low?", "I suppose so."),
        ("Do you still enjoy things?", "Not really."),
        ("How's your mood?", "Terrible."),
        ("How often do you feel depressed?", "Every day."),
        ("I need to ask you, do you feel hopeless?", "Yes."),
        ("Do you feel you have let your family down?", "Yes."),
        ("Are you tired a lot?", "All the time."),
        ("Have you been feeling sad?", "Yes, not that anyone notices."),
    ],
)
def test_assent_is_quoted_with_its_question(question, answer):
    transcript = dialogue("Q: Hello.", "Hello.", f"Q: {question}", answer)
    (quotation,) = bare_admissions(transcript)
    assert (quotation.question, quotation.text, quotation.start_s) == (question, answer, 30.0)
    assert bare_admissions(as_speech(transcript))
    assert bare_admissions(as_cues(transcript, 2))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Have you been feeling depressed?", "No."),
        ("Have you been feeling depressed?", "Yeah, no, not at all."),
        ("Have you been feeling depressed?", "I have not."),
        ("Are you sleeping well?", "Yes."),
        ("Do you still enjoy things?", "Yes."),
        ("So no trouble sleeping?", "Correct."),
        ("Is there any depression in your family?", "Yes."),
        ("Is your wife depressed?", "Yes."),
        ("Have you ever been diagnosed with depression?", "Yes."),
        ("Can I ask you some questions about depression?", "Yes."),
        ("How is your sleep?", "No problems."),
        ("Do you smoke?", "Yes."),
        ("Do you feel low?", "Yes, I feel very low and I have been crying most days for a month."),
    ],
)
def test_what_is_not_a_bare_admission(question, answer):
    assert bare_admissions(dialogue(f"Q: {question}", answer)) == ()
