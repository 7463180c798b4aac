"""The passages that a sentence encoder is given, and the marks that go beside their embeddings."""

import re
import textwrap
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from depscreen.errors import Declined
from depscreen.features.text.symptoms import (
    CORE,
    NOT_DISCUSSED,
    SLIGHT,
    is_explained,
    symptom_levels,
)
from depscreen.language.quotation import Quotation
from depscreen.language.reading import Reading, Sentence
from depscreen.language.spelling import STOP, Speech
from depscreen.session import Transcript, Turn

_FEWEST_BYTES = 50
"""About ten words in UTF-8, whether or not the script puts spaces between them."""
_SENTENCE = re.compile(r"[^\W_][^.!?。！？।؟]*[.!?。！？।؟]?")
_SPACE_IN_CJK = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uffef]) (?=[\u3000-\u9fff\uff00-\uffef])")
_LONGEST_SENTENCE = 300
_SAME_MEANING = 0.92
_STRONG = 2.5


class Tone(NamedTuple):
    """What the reader found in a passage. Packs hold a weight for each, in this order."""

    low: bool = False
    bodily_symptom: bool = False
    worry: bool = False
    denies_low: bool = False
    denies_worry: bool = False
    well: bool = False
    strong: bool = False
    mild: bool = False

    @property
    def reassuring(self) -> bool:
        return self.well and not (self.low or self.bodily_symptom or self.worry)


class Excerpt(NamedTuple):
    """`plain` is what is embedded."""

    quotation: Quotation
    plain: str
    tone: Tone = Tone()


def mood_excerpts(reading: Reading) -> list[Excerpt]:
    """The sentences that admit or deny a symptom. Raises `Declined` where there is none."""
    levels = symptom_levels(reading)
    excerpts = [
        Excerpt(each.quotation, Speech([Turn(each.text)]).plain.strip(f" {STOP}"), _tone(each))
        for each, shares in zip(levels.sentences, levels.shares, strict=True)
        if shares.any()
    ]
    if not excerpts:
        raise Declined(NOT_DISCUSSED)
    return excerpts


def all_excerpts(transcript: Transcript) -> list[Excerpt]:
    """Every distinct sentence, in any language. Raises `Declined` where they come to too little."""
    speech = Speech(transcript.said_by("participant"))
    excerpts: dict[str, Excerpt] = {}
    for match in _SENTENCE.finditer(speech.text):
        start_s, _ = speech.times_s(*match.span())
        for text in textwrap.wrap(_SPACE_IN_CJK.sub("", match[0]), _LONGEST_SENTENCE):
            plain = text.replace("’", "'")
            excerpts.setdefault(plain, Excerpt(Quotation(text=text, start_s=start_s), plain))
    if len("".join(excerpts).encode(errors="replace")) < _FEWEST_BYTES:
        raise Declined("The participant says too little to judge. Ask for a few sentences more.")
    return list(excerpts.values())


def first_sayings(vectors: NDArray[np.float32], stances: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The rows that do not restate an earlier row: nearly the same unit vector, the same stance."""
    alike = (vectors @ vectors.T >= _SAME_MEANING) & (stances[:, None] == stances)
    return np.flatnonzero(~np.tril(alike, -1).any(axis=1))


def _tone(sentence: Sentence) -> Tone:
    mentions = sentence.marks.mentions
    present = [m for m in mentions if m.stance == "present" and not is_explained(sentence, m)]
    degree = max((each.degree for each in present), default=2)
    return Tone(
        low=any(each.symptom in CORE for each in present),
        bodily_symptom=any(each.symptom not in CORE for each in present),
        worry="anxiety" in sentence.marks.topics,
        well=any(each.stance == "denied" for each in mentions),
        strong=degree >= _STRONG,
        mild=degree < SLIGHT,
    )
