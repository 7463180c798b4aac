import numpy as np
import pandas as pd
import pytest
from dcurves import dca
from scipy.stats import binomtest
from sklearn import metrics as oracle
from sklearn.linear_model import LogisticRegression

from depscreen.evaluation import curves
from depscreen.evaluation.metrics import auc_difference, flat, measure
from depscreen.scoring.fusion import posterior
from tests.factories import scores_of


def cohort(seed, size=200):
    generator = np.random.default_rng(seed)
    labels = (generator.random(size) < 0.3).astype(int)
    return labels, (generator.normal(size=size) + labels - 0.5).round(1) + 0.05


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.filterwarnings("ignore:'C' was deprecated")  # Its successor needs scikit-learn 1.10.
def test_figures_match_scikit_learn_even_with_ties(seed):
    labels, evidence = cohort(seed)
    found, flagged = measure(scores_of(labels, evidence)), evidence >= 0
    line = LogisticRegression(C=1e9, tol=1e-8).fit(evidence[:, None], labels)
    expected = {
        "auc": oracle.roc_auc_score(labels, evidence),
        "average_precision": oracle.average_precision_score(labels, evidence),
        "sensitivity": oracle.recall_score(labels, flagged),
        "specificity": oracle.recall_score(labels, flagged, pos_label=0),
        "macro_f1": oracle.f1_score(labels, flagged, average="macro"),
        "mcc": oracle.matthews_corrcoef(labels, flagged),
        "brier": oracle.brier_score_loss(labels, posterior(evidence, labels.mean())),
        "calibration_slope": line.coef_.item(),
    }
    assert {name: getattr(found, name).value for name in expected} == pytest.approx(
        expected, abs=1e-3
    )


def test_the_interval_is_as_wide_as_hanley_and_mcneil_expect():
    labels, evidence = cohort(0, size=600)
    found = measure(scores_of(labels, evidence)).auc
    area, positives, negatives = found.value, labels.sum(), (1 - labels).sum()
    variance = area * (1 - area) + (positives - 1) * (area / (2 - area) - area**2)
    variance += (negatives - 1) * (2 * area**2 / (1 + area) - area**2)
    assert found.high - found.low == pytest.approx(
        3.92 * (variance / positives / negatives) ** 0.5, rel=0.2
    )


def test_a_perfect_figure_from_few_people_has_the_exact_binomial_interval():
    labels = np.repeat([0, 1], [9, 6])
    found = measure(scores_of(labels, labels - 0.5))
    six, nine = (binomtest(count, count).proportion_ci().low for count in (6, 9))
    lows = [figure.low for figure in (found.auc, found.sensitivity, found.specificity)]
    assert lows == pytest.approx([six, six, nine], abs=1e-5)


@pytest.mark.parametrize("evidence", [[-2, -1, 1, 2], [2, 1, -1, -2], [-1, 0, 0, 1], [0, 0, 0, 0]])
def test_no_calibration_line_is_given_where_none_fits_best(evidence):
    found = flat(measure(scores_of([0, 0, 1, 1], evidence)))
    assert [value for name, value in found.items() if name.startswith("calibration")] == [None] * 4


def test_missing_the_only_two_depressed_people_does_not_prove_a_sensitivity_of_zero():
    found = measure(scores_of([1, 1, 0, 0, 0], [-2, -2, -1, -1, 1]))
    exact = binomtest(0, 2).proportion_ci().high
    assert [found.sensitivity.high, found.auc.high] == pytest.approx([exact] * 2, abs=1e-5)


@pytest.mark.parametrize(("pairs", "clear"), [(2, False), (10, True)])
def test_a_perfect_model_clearly_leads_chance_only_among_enough_people(pairs, clear):
    labels = np.tile([0, 1], pairs)
    perfect, chance = scores_of(labels, labels - 0.5), scores_of(labels, labels * 0)
    lead = auc_difference(perfect, chance)
    assert (lead.low > 0, auc_difference(chance, perfect).high) == (clear, -lead.low)


def test_repeating_each_persons_row_narrows_no_interval():
    labels, evidence = cohort(1)
    repeated = scores_of(np.tile(labels, 5), np.tile(evidence, 5), np.tile(np.arange(200), 5))
    assert measure(repeated).auc == measure(scores_of(labels, evidence)).auc


def test_a_model_has_no_lead_over_itself():
    scores = scores_of(*cohort(2))
    assert auc_difference(scores, scores).model_dump() == {"value": 0, "low": 0, "high": 0}


def test_the_decision_curve_matches_dcurves():
    labels, evidence = cohort(3)
    thresholds = np.array([0.05, 0.15, 0.35])
    table = pd.DataFrame({"label": labels, "model": posterior(evidence, 0.1)})
    expected = dca(table, "label", ["model"], thresholds=list(thresholds), prevalence=0.1)
    found = curves.net_benefit(scores_of(labels, evidence), thresholds, prevalence=0.1)
    for name, curve in zip(("model", "all"), found, strict=True):
        assert curve == pytest.approx(expected[expected["model"] == name]["net_benefit"].to_numpy())


def test_wilsons_interval_matches_scipy():
    found = curves.wilson(7, 20)
    assert (found.low, found.high) == pytest.approx(binomtest(7, 20).proportion_ci(method="wilson"))


def test_predictive_values_are_at_the_prevalence_in_force():
    scores = scores_of([1] * 10 + [0] * 10, [2] * 8 + [-2] * 2 + [2] * 1 + [-2] * 9)
    point = curves.operating_point(scores, prevalence=0.2, threshold=0.2)
    assert point.positive_predictive_value == pytest.approx(0.16 / (0.16 + 0.08))
    assert point.negative_predictive_value == pytest.approx(0.72 / (0.72 + 0.04))
    assert (
        curves.operating_point(scores, prevalence=0.2, threshold=0.99).positive_predictive_value
        is None
    )


def test_out_of_100_keeps_the_declined_in():
    scores = scores_of([1, 1, 1, 1, 0, 0, 0], [2, 2, np.nan, -2, -2, 0.1, 2])
    found = curves.out_of_100(scores, prevalence=0.2, threshold=0.2)
    assert found.depressed == {"positive": 10, "negative": 5, "inconclusive": 5}
    assert sorted(found.others.values()) == [26, 27, 27]
