"""Speakers' names: those that give a role away, and telling `Name:` from prose with a colon."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath

from depscreen.session import Role

_PARTICIPANT = "participant|patient|client|interviewee|respondent|subject"
_INTERVIEWER = (
    "ellie|interviewer|doctor|clinician|therapist|counsell?or|nurse|psychiatrist|psychologist"
    "|physician|researcher|assessor|examiner|moderator"
)
ROLE_NAME = rf"(?:{_PARTICIPANT}|{_INTERVIEWER})"
"""A pattern for the words that name a role."""

_ROLES: dict[Role, str] = {
    "participant": rf"(the )?({_PARTICIPANT}|pt|answer)[ _#-]*\d*|.*\(({_PARTICIPANT})\)",
    "interviewer": rf"(the )?({_INTERVIEWER}|gp|dr\.?|q|question)[ _#-]*\d*|.*\(({_INTERVIEWER})\)",
}
_IN_FILE_NAME = re.compile(rf"(?:^|[ _.-])({_PARTICIPANT}|{_INTERVIEWER})$", re.IGNORECASE)
_NUMBERED = re.compile(r"(speaker|spk|s)[ _-]?\d+|speaker[ _-][a-z]", re.IGNORECASE)
_LABEL = re.compile(
    r"(?:- |>> ?)?(?:\[(?P<bracketed>[^\[\]]{1,60})\]\s*[:：]"
    r"|\**(?P<bare>[^\W\d][\w.,'’()/# -]{0,59}?)\**\s*(?:[:：](?!//)\**|\t))\s*"
)
_NOT_A_NAME = re.compile(
    "mood|sleep|energy|appetite|interest|worry|worries|anxiety|concentration|feelings|thoughts"
    "|stress|work|home|family|health|weight|symptoms|medication|history|plan|summary|notes?|date"
    "|time|duration|title|location|name|age|sex|gender|id|transcript|interview|session|edit"
    "|update|example|problem|reason|result|also|but|and|so|well|first|second|third|last|then|now"
    "|today|yesterday|tonight|mornings?|afternoons?|evenings?|nights?|day|week|weekends?|good|bad"
    "|(mon|tues|wednes|thurs|fri|satur|sun)day|ps|honestly|basically|actually|finally|lately"
    "|mostly|overall|anyway|truth|attendees",
    re.IGNORECASE,
)
_PARTICLES = ("de", "del", "der", "di", "da", "van", "von", "bin", "al", "la", "le")
_LONGEST_NAME = 5


def known_role(speaker: str) -> Role | None:
    """The role that a name such as `Ellie` or `Patient` gives away."""
    return next(
        (role for role, names in _ROLES.items() if re.fullmatch(names, speaker, re.I)), None
    )


def speaker_in_name(name: str) -> str | None:
    """`Patient` for a file such as `visit_patient.TextGrid`."""
    found = _IN_FILE_NAME.search(PurePosixPath(name).stem)
    return found[1].capitalize() if found else None


def without_speaker(stem: str) -> str:
    """What the files of each speaker of one conversation have in common."""
    return _IN_FILE_NAME.sub("", stem)


def split_labels(lines: Sequence[str]) -> list[tuple[str | None, str]]:
    """Each line's speaker and words. No line has a speaker unless the whole reads as a dialogue."""
    matches = [_LABEL.match(line) for line in lines]
    labels = [(match["bracketed"] or match["bare"]).strip() if match else "" for match in matches]
    uses = Counter(label.casefold() for label in labels if label)
    names = {label for label in set(labels) if label and is_name(label, uses[label.casefold()])}
    if not _is_dialogue(lines, [label if label in names else "" for label in labels]):
        names = set()
    return [
        (label, line[match.end() :]) if match and label in names else (None, line)
        for line, match, label in zip(lines, matches, labels, strict=True)
    ]


def is_name(label: str, uses: int) -> bool:
    """Whether a label that heads `uses` lines could be a person's name."""
    if _is_plain_speaker(label):
        return True
    words = re.sub(r"\(.*\)", "", label).split()
    if not 0 < len(words) <= _LONGEST_NAME or _NOT_A_NAME.fullmatch(words[0]):
        return False
    if len(words) > 1 and words[0] == "I":
        return False
    if all(not word[0].islower() or word in _PARTICLES for word in words):
        return uses > 1 or label.isascii() or not label.isalpha() or label.istitle()
    return uses > 1 and label.islower() and len(words) <= 2


def _is_plain_speaker(label: str) -> bool:
    return bool(known_role(label) or _NUMBERED.fullmatch(label))


def _is_dialogue(lines: Sequence[str], labels: Sequence[str]) -> bool:
    uses = Counter(label for label in labels if label)
    if len(uses) == 1:
        (name,) = uses
        if known_role(name) == "participant":
            return True
        return all(labels) and (len(lines) > 1 or bool(_NUMBERED.fullmatch(name)))
    if any(map(_is_plain_speaker, uses)):
        return True
    asks = any(label and "?" in line for label, line in zip(labels, lines, strict=True))
    return max(uses.values(), default=0) > 1 or (len(uses) > 1 and asks)
