"""Integrated gradients through Captum, with as many steps as the completeness error asks for."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import torch
from captum.attr import IntegratedGradients
from torch import Tensor

TOLERANCE = 0.01
"""The largest completeness error that is accepted."""
ROW_TOLERANCE = 0.002
"""Rows' own gaps, which can cancel in the total, as a share of all absolute attributions."""
MOST_STEPS = 1024
_MOST_THREADS = 4


class Attribution(NamedTuple):
    """`values` has the shape of the inputs. `steps` is the most that any row took."""

    values: Tensor
    completeness_error: float
    steps: int


def _sum_rows(values: Tensor) -> Tensor:
    return values.sum(dim=0)


def integrate(
    forward: Callable[..., Tensor],
    inputs: Tensor,
    baseline: Tensor,
    *,
    mask: Tensor | None = None,
    by_feature: Callable[[Tensor], Tensor] = _sum_rows,
    steps: int = 64,
    batch_size: int = 32,
) -> Attribution:
    """Attribute the sum of the rows' logits to `inputs`, shape (rows, ...).

    `forward` gives one logit a row and treats rows independently. It also gets the rows of `mask`,
    if there is one. `baseline`, shape (1, ...), serves every row. `by_feature` turns attributions
    into each feature's signed sum; by default every element of a row is a feature. The completeness
    error is the gap between the attributions' sum and the change in the logit, over the summed
    absolute values of those signed sums.

    Gauss-Legendre quadrature starts with `steps` points, and the rows with the widest gaps are
    redone with twice as many until the error is within `TOLERANCE`. The default suits networks
    with kinks (ReLU, max-pooling); a smooth one needs only a few. At most `batch_size` rows pass
    through `forward` at once, in each of a few threads: torch shares out small layers poorly.
    """
    method, values = IntegratedGradients(forward), torch.empty_like(inputs)
    gaps = torch.empty(len(inputs))
    at_baseline = _baseline_logits(forward, baseline, mask, batch_size).expand(len(inputs))

    def attribute(part: Tensor, steps: int) -> None:
        extras = () if mask is None else (mask[part],)
        values[part] = method.attribute(
            inputs[part],
            baseline,
            additional_forward_args=extras or None,
            n_steps=steps,
            method="gausslegendre",
            internal_batch_size=batch_size,
        ).to(values.dtype)
        change = _logits(forward, inputs[part], extras, batch_size) - at_baseline[part]
        gaps[part] = values[part].flatten(1).sum(dim=1) - change

    rows = torch.arange(len(inputs))
    while True:
        with ThreadPoolExecutor(min(torch.get_num_threads(), _MOST_THREADS)) as pool:
            list(pool.map(partial(attribute, steps=steps), rows.split(batch_size)))
        size = float(by_feature(values).abs().sum())
        error = abs(float(gaps.sum())) / size if size else 0.0
        allowed = min(TOLERANCE * size, ROW_TOLERANCE * float(torch.linalg.vector_norm(values, 1)))
        if not size or gaps.abs().sum() <= allowed or 2 * steps > MOST_STEPS:
            return Attribution(values, error, steps)
        rows, steps = _widest(gaps.abs(), leaving=0.75 * allowed), 2 * steps


def _widest(gaps: Tensor, *, leaving: float) -> Tensor:
    """The fewest rows without which the other gaps add up to at most `leaving`."""
    ordered, rows = gaps.sort()
    return rows[ordered.cumsum(dim=0) > leaving]


@torch.no_grad()
def _logits(
    forward: Callable[..., Tensor], inputs: Tensor, extras: tuple[Tensor, ...], batch_size: int
) -> Tensor:
    batches = zip(*(tensor.split(batch_size) for tensor in (inputs, *extras)), strict=True)
    return torch.cat([forward(*batch).flatten() for batch in batches])


def _baseline_logits(
    forward: Callable[..., Tensor], baseline: Tensor, mask: Tensor | None, batch_size: int
) -> Tensor:
    """The baseline's logit for every row, computed once for each distinct mask."""
    if mask is None:
        return _logits(forward, baseline, (), batch_size)
    masks, which = mask.unique(dim=0, return_inverse=True)
    copies = baseline.expand(len(masks), *baseline.shape[1:])
    return _logits(forward, copies, (masks,), batch_size)[which]
