"""Results that depscreen 0.1.0 saved of the `low_mood` sample, with each shipped pack."""

import gzip
import json
import math
from pathlib import Path

import pytest

from depscreen.evaluation.curves import operating_point
from depscreen.report.summary import summarise
from depscreen.scoring.result import load_result, parse_result
from tests.factories import result_of


def released(name):
    data = gzip.decompress((Path(__file__).parents[1] / "format_1" / name).read_bytes())
    return parse_result(data, name)


def test_a_result_that_no_correction_touches_opens_to_the_same_figures():
    result = load_result(Path(__file__).with_name("result-format-1.json"))
    assert (round(result.probability, 4), result.phq.total) == (0.4509, 9)
    assert result.safety[0].question == "Any thoughts of harming yourself?"
    assert (result.superseded, summarise(result).warnings) == (None, ())


def test_a_corrected_result_says_what_it_showed_and_keeps_that_when_saved_again():
    result = released("starter-result.json.gz")
    assert result.superseded.probability == pytest.approx(0.9831595299638132)
    assert result.probability == pytest.approx(30 / 39)
    assert result.scores["text"].evidence <= math.log(15)
    again = parse_result(result.replace(prevalence=0.3).to_json().encode(), "again.json")
    assert summarise(again).warnings[0] == (
        "When it was saved, this result showed 98% from words, voice and activity (positive), and "
        "a total of 16 for the PHQ. The scoring rules have since been corrected, and with the same "
        "settings give 77% from words and activity (positive), and no total for the PHQ."
    )


def test_a_fusion_keeps_its_weights_and_its_curve():
    result = released("demonstration-result.json.gz")
    assert result.superseded.probability == pytest.approx(0.68370196347898)
    assert [round(step.weight, 2) for step in result.outcome.steps] == [0.89, 0.83, 0.77]
    assert result.pack.scores(result.outcome.counted).size == 150
    low, high = result.probability_interval
    assert 0.3 < low < result.probability < high < 0.95


def test_a_saved_result_holds_its_outcome_and_a_later_change_of_rule_is_noticed(monkeypatch):
    saved = result_of({"text": 3.0, "motion": 3.0}).to_json()
    assert json.loads(saved)["shown"]["probability"] == pytest.approx(30 / 39)
    monkeypatch.setattr("depscreen.scoring.fusion.UNVALIDATED_EVIDENCE", math.log(9))
    assert "showed 77%" in summarise(parse_result(saved.encode(), "saved.json")).warnings[0]


def test_a_released_model_that_flags_few_no_longer_has_a_sensitivity_of_081():
    pack = released("starter-result.json.gz").pack
    scores = pack.scores(["speech"]).scored
    flagged = scores.evidence[scores.labels == 1] > 0
    stored = pack.models["speech"].evaluation.overall.sensitivity.value
    drawn = operating_point(scores, prevalence=0.1, threshold=0.1).sensitivity.value
    assert [stored, drawn] == pytest.approx([flagged.mean()] * 2, abs=1e-5)
    assert stored < 0.2
