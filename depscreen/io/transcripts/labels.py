"""Finding the speakers of a text by how its labels recur.

A label that heads several lines is a speaker, whatever it looks like: a device, a number and an
address are names too. Looks decide only for a label that is used once.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from depscreen.io.transcripts.marks import STOPS, is_sound
from depscreen.io.transcripts.names import could_be_name, is_plain, known_role, looks_like_name
from depscreen.session import Turn

_COLON = re.compile(
    r"(?:- |>> ?)?(?:From +(?=.{1,80}(?: to Everyone| :)))?(?!//)(?P<label>[^:：\t]{1,200}?)"
    r"(?: to Everyone)?\s*(?:(?:(?<!\d)[:：]|[:：](?!\d))(?!//)(?:- )?|\t)\s*"
)
_ENCLOSED = r"[\[(<【](?P<label>(?:[^\[\]()<>】]|[(<][^()<>]{1,60}[)>]){1,100})[\])>】]"
_BRACKETS = re.compile(rf"{_ENCLOSED}\s*")
_DASH = re.compile(r"(?P<label>[^:]{1,80}?)(?: [-–—] |; )")
_ALONE = re.compile(r"(?P<label>[^:：\[(][^:：]{0,99})(?<![.,?!。，？！])$")
_COMMON_IN_SPEECH = (
    re.compile(r"(?P<label>[^:]{1,40}?) {2,}"),
    re.compile(r"(?P<label>[^:]{1,40}?) ?(?:[.)>=-] |[–—])"),
)
"""`Name   words`, `NAME. words` and the like."""

_DIRECTED = re.compile(
    r"(?:[(\[](?P<before>.+?)[)\]]\s*)?(?P<name>.+?)"
    r"(?:\s*[(\[](?P<after>.+)[)\]]|(?:,|(?= [a-z]+(?:ing|ly)$)) (?P<manner>.+))?"
)
_WORDS = re.compile(r"(?:[A-Z][a-z']* )?[a-z][a-z', -]*")
"""What reads as a scrap of speech, as "all right" and "All right" do."""

_LEAST_STOPPED_SHARE = 0.1
_LEAST_LABELLED_SHARES = {True: 0.1, False: 0.35}
"""Of all lines, where speech is punctuated and where it is not."""
_FEWEST_CHANGES = {True: 3, False: 5}
_TITLE_LINES = 8
_NEARLY_ALL, _A_FAIR_SHARE, _RARE = 0.7, 0.3, 0.05


class Said(NamedTuple):
    """A line's speaker and words, and what else its label said, as in `Tom (crying):`."""

    speaker: str | None
    text: str
    direction: str = ""


def split_labels(lines: Sequence[str], known: Collection[str] = ()) -> list[Said]:
    """Each line less its label. No line has a speaker unless the whole reads as a dialogue.

    `known` holds labels that are speakers for certain, since the layout gives them a place.
    """
    sure = {_label(label).casefold() for label in known}
    splits = {shape: _split(lines, shape) for shape in (_COLON, _BRACKETS, _DASH, _ALONE)}
    every = splits | {shape: _split(lines, shape) for shape in _COMMON_IN_SPEECH}
    readings = (_read(lines, split, shape, sure) for shape, split in every.items())
    best = max(readings, key=lambda reading: sum(bool(line.speaker) for line in reading))
    best = best or [Said(None, line) for line in lines]
    speakers = {_key(line) for line in best if line.speaker} | sure
    for split in splits.values():  # A known speaker may be marked in a second way.
        best = [
            other if not line.speaker and _key(other) in speakers else line
            for line, other in zip(best, split, strict=True)
        ]
        speakers -= {"i", "a"}  # But for the colon, these start sentences.
    return best


def with_labels(turns: Sequence[Turn]) -> Sequence[Turn]:
    """Where no field names a speaker, the names with which the turns' own words start."""
    if any(turn.speaker for turn in turns):
        return turns
    lines = [replace(turn, text=line.strip()) for turn in turns for line in turn.text.splitlines()]
    labelled = split_labels([line.text for line in lines])
    if not any(said.speaker and said.text for said in labelled):
        return turns
    return [
        replace(line, speaker=said.speaker, text=f"[{said.direction}] {said.text}")
        for line, said in zip(lines, labelled, strict=True)
    ]


def speakers_among(labels: Sequence[str]) -> set[str]:
    """Of what stands in the place of a name, all but stray speech; nothing if most is speech."""
    uses = Counter(labels)
    likely = sum(
        count
        for label, count in uses.items()
        if (could_be_name if count > 1 else looks_like_name)(_label(label))
        and not label.endswith(STOPS)
    )
    if len(labels) < 2 or likely < _A_FAIR_SHARE * len(labels):
        return set()
    return {label for label in uses if uses[label] > 1 or could_be_name(_label(label))}


def opening_labels(openings: Sequence[str]) -> set[str]:
    """The speakers, where nearly every one of these lines starts with `Name:` or is `(Name)`."""
    for match in (_COLON.match, _BRACKETS.fullmatch):
        labels = [found["label"] for found in map(match, openings) if found]
        if len(set(labels)) < len(labels) >= _NEARLY_ALL * len(openings):
            return speakers_among(labels)
    return set()


def _key(line: Said) -> str:
    return (line.speaker or "").casefold()


def _label(written: str) -> str:
    label = written.strip("* ")
    return enclosed["label"] if (enclosed := re.fullmatch(_ENCLOSED, label)) else label


def _split(lines: Sequence[str], shape: re.Pattern[str]) -> list[Said]:
    """Every line that has the shape, as if it had a speaker."""
    matches = [shape.match(line) for line in lines]
    labels = _uncounted([_label(match["label"]) if match else "" for match in matches])
    uses = Counter(label.casefold() for label in labels)
    parts = {label: _undirected(label, uses) for label in set(labels)}
    return [
        Said(parts[label][0], line[match.end() :], parts[label][1]) if match else Said(None, line)
        for line, match, label in zip(lines, matches, labels, strict=True)
    ]


def _uncounted(labels: list[str]) -> list[str]:
    """`T` and `C` for `T1`, `C1`, `T2`, `C2` and so on, where the numbers count turns."""
    stems = {label: stem for label in labels if label != (stem := label.rstrip("0123456789 ."))}
    counted = {stem for stem, count in Counter(stems.values()).items() if stem and count > 2}
    if len(counted) < 2 or sum(label in stems for label in labels) > len(stems) / _NEARLY_ALL:
        return labels
    return [stems[label] if stems.get(label) in counted else label for label in labels]


def _undirected(label: str, uses: Counter[str]) -> tuple[str, str]:
    """`Tom` and `crying` for `Tom (crying)`, but `Bo (Guest)` and `Chen, Bo` stay whole."""
    if not (parts := _DIRECTED.fullmatch(label)) or parts["name"] == label:
        return label, ""
    name, once = parts["name"], uses[label.casefold()] == 1
    if once and parts["after"] and uses[parts["after"].casefold()]:  # `Ann Lee (AL)`, then `AL`.
        return parts["after"], ""
    direction = " ".join(filter(None, parts.group("before", "after", "manner")))
    passing = once and direction.islower() and not parts["manner"]
    if not known_role(label) and (passing or uses[name.casefold()] or is_plain(name)):
        return name, direction
    return label, ""


def _read(
    lines: Sequence[str], split: list[Said], shape: re.Pattern[str], sure: set[str]
) -> list[Said]:
    """The lines with those of their labels that are names. Nothing, if that is no dialogue."""
    labels = [_key(line) for line in split]
    uses = Counter(filter(None, labels))
    names = {
        written.casefold()
        for written in {line.speaker for line in split if line.speaker}
        if (could_be_name if uses[written.casefold()] > 1 else looks_like_name)(written)
    }
    if shape is _COLON:
        names = _before_colons(lines, split, names) | sure
    elif shape in _COMMON_IN_SPEECH:
        names = {name for name in names if uses[name] > 1}
        throughout = sum(uses[name] for name in names) >= _NEARLY_ALL * len(lines)
        names = names if throughout else set(filter(is_plain, names))
        names = names if len(names) > 1 else set()
    else:
        names = _standing_out(split, labels, {name for name in names if not _is_mark(name)}) | sure
    read = [
        line if label in names else Said(None, whole)
        for line, label, whole in zip(split, labels, lines, strict=True)
        if names
    ]
    return read if read and _is_dialogue(read) else []


def _is_mark(label: str) -> bool:
    """Such as `(0.5)` or `[...]`, but a telephone number is a name."""
    return is_sound(label) and sum(map(str.isdigit, label)) < 7


def _before_colons(lines: Sequence[str], split: Sequence[Said], names: set[str]) -> set[str]:
    """Less the last words of a wrapped sentence, and with whoever answers a lone speaker."""
    labels = [_key(line) for line in split]
    uses = Counter(filter(None, labels))
    wrapped = Counter(
        _key(line)
        for before, line in zip(lines, split[1:], strict=False)
        if (line.speaker or "")[:1].islower() and not before.endswith(STOPS)
    )
    if wrapped.total() < _A_FAIR_SHARE * uses.total():
        rare = max(1, _RARE * uses.total())
        names = {
            name for name in names if is_plain(name) or not wrapped[name] == uses[name] <= rare
        }
    if len(names) > 1:
        return names
    answers = Counter(label for before, label in pairwise(labels) if before in names)
    return names | {label for label in uses if uses[label] == answers[label] > 1}


def _standing_out(split: Sequence[Said], labels: Sequence[str], names: set[str]) -> set[str]:
    """Without a colon a name is hard to tell from speech, so names must take turns throughout."""
    plain = set(filter(is_plain, names))
    uses = Counter(label for label in labels if label in names)
    speech = [line.text for line in split if line.text]
    punctuated = sum(text.endswith(STOPS) for text in speech) > _LEAST_STOPPED_SHARE * len(speech)
    alone = [label in names and not line.text for line, label in zip(split, labels, strict=True)]
    kept = set()
    for index, (line, label) in enumerate(zip(split, labels, strict=True)):
        # A name alone on a line has words below it, and no other name above it.
        has_words = not alone[index] or alone[index + 1 : index + 2] == [False]
        runs_on = index and punctuated and not split[index - 1].text.endswith(STOPS)
        is_answer = (runs_on or (index and alone[index - 1])) and uses[label] == 1
        is_proper = not _WORDS.fullmatch(line.speaker or "")
        is_sure = (punctuated and uses[label] > 1) or is_proper
        if label in names and has_words and is_sure and not is_answer:
            kept.add(label)
    counts = [uses[label] for label in kept]
    recurring = sum(count > 1 for count in counts)
    if sum(counts) < _LEAST_LABELLED_SHARES[punctuated] * len(split):
        return plain | _alternating(labels, kept, _FEWEST_CHANGES[punctuated])
    return plain | kept if recurring >= min(2, len(kept) - 1) > 0 else plain


def _alternating(labels: Sequence[str], names: set[str], fewest: int) -> set[str]:
    """Where turns are long, and so names are few: two that follow each other from the top."""
    pair = dict(Counter(label for label in labels if label in names).most_common(2))
    order = [label for label in labels if label in pair]
    changes = sum(one != other for one, other in pairwise(order))
    from_the_top = not pair.keys().isdisjoint(labels[:_TITLE_LINES])
    return set(pair) if from_the_top and changes >= max(fewest, _NEARLY_ALL * len(order)) else set()


def _is_dialogue(lines: Sequence[Said]) -> bool:
    uses = Counter(_key(line) for line in lines if line.speaker)
    if len(uses) == 1:
        ((name, count),) = uses.items()
        if known_role(name) == "participant" or (known_role(name) and count > 1):
            return True
        return count == len(lines) and (count > 1 or is_plain(name)) and not known_role(name)
    if any(map(is_plain, uses)):
        return True
    asks = any(line.speaker and "?" in line.text for line in lines)
    return max(uses.values(), default=0) > 1 or (len(uses) > 1 and asks)
