import datetime as dt
import json
import math
from pathlib import Path

import pytest

from depscreen import InputError
from depscreen.features.inputs import ActigraphySummary, Inputs
from depscreen.language.quotation import Quotation
from depscreen.models.card import Limits
from depscreen.scoring.phq import Phq
from depscreen.scoring.result import load_result, parse_result
from tests.factories import TODAY, model_card, result_of


def worn(days_ago):
    last = TODAY - dt.timedelta(days_ago)
    summary = {"epoch_s": 60, "total_counts": 1, "valid_days": 7, "days": 7, "device": ""}
    return Inputs(
        actigraphy=ActigraphySummary(first_day=last - dt.timedelta(6), last_day=last, **summary)
    )


def test_weighted_evidence_adds_to_the_prevalence_in_log_odds():
    result = result_of(
        {"text": math.log(3), "speech": math.log(9)}, cards={"speech": model_card(weight=0.5)}
    )
    assert [step.after for step in result.outcome.steps] == pytest.approx([0.25, 0.5])
    assert result.decision == "positive"


@pytest.mark.parametrize("kind", ["simulated", "stand_in"])
def test_a_model_without_real_depression_labels_gives_no_probability(kind):
    summary = result_of({"face": 4.0}, cards={"face": model_card(kind)}).to_dict()
    assert (summary["probability"], summary["decision"]) == (None, "inconclusive")
    assert summary["models"]["face"]["counted"] is False


def test_all_of_a_demonstration_pack_counts():
    result = result_of(
        {"face": 4.0}, cards={"face": model_card("simulated")}, pack={"demonstration": True}
    )
    assert result.outcome.counted == ("face",)


@pytest.mark.parametrize(
    ("setting", "days_ago", "counted"),
    [
        (None, 1, False),
        ("specialist", 1, False),
        ("general", 14, True),
        ("general", 15, False),
        ("general", -30, False),
    ],
)
def test_motion_counts_only_in_its_setting_and_near_the_interview(setting, days_ago, counted):
    cards = {"motion": model_card(limits=Limits(setting="general"))}
    result = result_of({"motion": 2.0}, cards=cards, inputs=worn(days_ago), setting=setting)
    assert bool(result.outcome.counted) is counted


def test_a_bare_yes_turns_only_a_negative_into_inconclusive():
    admitted = (Quotation(text="Yes.", question="Do you feel down?"),)
    assert result_of({"text": -2.0}).decision == "negative"
    assert result_of({"text": -2.0}, admissions=admitted).decision == "inconclusive"
    assert result_of({"text": 2.0}, admissions=admitted).decision == "positive"


def test_the_default_threshold_follows_the_prevalence_until_it_is_moved():
    result = result_of({"text": 1.0})
    assert result.replace(prevalence=0.3).outcome.threshold == 0.3
    assert result.replace(threshold=0.2).replace(prevalence=0.3).outcome.threshold == 0.2
    assert result_of({"text": 1.0}, pack={"cut": math.log(3)}).outcome.threshold == 0.25


def test_the_questionnaire_never_enters_the_estimate_but_item_nine_flags():
    plain = result_of({"text": -2.0})
    asked = plain.replace(phq=Phq(answers=[3] * 8 + [1]))
    assert asked.outcome == plain.outcome
    assert (plain.safety_flag, asked.safety_flag) == (False, True)


@pytest.mark.parametrize(
    "setting", [{"threshold": 10}, {"prevalence": 0}, {"prevalence": math.nan}, {"fusion": "max"}]
)
def test_an_impossible_setting_is_named(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        result_of({"text": 1.0}, **setting)


def test_a_result_saved_in_format_one_still_opens_to_the_same_figures():
    result = load_result(Path(__file__).with_name("result-format-1.json"))
    assert (round(result.probability, 4), result.phq.total) == (0.4509, 9)
    assert result.safety[0].question == "Any thoughts of harming yourself?"


def test_a_saved_result_opens_whole(low_mood):
    saved = low_mood.replace(threshold=0.4, note="Zażółć", phq=Phq(answers=[1] * 9))
    assert parse_result(saved.to_json().encode(), "saved.json") == saved


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:100], "cut short"),
        (lambda text: "[]", "not a saved result"),
        (lambda text: json.dumps(json.loads(text) | {"format": 2}), "Update depscreen"),
        (lambda text: text.replace('"evidence":1.0', '"evidence":NaN'), "damaged"),
        (lambda text: text.replace('"scores":{"text"', '"scores":{"face"'), "damaged"),
    ],
)
def test_a_bad_saved_result_is_named_with_its_cause(spoil, cause):
    with pytest.raises(InputError, match=f"visit.json.*{cause}"):
        parse_result(spoil(result_of({"text": 1.0}).to_json()).encode(), "visit.json")
