"""Cutting speech into sentences, by its punctuation or else by its wording."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from depscreen.language.tagger import shipped_tagger

LONGEST_SENTENCE = 45
"""In words."""

_WORD = re.compile(r"\S+")
_PIECE = re.compile(r"(?s)\S(?:.{0,398}\S)?(?!\S)|\S{400}")
"""As much as the reader's network is sure to take in whole."""

_STOP = re.compile(r"[.?!…。？！][\"'”’)\]]*$")
_ABBREVIATION = re.compile(r"(?i)\W*(?:dr|mr|mrs|ms|mx|prof|st|vs|approx|e\.g|i\.e)\.")
_CLOCK = re.compile(r"(?i)\d*[ap]\.m\.")
_LONGEST_LEFT_WHOLE = 8
_SHORTEST_FORCED = 8


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The first and past-the-last character of each sentence. Every letter is in exactly one."""
    found = list(_WORD.finditer(text))
    words = [word[0] for word in found]
    edges = [0]
    for start, end in pairwise(punctuated_edges(words)):
        if end - start > _LONGEST_LEFT_WHOLE and lacks_stops(words[start:end]):
            ending = shipped_tagger().chances([" ".join(words[start:end])]).ending
            edges += [start + cut for cut in cuts(ending, 0.5)]
        edges.append(end)
    return [
        piece.span()
        for first, last in pairwise(edges)
        for piece in _PIECE.finditer(text, found[first].start(), found[last - 1].end())
    ]


def ends_sentence(word: str, following: str) -> bool:
    """Whether the word's own punctuation closes a sentence."""
    if _CLOCK.fullmatch(word):
        return following[:1].isupper()
    return bool(_STOP.search(word)) and not _ABBREVIATION.fullmatch(word)


def punctuated_edges(words: Sequence[str]) -> list[int]:
    """Where each sentence starts, going by punctuation alone, and where the last one ends."""
    inner = (index for index, pair in enumerate(pairwise(words), 1) if ends_sentence(*pair))
    return [0, *inner, len(words)] if words else []


def lacks_stops(words: Sequence[str]) -> bool:
    """Whether what punctuation makes one sentence may be several."""
    return len(words) > LONGEST_SENTENCE or not _STOP.search(words[-1])


def cuts(ending: NDArray[np.float32], least_chance: float) -> list[int]:
    """Where a new sentence starts among words with these chances of ending one."""
    likely = (np.flatnonzero(ending[:-1] > least_chance) + 1).tolist()
    forced = []
    for start, end in pairwise([0, *likely, len(ending)]):
        while end - start > LONGEST_SENTENCE:
            last = min(start + LONGEST_SENTENCE, end - _SHORTEST_FORCED)
            start = last - int(ending[start + _SHORTEST_FORCED - 1 : last][::-1].argmax())
            forced.append(start)
    return sorted([*likely, *forced])
