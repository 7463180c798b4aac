import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from depscreen.scoring.fusion import (
    combine,
    decide,
    inconclusive_band,
    logit,
    posterior,
    soft_vote,
    weigh,
)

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
    assert inconclusive_band(0.1, 0.15) == pytest.approx((1 / 19, 2 / 11))
    assert inconclusive_band(0.1, 0.3) is None


@given(st.lists(evidence, min_size=1, max_size=4), shares)
def test_the_soft_vote_is_the_mean_probability(values, prevalence):
    total = combine(np.array([values]), 1.0, fusion="soft_vote", prevalence=prevalence)
    assert posterior(total, prevalence) == pytest.approx(posterior(values, prevalence).mean())


LADDER = ["negative", "inconclusive", "positive"]


@given(shares, shares)
def test_the_decision_never_goes_down_as_the_probability_goes_up(prevalence, threshold):
    values = np.linspace(-10, 10, 801)
    decisions = decide(values, prevalence=prevalence, threshold=threshold)
    rungs = [LADDER.index(decision) for decision in decisions]
    assert (rungs[0], rungs[-1], rungs) == (0, 2, sorted(rungs))
    probability = posterior(values, prevalence)
    assert (probability[decisions == "positive"] >= threshold - 1e-8).all()
    assert (probability[decisions == "negative"] < threshold).all()


@pytest.mark.parametrize(
    ("probability", "threshold", "expected"),
    [
        (0.10, 0.30, "negative"),
        (0.23, 0.30, "negative"),
        (0.30, 0.30, "positive"),
        (0.10, 0.03, "positive"),
        (0.17, 0.10, "inconclusive"),
        (0.06, 0.15, "inconclusive"),
        (0.19, 0.15, "positive"),
        (0.05, 0.10, "negative"),
    ],
)
def test_decisions_at_a_prevalence_of_one_in_ten(probability, threshold, expected):
    value = logit(probability) - logit(0.1)
    assert decide(value, prevalence=0.1, threshold=threshold) == expected


@pytest.mark.parametrize(
    ("present", "weights", "ratio"),
    [
        (["face"], [1], math.inf),
        (["speech", "face"], [0.4, 0.7], math.inf),
        (["text", "face"], [1, 1], 30),
        (["text", "speech", "face"], [1, 0.4, 0.7], 30),
    ],
)
def test_weights_hold_only_for_the_inputs_that_they_were_learned_on(present, weights, ratio):
    assert weigh(present, [{"speech": 0.4, "face": 0.7}]) == (weights, math.log(ratio))
