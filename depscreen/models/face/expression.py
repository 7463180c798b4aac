"""Facial expression: seven emotions a picture, and the negative ones against the positive."""

import math
from typing import ClassVar

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field
from torch import Tensor, nn

from depscreen.errors import Declined, InputError
from depscreen.explain.types import ExpressionExplanation
from depscreen.models.base import Examples, Features, OnEpoch, ignore_epoch
from depscreen.models.face.expression_network import (
    EMOTIONS,
    build_network,
    emotion_logits,
    standardise,
)
from depscreen.models.network import TorchModel
from depscreen.schema import Modality
from depscreen.session import Session

NEGATIVE = [EMOTIONS.index(name) for name in ("angry", "disgust", "fear", "sad")]
POSITIVE = [EMOTIONS.index("happy")]

_BATCH_SIZE = 64


def negative_logit(log_weights: Tensor) -> Tensor:
    """log(negative / positive), from the emotions' logits or log probabilities on the last axis."""
    return log_weights[..., NEGATIVE].logsumexp(-1) - log_weights[..., POSITIVE].logsumexp(-1)


def _score(probabilities: NDArray[np.float64]) -> float:
    return float(negative_logit(torch.from_numpy(probabilities.mean(axis=0)).log()))


class ExpressionModel(TorchModel):
    """Learns from pictures labelled with emotions, so its score is no evidence of depression."""

    modality: ClassVar[Modality] = "expression"
    summary: ClassVar[str] = (
        "A convolutional network that sorts each picture of the face into seven expressions, and "
        "weighs anger, disgust, fear and sadness against happiness. It learned from labels of "
        "emotion, not of depression."
    )
    inputs: ClassVar[str] = "A video or photos in which the participant faces the camera."

    epochs: int = Field(default=40, ge=1)
    learning_rate: float = Field(default=2e-3, gt=0)

    @property
    def feature_key(self) -> str:
        return "face_crops"

    def extract(self, session: Session) -> Features:
        if session.images is None or not len(session.images.crops):
            raise Declined("There is no video or photo of the participant's face.")
        return {"crops": session.images.crops}

    def build(self) -> nn.Module:
        return build_network()

    def fit(self, examples: Examples, *, seed: int, on_epoch: OnEpoch = ignore_epoch) -> None:
        raise InputError(
            "The expression model learns from pictures labelled with emotions, such as FER2013, "
            "not from a cohort labelled for depression. Leave it out of this training run."
        )

    def probabilities(self, crops: NDArray[np.uint8]) -> NDArray[np.float64]:
        """The probability of each of `EMOTIONS`, (n, 7), for pictures of shape (n, 48, 48)."""
        batches = standardise(crops).split(_BATCH_SIZE)
        logits = torch.cat([emotion_logits(self._network, batch) for batch in batches])
        return logits.double().softmax(dim=1).numpy()

    def score(self, features: Features) -> float:
        """The logit of the negative emotions' share of the negative and the positive together."""
        return _score(self.probabilities(features["crops"]))

    def explain(self, session: Session, features: Features) -> ExpressionExplanation:
        """The timeline, and integrated gradients from flat grey on the most telling picture.

        That is the picture which adds most to the side, negative or positive, that is ahead.
        """
        from depscreen.explain.gradients import integrate

        probabilities = self.probabilities(features["crops"])
        score = _score(probabilities)
        shown = int(probabilities[:, NEGATIVE if score > 0 else POSITIVE].sum(axis=1).argmax())
        picture = standardise(features["crops"][[shown]])
        attribution = integrate(
            lambda pictures: negative_logit(emotion_logits(self._network, pictures)),
            picture,
            torch.zeros_like(picture),
        )
        times_s = session.images.times_s if session.images else None
        return ExpressionExplanation(
            emotions=EMOTIONS,
            times_s=None if times_s is None else tuple(times_s.tolist()),
            probabilities=tuple(map(tuple, probabilities.tolist())),
            negative_share=1 / (1 + math.exp(-score)),
            shown=shown,
            overlay=tuple(map(tuple, attribution.values[0, 0].tolist())),
            completeness_error=attribution.completeness_error,
        )
