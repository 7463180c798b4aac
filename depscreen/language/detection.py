"""Which language a text is in."""

import re
from functools import cache
from typing import Any

from depscreen.language.tagger import shipped_tagger, word_key

ENGLISH = "en"
UNKNOWN = "un"

_LANGUAGES = """
    af Afrikaans, am Amharic, ar Arabic, az Azerbaijani, bg Bulgarian, bn Bengali, ca Catalan,
    cs Czech, cy Welsh, da Danish, de German, el Greek, en English, es Spanish, et Estonian,
    eu Basque, fa Persian, fi Finnish, fr French, ga Irish, gl Galician, gu Gujarati, ha Hausa,
    he Hebrew, hi Hindi, hr Croatian, hu Hungarian, hy Armenian, id Indonesian, ig Igbo,
    is Icelandic, it Italian, ja Japanese, ka Georgian, kk Kazakh, km Khmer, kn Kannada, ko Korean,
    ku Kurdish, lo Lao, lt Lithuanian, lv Latvian, mk Macedonian, ml Malayalam, mn Mongolian,
    mr Marathi, ms Malay, my Burmese, ne Nepali, nl Dutch, no Norwegian, pa Punjabi, pl Polish,
    ps Pashto, pt Portuguese, ro Romanian, ru Russian, si Sinhala, sk Slovak, sl Slovenian,
    so Somali, sq Albanian, sr Serbian, sv Swedish, sw Swahili, ta Tamil, te Telugu, th Thai,
    tl Tagalog, tr Turkish, uk Ukrainian, ur Urdu, uz Uzbek, vi Vietnamese, xh Xhosa, yo Yoruba,
    zh Chinese, zu Zulu"""
_NAMES = dict(re.findall(r"(\w+) (\w+)", _LANGUAGES))
_PLAINLY_ENGLISH = 0.75
_PROBABLY_ENGLISH = 0.4
"""Shares of a text's words that are common in spoken English."""

_SURE, _UNLIKELY = 0.6, 0.1
_MOST_CHARACTERS = 5_000
_FEWEST_WORDS_TO_JUDGE = 3
_FEWEST_WORDS_IN_A_REMARK = 5
_SPEAKS_OF_SELF = re.compile(
    r"(?i)\b(?:je (?:ne?|suis|veux|me|vais)|j'ai|j'en|quiero|estoy|tengo|puedo|aguanto|me siento"
    r"|ich|nicht|não|quero|voglio|chcę|jestem|mogę|tôi)\b"
)
"""Telltale words, for remarks that are too short for the detector."""

_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u02ff\u1e00-\u1eff\ufb00-\ufb06]{2}|[\u3400-\u9fff]")


def detect_language(text: str) -> str:
    """The ISO 639-1 code of the main language, or `UNKNOWN` where it is merely not English.

    An answer too short to give a sign of another language is English. Plain English is known by
    its words alone, which spares loading the detector.
    """
    words = [word for word in text.lower().split() if word_key(word)]
    # Chinese, Japanese and Thai put no spaces between words, so a long stretch counts for more.
    weights = [1 if word.isascii() else max(1, len(word) // 4) for word in words]
    known = sum(map(shipped_tagger().knows, words))
    if known >= _PLAINLY_ENGLISH * sum(weights):
        return ENGLISH
    varied = " ".join(dict.fromkeys(words))[:_MOST_CHARACTERS]
    if len(words) < _FEWEST_WORDS_TO_JUDGE and varied.isascii():
        return ENGLISH
    code, chance = _detector().classify(varied)
    if chance >= _SURE or code == ENGLISH or _OTHER_SCRIPT.search(varied):
        return code
    return ENGLISH if known >= _PROBABLY_ENGLISH * len(words) else UNKNOWN


def has_foreign_remark(text: str) -> bool:
    """Whether there is another script, or a sentence that is surely in another language."""
    if _OTHER_SCRIPT.search(text) or _SPEAKS_OF_SELF.search(text):
        return True
    return any(map(_is_foreign_phrase, re.split(r"[.?!,;:]", text))) or any(
        len(sentence.split()) >= _FEWEST_WORDS_IN_A_REMARK
        and detect_language(sentence) not in (ENGLISH, UNKNOWN)
        for sentence in re.split(r"[.?!]", text)
    )


def language_name(code: str) -> str:
    """The language's name in English."""
    return _NAMES.get(code, "an unidentified language")


def _is_foreign_phrase(phrase: str) -> bool:
    """Less names and compounds, half of it is not common English, and the detector agrees."""
    written = [word for word in phrase.split() if word_key(word) and "-" not in word]
    words = [word.lower() for word in written[:1] + [w for w in written[1:] if not w.istitle()]]
    strange = {word for word in words if not shipped_tagger().knows(word)}
    if len(strange) < max(2, len(words) / 2):
        return False
    chances = dict(_detector().rank(" ".join(words)[:_MOST_CHARACTERS]))
    telling = max(chances.values()) >= _SURE or len(words) >= _FEWEST_WORDS_TO_JUDGE
    return telling and chances[ENGLISH] < _UNLIKELY


@cache
def _detector() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    detector = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    detector.set_languages(list(_NAMES))
    return detector
