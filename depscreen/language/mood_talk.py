"""What the text model reads: the passages of a transcript, and the numbers that stand for them."""

import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from depscreen.errors import Declined
from depscreen.language import lexicon
from depscreen.language.passages import MoodPassage, Selection, select_passages
from depscreen.language.quotation import Quotation
from depscreen.language.spelling import Speech
from depscreen.language.tense import is_story
from depscreen.session import Turn

FEWEST_WORDS = 10

_FEWEST_WORDS_IN_ONE_PASSAGE = 14
_FEWEST_BYTES = 50
"""About `FEWEST_WORDS` words in UTF-8, whether or not the script puts spaces between them."""
_SENTENCE = re.compile(r"[^\W_][^.!?。！？।؟]*[.!?。！？।؟]?")
_SPACE_IN_CJK = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uffef]) (?=[\u3000-\u9fff\uff00-\uffef])")
_LONGEST_SENTENCE = 300
_SAME_MEANING = 0.92


class Marks(NamedTuple):
    """What the wording of a passage shows, beside its embedding."""

    low: bool
    bodily_symptom: bool
    worry: bool
    denies_low: bool
    denies_worry: bool
    well: bool
    strong: bool
    mild: bool


def mood_passages(turns: Sequence[Turn]) -> Selection:
    """The passages of an English transcript. Raises `Declined` where they come to too little."""
    selection = select_passages(turns)
    lengths = [len(each.plain.split()) for each in selection.passages if each.names_a_state]
    if sum(lengths) >= (FEWEST_WORDS if len(lengths) > 1 else _FEWEST_WORDS_IN_ONE_PASSAGE):
        return selection
    left_out = (
        " What concerned someone else, the past or a physical complaint was left out."
        if selection.set_aside
        else ""
    )
    raise Declined(
        "The participant says too little about their own mood, sleep, energy, interest or worry."
        f"{left_out} Ask how they have been feeling over the last two weeks."
    )


def all_sentences(turns: Sequence[Turn]) -> Selection:
    """Every distinct sentence, in any language. Raises `Declined` where they come to too little."""
    speech = Speech(turns)
    passages: dict[str, MoodPassage] = {}
    for match in _SENTENCE.finditer(speech.text):
        start_s = speech.start_s(match.start())
        for text in textwrap.wrap(_SPACE_IN_CJK.sub("", match[0]), _LONGEST_SENTENCE):
            plain = text.replace("’", "'")
            passage = MoodPassage(Quotation(text=text, start_s=start_s), plain)
            passages.setdefault(plain, passage)
    if len("".join(passages).encode(errors="replace")) < _FEWEST_BYTES:
        raise Declined("The participant says too little to judge. Ask for a few sentences more.")
    return Selection(tuple(passages.values()), ())


def marks(passage: MoodPassage) -> Marks:
    affirms, denies = passage.affirms, passage.denies
    return Marks(
        low=bool(affirms & lexicon.CORE),
        bodily_symptom=bool(affirms - lexicon.CORE - {"worry"}),
        worry="worry" in affirms,
        denies_low=bool(denies & lexicon.CORE),
        denies_worry="worry" in denies,
        well=passage.well,
        strong=bool(affirms and lexicon.STRONG.search(passage.plain)),
        mild=bool(affirms and lexicon.MILD.search(passage.plain)),
    )


def shows_depression(passage: MoodPassage) -> bool:
    """Low mood, worthlessness or lost interest that is neither called mild nor just a story."""
    marked = marks(passage)
    return marked.low and not marked.mild and not is_story(passage.plain)


def first_sayings(vectors: NDArray[np.float32], stances: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The rows that do not restate an earlier row: nearly the same unit vector, the same stance."""
    alike = (vectors @ vectors.T >= _SAME_MEANING) & (stances[:, None] == stances)
    return np.flatnonzero(~np.tril(alike, -1).any(axis=1))
