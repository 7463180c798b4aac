import json

from depscreen.intake.interview import Interview, open_draft
from depscreen.intake.questions import SYMPTOM_QUESTIONS
from depscreen.language.questionnaire import read_aloud
from depscreen.language.reading import Marks
from depscreen.ui.workspace import HandedOver
from tests.readings import reading_with, said
from tests.ui.pressing import click, words

URGED = "speak to a member of staff now"


def test_it_asks_about_what_is_unknown_or_past_and_always_about_suicide():
    interview = Interview()
    known = [said(symptom) for symptom in ("interest", "mood", "energy", "worth", "psychomotor")]
    denied = [said(symptom, "denied") for symptom in ("concentration", "suicide")]
    interview.follow_up(reading_with(*known, *denied, said("sleep", "past")))
    assert list(interview.follow_ups) == ["sleep", "appetite", "suicide"]


def test_the_further_questions_are_not_taken_for_a_questionnaire():
    interview = Interview()
    interview.follow_up(reading_with(Marks()))
    for answer in interview.follow_ups.values():
        answer.text = "Yes."
    assert len(interview.transcript.turns) == 2 * len(SYMPTOM_QUESTIONS)
    assert not read_aloud(interview.transcript)


def test_a_format_1_draft_resumes_before_the_further_questions():
    answers = [{"text": f"Answer {number}", "recording": ""} for number in range(4)]
    old = {"kind": "depscreen interview", "format": 1, "name": "interview-1", "answers": answers}
    draft = open_draft(json.dumps(old).encode(), "draft.json")
    assert [answer.text for _, answer in draft.asked] == [each["text"] for each in answers]
    assert draft.format == 2


def test_a_participant_who_says_yes_to_suicide_is_sent_to_staff_until_the_end(open_app):
    app = open_app().switch_page("pages/interview.py").run()
    workspace = app.session_state["workspace"]
    workspace.handed_over = HandedOver()
    app.text_area[0].set_value("I keep bees.").run()
    click(app, "Continue")
    assert URGED not in words(app)
    assert app.subheader[-1].value.endswith(SYMPTOM_QUESTIONS["suicide"])
    assert URGED in words(app.text_area[-1].set_value("Yes.").run())
    click(app, "Finish")
    assert (app.title[0].value, URGED in words(app)) == ("Thank you", True)
