import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from depscreen.scoring.fusion import combine, decide, inconclusive_band, posterior, soft_vote

evidence = st.floats(-8, 8)
shares = st.floats(0.01, 0.99)


def test_a_likelihood_ratio_of_nine_takes_one_in_ten_to_even_odds():
    assert posterior(math.log(9), 0.1) == pytest.approx(0.5)


def test_the_soft_vote_matches_the_worked_example_of_jain_and_others():
    assert soft_vote([0.1675, 0.059, 0.4605]) == pytest.approx([0.229])


def test_an_absent_model_adds_nothing_and_no_model_gives_no_score():
    rows = np.array([[1.0, np.nan], [np.nan, np.nan]])
    for fusion in ("evidence", "soft_vote"):
        first, second = combine(rows, 1.0, fusion=fusion, prevalence=0.2)
        assert first == pytest.approx(1)
        assert math.isnan(second)


def test_the_band_is_a_factor_of_two_in_the_odds():
    assert inconclusive_band(0.1) == pytest.approx((1 / 19, 2 / 11))


@given(st.lists(evidence, min_size=1, max_size=4), shares)
def test_the_soft_vote_is_the_mean_probability(values, prevalence):
    total = combine(np.array([values]), 1.0, fusion="soft_vote", prevalence=prevalence)
    assert posterior(total, prevalence) == pytest.approx(posterior(values, prevalence).mean())


@given(evidence, shares, shares)
def test_the_decision_follows_the_ratio_and_the_threshold(value, prevalence, threshold):
    odds = prevalence / (1 - prevalence) * math.exp(value)
    expected = "positive" if odds / (1 + odds) >= threshold else "negative"
    expected = "inconclusive" if 0.5 < math.exp(value) < 2 else expected
    assert decide(value, prevalence=prevalence, threshold=threshold) == expected
