import datetime as dt
import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from depscreen import InputError
from depscreen.evaluation.calibration import Calibration
from depscreen.features.inputs import ActigraphySummary, Inputs
from depscreen.language.quotation import Quotation
from depscreen.models.card import Limits
from depscreen.report.summary import summarise
from depscreen.scoring.phq import Phq
from depscreen.scoring.result import parse_result
from tests.factories import TODAY, model_card, result_of


def worn(days_ago):
    last = TODAY - dt.timedelta(days_ago)
    summary = {"epoch_s": 60, "total_counts": 1, "valid_days": 7, "days": 7, "device": ""}
    return Inputs(
        actigraphy=ActigraphySummary(first_day=last - dt.timedelta(6), last_day=last, **summary)
    )


def test_weighted_evidence_adds_to_the_prevalence_in_log_odds():
    result = result_of(
        {"text": math.log(3), "speech": math.log(9)}, pack={"weights": [{"text": 1, "speech": 0.5}]}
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
    assert result_of({"text": -2.0}, bare_yeses=admitted).decision == "inconclusive"
    assert result_of({"text": 2.0}, bare_yeses=admitted).decision == "positive"


def test_the_default_threshold_follows_the_prevalence_until_it_is_moved():
    result = result_of({"text": 1.0})
    assert result.replace(prevalence=0.3).outcome.threshold == 0.3
    assert result.replace(threshold=0.2).replace(prevalence=0.3).outcome.threshold == 0.2
    assert result_of({"text": 1.0}, pack={"cut": math.log(3)}).outcome.threshold == pytest.approx(
        0.25
    )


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


@pytest.mark.parametrize("fusion", ["evidence", "soft_vote"])
def test_a_model_no_better_than_chance_is_not_counted_and_moves_nothing(fusion):
    cards = {"speech": model_card(calibration=Calibration())}
    result = result_of({"text": 3.0, "speech": 0.0}, cards=cards, fusion=fusion)
    assert result.probability == result_of({"text": 3.0}, fusion=fusion).probability
    assert "no better than chance" in result.outcome.not_counted["speech"]


@given(st.floats(0.01, 0.99), st.floats(-1, 1), st.floats(0.7, 3))
def test_at_a_packs_own_threshold_decisive_evidence_goes_its_own_way(prevalence, share, value):
    pack = {"cut": share * math.log(2)}
    decisions = [
        result_of({"text": sign * value}, pack=pack, prevalence=prevalence).decision
        for sign in (1, -1)
    ]
    assert decisions == ["positive", "negative"]


def test_only_a_validated_sum_may_pass_a_ratio_of_thirty():
    evidence, weights = {"text": 3.0, "motion": 3.0}, [{"text": 1, "motion": 1}]
    assert result_of(evidence).probability == pytest.approx(30 / 39)
    assert result_of(evidence, pack={"weights": weights}).outcome.evidence == 6


def test_the_interval_adds_the_calibrations_errors_in_quadrature():
    cards = {
        name: model_card(calibration=Calibration(slope=1, least=-5, most=5, error=error))
        for name, error in {"text": 0.3, "speech": 0.4}.items()
    }
    result = result_of({"text": 1.0, "speech": -1.0}, cards=cards, prevalence=0.5)
    expected = [1 / (1 + math.exp(0.98)), 1 / (1 + math.exp(-0.98))]
    assert result.to_dict()["probability_interval"] == pytest.approx(expected, abs=1e-4)
    assert result_of({"text": None}).to_dict()["probability_interval"] is None


@pytest.mark.parametrize(
    ("conversation", "counted"), [(None, False), ("clinical", False), ("relaxed", True)]
)
def test_behaviour_counts_only_in_its_kind_of_conversation(conversation, counted):
    cards = {"speech": model_card(limits=Limits(conversation="relaxed"))}
    result = result_of({"speech": 0.5}, cards=cards, conversation=conversation)
    assert bool(result.outcome.counted) is counted


@pytest.mark.parametrize(
    ("probability", "threshold", "shown"),
    [(0.296, 0.3, "just under 30%"), (0.304, 0.3, "30%"), (0.183, 0.182, "just over 18%")],
)
def test_a_whole_percentage_never_contradicts_the_decision(probability, threshold, shown):
    evidence = math.log(9 * probability / (1 - probability))
    assert summarise(result_of({"text": evidence}, threshold=threshold)).probability == shown


def test_a_saved_result_opens_whole(low_mood):
    saved = low_mood.replace(threshold=0.4, note="Zażółć", phq=Phq(answers=[1] * 9))
    assert parse_result(saved.to_json().encode(), "saved.json") == saved


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:100], "cut short"),
        (lambda text: "[]", "not a saved result"),
        (lambda text: json.dumps(json.loads(text) | {"format": 3}), "Update depscreen"),
        (lambda text: text.replace('"evidence":1.0', '"evidence":NaN'), "damaged"),
        (lambda text: text.replace('"scores":{"text"', '"scores":{"face"'), "damaged"),
    ],
)
def test_a_bad_saved_result_is_named_with_its_cause(spoil, cause):
    with pytest.raises(InputError, match=f"visit.json.*{cause}"):
        parse_result(spoil(result_of({"text": 1.0}).to_json()).encode(), "visit.json")


def test_a_fault_of_ours_is_not_blamed_on_a_saved_result(monkeypatch):
    saved = result_of({"text": 1.0}).to_json().encode()
    monkeypatch.setattr("depscreen.scoring.result.conclude", None)
    with pytest.raises(InputError, match=r"visit\.json.*itself failed \(TypeError at result\.py"):
        parse_result(saved, "visit.json")
