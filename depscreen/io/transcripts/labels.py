"""Finding the speakers of a text by how its labels recur.

A label that heads several lines is a speaker, whatever it looks like: a device, a number and an
address are names too. Looks decide only for a label that is used once.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from depscreen.io.transcripts.marks import is_sound
from depscreen.io.transcripts.names import is_numbered, known_role

_NAME = r"[\w+][\w.,'’&@+*()\[\]/#| -]{0,79}?"
_COLON = re.compile(
    rf"(?:- |>> ?)?\**(?:\[(?=[^\[\]]+\]\s*[:：]))?(?P<label>{_NAME})\**\s*"
    r"(?:(?:(?<!\d)[:：]|[:：](?!\d))(?!//)\**|\t)\s*"
)
_WITHOUT_COLON = (
    re.compile(r"\[(?P<label>[^\[\]]{1,60})\]\s*"),
    re.compile(r"\((?P<label>[^()]{1,60}(?:\([^()]{1,30}\))?)\)\s*"),
    re.compile(rf"(?P<label>{_NAME}) [-–—] "),
    re.compile(rf"[*#\s]*(?P<label>{_NAME})(?<![.,])\**$"),
)
"""`[Name] words`, `(Name) words`, `Name - words`, and a name alone above its words."""

_DIRECTED = re.compile(r"(.+?)\s*(?:[(\[](.+)[)\]]|, (.+))")
_HEADING = re.compile(
    "(?i)(mood|sleep|energy|appetite|interest|worry|worries|anxiety|concentration|feelings|thoughts"
    "|stress|work|home|family|health|weight|symptoms|medication|history|plan|summary|notes?|date"
    "|time|duration|title|location|name|age|sex|gender|transcript|interview|session|edit"
    "|update|example|problem|reason|result|also|but|and|so|well|first|second|third|last|then|now"
    "|today|yesterday|tonight|mornings?|afternoons?|evenings?|nights?|day|week|weekends?|good|bad"
    "|(mon|tues|wednes|thurs|fri|satur|sun)day|ps|honestly|basically|actually|finally|lately"
    "|mostly|overall|anyway|truth|attendees|yes|yeah|yep|no|nope|okay|ok|right|sure|fine|never"
    r"|sometimes|thanks|thank you|not really|um|uh|oh|m+-?h+m+|uh-huh)[ \d]*|id"
)
_PROSE = re.compile(
    r"\S (?:is|was|are|said|says|asked|at|that|this|it|me|my|to|for|in|on|things?)(?: |$)"
    r"|(?:^| )[Ii](?:'\w+)? \w"
)
_TELEPHONE = re.compile(r"\+?[\d*() -]{7,}")
_WORDS = re.compile(r"(?:[A-Z][a-z']* )?[a-z][a-z', -]*")
"""What reads as a scrap of speech, as "all right" and "All right" do."""

_STOPS = (".", "?", "!")
_PARTICLES = ("de", "del", "der", "di", "da", "van", "von", "bin", "al", "la", "le")
_LONGEST_NAME = 6
_LEAST_STOPPED_SHARE = 0.1
_LEAST_LABELLED_SHARES = {True: 0.1, False: 0.35}
"""Of all lines, where speech is punctuated and where it is not."""


class Said(NamedTuple):
    """A line's speaker and words, and what else its label said, as in `Tom (crying):`."""

    speaker: str | None
    text: str
    direction: str = ""


def split_labels(lines: Sequence[str]) -> list[Said]:
    """Each line less its label. No line has a speaker unless the whole reads as a dialogue."""
    readings = [_read(lines, shape) for shape in (_COLON, *_WITHOUT_COLON)]
    best = max(readings, key=lambda reading: sum(bool(line.speaker) for line in reading))
    speakers = {line.speaker.casefold() for line in best if line.speaker}
    for shape in (_COLON, *_WITHOUT_COLON):  # A known speaker may be marked in a second way.
        best = [
            other if not line.speaker and (other.speaker or "").casefold() in speakers else line
            for line, other in zip(best, _split(lines, shape), strict=True)
        ]
    return best


def looks_like_name(label: str) -> bool:
    """Whether a label could be a speaker's though it does not recur."""
    if _is_plain(label):
        return True
    first, *rest = re.sub(r"\(.*\)", "", label).split() or [""]
    owned = first.endswith(("'s", "’s"))
    phrase = any(word.isalpha() and word.islower() and word not in _PARTICLES for word in rest)
    caseless = label.isalpha() and label.upper() == label.lower()
    return _could_recur(label) and (owned or not phrase) and not caseless


def _could_recur(label: str) -> bool:
    """Whether a label is anything but a heading, a sound, or the start of a sentence."""
    if len(label.split()) > _LONGEST_NAME or _HEADING.fullmatch(label) or _PROSE.search(label):
        return False
    return not is_sound(label) or bool(_TELEPHONE.fullmatch(label))


def _is_plain(label: str) -> bool:
    return bool(known_role(label)) or is_numbered(label)


def _split(lines: Sequence[str], shape: re.Pattern[str]) -> list[Said]:
    """Every line that has the shape, as if it had a speaker."""
    matches = [shape.match(line) for line in lines]
    labels = [_label(match) if match else "" for match in matches]
    uses = Counter(label.casefold() for label in labels)
    split = []
    for line, match, label in zip(lines, matches, labels, strict=True):
        speaker, direction = _undirected(label, uses)
        split.append(Said(speaker, line[match.end() :], direction) if match else Said(None, line))
    return split


def _label(match: re.Match[str]) -> str:
    label = match["label"].strip("* ")
    return label if "[" in label else label.removesuffix("]")


def _undirected(label: str, uses: Counter[str]) -> tuple[str, str]:
    """`Tom` and `crying` for `Tom (crying)`, but `Bo (Guest)` and `Chen, Bo` stay whole."""
    if (parts := _DIRECTED.fullmatch(label)) and not known_role(label):
        name, direction = parts[1], parts[2] or parts[3]
        passing = parts[2] and direction.islower() and uses[label.casefold()] == 1
        if passing or uses[name.casefold()] or _is_plain(name):
            return name, direction
    return label, ""


def _read(lines: Sequence[str], shape: re.Pattern[str]) -> list[Said]:
    split = _split(lines, shape)
    labels = [(line.speaker or "").casefold() for line in split]
    uses = Counter(filter(None, labels))
    names = {
        written.casefold()
        for written in {line.speaker for line in split if line.speaker}
        if (_could_recur if uses[written.casefold()] > 1 else looks_like_name)(written)
    }
    if shape is not _COLON:
        names = _standing_out(split, labels, names)
    elif len(names) == 1:  # Whoever answers the lone speaker time and again is a speaker too.
        answers = Counter(label for before, label in pairwise(labels) if before in names)
        names |= {label for label in uses if uses[label] == answers[label] > 1}
    read = [
        line if label in names else Said(None, whole)
        for line, label, whole in zip(split, labels, lines, strict=True)
    ]
    return read if _is_dialogue(read) else [Said(None, line) for line in lines]


def _standing_out(split: Sequence[Said], labels: Sequence[str], names: set[str]) -> set[str]:
    """Without a colon a name is hard to tell from speech, so names must take turns throughout."""
    plain = set(filter(_is_plain, names))
    uses = Counter(label for label in labels if label in names)
    speech = [line.text for line in split if line.text]
    punctuated = sum(text.endswith(_STOPS) for text in speech) > _LEAST_STOPPED_SHARE * len(speech)
    alone = [label in names and not line.text for line, label in zip(split, labels, strict=True)]
    kept = set()
    for index, (line, label) in enumerate(zip(split, labels, strict=True)):
        # A name alone on a line has words below it, and no other name above it.
        has_words = not alone[index] or alone[index + 1 : index + 2] == [False]
        is_answer = index and alone[index - 1] and uses[label] == 1
        is_proper = not _WORDS.fullmatch(line.speaker or "")
        is_sure = (punctuated and uses[label] > 1) or is_proper
        if label in names and has_words and is_sure and not is_answer:
            kept.add(label)
    counts = [uses[label] for label in kept]
    recurring = sum(count > 1 for count in counts)
    throughout = sum(counts) >= _LEAST_LABELLED_SHARES[punctuated] * len(split)
    return plain | kept if throughout and recurring >= min(2, len(kept) - 1) > 0 else plain


def _is_dialogue(lines: Sequence[Said]) -> bool:
    uses = Counter(line.speaker.casefold() for line in lines if line.speaker)
    if len(uses) == 1:
        ((name, count),) = uses.items()
        if known_role(name) == "participant" or (known_role(name) and count > 1):
            return True
        return count == len(lines) and (count > 1 or is_numbered(name))
    if any(map(_is_plain, uses)):
        return True
    asks = any(line.speaker and "?" in line.text for line in lines)
    return max(uses.values(), default=0) > 1 or (len(uses) > 1 and asks)
