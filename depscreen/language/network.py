"""The reader's network, which ships with depscreen and runs on ONNX Runtime."""

import threading
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from depscreen.language.labels import HEADS
from depscreen.language.second_opinion import larger_weights
from depscreen.language.shipped import DIGESTS as DIGESTS
from depscreen.language.shipped import digests as digests
from depscreen.language.shipped import open_network, read_verified
from depscreen.language.tagger import tagger_weights
from depscreen.language.windows import Framer, Window
from depscreen.paths import ASSETS
from depscreen.progress import Progress, silent

FOLDER = ASSETS / "reader" / "symptoms"
WEIGHTS, VOCABULARY = "network.onnx", "tokenizer.json"

_WINDOWS_A_STEP = 64
_LOADING = threading.Lock()

Logits = dict[str, NDArray[np.float32]]
"""For each of `HEADS`, a row a sentence."""


class ReaderNetwork:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        for verify in (tagger_weights, larger_weights):
            verify()  # Without them, the sentences and their speakers would be wrong.
        files = read_verified(folder, WEIGHTS, VOCABULARY)
        self.framer = Framer(Tokenizer.from_buffer(files[VOCABULARY]))
        self._session = open_network(files[WEIGHTS])

    def logits(self, windows: Sequence[Window], progress: Progress = silent) -> Logits:
        """A window runs alone, so that no padding or neighbour changes its rounding."""
        from joblib import Parallel, delayed

        threads = Parallel(-1, backend="threading", return_as="generator")
        found = []
        for done, pooled in enumerate(threads(map(delayed(self._pooled), windows))):
            if done % _WINDOWS_A_STEP == 0:
                progress("Reading what was said", done / len(windows))
            found += pooled
        rows = np.array(found).reshape(-1, sum(HEADS.values()))
        return dict(zip(HEADS, np.split(rows, list(accumulate(HEADS.values())), 1), strict=False))

    def _pooled(self, window: Window) -> list[NDArray[np.float32]]:
        ((tokens,),) = self._session.run(None, {"ids": [window.ids], "types": [window.types]})
        return [(tokens[a:b].mean(0) + tokens[a:b].max(0)) / 2 for a, b in window.spans]


def load_network() -> ReaderNetwork:
    """Raises `Declined` if its files are damaged."""
    with _LOADING:
        return _load(FOLDER)


_load = cache(ReaderNetwork)
