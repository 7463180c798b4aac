"""Transcribers' marks, and the words inside them, which are no speech but may tell of risk."""

import re
import unicodedata

_UNSEEN = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x14\x16-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e"
    r"\u2060-\u2069\ud800-\udfff\ufeff]"
)
"""Colour and control codes, bar the one that marks times in CHAT, and halves of emoji."""

STOPS = (".", "?", "!", "。", "？", "！")

_SOUND = (
    r"(?:(?:long|short|brief|both|\d+ (?:second|minute)s?) )?(?:laugh|chuckl|sigh|cough|sniff|pause"
    r"|inaudible|unintelligible|crosstalk|silence|music|applause|noise|sync|shrug|unv\b)\w*"
)
_NO_WORDS = re.compile(rf"(?i)[\W\d]*(?:{_SOUND}|unsure|unin|inaudible_speech)?[\W\d]*")
_STAND_IN = re.compile(r"(?i)(?:unclear|indistinct|redacted|name|place|location|date)[\W\d_]*")
"""Written for words that were not heard, or were masked. It may still be a speaker's label."""
_MARK = re.compile(
    r"(?i)</?([^\W\d][^<>]{0,400})>|\[([^\[\]]{0,400})\]|\{([^{}]{0,400})\}|\(\(([^()]{0,400})\)\)"
    rf"|\({_SOUND}[\d:. ]*\)|\*{_SOUND}\*|\(\d*[.:][\d.:]*\)|#\d+:\d\d:\d\d-\d+#"
    r"|\bx{3,}\b|\bscrubbed_entry\b"
)
_GESTURE = re.compile(
    r"(?i)(?:[\[{*]|\(\()(nod(?:s|ded|ding)?|shak(?:es|ing) (?:\w+ )?head)\b[\w ,.]{0,20}"
    r"(?:[\]}*]|\)\))"
)
"""A mark that is an answer, and so stays."""

_SENTENCE_SO_FAR = re.compile(r"(?<!\S)[^.?!<>\[\]]+$")
_REST_OF_SENTENCE = re.compile(r"[^.?!<>\[\]]{0,80}(?:[.?!]|(?!\S))")
_LONGEST_GUESS = 3
"""In words. A transcriber puts words that were hard to hear in brackets: "I [don't] want to"."""


def visible(text: str) -> str:
    return _UNSEEN.sub("", text).replace("\xa0", " ")


def plain(text: str) -> str:
    """One spelling for what editors and systems spell in several ways."""
    text = unicodedata.normalize("NFC", visible(text))
    return " ".join(text.replace("’", "'").replace("\x15", "").split())


def is_sound(words: str) -> bool:
    return bool(_NO_WORDS.fullmatch(words))


def without_marks(text: str) -> tuple[str, list[str]]:
    """The speech, and what each mark says that is more than a sound."""
    text = _GESTURE.sub(r"(\1)", text)
    inside = [_read(mark) for mark in _MARK.finditer(text)]
    text = re.sub(r" (?=[,.?!](?: |$))", "", " ".join(_MARK.sub(" ", text).split()))
    return text if re.search(r"\w", text) else "", [words for words in inside if words]


def _read(mark: re.Match[str]) -> str:
    """A mark's words, in their sentence where they may be part of it."""
    words = next(filter(None, mark.groups()), "").strip()
    if is_sound(words) or _STAND_IN.fullmatch(words):
        return ""
    before = _SENTENCE_SO_FAR.search(mark.string, max(mark.start() - 80, 0), mark.start())
    if not before or not before[0].strip() or len(words.split()) > _LONGEST_GUESS:
        return words
    if before[0].split()[-1].startswith(words):  # DAIC-WOZ's "window <win>", a word cut short.
        return ""
    after = _REST_OF_SENTENCE.match(mark.string, mark.end())
    return f"{before[0]}{words.rstrip('?')}{after[0] if after else ''}".strip()
