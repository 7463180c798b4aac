"""What all network models share: options, imbalance handling, the stopping split and storage."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path
from typing import Literal

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field, PrivateAttr
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from depscreen.evaluation.folds import person_folds
from depscreen.models.base import WEIGHTS_FILE, Examples, Features, Model, OnEpoch, ignore_epoch
from depscreen.models.fit import Batch, Schedule, fit_network, initialise
from depscreen.models.losses import binary_loss, class_weights

Imbalance = Literal["none", "repeat", "weights", "focal"]


class TorchModel(Model):
    """One torch network. Whatever else is learned, such as the training mean, is its buffer."""

    _network: nn.Module = PrivateAttr()

    @abstractmethod
    def build(self) -> nn.Module:
        """The untrained network."""

    def warm(self) -> None:
        for module in ("scipy.ndimage", "depscreen.explain.gradients"):
            import_module(module)

    def save(self, folder: Path) -> None:
        state = self._network.state_dict()
        save_file(
            {name: tensor.contiguous() for name, tensor in state.items()}, folder / WEIGHTS_FILE
        )

    def load(self, folder: Path) -> None:
        network = self.build()
        network.load_state_dict(load_file(folder / WEIGHTS_FILE))
        self._network = network.eval().requires_grad_(False)


class NetworkModel(TorchModel):
    """A network that gives one logit for each recording in a batch.

    An epoch draws each person once, and goes round again until it has had `fewest_batches`.
    """

    epochs: int = Field(default=30, ge=1)
    learning_rate: float = Field(default=3e-3, gt=0)
    weight_decay: float = Field(default=0.01, ge=0)
    patience: int = Field(default=4, ge=1)
    batch_size: int = Field(default=8, ge=2)
    fewest_batches: int = Field(default=8, ge=1)
    smoothing: float = Field(default=0.0, ge=0, lt=1)
    imbalance: Imbalance = "weights"

    def prepare(self, network: nn.Module, examples: Examples) -> None:
        """Set the network's buffers from the training rows, before the first epoch."""

    @abstractmethod
    def collate(
        self, rows: Sequence[Features], generator: np.random.Generator | None
    ) -> Sequence[Tensor]:
        """The network's inputs for these recordings.

        With a generator, this is a training batch, which may be sampled and augmented. Without
        one it is the same every time, and serves for early stopping and, by default, for scoring.
        """

    def fit(self, examples: Examples, *, seed: int, on_epoch: OnEpoch = ignore_epoch) -> None:
        stopping = person_folds(examples.people, examples.labels, folds=5, seed=seed) == 0
        training = examples.take(np.flatnonzero(~stopping))
        validation = examples.take(np.flatnonzero(stopping))

        def build() -> nn.Module:
            network = self.build()
            initialise(network)
            self.prepare(network, training)
            return network

        def epoch(generator: np.random.Generator) -> Iterator[Batch]:
            rows = self._epoch_rows(training, generator)
            rounds = math.ceil(self.fewest_batches * self.batch_size / len(rows))
            more = (self._epoch_rows(training, generator) for _ in range(rounds - 1))
            return self._batches(training, np.concatenate([rows, *more]), generator)

        weighted = self.imbalance in ("weights", "focal")
        self._network = fit_network(
            build,
            epoch,
            list(self._batches(validation, self._epoch_rows(validation, None), None)),
            binary_loss(
                smoothing=self.smoothing,
                weights=class_weights(training.labels, training.weights) if weighted else (1, 1),
                gamma=2.0 if self.imbalance == "focal" else 0.0,
            ),
            Schedule(self.epochs, self.learning_rate, self.weight_decay, self.patience),
            seed=seed,
            on_epoch=on_epoch,
        )

    def _epoch_rows(
        self, examples: Examples, generator: np.random.Generator | None
    ) -> NDArray[np.intp]:
        """One row of each person, with the minority class repeated if that was asked for."""
        rows = generator.permutation(len(examples)) if generator else np.arange(len(examples))
        rows = rows[np.unique(examples.people[rows], return_index=True)[1]]
        if self.imbalance == "repeat":
            classes = [rows[examples.labels[rows] == label] for label in (0, 1)]
            size = max(map(len, classes))
            rows = np.concatenate([np.resize(members, size) for members in classes if len(members)])
        return generator.permutation(rows) if generator else rows

    def _batches(
        self, examples: Examples, rows: NDArray[np.intp], generator: np.random.Generator | None
    ) -> Iterator[Batch]:
        # Even batches, because batch normalisation cannot learn from a last batch of one.
        for part in np.array_split(rows, max(1, len(rows) // self.batch_size)):
            batch = examples.take(part)
            yield self.collate(batch.features, generator), torch.from_numpy(batch.labels).float()

    def score(self, features: Features) -> float:
        with torch.no_grad():
            return float(self._network(*self.collate([features], None)))
