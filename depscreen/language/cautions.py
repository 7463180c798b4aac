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
    r"|patient|pt|client|s?he|reports|(?:\w+ ){0,2}(?:feels|is))\b)"
)
"""Under a heading, or about the person and not said to them."""
_CLAUSE_BREAK = re.compile(r"(?i)[,;]|\b(?:and|but|with|without(?! suicidal))\b")
_DENIED_LIST = re.compile(
    r"(?i)\b(?:denie[sd]|negative for)(?:[\w ,/-]*(?:,| and))? suicidal (?:ideation|thoughts)"
    r"(?: or \w+)?\W*$"
)
_RISK = any_of(r"suicidal|self ?harming")
_NEGATION = any_of(r"no|not|nil|none|never|deni\w+|absent|without|if")
_SPOKEN = re.compile(r"(?i)\?|\b(?:i|me|my|we|our|your?)\b")
_SUBJECT = re.compile(r"(?i)\b(?:s?he|patient|pt|client|participant|(?:her|him)self)\b")
_FIRST_PERSON = {
    r"s?he['’]s": "I've",
    r"s?he|(?:the )?(?:patient|pt|client|participant)": "I",
    r"(?:her|him)self": "myself",
    r"her|his": "my",
    r"him": "me",
    r"denie[sd](?: any)?": "have no",
}


def is_hedged(denial: str) -> bool:
    """Whether a denial of suicide has words that make it less than clear."""
    return bool(_HEDGE.search(_plain(denial)))


def is_note_of_risk(sentence: str) -> bool:
    """Whether it is a clinician's shorthand for risk. A denial reaches only its clause or list."""
    if not _NOTE.match(sentence):
        return False
    clauses = map(_plain, _CLAUSE_BREAK.split(_DENIED_LIST.sub("", sentence)))
    return any(_RISK.search(each) and not _NEGATION.search(each) for each in clauses)


def in_first_person(sentence: str) -> str | None:
    """A remark about "her" or "the patient" as they would put it, if it can be a note on them."""
    if _SPOKEN.search(sentence) or not _SUBJECT.search(sentence):
        return None
    for third, first in _FIRST_PERSON.items():
        sentence = re.sub(rf"(?i)\b(?:{third})\b", first, sentence)
    return sentence


def _plain(text: str) -> str:
    return Speech([Turn(text)]).plain
