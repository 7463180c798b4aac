import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score, roc_curve

from depscreen.evaluation.calibration import fit_calibration, fit_weights, macro_f1_cut
from depscreen.evaluation.folds import person_folds


def two_normals(prevalence, size=40_000):
    """Unit normals one apart, whose log likelihood ratio is score - 0.5."""
    generator = np.random.default_rng(0)
    labels = (generator.random(size) < prevalence).astype(int)
    return generator.normal(size=size) + labels, labels, np.ones(size)


@pytest.mark.parametrize("prevalence", [0.1, 0.6])
def test_evidence_is_the_true_likelihood_ratio_whatever_the_cohorts_prevalence(prevalence):
    calibration = fit_calibration(*two_normals(prevalence))
    assert calibration.evidence([-1, 0.5, 2]) == pytest.approx([-1.5, 0, 1.5], abs=0.07)


def test_a_backwards_model_gives_no_evidence():
    scores, labels, weights = two_normals(0.3, 500)
    assert fit_calibration(-scores, labels, weights).evidence([-9, 9]).tolist() == [0, 0]


def test_evidence_stays_within_what_was_seen_and_within_a_cap():
    scores, labels, weights = two_normals(0.3, 500)
    calibration = fit_calibration(scores, labels, weights)
    assert calibration.evidence(1e6) == pytest.approx(calibration.evidence(scores.max()))
    assert fit_calibration(scores, labels, weights, cap=0.3).evidence([-99, 99]).tolist() == [
        -0.3,
        0.3,
    ]


@given(st.integers(0, 999), st.floats(0.5, 3))
def test_evidence_never_passes_the_best_likelihood_ratio_on_the_held_out_curve(seed, gap):
    generator, labels = np.random.default_rng(seed), np.tile([0, 1], 100)
    scores = generator.standard_t(3, size=200) + gap * labels
    scores[:2] = scores.max() + 1, scores.min() - 1
    calibration = fit_calibration(scores, labels, np.ones(200))
    for sign, limit in ((1, calibration.most), (-1, -calibration.least)):
        alarms, found, _ = roc_curve(sign * (2 * labels - 1), sign * scores)
        assert np.exp(limit) <= (found[1:] / alarms[1:]).max() + 1e-9


def test_the_standard_error_covers_the_true_evidence():
    covered = []
    for seed in range(100):
        generator, labels = np.random.default_rng(seed), np.tile([0, 0, 1], 50)
        calibration = fit_calibration(generator.normal(size=150) + labels, labels, np.ones(150))
        evidence = calibration.slope * 2 + calibration.offset
        covered.append(abs(evidence - 1.5) < 1.96 * calibration.standard_error(evidence))
    assert np.mean(covered) >= 0.95
    assert calibration.standard_error(1.5) < 0.5


def test_ten_separable_people_do_not_give_certainty():
    labels = np.repeat([0, 1], 5)
    assert fit_calibration(labels * 1.0, labels, np.ones(10)).most < 2


def test_nor_do_four_models_that_all_separate_twelve():
    labels = np.repeat([0, 1], 6)
    evidence = np.tile(np.log(6) * (2 * labels - 1), (4, 1)).T
    assert np.exp(evidence @ fit_weights(evidence, labels, np.ones(12))).max() < 30


def test_a_small_cohort_cannot_show_a_large_likelihood_ratio():
    labels = np.repeat([0, 1], [30, 20])
    scores = labels + np.linspace(-0.1, 0.1, 50) + np.eye(50)[-1] - np.eye(50)[0]
    calibration = fit_calibration(scores, labels, np.ones(50))
    assert np.exp([-calibration.least, calibration.most]) == pytest.approx([21, 31])


def test_two_copies_share_one_weight_and_noise_gets_none():
    scores, labels, weights = two_normals(0.3)
    noise = np.random.default_rng(1).normal(size=len(labels))
    learned = fit_weights(np.column_stack([scores - 0.5, scores - 0.5, noise]), labels, weights)
    assert learned == pytest.approx([0.5, 0.5, 0], abs=0.04)


def test_the_cut_has_the_best_macro_f1_of_all():
    scores, labels, weights = two_normals(0.3, 60)
    best = max(f1_score(labels, scores >= cut, average="macro") for cut in scores)
    cut = macro_f1_cut(scores, labels, weights)
    assert f1_score(labels, scores >= cut, average="macro") == pytest.approx(best)


@given(st.lists(st.integers(0, 30), min_size=5, max_size=80), st.integers(0, 99))
def test_a_person_lies_in_one_fold_and_the_depressed_are_spread(rows, seed):
    people = np.array(rows)
    labels = (people % 3 == 0).astype(int)
    folds = person_folds(people, labels, folds=5, seed=seed)
    assert all(len(set(folds[people == person])) == 1 for person in rows)
    assert np.ptp([len(set(people[(folds == fold) & (labels == 1)])) for fold in range(5)]) <= 1
