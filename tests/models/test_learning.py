"""A corner of the grid that `python -m benchmarks.learning` runs whole."""

import numpy as np
import pytest
import torch
from torch import nn

from benchmarks.learning import MAKERS, cohort, learn
from depscreen.models.fit import Schedule, fit_network
from depscreen.models.network import NetworkModel
from depscreen.models.registry import SYSTEMS, create


@pytest.mark.parametrize(
    ("system", "effect", "people"),
    [
        ("window_lstm_intermediate", "level", 30),
        ("transformer_early", "timing", 30),
        ("motion_lstm", "level", 60),
        ("motion_attention_lstm", "timing", 200),
        ("three_branch", "variability", 30),
    ],
)
def test_a_network_learns_a_plain_effect_with_its_default_options(system, effect, people):
    learned = learn(system, effect, people)
    assert learned.enough, learned


def test_the_noise_that_hides_who_is_who_does_not_shift_a_landmark_networks_zero():
    learned = learn("landmark_cnn", "level", 30, seed=2)
    assert learned.enough, learned


def test_the_grid_has_every_network():
    assert set(MAKERS) == {name for name in SYSTEMS if isinstance(create(name), NetworkModel)}


def test_a_network_that_has_learned_nothing_gives_no_evidence():
    people = cohort("motion_lstm", "level", range(10))
    model = create("motion_lstm", epochs=1, learning_rate=1e-9)
    model.fit(people, seed=0)
    assert np.abs([model.score(features) for features in people.features]).max() < 1e-6


@pytest.mark.parametrize(
    ("training", "validation", "epochs"),
    [
        ([9, 8, 7, 6, 5, 4, 3, 2], [9, 8, 9, 9, 1, 1, 1, 1], 4),
        ([9, 8, 7, 6, 5, 4, 3, 2], [9, 8, 7.99, 7.98, 7.97, 1, 1, 1], 4),
        ([9, 9, 9, 9, 5, 4, 3, 2], [9, 9, 9, 9, 5, 6, 6, 1], 7),
    ],
    ids=["validation worsens", "it gains next to nothing", "learning starts late"],
)
def test_patience_runs_out_only_once_learning_has_begun(training, validation, epochs):
    losses, curve = iter(np.column_stack([training, validation]).ravel()), []
    batches = [([torch.zeros(1, 1)], torch.zeros(1))]
    fit_network(
        lambda: nn.Linear(1, 1),
        lambda generator: batches,
        batches,
        lambda logits, targets: 0 * logits.sum() + next(losses),
        Schedule(epochs=8, patience=2),
        seed=0,
        on_epoch=curve.append,
    )
    assert len(curve) == epochs
