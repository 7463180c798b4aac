"""Integrated gradients on the reference session's face, by the starter pack's network.

Captum takes the fewest steps that bring it within depscreen's limits on the completeness error.
Both sides also work out that error.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch
from captum.attr import IntegratedGradients

import depscreen
from depscreen.explain.gradients import MOST_STEPS, ROW_TOLERANCE, TOLERANCE


def contenders(reference: Path) -> dict[str, Callable[[], object]]:
    model = depscreen.load_pack().model("face")
    session = depscreen.load_session([reference / "openface.csv"])
    features = model.extract(session)
    windows, mask = model.tile(features)
    tracked = mask.sum()

    def share_of_logit(windows: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        return model.window_logits(windows, mask) * mask.sum(dim=1) / tracked

    plain = partial(
        IntegratedGradients(share_of_logit).attribute,
        windows,
        additional_forward_args=mask,
        internal_batch_size=len(windows),
        return_convergence_delta=True,
    )
    for steps in range(2, MOST_STEPS):
        values, gaps = plain(n_steps=steps)
        by_feature = values.sum(dim=(0, 1)).abs().sum()
        if gaps.abs().sum() <= min(TOLERANCE * by_feature, ROW_TOLERANCE * values.abs().sum()):
            break
    return {
        "depscreen": lambda: model.explain(session, features),
        f"Captum, {steps} steps": partial(plain, n_steps=steps),
    }
