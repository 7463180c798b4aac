"""Training and testing the expression model on FER2013, as folders of pictures in a zip."""

import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Literal, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image
from scipy.stats import binomtest
from torch import Tensor
from torch.nn.functional import cross_entropy

from depscreen.errors import InputError
from depscreen.models.base import Epoch, OnEpoch, ignore_epoch
from depscreen.models.face.expression import ExpressionModel
from depscreen.models.face.expression_network import (
    EMOTIONS,
    VIEW_SIDE,
    build_network,
    central_view,
    standardise,
    windows,
)
from depscreen.models.fit import Batch, Schedule, fit_network
from depscreen.progress import Progress, silent

_SIDE = 48
_BATCH_SIZE = 64
_STOPPING_SHARE = 0.03
_SMOOTHING = 0.1
_WEIGHT_DECAY = 0.15
# A window's side and shift are shares of the picture's side and half-side.
_TRAINING_SIDES = (0.74, 1.0)
_MAX_SHIFT = 0.14
_MAX_TILT_RAD = 0.2
_CONTRASTS = (0.8, 1.2)
_COVERED_SHARE = 0.3
_COVER_SIDE = 12


class EmotionTest(NamedTuple):
    """Accuracy, with its 95% Wilson interval, on test pictures that repeat no training picture."""

    pictures: int
    repeats_left_out: int
    accuracy: float
    accuracy_ci: tuple[float, float]


def random_view(pictures: Tensor, generator: np.random.Generator) -> Tensor:
    """Each picture zoomed, shifted, tilted, perhaps mirrored and perhaps partly covered."""
    count = len(pictures)
    side = generator.uniform(*_TRAINING_SIDES, count)
    tilt = generator.uniform(-_MAX_TILT_RAD, _MAX_TILT_RAD, count)
    across, down = generator.uniform(-_MAX_SHIFT, _MAX_SHIFT, (2, count))
    mirror = generator.choice([-1, 1], count)
    cosine, sine = side * np.cos(tilt), side * np.sin(tilt)
    transforms = np.stack([mirror * cosine, -sine, across, mirror * sine, cosine, down], axis=1)
    views = windows(pictures, torch.from_numpy(transforms).float().view(count, 2, 3))
    views *= torch.from_numpy(generator.uniform(*_CONTRASTS, (count, 1, 1, 1))).float()
    for row in np.flatnonzero(generator.random(count) < _COVERED_SHARE):
        top, left = generator.integers(VIEW_SIDE - _COVER_SIDE + 1, size=2)
        views[row, :, top : top + _COVER_SIDE, left : left + _COVER_SIDE] = 0
    return views


class EmotionLearner(ExpressionModel):
    """The expression model, with the training that no depression cohort can give it."""

    def fit_emotions(
        self,
        crops: NDArray[np.uint8],
        emotions: NDArray[np.int64],
        *,
        seed: int,
        on_epoch: OnEpoch = ignore_epoch,
    ) -> None:
        """Learn from pictures, (n, 48, 48), and their positions in `EMOTIONS`.

        A picture that is there twice is used once, so that none both trains and picks the epoch.
        """
        distinct = np.unique(crops, axis=0, return_index=True)[1]
        stopping, training = np.split(
            np.random.default_rng(seed).permutation(distinct),
            [max(1, round(_STOPPING_SHARE * len(distinct)))],
        )

        def epoch(generator: np.random.Generator) -> Iterator[Batch]:
            order = generator.permutation(training)
            for rows in np.array_split(order, max(1, len(order) // _BATCH_SIZE)):
                views = random_view(standardise(crops[rows]), generator)
                yield [views], torch.from_numpy(emotions[rows])

        self._network = fit_network(
            build_network,
            epoch,
            [([central_view(standardise(crops[stopping]))], torch.from_numpy(emotions[stopping]))],
            partial(cross_entropy, label_smoothing=_SMOOTHING),
            Schedule(
                self.epochs, self.learning_rate, _WEIGHT_DECAY, patience=self.epochs, anneal=True
            ),
            seed=seed,
            on_epoch=on_epoch,
        )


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
    model = EmotionLearner()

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
