"""English as lists of phrases read it: one spelling, whether it was typed, spoken or subtitled."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from depscreen.session import Turn

STOP = "."
"""The word that stands for the end of a sentence."""

_TOKEN = re.compile(
    r"(?P<assent>\b(?:m+[- ]?hm+(?<!\bhm)|uh[- ]?huh|(?<=\()nod(?:s|ded|ding)?)\b)"
    r"|(?P<dissent>(?<=\()shak(?:es|ing) (?:\w+ )?head\b)"
    r"|(?P<filler>\b(?:u+[hm]+|uhm|e+r+m*|h?m{2,}|hm|a+h+|o+h+"
    r"|(?<!do )you\s+know(?!\s+(?:how|what))"
    r"|i\s+mean|(?:kind|sort)\s+of(?=\W+\w)|kinda|sorta)\b)"
    r"|(?P<word>\d+(?=(?-i:[A-Z]))|[^\W_]+(?:['’‘ʼ`´][^\W_]+)*)"  # A time may run into a word.
    r"|(?P<stop>(?<!\.)\.(?![.\d])|[!?;])",
    re.IGNORECASE,
)
_STANDS_FOR = {"stop": STOP, "assent": "yes", "dissent": "no"}
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ`´", "'"))
_NEGATED = re.compile(r"(do|does|did|is|are|was|were|has|have|had|could|would|should)n'?t")
_CONTRACTED = re.compile(
    r"(i|you|we|they|he|she|it|that|there|who|what|\w+thing|life|mood|sleep|appetite|energy)'(\w+)"
)
_ENDINGS = {"m": "am", "ve": "have", "re": "are", "s": "is", "d": "would", "ll": "will"}
_SPELLINGS = {
    "can't": "can not", "cant": "can not", "cannot": "can not", "won't": "will not",
    "wont": "will not", "ain't": "am not", "im": "i am", "ive": "i have", "wanna": "want to",
    "gonna": "going to", "dunno": "do not know", "anymore": "any more", "alot": "a lot",
    "abit": "a bit", "yeah": "yes", "yep": "yes", "yup": "yes", "yea": "yes", "aye": "yes",
    "nope": "no", "nah": "no", "okay": "ok", "cos": "because", "cuz": "because",
    "noone": "no one", "nobody": "no one",
}  # fmt: skip
_LONGEST_STUTTER = 3


def any_of(phrases: str) -> re.Pattern[str]:
    """A pattern for whole words, from alternatives that are parted by `|` or by a new line."""
    lines = (line.strip() for line in phrases.strip().splitlines())
    return re.compile(rf"\b(?:{'|'.join(lines)})\b")


class Word(NamedTuple):
    """A word in its plain spelling, and where it lies in the text as written."""

    plain: str
    start: int
    end: int


class Speech:
    """Turns read as one stream, so that it does not matter where they were cut.

    `words` are lower-case, with contractions spelt out and without fillers or stutters.
    """

    def __init__(self, turns: Sequence[Turn]) -> None:
        texts = [" ".join(turn.text.split()) for turn in turns]
        self._turns = turns
        self._offsets = list(accumulate((len(text) + 1 for text in texts), initial=0))
        self.text = " ".join(texts)
        self.words = _without_stutters(_words(self.text))
        self.plain = " ".join(word.plain for word in self.words)

    def times_s(self, start: int, end: int) -> tuple[float | None, float | None]:
        """When the turns that hold this range of `text` begin and end."""
        first, last = (self._turns[bisect_right(self._offsets, at) - 1] for at in (start, end - 1))
        return first.start_s, last.end_s


def _words(text: str) -> Iterator[Word]:
    for token in _TOKEN.finditer(text):
        if token.lastgroup == "word":
            for plain in _spelt_out(token[0].lower().translate(_APOSTROPHES)).split():
                yield Word(plain, *token.span())
        elif token.lastgroup in _STANDS_FOR:
            yield Word(_STANDS_FOR[token.lastgroup], *token.span())


def _spelt_out(word: str) -> str:
    if negated := _NEGATED.fullmatch(word):
        return f"{negated[1]} not"
    if contracted := _CONTRACTED.fullmatch(word):
        return f"{contracted[1]} {_ENDINGS.get(contracted[2], contracted[2])}"
    return _SPELLINGS.get(word, word)


def _without_stutters(words: Iterator[Word]) -> list[Word]:
    kept: list[Word] = []
    plain: list[str] = []
    for word in words:
        kept.append(word)
        plain.append(word.plain)
        for length in range(1, _LONGEST_STUTTER + 1):
            if plain[-length:] == plain[-2 * length : -length]:
                del kept[-length:], plain[-length:]
                break
    return kept
