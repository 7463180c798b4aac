import numpy as np
import pytest
from sklearn.metrics import mean_absolute_error, root_mean_squared_error

from depscreen.evaluation.severity import fit_severity, measure_severity, rule_for
from tests.factories import scores_of


def people(seed, size):
    """Totals of 12 + 4 × score, give or take 3."""
    generator = np.random.default_rng(seed)
    score = generator.normal(size=size)
    return score, (12 + 4 * score + generator.normal(0, 3, size)).round().clip(0, 27)


def test_the_line_is_recovered_and_its_interval_holds_four_in_five_new_people():
    score, totals = people(0, 1500)
    rule = fit_severity({"text": score}, totals, np.ones(1500), "PHQ-9")
    middle = rule.apply({"text": 0})
    assert (round(middle.estimate), middle.low, middle.high) == (12, 8, 16)

    score, totals = people(1, 600)
    estimates = [rule.apply({"text": each}) for each in score]
    rows = scores_of((totals >= 10).astype(int), score)
    found = measure_severity(rows, totals, estimates, np.full(600, rule.mean))
    guess = np.array([each.estimate for each in estimates])
    lin = 2 * np.cov(guess, totals, bias=True)[0, 1]
    lin /= guess.var() + totals.var() + (guess.mean() - totals.mean()) ** 2
    assert [found.mae.value, found.rmse.value, found.concordance.value] == pytest.approx(
        [mean_absolute_error(totals, guess), root_mean_squared_error(totals, guess), lin], abs=1e-5
    )
    assert 0.77 < found.coverage.value < 0.86
    assert found.mean_rmse.value == pytest.approx(5, abs=0.3)


def test_an_estimate_stays_on_its_scale_and_a_backwards_score_tells_nothing():
    score, totals = people(0, 200)
    rule = fit_severity({"text": score}, totals, np.ones(200), "PHQ-9")
    assert rule.apply({"text": -99}).low == 0
    assert rule.apply({"text": 99}).estimate < rule.apply({"text": 99}).high <= 27
    assert not fit_severity({"text": -score}, totals, np.ones(200), "PHQ-9").informative


def test_a_rule_is_used_only_with_all_of_its_inputs():
    score, totals = people(0, 50)
    alone, both = (
        fit_severity(dict.fromkeys(names, score), totals, np.ones(50), "PHQ-9")
        for names in (["text"], ["text", "speech"])
    )
    assert rule_for([alone, both], ["text", "speech", "face"]) is both
    assert rule_for([alone, both], ["text", "face"]) is alone
    assert rule_for([alone, both], ["speech"]) is None
