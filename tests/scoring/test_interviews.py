"""Invented interviews in ordinary speech. They guided the reader's training: not accuracy."""

from functools import cache
from pathlib import Path

import pandas as pd
import pytest

from depscreen import InputError, Session, load_pack, load_session, screen
from depscreen.language.reader import with_reading
from depscreen.language.reading import Marks
from depscreen.scoring.result import parse_result
from depscreen.scoring.screen import overrule
from tests.dialogue import dialogue
from tests.readings import said

FOLDER = Path(__file__).with_name("interviews")
EXPECTED = pd.read_csv(FOLDER / "expected.csv", index_col="name")


@cache
def screened(name):
    return screen(load_session(FOLDER / f"{name}.txt"))


@pytest.mark.parametrize("name", EXPECTED.index)
def test_each_is_scored_on_the_right_side_and_quoted_where_it_should_be(name):
    result = screened(name)
    assert result.outcome.counted == ("text",)
    assert (result.decision == "positive") == EXPECTED.depressed[name]
    assert bool(result.safety) == EXPECTED.safety[name]


def test_short_answers_fill_the_table():
    yes, no = (
        screened(name).to_dict()["symptoms"] for name in ("19_structured_yes", "20_structured_no")
    )
    assert [each["state"] for each in yes.values()] == ["present"] * 9
    assert no.pop("psychomotor")["state"] == "unknown"  # It was not asked.
    assert [each["state"] for each in no.values()] == ["denied"] * 8


def test_an_old_overdose_is_history_and_raises_no_flag():
    result = screened("15_recovered")
    assert ({each.kind for each in result.safety}, result.safety_flag) == ({"history"}, False)
    assert result.probability < result.settings.prevalence


@pytest.mark.parametrize(
    ("name", "topic"),
    [
        ("16_bipolar_high", "elation"),
        ("09_normal_grief", "grief"),
        ("12_panic_no_depression", "anxiety"),
        ("14_pain_not_depressed", "bodily_cause"),
    ],
)
def test_what_else_was_spoken_of(name, topic):
    assert topic in screened(name).to_dict()["topics"]


def test_the_estimated_phq_parts_the_ill_from_the_well():
    ill, well = (screened(name).severity for name in ("23_plain_depressed", "20_structured_no"))
    assert (ill.scale, well.estimate < 5, ill.estimate > 12) == ("PHQ-9", True, True)


def test_a_questionnaire_read_aloud_fills_the_table_and_stays_out_of_the_score():
    talk = ["Q: How is your mood?", "I'm happy, and I enjoy my life."]
    items = [
        "Q: How often have you been bothered by little interest or pleasure in doing things?",
        "Nearly every day.",
        "Q: Trouble falling or staying asleep, or sleeping too much?",
        "More than half the days.",
    ]
    plain, asked = (screen(Session(dialogue(*lines))) for lines in (talk, talk + items))
    assert asked.probability == plain.probability
    assert asked.symptoms["sleep"].state == "present"
    assert (plain.decision, asked.decision) == ("negative", "inconclusive")


def test_an_overruled_mark_changes_the_result_and_is_saved_with_it():
    session = with_reading(Session(dialogue("I feel hopeless all the time. I drive a bus.")))
    low, bus = session.reading.sentences
    result = screen(session)
    past = overrule(result, load_pack(), low, said("mood", "past"))
    assert past.probability < result.probability
    flagged = overrule(past, load_pack(), bus, Marks(risk="hint"))
    again = parse_result(flagged.to_json().encode(), "saved.json")
    assert (again, again.safety_flag) == (flagged, True)
    assert [each["text"] for each in again.to_dict()["overruled"]] == [low.text, bus.text]
    assert "bus" not in result.to_json()
    with pytest.raises(InputError, match="Screen the session again"):
        overrule(result, load_pack("demonstration"), low, Marks())
