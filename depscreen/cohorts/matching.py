"""Which files of a study's folder are whose, going by the ids in their names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from depscreen.io.amounts import listed
from depscreen.io.sources import Source

Tokens = tuple[str, ...]

_NO_ONES_NUMBER = re.compile(
    r"(?<![a-z])(gmt)?(?<!\d)(19|20)\d\d([-_.]?)[01]\d\3[0-3]\d(?!\d)([-_ t]\d\d([-_.]?\d\d){2})?"
    r"|(?<!\d)\d\d?[-.]\d\d?[-.](19|20)\d\d(?!\d)"
    r"|(?<![a-z])(part|clip|take|cam|camera|visit|timepoint|wave|week|ses|phq)[ _-]?\d+"
)
"""Dates, and numbers that count something other than people."""
_ANYONES = {"", "p", "s", "id", "sub", "subj", "subject", "participant", "patient", "record"}
_ANYONES |= {"interview", "session", "video", "audio", "recording", "transcript", "openface"}
"""What may stand before a bare number without making it another series of ids."""


@dataclass(frozen=True)
class Matched:
    """Each id's files, why some ids cannot be given any, and the files that fit no id.

    `strays` are under the name of the file or subfolder that they are, or lie in.
    """

    files: dict[str, list[Source]] = field(default_factory=lambda: defaultdict(list))
    doubts: dict[str, str] = field(default_factory=dict)
    strays: dict[str, list[Source]] = field(default_factory=lambda: defaultdict(list))


def tokens(name: str) -> Tokens:
    """Words and numbers, so that `P-007` is `p7`. A spreadsheet drops leading zeros."""
    found = re.findall(r"\d+|[^\W\d_]+", name.casefold())
    return tuple(token.lstrip("0") or "0" if token.isdigit() else token for token in found)


def holds(name: Tokens, part: Tokens) -> bool:
    return any(name[start : start + len(part)] == part for start in range(len(name)))


def match(ids: Iterable[str], sources: Sequence[Source]) -> Matched:
    """Give each file to the id that its name holds, or else the name of a folder above it.

    Names start with the study's own folder. A file that two ids fit goes to neither.
    """
    by_first: dict[str, dict[str, Tokens]] = defaultdict(dict)
    for person in ids:
        if own := tokens(person):
            by_first[own[0]][person] = own
            if len(own) > 1 and own[0] in _ANYONES:  # The sheet's P07 is the file 07.mp4.
                by_first[own[1]][person] = own[1:]
    matched, series = Matched(), defaultdict(set)
    for source in sources:
        _, *folders, file = source.name.split("/")
        stem = PurePosixPath(file).stem
        owners = next(filter(None, (_owners(part, by_first) for part in (*folders, stem))), {})
        for person, before in owners.items():
            matched.files[person].append(source)
            series[person].add("" if before in _ANYONES else before)
            if len(owners) > 1:
                matched.doubts[person] = f"{file} could be the file of {listed(owners)}."
        if not owners:
            matched.strays["/".join([*folders, file][:2])].append(source)
    for person in (person for person in series if len(series[person]) > 1):
        names = listed(PurePosixPath(source.name).name for source in matched.files[person])
        matched.doubts[person] = f"Its number is in {names}, which may be different people's."
    return matched


def _owners(name: str, by_first: dict[str, dict[str, Tokens]]) -> dict[str, str]:
    """The longest ids in a name, each with the word that stands before it if it is a number.

    An id that starts with a number has to be the name's first number, and not a later one.
    """
    whole = tokens(name)
    words = tokens(_NO_ONES_NUMBER.sub(" ", name.casefold()))
    fits: dict[int, dict[str, str]] = defaultdict(dict)
    if any(own == whole for own in by_first.get(whole[0] if whole else "", {}).values()):
        words = whole
    for start, word in enumerate(words):
        before = words[start - 1] if start and word.isdigit() else ""
        if word.isdigit() and any(map(str.isdigit, words[:start])):
            continue
        for person, own in by_first.get(word, {}).items():
            shortened = own != tokens(person)
            if words[start : start + len(own)] == own and not (
                shortened and before not in _ANYONES
            ):
                fits[2 * len(own) - shortened][person] = before
    return fits[max(fits)] if fits else {}
