"""The tagger together with a larger network, for transcripts that name no speakers.

Where rows are not turns, only the sense of a sentence tells whose it is. The larger network was
tuned from a pretrained encoder, which knows more of that.
"""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from depscreen.errors import Declined
from depscreen.language.shipped import read_verified
from depscreen.language.tagger import Chances, Tagger, shipped_tagger
from depscreen.paths import ASSETS

FOLDER = ASSETS / "reader" / "roles"
WEIGHTS = "network.onnx"

_WORDS_JUDGED, _WORDS_AROUND = 128, 32
_LARGERS_SHARE = 0.6
_SUREST = 1 - 1e-4


class TwoOpinions(Tagger):
    """The larger network, whose log odds are averaged with those of the `smaller`."""

    def __init__(self, weights: bytes, smaller: Tagger) -> None:
        super().__init__(weights)
        self._smaller = smaller

    def chances(self, rows: Sequence[str]) -> Chances:
        both = np.array([self._smaller.chances(rows), super().chances(rows)])
        smaller, larger = np.arctanh(2 * both.clip(1 - _SUREST, _SUREST) - 1)
        return Chances(*(1 + np.tanh(smaller + _LARGERS_SHARE * (larger - smaller))) / 2)

    def _run(self, codes: NDArray[np.int64]) -> NDArray[np.float32]:
        from joblib import Parallel, delayed

        judge, starts = delayed(partial(self._judge, codes)), range(0, len(codes), _WORDS_JUDGED)
        return np.concatenate(Parallel(-1, backend="threading")(map(judge, starts)))

    def _judge(self, codes: NDArray[np.int64], start: int) -> NDArray[np.float32]:
        first = max(start - _WORDS_AROUND, 0)
        window = codes[first : start + _WORDS_JUDGED + _WORDS_AROUND]
        ((chances,),) = self._session.run(None, {"codes": window[None]})
        return chances[start - first :][:_WORDS_JUDGED]


def larger_weights() -> bytes:
    """Raises `Declined` if they are damaged."""
    return read_verified(FOLDER, WEIGHTS)[WEIGHTS]


@cache
def shipped_opinions() -> Tagger:
    """Never raises, so that the safety net runs. It is the reader that reports damage."""
    try:
        return TwoOpinions(larger_weights(), shipped_tagger())
    except Declined:
        return Tagger(None)
