import zipfile
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from depscreen.errors import InputError
from depscreen.models.face.expression_network import EMOTIONS
from scripts.emotions import EmotionLearner, measure_expression, train_expression


def corpus(folder, members, side=48):
    """A zip of flat pictures, each given as its folder and its grey level."""
    with zipfile.ZipFile(folder / "faces.zip", "w") as archive:
        for number, (place, level) in enumerate(members):
            with archive.open(f"fer2013/{place}/{number}.png", "w") as member:
                Image.new("L", (side, side), level).save(member, "PNG")
    return folder / "faces.zip"


def test_pictures_that_repeat_a_training_picture_are_left_out(tmp_path):
    members = [("train/sad", 0), ("test/sad", 0), ("test/happy", 1), ("test/happy", 2)]
    members += [("test/sad", level) for level in range(3, 11)]
    always_sad = SimpleNamespace(
        probabilities=lambda crops: np.eye(7)[[EMOTIONS.index("sad")] * len(crops)]
    )
    result = measure_expression(always_sad, corpus(tmp_path, members))
    assert result[:3] == (10, 1, 0.8)
    assert result.accuracy_ci == pytest.approx((0.490, 0.943), abs=0.001)


def test_training_never_sees_a_test_picture(tmp_path, monkeypatch):
    seen = []
    monkeypatch.setattr(
        EmotionLearner,
        "fit_emotions",
        lambda _, crops, emotions, **__: seen.extend(zip(crops[:, 0, 0], emotions, strict=True)),
    )
    train_expression(corpus(tmp_path, [("train/angry", 1), ("test/sad", 2), ("train/fear", 3)]))
    assert seen == [(1, EMOTIONS.index("angry")), (3, EMOTIONS.index("fear"))]


@pytest.mark.parametrize(("place", "side"), [("holiday", 48), ("train/sad", 64)])
def test_a_zip_of_other_pictures_is_refused(tmp_path, place, side):
    with pytest.raises(InputError, match=r"faces\.zip is not FER2013"):
        train_expression(corpus(tmp_path, [(place, 0)], side))
