"""Where a transcript starts a new line for each turn, its lines tell much of who spoke.

A hidden Markov chain over the sentences learns from the transcript itself how often the speaker
changes inside a line and between lines. "Mm-hm" is then the patient's for the lines around it.
"""

import math

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

_SUREST = 0.999
_ROUNDS = 3
_PRIOR_GAPS = 4
"""As if this many gaps had shown no rule, so that a short text shows none."""
_A_LINE_A_TURN = 0.85
"""The least share of line breaks at which the speaker changes."""


def in_turns(chances: Array, starts_line: NDArray[np.bool_]) -> Array:
    """Each sentence's chance of being the interviewer's. Unchanged unless lines are turns."""
    if len(chances) < 2:
        return chances
    own = np.arctanh(2 * np.clip(chances, 1 - _SUREST, _SUREST) - 1)  # Half the log odds.
    breaks, agreement = starts_line[1:], np.tanh(own[:-1]) * np.tanh(own[1:])
    changes = (1 - agreement) / 2
    for _ in range(_ROUNDS):
        between, inside = (
            (changes[gaps].sum() + _PRIOR_GAPS / 2) / (gaps.sum() + _PRIOR_GAPS)
            for gaps in (breaks, ~breaks)
        )
        ties = 1 - 2 * np.where(breaks, max(between, 0.5), min(inside, 0.5))
        before, after = _messages(own, ties), _messages(own[::-1], ties[::-1])[::-1]
        agreement = np.tanh(own + before)[:-1] * np.tanh(own + after)[1:]
        changes = (1 - ties) * (1 - agreement) / (2 * (1 + ties * agreement))
    return (1 + np.tanh(before + own + after)) / 2 if between >= _A_LINE_A_TURN else chances


def _messages(own: Array, ties: Array) -> Array:
    """What all earlier sentences say of each. A tie is 1 for one speaker, and -1 for a change."""
    messages = [0.0]
    for evidence, tie in zip(own.tolist(), ties.tolist(), strict=False):
        messages.append(math.atanh(tie * math.tanh(messages[-1] + evidence)))
    return np.array(messages)
