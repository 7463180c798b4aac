"""Speakers' names that give a role away, in a transcript or in its file's name."""

import re
from pathlib import PurePosixPath

from depscreen.session import Role

_PARTICIPANT = "participant|patient|client|interviewee|respondent|subject"
_INTERVIEWER = (
    "ellie|interviewer|doctor|clinician|therapist|counsell?or|nurse|psychiatrist|psychologist"
    "|physician|researcher|investigator|assessor|examiner|moderator"
)
ROLE_NAME = rf"(?:{_PARTICIPANT}|{_INTERVIEWER})"
"""A pattern for the words that name a role."""

_COUNT = r"[ _#-]*\d*"
_ROLES: dict[Role, re.Pattern[str]] = {
    "participant": re.compile(
        rf"(?i)(the )?({_PARTICIPANT}|pt|par|answer){_COUNT}|.*\(({_PARTICIPANT})\)"
    ),
    "interviewer": re.compile(
        rf"(?i)(the )?({_INTERVIEWER}|gp|dr\.?|inv|q|question){_COUNT}|.*\(({_INTERVIEWER})\)"
    ),
}
_TITLED = re.compile(r"(?i)(dr\.? |dr\.|doctor |nurse )\w")
_IN_FILE_NAME = re.compile(rf"(?:^|[ _.-])({_PARTICIPANT}|{_INTERVIEWER})$", re.IGNORECASE)
_NUMBERED = re.compile(r"(speaker|spk|s)[ _-]?\d+|speaker[ _-][a-z]", re.IGNORECASE)


def known_role(speaker: str) -> Role | None:
    """The role that a name such as `Ellie` or `Patient` gives away."""
    return next((role for role, names in _ROLES.items() if names.fullmatch(speaker)), None)


def is_titled(speaker: str) -> bool:
    """Whether it is a name such as `Dr Patel`, which a patient too may have."""
    return bool(_TITLED.match(speaker))


def is_numbered(speaker: str) -> bool:
    """Whether it is a name such as `SPEAKER_01`, which software gives to a voice."""
    return bool(_NUMBERED.fullmatch(speaker))


def speaker_in_name(name: str) -> str | None:
    """`Patient` for a file such as `visit_patient.TextGrid`."""
    found = _IN_FILE_NAME.search(PurePosixPath(name).stem)
    return found[1].capitalize() if found else None


def without_speaker(stem: str) -> str:
    """What the files of each speaker of one conversation have in common."""
    return _IN_FILE_NAME.sub("", stem)
