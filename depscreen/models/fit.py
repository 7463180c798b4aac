"""The one loop that trains every network."""

import copy
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from depscreen.errors import InputError
from depscreen.models.base import Epoch, OnEpoch, ignore_epoch

Batch = tuple[Sequence[Tensor], Tensor]
"""The network's positional inputs, and the targets."""
Loss = Callable[[Tensor, Tensor], Tensor]
Network = TypeVar("Network", bound=nn.Module)

_LEAST_GAIN = 0.03
"""The share of the first epoch's loss by which a loss must fall to count as progress."""


@dataclass(frozen=True)
class Schedule:
    """How long and how fast to learn. `anneal` lowers the rate along a cosine, epoch by epoch.

    Training stops after `patience` epochs without progress in validation. Epochs in which the
    training loss has yet to fall do not count: stopping there would keep an untrained network.
    """

    epochs: int
    learning_rate: float = 1e-3
    weight_decay: float = 0.0
    patience: int = 8
    anneal: bool = False


def initialise(network: nn.Module) -> None:
    """Set starting weights from which a few dozen steps are enough to learn.

    Hidden dense layers keep the size of their input, which torch's default shrinks at each one.
    Layers with one output start at zero, so that a score holds only what was learned, and none of
    the random offset that would differ from fold to fold.
    """
    for layer in network.modules():
        if isinstance(layer, nn.Linear):
            start = nn.init.zeros_ if layer.out_features == 1 else nn.init.kaiming_normal_
            start(layer.weight)
            if layer.bias is not None:
                nn.init.zeros_(layer.bias)


def remember_longer(lstm: nn.LSTM) -> None:
    """Start with the forget gates mostly open, so that early steps reach the last state."""
    for name, bias in lstm.named_parameters():
        if name.startswith("bias_hh"):
            nn.init.constant_(bias[lstm.hidden_size : 2 * lstm.hidden_size], 1.5)


def training_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def fit_network(
    build: Callable[[], Network],
    training: Callable[[np.random.Generator], Iterable[Batch]],
    validation: Sequence[Batch],
    loss: Loss,
    schedule: Schedule,
    *,
    seed: int,
    on_epoch: OnEpoch = ignore_epoch,
) -> Network:
    """Build and train a network, and return it as it was at its best validation loss.

    `training` yields one epoch's batches. The result is on the CPU, in evaluation mode and frozen.
    """
    torch.manual_seed(seed)
    generator = np.random.default_rng(seed)
    device = training_device()
    network = build().to(device)
    optimiser = torch.optim.AdamW(
        network.parameters(), schedule.learning_rate, weight_decay=schedule.weight_decay, fused=True
    )
    annealing = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, schedule.epochs)

    def mean_loss(batches: Iterable[Batch], *, learn: bool) -> float:
        network.train(learn)
        total, rows = 0.0, 0
        for inputs, targets in batches:
            with torch.set_grad_enabled(learn):
                value = loss(network(*(part.to(device) for part in inputs)), targets.to(device))
            if learn:
                optimiser.zero_grad()
                value.backward()
                nn.utils.clip_grad_norm_(network.parameters(), 5.0)
                optimiser.step()
            total += value.item() * len(targets)
            rows += len(targets)
        return total / rows

    best_loss, best_state = math.inf, network.state_dict()
    first_loss, loss_to_beat, progressed = math.inf, math.inf, 0
    for number in range(1, schedule.epochs + 1):
        epoch = Epoch(
            number, mean_loss(training(generator), learn=True), mean_loss(validation, learn=False)
        )
        if not math.isfinite(epoch.validation_loss):
            raise InputError(f"Training diverged in epoch {number}. Lower the learning rate.")
        on_epoch(epoch)
        if epoch.validation_loss < best_loss:
            best_loss, best_state = epoch.validation_loss, copy.deepcopy(network.state_dict())
        if number == 1:
            first_loss = epoch.training_loss
        least_gain = _LEAST_GAIN * first_loss
        if epoch.validation_loss < loss_to_beat:
            loss_to_beat, progressed = epoch.validation_loss - least_gain, number
        elif epoch.training_loss > first_loss - least_gain:
            progressed = number
        elif number - progressed >= schedule.patience:
            break
        if schedule.anneal:
            annealing.step()
    network.load_state_dict(best_state)
    return network.cpu().eval().requires_grad_(False)
