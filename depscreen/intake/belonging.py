"""Catching files that do not belong together, before anything is scored."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import PurePosixPath
from typing import Any

from depscreen.errors import ChoiceNeeded, InputError
from depscreen.intake.clips import CLIP_NUMBER, Named, Timeline, clip_key, series
from depscreen.intake.files import Intake
from depscreen.io.amounts import counted, lasting, listed
from depscreen.io.parts import Activity, FaceRows, Script, Sound
from depscreen.session import FaceImages

_CLUES = {
    "person": (
        r"(?:(?:subj(?:ect)?|sub|participant|patient|client|id)[ _-]?|p(?=\d\d)|^(?=[1-9]\d\d[_.]))"
        r"0*(\d+)"
    ),
    "group and number": r"((?:condition|control)_\d+)",
    "occasion": r"((?:day\d+_)?(?:consultation|timepoint|visit|session))[ _-]?0*(\d+)",
}
_EATD_ANSWERS = ("negative", "neutral", "positive")
_MOST_LATE_TURNS = 0.1
_TURNS_FOR_A_STRAY = 5

OVERRUN_S = 2.0
"""How long after the end of its audio a turn may end."""

RECORDINGS_APART = (1.5, 30.0)
"""Two recordings are of different sessions if their lengths differ by this ratio and seconds."""

TRANSCRIPT_APART = (3.0, 120.0)
"""The same for a transcript, whose last word need not come at the recording's end."""

_WORTH_A_REMARK = (1.1, 10.0)


def check_names(names: Sequence[str]) -> None:
    """Refuse files whose names show two participants, or two sessions' folders."""
    seen: dict[str, tuple[object, str]] = {}
    for name in names:
        for kind, identity in _identities(name).items():
            first_identity, first = seen.setdefault(kind, (identity, name))
            if identity != first_identity:
                raise InputError(
                    f"{first} and {name} look like the files of two participants or sessions; "
                    "screen one at a time, or rename them if they belong together."
                )


def check_dialogues(scripts: Sequence[Named[Script]]) -> None:
    """Refuse two whole conversations, unless their names number them as parts of one."""
    names = {series(name): name for name, script in scripts if len(script.speakers) > 1}
    if len(names) > 1:
        first, second, *_ = names.values()
        raise InputError(
            f"{first} and {second} look like the interviews of two participants or sessions; "
            "screen one at a time, or name them part1 and part2 if they belong together."
        )


def check_one_person(intake: Intake) -> None:
    """Ask before joining files of one kind whose names do not tie them together."""
    scripts, tables = intake.parts(Script), intake.parts(FaceRows)
    films = [each for each in intake.parts(FaceImages) if each.part.times_s is not None]
    alike = ([one for one in tables if one.part.columns == rows.columns] for _, rows in tables)
    voices = [script.speakers for _, script in scripts if script.transcript.timed]
    a_file_each = all(len(one) == 1 for one in voices) and len(set(voices)) == len(scripts)
    kinds: list[Sequence[Named[Any]]] = [intake.parts(Sound), films, *alike]
    if not _overlapping(downloads := intake.parts(Activity)):
        kinds.append(downloads)
    for files in kinds if a_file_each else [scripts, *kinds]:
        names = {_interview(name): name for name, _ in files}
        if len(names) > 1:
            raise ChoiceNeeded(
                "files",
                f"Nothing shows that {listed(names.values())} are of one person. Are they all "
                "one participant's? If not, screen one person's files at a time.",
                {"They are all of one participant": {"one_person": True}},
                "If so, add --one-person, or name them part1, part2 and so on.",
            )


def _overlapping(downloads: Sequence[Named[Activity]]) -> bool:
    """If so, their counts show whether they come from one watch."""
    spans = sorted(tuple(part.actigraphy.counts.index[[0, -1]]) for _, part in downloads)
    return all(start <= end for (_, end), (start, _) in pairwise(spans))


def _interview(name: str) -> object:
    """What the clips of one interview have in common. A bare number may count people."""
    key = clip_key(name)
    if key in _EATD_ANSWERS:
        return PurePosixPath(name).parent
    return _identities(name).get("person in name") or (key if key.isdigit() else series(name))


def _identities(name: str) -> dict[str, object]:
    """What a name says about whose file it is, by the kind of clue."""
    path = PurePosixPath(name.casefold())
    clues: dict[str, object] = {
        f"{kind} in {place}": found[-1]
        for place, text in (("name", path.name), ("folder", str(path.parent)))
        for kind, pattern in _CLUES.items()
        if (found := re.findall(rf"(?<![a-z\d]){pattern}", text))
    }
    if path.parent.name.isdigit() or not CLIP_NUMBER.fullmatch(path.parent.name):
        clues[f"folder of {path.name}"] = path.parent
    return clues


def check_overrun(timeline: Timeline, warnings: list[str]) -> None:
    """Refuse a transcript that runs past its audio. A stray time or two only earns a remark."""
    turns = timeline.transcript.turns if timeline.transcript else ()
    for clip in timeline.clips:
        own = [turns[index] for index in clip.turns]
        ends_s = [turn.end_s for turn in own if turn.end_s is not None]
        late = sum(end_s > clip.end_s + OVERRUN_S for end_s in ends_s)
        length_s = clip.end_s - clip.start_s
        spoken_s = max(ends_s, default=0.0) - clip.start_s
        if late > max(_MOST_LATE_TURNS * len(ends_s), len(ends_s) >= _TURNS_FOR_A_STRAY):
            raise InputError(
                f"The transcript runs to {lasting(spoken_s)} but {clip.name} lasts "
                f"{lasting(length_s)}; supply the whole recording, or the transcript that goes "
                "with it."
            )
        if late:
            warnings.append(
                f"The transcript has {counted(late, 'turn')} ending after {clip.name} does; the "
                "words are used."
            )
        elif own and len(ends_s) == len(own) and _apart(spoken_s, length_s, TRANSCRIPT_APART):
            raise _different_lengths(("the transcript", spoken_s), (clip.name, length_s))


def check_lengths(
    first: tuple[str, float],
    second: tuple[str, float],
    limit: tuple[float, float],
    warnings: list[str],
) -> None:
    """Refuse two things, each a name and seconds, whose lengths differ by more than `limit`."""
    if _apart(first[1], second[1], limit):
        raise _different_lengths(first, second)
    if _apart(first[1], second[1], _WORTH_A_REMARK):
        warnings.append(f"{_both(first, second)}, so their clocks may not agree.")


def _apart(first_s: float, second_s: float, limit: tuple[float, float]) -> bool:
    shorter_s, longer_s = sorted((first_s, second_s))
    return longer_s > limit[0] * shorter_s and longer_s - shorter_s > limit[1]


def _both(first: tuple[str, float], second: tuple[str, float]) -> str:
    (first_name, first_s), (second_name, second_s) = first, second
    return (
        f"The length of {first_name} is {lasting(first_s)} and that of {second_name} is "
        f"{lasting(second_s)}"
    )


def _different_lengths(first: tuple[str, float], second: tuple[str, float]) -> InputError:
    return InputError(
        f"{_both(first, second)}, too far apart for one interview; remove the one that does not "
        "belong."
    )
