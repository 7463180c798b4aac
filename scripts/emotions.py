"""Training and testing the expression model on FER2013, as folders of pictures in a zip."""

import zipfile
from pathlib import Path, PurePosixPath
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.stats import binomtest

from depscreen.errors import InputError
from depscreen.models.base import Epoch
from depscreen.models.face.expression import ExpressionModel
from depscreen.models.face.expression_network import EMOTIONS
from depscreen.progress import Progress, silent

_SIDE = 48


class EmotionTest(NamedTuple):
    """Accuracy, with its 95% Wilson interval, on test pictures that repeat no training picture."""

    pictures: int
    repeats_left_out: int
    accuracy: float
    accuracy_ci: tuple[float, float]


def read_pictures(
    fer_zip: Path, part: Literal["train", "test"]
) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """The pictures under `part`/emotion/, (n, 48, 48), and their positions in `EMOTIONS`."""
    folders = {(part, name): position for position, name in enumerate(EMOTIONS)}
    pictures, emotions = [], []
    try:
        with zipfile.ZipFile(fer_zip) as archive:
            for name in sorted(archive.namelist()):
                path = PurePosixPath(name)
                if path.suffix in (".jpg", ".png") and path.parts[-3:-1] in folders:
                    pictures.append(np.asarray(Image.open(archive.open(name)).convert("L")))
                    emotions.append(EMOTIONS.index(path.parent.name))
        crops = np.stack(pictures).reshape(len(pictures), _SIDE, _SIDE)
        return crops, np.array(emotions, dtype=np.int64)
    except (OSError, ValueError, zipfile.BadZipFile) as error:
        raise InputError(
            f"{fer_zip.name} is not FER2013. It should be a zip of 48 by 48 pictures, "
            f"in folders such as {part}/happy/."
        ) from error


def train_expression(
    fer_zip: Path, *, seed: int = 0, progress: Progress = silent
) -> ExpressionModel:
    """The expression model, fitted on FER2013's training pictures alone."""
    model = ExpressionModel()

    def report(epoch: Epoch) -> None:
        progress(
            f"Learning expressions: epoch {epoch.number}, loss {epoch.training_loss:.3f} "
            f"in training and {epoch.validation_loss:.3f} in validation",
            epoch.number / model.epochs,
        )

    progress("Reading FER2013", 0.0)
    model.fit_emotions(*read_pictures(fer_zip, "train"), seed=seed, on_epoch=report)
    return model


def measure_expression(model: ExpressionModel, fer_zip: Path) -> EmotionTest:
    """Test on both of FER2013's test sets, less the pictures that the training set also holds."""
    seen = {picture.tobytes() for picture in read_pictures(fer_zip, "train")[0]}
    pictures, emotions = read_pictures(fer_zip, "test")
    new = np.array([picture.tobytes() not in seen for picture in pictures])
    right = model.probabilities(pictures[new]).argmax(axis=1) == emotions[new]
    low, high = binomtest(int(right.sum()), len(right)).proportion_ci(method="wilson")
    return EmotionTest(
        len(right), int((~new).sum()), float(right.mean()), (float(low), float(high))
    )
