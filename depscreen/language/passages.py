"""What the participant says of their own mood, sleep, energy, interest and worry, now."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from depscreen.language import lexicon
from depscreen.language.clauses import Clause, clauses
from depscreen.language.negation import denied
from depscreen.language.quotation import Quotation
from depscreen.language.spelling import Speech
from depscreen.language.subjects import belongs_to_another
from depscreen.session import Turn

_BODILY_TALK_MENTIONS = 2
_BODILY_TALK_SHARE = 0.007
_LOW_PASSAGES_BESIDE_ILLNESS = 2
_NEARBY_CLAUSES = 2


class MoodPassage(NamedTuple):
    """One clause. `affirms` and `denies` hold names from `lexicon.SYMPTOMS`."""

    quotation: Quotation
    plain: str
    affirms: frozenset[str] = frozenset()
    denies: frozenset[str] = frozenset()
    well: bool = False

    @property
    def names_a_state(self) -> bool:
        """False for looser talk of feelings, which counts only beside a passage that does."""
        return bool(self.affirms or self.denies or self.well)


class Selection(NamedTuple):
    """`set_aside` names a symptom, but of someone else, of long ago, or of a bodily complaint."""

    passages: tuple[MoodPassage, ...]
    set_aside: tuple[Quotation, ...]


def select_passages(turns: Sequence[Turn]) -> Selection:
    """The passages in one person's turns, in spoken order, each once however often it was said."""
    speech = Speech(turns)
    parts = _each_once(clauses(speech.words))
    reported = _within(lexicon.REPORTED, speech, parts)
    pretended = _within(lexicon.PRETENCE, speech, parts)
    found = {
        index: passage
        for index, clause in enumerate(parts)
        if (passage := _read(speech, clause)) and (passage.affirms or index not in pretended)
    }
    own = {
        index: passage
        for index, passage in found.items()
        if index not in reported and _is_own_state(parts[index])
    }
    kept = _without_bodily(own, parts)
    return Selection(
        tuple(
            passage
            for index, passage in kept.items()
            if any(near in kept and kept[near].names_a_state for near in _nearby(index))
        ),
        tuple(
            passage.quotation
            for index, passage in found.items()
            if index not in kept and passage.affirms
        ),
    )


def _each_once(parts: list[Clause]) -> list[Clause]:
    first: dict[tuple[str, bool], Clause] = {}
    for clause in parts:
        first.setdefault((clause.plain, clause.current), clause)
    return list(first.values())


def _within(pattern: re.Pattern[str], speech: Speech, parts: list[Clause]) -> set[int]:
    """The clauses that end inside a match in the text as written."""
    ends = [part.words[-1].end for part in parts]
    return {
        index
        for match in pattern.finditer(speech.text)
        for index in range(bisect_right(ends, match.start()), bisect_right(ends, match.end()))
    }


def _nearby(index: int) -> range:
    return range(index - _NEARBY_CLAUSES, index + _NEARBY_CLAUSES + 1)


def _read(speech: Speech, clause: Clause) -> MoodPassage | None:
    plain = clause.plain
    mentions = [
        (name, is_denied(match))
        for name, pattern in lexicon.SYMPTOMS.items()
        for match in pattern.finditer(plain)
    ]
    affirms = frozenset(name for name, negated in mentions if not negated)
    denies = frozenset(name for name, negated in mentions if negated)
    wellbeing = list(lexicon.WELLBEING.finditer(plain))
    if not (mentions or wellbeing or lexicon.FEELING.search(plain)):
        return None
    well = not affirms and any(
        not is_denied(match) and not lexicon.UNREAL.search(plain, 0, match.start())
        for match in wellbeing
    )
    return MoodPassage(speech.quote(clause.words), plain, affirms, denies, well)


def is_denied(match: re.Match[str]) -> bool:
    """Whether a match from `lexicon` is negated, within itself or by the words before it."""
    return bool(lexicon.NEGATED_WITHIN.match(match[0])) or denied(
        match.string[: match.start()], listed=lexicon.ANY_SYMPTOM
    )


def _is_own_state(clause: Clause) -> bool:
    plain = clause.plain
    of_another = any(
        belongs_to_another(plain[: match.start()]) for match in lexicon.ANY_SYMPTOM.finditer(plain)
    )
    beside_the_point = any(
        pattern.search(plain) for pattern in (lexicon.PASSING, lexicon.RECOVERED, lexicon.ONLOOKER)
    )
    return clause.own and clause.current and not of_another and not beside_the_point


def _without_bodily(
    passages: dict[int, MoodPassage], parts: list[Clause]
) -> dict[int, MoodPassage]:
    """Drop the tiredness, poor sleep and worry that a complaint of the body may explain.

    Those in the same clause as the complaint always go. Unless the participant also speaks of low
    mood, worthlessness or lost interest (twice, where the body is the topic), so do those near it
    or listed straight after, and all of them where the body is the topic.
    """
    bodily = {
        index: mentions
        for index, part in enumerate(parts)
        if part.own and (mentions := len(lexicon.BODILY.findall(part.plain)))
    }
    words = sum(len(part.words) for part in parts)
    is_topic = sum(bodily.values()) >= max(_BODILY_TALK_MENTIONS, _BODILY_TALK_SHARE * words)
    of_mind = {
        index
        for index, passage in passages.items()
        if passage.affirms & lexicon.CORE and not lexicon.MALAISE.search(passage.plain)
    }
    low = len(of_mind - bodily.keys()) >= (_LOW_PASSAGES_BESIDE_ILLNESS if is_topic else 1)

    def explained(index: int, passage: MoodPassage) -> bool:
        if index in of_mind or passage.denies & lexicon.CORE or passage.well:
            return False
        if low:
            return index in bodily
        return is_topic or index - 1 in dropped or any(near in bodily for near in _nearby(index))

    dropped: set[int] = set()
    for index, passage in passages.items():
        if explained(index, passage):
            dropped.add(index)
    return {index: passage for index, passage in passages.items() if index not in dropped}
