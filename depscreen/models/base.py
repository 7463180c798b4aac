"""The interface that training and screening expect of every model."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict

from depscreen.errors import Declined
from depscreen.evaluation.scores import person_weights
from depscreen.explain.types import Explanation
from depscreen.schema import Modality
from depscreen.session import Session

WEIGHTS_FILE = "weights.safetensors"

Features = dict[str, NDArray[Any]]
"""One recording's features: numeric arrays only, read-only, possibly memory-mapped."""


class Epoch(NamedTuple):
    """One point of a learning curve."""

    number: int
    training_loss: float
    validation_loss: float


OnEpoch = Callable[[Epoch], None]


def ignore_epoch(epoch: Epoch) -> None:
    """Keep no learning curve."""


@dataclass(frozen=True, eq=False)
class Examples:
    """Training rows, one a recording. Rows of one person share a number in `people`.

    `labels` is 1 for depressed. `severity` is the questionnaire score, NaN where there is none.
    """

    features: Sequence[Features]
    labels: NDArray[np.int64]
    people: NDArray[np.int64]
    severity: NDArray[np.float64]

    def __len__(self) -> int:
        return len(self.features)

    def take(self, rows: NDArray[np.intp]) -> "Examples":
        return Examples(
            [self.features[row] for row in rows],
            self.labels[rows],
            self.people[rows],
            self.severity[rows],
        )

    @property
    def weights(self) -> NDArray[np.float64]:
        """Row weights under which every person counts once."""
        return person_weights(self.people)

    @property
    def averaging(self) -> NDArray[np.float64]:
        """The matrix that averages each person's rows, keeping apart those with other labels."""
        groups = 2 * self.people + self.labels
        return (np.unique(groups)[:, None] == groups) * person_weights(groups)


class Model(BaseModel, ABC):
    """A way to turn one session into one score, higher meaning more likely depressed.

    Fields are the options, which the pack stores. What `fit` learns goes into private attributes.
    A fitted model is shared between threads and browser sessions, so scoring changes nothing in it.
    """

    model_config = ConfigDict(extra="forbid")

    modality: ClassVar[Modality]
    summary: ClassVar[str]
    """What the model is, in a sentence or two for its Model Facts."""
    inputs: ClassVar[str]
    """What it needs and what it declines, likewise."""

    @property
    @abstractmethod
    def feature_key(self) -> str:
        """Names what `extract` returns, and its version. Models with one key share cached features.

        Change it whenever the values change: a pack calibrated on other ones then says so.
        """

    @property
    def needs_face_embedding(self) -> bool:
        """Whether the session has to be read with E-DAIC's VGG features."""
        return False

    @property
    def follows_reading(self) -> bool:
        """Whether it needs nothing but `Session.reading`, and so follows a clinician's marks."""
        return False

    @abstractmethod
    def extract(self, session: Session) -> Features:
        """Compute the features, using nothing that was learned. Raises `Declined`."""

    def from_measured(self, measured: Mapping[str, float]) -> Features:
        """The features, from a corpus that publishes measures in place of recordings."""
        raise Declined("The cohort has no recordings, and not the measures that it reads.")

    @abstractmethod
    def fit(self, examples: Examples, *, seed: int, on_epoch: OnEpoch = ignore_epoch) -> None:
        """Learn from `examples`. Any inner split for stopping or tuning is made by person."""

    @abstractmethod
    def score(self, features: Features) -> float:
        """The raw score. Raises `Declined` for a language or device unlike the training data's."""

    def weighs_words(self, features: Features) -> bool:
        """Whether what the participant said has a part in the score of these features."""
        return self.modality == "text"

    def explain(self, session: Session, features: Features) -> Explanation | None:
        """What lies behind the score, where the model can say."""
        return None

    def warm(self) -> None:
        """Load, and download if need be, whatever would slow the first score."""

    @abstractmethod
    def save(self, folder: Path) -> None:
        """Write what was learned into an empty folder, as safetensors, JSON or skops."""

    @abstractmethod
    def load(self, folder: Path) -> None:
        """Read back what `save` wrote."""
