"""Whether a term is denied by the plain words that lead up to it."""

import re

from depscreen.language.spelling import any_of

_REACH_WORDS = 12
_NEGATOR = any_of(r"not|never|no|nothing|neither|nor|without|hardly|rarely|barely|seldom|none|zero")
_SUBJECT = any_of(r"i|it|there")
_TAKES_CLAUSE = any_of(r"think|believe|say|feel|like|that|call|find")
_LIGHT = any_of(r"""
    am|is|are|was|were|be|been|being|have|has|had|having|do|did|would|will|that|this|feel\w*|felt
    get|gets|got|getting|gotten|become|think\w*|thought\w*|believe|say|call|consider\w*|describe
    myself|me|my|seem|experienc\w+|suffer\w*|notic\w+|diagnosed|make|makes|made|find|found|related
    a|an|any|the|of|to|at|all|about|as|in|from|with|for|like|or|even|ever|longer|much|too|so|very
    \w+ly|quite|real|major|particular|such|reasons?|cause|signs?|symptoms?|history|way|bit|state
    want\w*|wish\w*|plans?|planning|intention|intend|urges?|desire|tried|try|going|person|type|sense
    attempt\w*|could|count|more|someone|who|one|prone|tend|issues?|problems?|trouble|things?
    anything|able|often|need|lot|ideas?
""")
_LIST_END = re.compile(r" n?or(?: feeling| felt| been| had| even)?$")
_NO_DENIAL = any_of(r"""
    never (?:\w+ ){1,2}(?:so|this|as|more|such)|never thought i|not (?:only|to)|no one
    (?:try|trying|tried) (?:\w+ )?not|not (?:want|like) (?:to|being|feeling)|can not (?:get|do|be)
    nothing (?:\w+ )?(?:to do|going|for)
""")
_SAME_NEGATION = re.compile(r"\b(?:no (?=not|never|nothing)|n?or (?:not|no)\b|(?<=neither or )nor)")


def denied(before: str, *, listed: re.Pattern[str]) -> bool:
    """A negation reaches across light words ("not think I have been") and across other terms of
    the `listed` kind ("not sad or hopeless"), but not into a new statement. Two cancel.
    """
    recent = " ".join(before.split()[-_REACH_WORDS:])
    if _LIST_END.search(recent):
        recent = listed.sub("or", recent)
    words = recent.split()
    start = len(words)
    while start and _lets_through(words, start - 1):
        start -= 1
    chain = " ".join(words[start:])
    if _NO_DENIAL.search(" ".join(words[max(start - 1, 0) :])):
        return False
    return len(_NEGATOR.findall(_SAME_NEGATION.sub("", chain))) % 2 == 1


def _lets_through(words: list[str], index: int) -> bool:
    word = words[index]
    if _SUBJECT.fullmatch(word):
        return bool(index and _TAKES_CLAUSE.fullmatch(words[index - 1]))
    return bool(_NEGATOR.fullmatch(word) or _LIGHT.fullmatch(word))
