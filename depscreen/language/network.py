"""The reader's network, which ships with depscreen and runs on ONNX Runtime."""

import hashlib
import json
import threading
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from depscreen.errors import Declined
from depscreen.language.labels import HEADS
from depscreen.language.windows import Framer, Window
from depscreen.paths import ASSETS
from depscreen.progress import Progress, silent

FOLDER = ASSETS / "reader" / "symptoms"
WEIGHTS, VOCABULARY, DIGESTS = "network.onnx", "tokenizer.json", "digests.json"

_WINDOWS_A_STEP = 64
_LOADING = threading.Lock()

Logits = dict[str, NDArray[np.float32]]
"""For each of `HEADS`, a row a sentence."""


class ReaderNetwork:
    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        try:
            files = {name: (folder / name).read_bytes() for name in (WEIGHTS, VOCABULARY)}
            whole = digests(files) == json.loads((folder / DIGESTS).read_bytes())
        except (OSError, ValueError):
            whole = False
        if not whole:
            raise Declined("The files of the reader are damaged. Install depscreen again.")
        self.framer = Framer(Tokenizer.from_buffer(files[VOCABULARY]))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(files[WEIGHTS], options)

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


def digests(files: dict[str, bytes]) -> dict[str, str]:
    return {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}


def load_network() -> ReaderNetwork:
    """Raises `Declined` if its files are damaged."""
    with _LOADING:
        return _load(FOLDER)


_load = cache(ReaderNetwork)
