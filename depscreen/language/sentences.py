"""Cutting speech into sentences."""

import re
from collections.abc import Sequence

LONGEST_SENTENCE = 45
"""In words."""

_WORD = re.compile(r"\S+")
_STOP = re.compile(r"[.?!…。？！][\"'”’)\]]*$")
_ABBREVIATION = re.compile(r"(?i)\W*(?:dr|mr|mrs|ms|mx|prof|st|vs|approx|e\.g|i\.e)\.")
_CLOCK = re.compile(r"(?i)\d*[ap]\.m\.")


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The first and past-the-last character of each sentence. Every word is in exactly one."""
    found = list(_WORD.finditer(text))
    words = [word[0] for word in found]
    spans, start = [], 0
    for end in range(1, len(words) + 1):
        if end == len(words) or ends_sentence(words[end - 1], words[end]):
            spans += _shortened(words, start, end)
            start = end
    return [(found[first].start(), found[last - 1].end()) for first, last in spans]


def ends_sentence(word: str, following: str) -> bool:
    """Whether the word's own punctuation closes a sentence."""
    if _CLOCK.fullmatch(word):
        return following[:1].isupper()
    return bool(_STOP.search(word)) and not _ABBREVIATION.fullmatch(word)


def _shortened(words: Sequence[str], start: int, end: int) -> list[tuple[int, int]]:
    pieces = []
    while end - start > LONGEST_SENTENCE:
        reach = range(start + LONGEST_SENTENCE // 3, start + LONGEST_SENTENCE + 1)
        cut = max(reach, key=lambda index: (words[index - 1][-1] in ",;:", index))
        pieces.append((start, cut))
        start = cut
    return [*pieces, (start, end)]
