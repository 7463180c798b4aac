"""Speech cut into clauses, each marked with whom and when it is about."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from depscreen.language.spelling import STOP, Word, any_of, spell
from depscreen.language.subjects import OTHER_SUBJECT, OWN_SUBJECT, is_own
from depscreen.language.tense import is_supposed, long_ago

_LONGEST_CLAUSE = 30
_SUBJECT = any_of(rf"""
    {OWN_SUBJECT.pattern}|{OTHER_SUBJECT.pattern}
    that was|(?:it|there|everything|nothing|life|things) (?:is|are|was|has|have|feels?|seems?|just)
    my (?:mood|sleep|energy|appetite|concentration|life|depression|anxiety)
""")
_ALWAYS_SUBJECT = frozenset({"i", "we", "he", "she", "they", "it"})
_JOINTS = frozenset({"but", "although", "though", "however", "because", "whereas", "yes"})
_LEAD_INS = any_of(r"""
    and|but|so|because|although|though|however|when|whenever|if|as|since|that|then|now|well|yes|no
    also|sometimes|lately|recently|honestly|actually|just|which|while|whereas|basically|overall|or
    like|before|after|until|nowadays|these days|these
""")
_SET_PHRASE = any_of(r"a while|(?:sleep\w*|slept|very|not|feeling|doing|as|pretty|really) well")
_LEADING = re.compile(rf"^(?:(?!if |when |no (?!i |not |my |it )){_LEAD_INS.pattern} )+")
_TAKES_OBJECT = any_of(r"""
    about|with|for|to|of|from|at|on|by|around|without|towards|after|than|see|miss|love|tell|thank
    let|avoid|lost|have|am|is|was|be|been|not|help|visit|leaves?|makes?|being
    \w{3,}ing(?<!thing)(?<!morning)
""")
_CONTINUES = any_of(r"""
    (?:not|never) (?:\w+ )?(?:think|believe|say|feel|like)(?: that| like)?$
    (?:feel|felt|feeling) (?:like|that|as though|as if)$|enjoy(?: \w+){0,2} (?:like|as)$
    (?:wish|things|what|how|whether|last time|where|why|than|the fact|since)$
""")


class Clause(NamedTuple):
    """`plain` leaves out a leading "and" or "well".

    `own` is False where the subject is someone else; `current`, where it is long ago or supposed.
    """

    words: Sequence[Word]
    plain: str
    own: bool
    current: bool


def clauses(words: Sequence[Word]) -> list[Clause]:
    """Cut at full stops and, since speech may have none, wherever a new subject begins."""
    parts = [part for sentence in _sentences(words) for part in _cut(sentence)]
    spelt = [spell(part) for part in parts]
    plains = [_LEADING.sub("", clause) for clause in spelt]
    return [
        Clause(part, plain, is_own(plain), not remote and not is_supposed(plain))
        for part, plain, remote in zip(parts, plains, long_ago(spelt), strict=True)
    ]


def _sentences(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    start = 0
    for index, word in enumerate([*words, Word(STOP, 0, 0)]):
        if word.plain == STOP:
            if index > start:
                yield words[start:index]
            start = index + 1


def _cut(sentence: Sequence[Word]) -> Iterator[Sequence[Word]]:
    start = 0
    for index in range(1, len(sentence)):
        cut = index if index - start >= _LONGEST_CLAUSE else start
        if _begins_clause(sentence, index):
            cut = index
            while cut > start and _leads_in(spell(sentence[max(cut - 2, 0) : cut])):
                cut -= 1
        if cut > start:
            yield sentence[start:cut]
            start = cut
    yield sentence[start:]


def _leads_in(two_words: str) -> bool:
    if _SET_PHRASE.fullmatch(two_words):
        return False
    return any(map(_LEAD_INS.fullmatch, (two_words, two_words.rpartition(" ")[2])))


def _begins_clause(sentence: Sequence[Word], index: int) -> bool:
    word, previous = sentence[index].plain, sentence[index - 1].plain
    if word in _JOINTS:
        return previous != "as"
    subject = _SUBJECT.match(spell(sentence[index : index + 4]))
    if not subject or _CONTINUES.search(spell(sentence[max(index - 4, 0) : index])):
        return False
    if word in _ALWAYS_SUBJECT:
        return True
    if word == "who":
        return previous not in {"someone", "person", "one"}
    if word == "people":
        return _leads_in(previous) or previous == "think"
    return not _TAKES_OBJECT.fullmatch(previous)
