import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from depscreen.evaluation.curves import operating_point, out_of_100
from depscreen.evaluation.metrics import measure
from depscreen.evaluation.scores import Column, HeldOut

LABELS = np.tile([0, 1], 40)
FOLDS = np.repeat([0, 1], 40)
NOISE = np.random.default_rng(0).normal(size=(2, 80))


def held_out(weights=(), **models):
    """Each model is its raw scores and its slope in each of two folds."""
    columns = {
        name: Column(
            raw=raw, evidence=raw * np.array(slopes)[FOLDS], supplied=[True] * 80, slopes=slopes
        )
        for name, (raw, slopes) in models.items()
    }
    who = {"people": range(80), "labels": LABELS.tolist(), "sex": ["unknown"] * 80}
    return HeldOut(**who, folds=FOLDS.tolist(), weights=[weights] * 2, columns=columns)


def test_a_fold_with_a_flat_calibration_does_not_lower_the_auc():
    text, speech = NOISE + LABELS
    cohort = held_out(text=(text, [0, 1]), speech=(speech, [0, 1]))
    alone, fused = (
        measure(cohort.scores(each)).auc.value for each in (["text"], [*cohort.columns])
    )
    assert alone == pytest.approx(roc_auc_score(LABELS, text), abs=1e-5)
    assert fused == pytest.approx(roc_auc_score(LABELS, text + speech), abs=0.01)


def test_a_model_with_no_slope_flags_nobody():
    scores = held_out(speech=(NOISE[0], [0, 0])).scores(["speech"])
    assert (measure(scores).sensitivity.value, measure(scores).specificity.value) == (0, 1)
    assert operating_point(scores, prevalence=0.1, threshold=0.1).found == 0
    assert out_of_100(scores, prevalence=0.1, threshold=0.3).others["inconclusive"] == 90


def test_evidence_that_cancels_is_still_counted():
    cohort = held_out(text=(NOISE[0], [1, 1]), speech=(-NOISE[0], [1, 1]))
    people = out_of_100(cohort.scores(["text", "speech"]), prevalence=0.1, threshold=0.3)
    assert people.others["negative"] == 90


def test_held_out_people_are_fused_as_a_participant_is():
    text, speech = NOISE
    cohort = held_out([{"text": 0.5, "speech": 0.25}], text=(text, [1, 1]), speech=(speech, [0, 1]))
    expected = np.where(FOLDS, 0.5 * text + 0.25 * speech, text)
    assert cohort.scores(["text", "speech"]).evidence == pytest.approx(expected)
    assert cohort.scores(["text"]).evidence == pytest.approx(text)
