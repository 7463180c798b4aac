"""Which language a text is in."""

import re

import pycld2

ENGLISH = "en"
UNKNOWN = "un"

_ISO_CODES = {"iw": "he", "jw": "jv", "sco": ENGLISH}
_NAMES = {
    _ISO_CODES.get(code, code): name.replace("_", " ").title()
    for name, code in reversed(pycld2.LANGUAGES)
} | {ENGLISH: "English", UNKNOWN: "an unidentified language"}
_EVERYDAY_ENGLISH = frozenset(
    """i i'm i've my you it it's the and but not yes yeah okay ok um uh is was have been to of that
    with just really very feel feeling fine good bad sad tired don't can't sometimes never day days
    depressed suicidal""".split()  # noqa: SIM905
)
_ENGLISH_SHARE = 0.4
_FEWEST_WORDS_TO_JUDGE = 3
_FEWEST_WORDS_IN_A_REMARK = 5
_SPEAKS_OF_SELF = re.compile(
    r"(?i)\b(?:je (?:ne?|suis|veux|me|vais)|j'ai|j'en|quiero|estoy|tengo|puedo|aguanto|me siento"
    r"|ich|nicht|não|quero|voglio|chcę|jestem|mogę|tôi)\b"
)
"""Telltale words, for remarks that are too short for the detector."""

_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u02ff\u1e00-\u1eff\ufb00-\ufb06]{2}")


def detect_language(text: str) -> str:
    """The ISO 639-1 code of the main language, or `UNKNOWN` where it is merely not English.

    An answer too short to give a sign of another language is English.
    """
    printable = "".join(sign if sign.isprintable() else " " for sign in text).replace("’", "'")
    words = [word.strip(".,!?") for word in printable.lower().split()]
    everyday = sum(word in _EVERYDAY_ENGLISH for word in words)
    if everyday >= _ENGLISH_SHARE * len(words):
        return ENGLISH
    # The detector discounts repeated stretches, and can be left with nothing of a repetitive text.
    varied = " ".join(dict.fromkeys(words))
    if (code := _detect(varied, guess=False)) != UNKNOWN:
        return code
    few = sum(word.isalpha() for word in words) < _FEWEST_WORDS_TO_JUDGE
    if everyday or (few and varied.isascii()):
        return ENGLISH
    guess = _detect(varied, guess=True)
    return guess if guess == ENGLISH or not varied.isascii() else UNKNOWN


def has_foreign_remark(text: str) -> bool:
    """Whether there is another script, or a sentence that is surely in another language."""
    return bool(_OTHER_SCRIPT.search(text) or _SPEAKS_OF_SELF.search(text)) or any(
        len(sentence.split()) >= _FEWEST_WORDS_IN_A_REMARK
        and detect_language(sentence) not in (ENGLISH, UNKNOWN)
        for sentence in re.split(r"[.?!]", text)
    )


def language_name(code: str) -> str:
    """The language's name in English."""
    return _NAMES.get(code, _NAMES[UNKNOWN])


def _detect(text: str, *, guess: bool) -> str:
    _, _, ranked = pycld2.detect(text, isPlainText=True, bestEffort=guess)
    code = ranked[0][1].split("-")[0]
    return _ISO_CODES.get(code, code)
