"""Wordings that are at least a hint, whatever the network makes of them."""

import re

from depscreen.language.spelling import Speech, any_of
from depscreen.session import Turn

_HEDGE = any_of(r"""
    not (?:recently|lately)|the (?:nerve|guts|courage)
    not say i have never|but i (?:do )?(?:wonder|wish)
""")
_NOTE = re.compile(
    r"(?i)(?!.*\byour?\b)\W*(?:[^:]{1,40}:|(?:impression|assessment|summary|risk|plan|notes?"
    r"|patient|pt|client|s?he|reports|feels|is)\b)"
)
"""Under a heading, or about the person and not said to them."""
_CLAUSE_BREAK = re.compile(r"(?i)[,;]|\b(?:and|but|with|without(?! suicidal))\b")
_RISK = any_of(r"suicidal|self ?harming")
_NEGATION = any_of(r"no|not|nil|none|never|deni\w+|absent|without|if")


def is_hedged(denial: str) -> bool:
    """Whether a denial of suicide has words that make it less than clear."""
    return bool(_HEDGE.search(_plain(denial)))


def is_note_of_risk(sentence: str) -> bool:
    """Whether it is a clinician's shorthand for risk. A denial reaches only its own clause."""
    clauses = map(_plain, _CLAUSE_BREAK.split(sentence)) if _NOTE.match(sentence) else ()
    return any(_RISK.search(each) and not _NEGATION.search(each) for each in clauses)


def _plain(text: str) -> str:
    return Speech([Turn(text)]).plain
