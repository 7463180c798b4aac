import math

import numpy as np
import pytest
import torch

from depscreen.errors import Declined, InputError
from depscreen.models.base import Examples
from depscreen.models.face.expression import ExpressionModel, negative_logit
from depscreen.models.face.expression_network import EMOTIONS
from depscreen.session import FaceImages, Session
from scripts.emotions import EmotionLearner

HAPPY, SAD = EMOTIONS.index("happy"), EMOTIONS.index("sad")
MOUTH = np.s_[26:38, 14:34]


def pictures(emotions, seed):
    """Noise with a mouth, which is bright when happy and dark when sad."""
    crops = np.random.default_rng(seed).integers(108, 148, (len(emotions), 48, 48), dtype=np.uint8)
    crops[:, *MOUTH] = np.where(np.array(emotions) == HAPPY, 230, 26)[:, None, None]
    return crops


def session_of(crops):
    times_s = np.arange(len(crops)) / 3
    return Session(images=FaceImages(crops, times_s, np.zeros((4, 4, 3), np.uint8), len(crops)))


@pytest.fixture(scope="module")
def model():
    emotions = np.resize([HAPPY, SAD], 66)
    model = EmotionLearner(epochs=20)
    model.fit_emotions(pictures(emotions, 0), emotions, seed=0)
    return model


def test_it_learns_a_planted_expression_in_any_light(model):
    emotions = [HAPPY, SAD] * 5
    crops = pictures(emotions, 1)
    assert model.probabilities(crops).argmax(axis=1).tolist() == emotions
    assert model.probabilities(crops // 2) == pytest.approx(model.probabilities(crops), abs=0.02)


def test_neutral_and_surprise_count_for_neither_side():
    shares = {"angry": 0.1, "disgust": 0.05, "fear": 0.05, "sad": 0.1, "happy": 0.1}
    weights = torch.tensor([shares.get(name, 0.3) for name in EMOTIONS])
    assert float(negative_logit(weights.log())) == pytest.approx(math.log(3))


@pytest.mark.parametrize(("usual", "rare"), [(SAD, HAPPY), (HAPPY, SAD)])
def test_the_explanation_agrees_with_the_score_and_adds_up(model, usual, rare):
    session = session_of(pictures([rare, usual, usual, usual], 2))
    features = model.extract(session)
    score, explanation = model.score(features), model.explain(session, features)
    assert (score > 0) == (usual == SAD)
    assert score == pytest.approx(math.log(1 / (1 / explanation.negative_share - 1)))
    assert explanation.shown > 0
    assert explanation.times_s == pytest.approx([0, 1 / 3, 2 / 3, 1])
    shown, grey = features["crops"][[explanation.shown]], np.full((1, 48, 48), 128, np.uint8)
    change = model.score({"crops": shown}) - model.score({"crops": grey})
    overlay = np.array(explanation.overlay)
    assert overlay.sum() == pytest.approx(change, abs=0.01 * np.abs(overlay).sum())
    assert np.abs(overlay[MOUTH]).mean() > 2 * np.abs(overlay).mean()


def test_saved_weights_are_small_and_give_the_same_score(model, tmp_path):
    model.save(tmp_path)
    loaded = ExpressionModel()
    loaded.load(tmp_path)
    features = {"crops": pictures([SAD, HAPPY], 3)}
    assert loaded.score(features) == pytest.approx(model.score(features))
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) < 5e6


def test_a_session_without_pictures_is_declined():
    with pytest.raises(Declined, match="no video or photo"):
        ExpressionModel().extract(Session())


def test_a_depression_cohort_is_refused():
    with pytest.raises(InputError, match="emotions"):
        ExpressionModel().fit(Examples([], np.zeros(0), np.zeros(0), np.zeros(0)), seed=0)
