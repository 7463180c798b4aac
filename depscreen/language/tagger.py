"""A small network that says of each word who probably spoke it, and whether a sentence ends there.

`scripts/speakers/train.py` makes it. It reads English with or without punctuation, capitals and
line breaks.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from depscreen.errors import Declined
from depscreen.language.shipped import open_network, read_verified
from depscreen.paths import ASSETS

FOLDER = ASSETS / "reader" / "speakers"
WEIGHTS = "tagger.onnx"
UNKNOWN_WORD = 0
PUNCTUATION = {",": 1, ";": 1, ":": 1, ".": 2, "!": 2, "?": 3, "-": 4, "–": 4, "—": 4, "…": 4}
_MOST_WORDS_AT_ONCE = 20_000
_LEAST_KNOWN_SHARE = 0.5
"""Speech with fewer known words than this is not English."""


class Chances(NamedTuple):
    """For each word, the chance that the interviewer says it and that it ends a sentence."""

    interviewer: NDArray[np.float32]
    ending: NDArray[np.float32]


class Tagger:
    """The network, with its vocabulary and the chance above which words are the interviewer's.

    Without weights it knows no word, and so leaves all speech whole.
    """

    def __init__(self, weights: bytes | None) -> None:
        stored = {"vocabulary": "", "threshold": "1"}
        if weights:
            self._session = open_network(weights)
            stored = self._session.get_modelmeta().custom_metadata_map
        self._vocabulary = numbered(stored["vocabulary"].split())
        self.threshold = float(stored["threshold"])

    def knows(self, word: str) -> bool:
        """Whether it is one of some 6,000 words that are common in English consultations."""
        return word_key(word) in self._vocabulary

    def chances(self, rows: Sequence[str]) -> Chances:
        """For the words of all rows in order, as `str.split` cuts them. Zero if not English."""
        codes = encode(rows, self._vocabulary)
        if (codes[:, 0] != UNKNOWN_WORD).sum() <= _LEAST_KNOWN_SHARE * len(codes):
            return Chances(*np.zeros((2, len(codes)), np.float32))
        return Chances(*self._run(codes).T)

    def _run(self, codes: NDArray[np.int64]) -> NDArray[np.float32]:
        parts = np.array_split(codes, 1 + len(codes) // _MOST_WORDS_AT_ONCE)
        found = [self._session.run(None, {"codes": part[None]})[0][0] for part in parts]
        return np.concatenate(found)


def tagger_weights() -> bytes:
    """Raises `Declined` if they are damaged."""
    return read_verified(FOLDER, WEIGHTS)[WEIGHTS]


@cache
def shipped_tagger() -> Tagger:
    """Never raises, so that the safety net runs. It is the reader that reports damage."""
    try:
        return Tagger(tagger_weights())
    except Declined:
        return Tagger(None)


def numbered(vocabulary: Sequence[str]) -> dict[str, int]:
    return {key: number for number, key in enumerate(vocabulary, UNKNOWN_WORD + 1)}


def word_key(word: str) -> str:
    """A word as the vocabulary spells it: `dont` for "Don't,", and `0` for any number."""
    return re.sub(r"\d+", "0", re.sub(r"[\W_]", "", word.lower()))


def encode(rows: Sequence[str], vocabulary: Mapping[str, int]) -> NDArray[np.int64]:
    """Shape (words, 4): the word, its punctuation, whether it has a capital, and starts a row."""
    codes = [
        (
            vocabulary.get(word_key(word), UNKNOWN_WORD),
            PUNCTUATION.get(word.rstrip("\"'”’)").replace("...", "…")[-1:], 0),
            word.lstrip("\"'“‘(-")[:1].isupper(),
            place == 0,
        )
        for row in rows
        for place, word in enumerate(row.split())
    ]
    return np.array(codes, np.int64).reshape(-1, 4)
