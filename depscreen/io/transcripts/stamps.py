"""The times in a plain transcript: before a name, after one, on a line alone, or closing a turn.

A time in brackets, or one with seconds, is never speech. A bare `3:15` may be, and so counts only
in a place where the file puts its times again and again.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from depscreen.io.transcripts.labels import speakers_among
from depscreen.io.transcripts.marks import STOPS
from depscreen.io.transcripts.names import looks_like_name
from depscreen.io.transcripts.times import to_seconds

_CLOCK = r"\d\w{0,2}(?:[:;][\w?]{1,3}){1,3}(?:[.,]\d+|-\d+(?=#))?"
"""Perhaps mistyped."""
_DATE = r"\d{1,4}[/.-]\d\d?[/.-]\d{2,4},? "
_TO = r"\s*(?:--?>|[-–—])\s*"
_BARE = rf"(?:{_DATE})?{_CLOCK}(?:\s?[AaPp][Mm]\b)?(?:{_TO}{_CLOCK})?"
_MARKED = rf"[\[(#]{_BARE}[\])#]|\[\d+\.\d+s?{_TO}\d+\.\d+s?\]"
_HEAD = re.compile(
    r"(?:TC\s+|@|(?P<label>[^:：\t]{1,100}?)(?P<before>[:：]\s*|\s+[-–|]\s+|\s+))??"
    rf"(?P<stamp>{_MARKED}|{_BARE}(?=:?\s|:?$)):?\s*(?:[-–|](?:\s+|$))?(?P<rest>.*)"
)
_CLOSING = re.compile(rf"\s*({_MARKED})$")
_NEXT_STAMP = re.compile(rf"(?<=[.?!]) +(?=(?:{_MARKED}) \S)| (?=(?:{_MARKED}) - )")
_LONGEST_STAMP = 60
_LEAST_SHARE = 0.05
"""Of all lines."""
_DAY_S = 86_400

Stamp = tuple[float, float | None]


@dataclass(frozen=True)
class Line:
    """A line less its times: the one at which it starts, and the one that follows its words."""

    text: str
    stamp: Stamp | None = None
    closing: Stamp | None = None


def unstamped(lines: Sequence[str]) -> tuple[list[Line], set[str]]:
    """The lines, with `Name 0:03` rewritten as `Name:`, and the names that stood beside a time."""
    lines = [piece for line in lines for piece in _pieces(line)]
    heads = _heads(lines)
    read, name = [], ""
    for line, head in zip(lines, heads, strict=True):
        text = head["rest"] if head else line
        if head and head["label"]:
            name = head["label"]
        if head and (head["label"] or (name and not text and head["stamp"][0] == "(")):
            text = f"{name}: {text}".strip()  # Rev gives only the time where a speaker goes on.
        closing = _CLOSING.search(text, max(len(text) - _LONGEST_STAMP, 0))
        words = text[: closing.start()] if closing else text
        read.append(Line(words, head and _stamp(head["stamp"]), closing and _stamp(closing[1])))
    return _with_lone_stamps(read), {head["label"] for head in heads if head and head["label"]}


def _pieces(line: str) -> list[str]:
    """A paragraph with a time before each phrase, as a line for each."""
    head = _HEAD.match(line)
    timed = head and not head["label"] and ": " not in head["rest"][:_LONGEST_STAMP]
    return _NEXT_STAMP.split(line) if timed else [line]


def _stamp(written: str) -> Stamp:
    clocks = re.findall(_CLOCK, re.sub(_DATE, "", written)) or re.findall(r"[\d.]+", written)
    of_day = re.search(rf"{_DATE}|[AaPp][Mm]\b", written)
    start_s, *rest = (to_seconds(clock) + _DAY_S * bool(of_day) for clock in clocks)
    return start_s, next(iter(rest), None)


def _is_sure(head: re.Match[str]) -> bool:
    return not re.fullmatch(r"\w+:\w+(?:\s?[AaPp][Mm])?(?:\s*[-–—]\s*\w+:\w+)?", head["stamp"])


def _heads(lines: Sequence[str]) -> list[re.Match[str] | None]:
    """For each line, its time and what stands around that, if it has one."""
    found = [_HEAD.match(line) for line in lines]
    forms: dict[object, list[re.Match[str]]] = defaultdict(list)
    for head in filter(None, found):
        gap = head["before"] and (head["before"].strip() or head["before"] != " ")
        forms[gap, not head["stamp"][0].isdigit(), bool(head["rest"])].append(head)
    kept = {head for form in forms.values() for head in _regular(form, lines)}
    names = {head["label"] for head in kept}

    def is_kept(head: re.Match[str]) -> bool:
        if head["label"]:  # Their usual form, mistyped.
            return head["label"] in names and (_is_sure(head) or not head["rest"])
        return _is_sure(head) or (bool(kept) and not head["rest"])

    return [head if head and (head in kept or is_kept(head)) else None for head in found]


def _regular(form: list[re.Match[str]], lines: Sequence[str]) -> list[re.Match[str]]:
    """Those of the lines of one form whose times head a turn, as the file's own way to do so."""
    first = form[0]
    if not first["label"]:
        return form if len(form) >= max(2, _LEAST_SHARE * len(lines)) else []
    uses = Counter(head["label"] for head in form)
    names = speakers_among([head["label"] for head in form])
    if first["before"] == " " and (first["rest"] or not _is_sure(first)):  # As a sentence may be.
        names = {name for name in names if uses[name] > 1 or looks_like_name(name)}
    heads = [head for head in form if head["label"] in names]
    own = {head[0] for head in heads}
    others = Counter(line.partition(": ")[0] for line in lines if ": " in line and line not in own)
    is_label = first.string.startswith(":", first.end("stamp"))
    timeless = 0 if is_label else sum(count for count in others.values() if count > 1)
    return heads if len(heads) > max(timeless, len(form) / 2, 1) else []


def _with_lone_stamps(lines: list[Line]) -> list[Line]:
    """A time on a line of its own goes to the line below, or in some files to the one above."""
    lone = [index for index, line in enumerate(lines) if not line.text]
    if len(lone) > 1 and lone[0] and lone[-1] == len(lines) - 1:
        is_range = (lines[lone[0]].stamp or (0, None))[1] is not None
        if is_range or lines[lone[0] - 1].text.endswith(STOPS):
            return [
                line if below.text else replace(line, closing=below.stamp)
                for line, below in pairwise(lines)
                if line.text
            ]
    return [
        line if above.text or line.stamp else replace(line, stamp=above.stamp)
        for above, line in pairwise([Line(""), *lines])
        if line.text
    ]
