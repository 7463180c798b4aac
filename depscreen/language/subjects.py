"""Whom a clause is about. Every pattern reads the plain spelling of `spelling`."""

import re

from depscreen.language.spelling import any_of

_PEOPLE = any_of(r"""
    (?:step|grand)?(?:mother|father|mum|mom|dad|parent|son|daughter|child)s?|children|family|people
    (?:sister|brother|sibling|partner|husband|kid|aunt|uncle|cousin|niece|nephew|grandma|grandpa)s?
    wife|fianc[eé]+|ex|baby|granny|gran|nan|boss|woman|man|(?:boy|girl)?friends?|neighbou?rs?
    (?:(?:room|flat|house)?mate|colleague|coworker|patient|client|student|dog|cat|guy|character)s?
""").pattern
OTHER_SUBJECT = any_of(rf"""
    he|she|they|you|who|his|their|people|everyone|everybody|someone|somebody
    (?:my|our|his|her|their|the|a|some|many|most|other)(?: \w+){{0,2}}? {_PEOPLE}
""")
OWN_SUBJECT = any_of(r"i|we")
ASKS = any_of(r"(?:do|did|have|are|were|would|can) you|(?:is|has|been) your")

_NAMED_OTHER = re.compile(
    r"(?!i |it |there |that |this |which |.*(?:mood|life|thing|problem|feeling) )"
    r"(?:\w+ ){1,3}(?:is|was|has|seems|gets|suffers from) (?:\w+ ){0,3}"
    r"(?:depressed|depression|unhappy|anxious|worried|suicidal)\b"
)
_ONESELF = any_of(r"""
    me|myself|i|my (?:mood|sleep|energy|mental|depression|anxiety)|^you (?:just|can not)
""")
_THEIRS = any_of(rf"{_PEOPLE}(?:'s| with| who)|his|her(?! and)|their")


def is_own(clause: str) -> bool:
    """False for a question, and where someone else is the subject and the speaker has no part."""
    subject_on = clause.removeprefix("when ")
    if ASKS.search(clause):
        return False
    of_another = OTHER_SUBJECT.match(subject_on) or _NAMED_OTHER.match(subject_on)
    return not of_another or bool(_ONESELF.search(subject_on))


def belongs_to_another(before: str) -> bool:
    """Whether the words before a symptom give it to someone else, as "my sister's" does."""
    return bool(_THEIRS.search(" ".join(before.split()[-2:])))
