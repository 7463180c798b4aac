"""When a clause is about. Every pattern reads the plain spelling of `spelling`."""

from collections.abc import Sequence

from depscreen.language.spelling import any_of
from depscreen.language.subjects import OWN_SUBJECT

_STORY_CLAUSES = 3
_LONG_AGO = any_of(r"""
    (?:years?|decades?|long time|ages|long) (?:ago|back)|last (?:year|winter|summer|spring|autumn)
    (?:when|while) i was (?:\d+|\w+teen|twenty|thirty|young\w*|little|pregnant|a \w+|in|at)
    as a (?:child|kid|teen\w*|student|boy|girl)|at (?:the|that) time
    in my (?:teens|twenties|thirties|forties|youth|[2-5]0s)
    (?:in|during|at) (?:high school|college|university|uni|school|childhood)(?! (?:now|today|this))
    (?:in|was) (?:19|20)\d\d|in (?:two thousand|twenty \w+|nineteen \w+)|back (?:then|in|when)
    in the past(?! (?:\w+ ){0,2}(?:days?|weeks?|months?|fortnight))|(?<!than )previously|history of
    (?<!am )(?<!not )(?<!get )(?<!got )used to|growing up|after (?:my|the) (?:\w+ ){1,2}was born
""")
_OVER_IN_ANY_TENSE = any_of(r"in the past|previously|history of|ago")
_COMPARES_WITH_THEN = any_of(r"""
    (?:things|like|as|than|what) (?:that )?(?:i|it) used to|used to (?:\w+ )?(?:enjoy|love)
""")
_NOW = any_of(r"""
    now|nowadays|still|since|again|lately|recently|currently|these days|today|yesterday|any more
    no longer|at the moment|(?:this|last|past) (?:\w+ ){0,2}(?:weeks?|month|fortnight|days|night)
""")
_PAST_TENSE = any_of(r"""
    was|were|(?<!have )had|did|could|would|used to
    (?<!have )(?:felt|got|went|lost|slept|thought|became|took)
    (?:i|it|and) (?:just |really |\w+ly )?\w{2,}[^e]ed|died|passed away|left|hit|broke|moved|ended
""")
_PRESENT_TENSE = any_of(r"am|is|are|do|does|can|feel|have|has|keep|get")
_HEDGE = any_of(r"(?:\w+ )?(?:i (?:think|guess|suppose|remember|believe|do not know)|yes|no)")
_SUPPOSED = any_of(r"(?:\w+ )?(?:if(?! i am (?:being )?honest| anything)|unless|in case|should i)")


def is_supposed(clause: str) -> bool:
    return bool(_SUPPOSED.match(clause))


def is_story(clause: str) -> bool:
    """Whether it is in the past tense, with nothing to show that this was recent."""
    return bool(_PAST_TENSE.search(clause)) and not (
        _NOW.search(clause) or _PRESENT_TENSE.search(clause)
    )


def long_ago(clauses: Sequence[str]) -> list[bool]:
    """A date or an occasion holds for the clauses around it, while they keep to the past tense."""
    now = [bool(_NOW.search(clause)) for clause in clauses]
    past = [bool(_PAST_TENSE.search(clause)) for clause in clauses]
    remote = [False] * len(clauses)
    holding = False
    for index, clause in enumerate(clauses):
        present = now[index] or (not past[index] and _is_present(clause))
        occasion = past[index] and clause.startswith("when ")
        dated = _LONG_AGO.search(clause) or (
            occasion and not any(now[max(index - 2, 0) : index + 2])
        )
        over = not now[index] and (not present or _OVER_IN_ANY_TENSE.search(clause))
        if dated and over and not _COMPARES_WITH_THEN.search(clause):
            holding = remote[index] = True
            for earlier in reversed(range(max(index - _STORY_CLAUSES, 0), index)):
                if not past[earlier] or now[earlier]:
                    break
                remote[earlier] = True
        elif present:
            holding = False
        else:
            remote[index] = holding and (past[index] or not OWN_SUBJECT.search(clause))
    return remote


def _is_present(clause: str) -> bool:
    return bool(_PRESENT_TENSE.search(clause)) and not _HEDGE.fullmatch(clause)
