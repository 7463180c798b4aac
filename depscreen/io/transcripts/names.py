"""Speakers' names: what could be one, and which give a role away."""

import re
from pathlib import PurePosixPath

from depscreen.io.transcripts.marks import is_sound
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
        rf"(?i)(the )?({_PARTICIPANT}|pt|par|answer|response){_COUNT}|.*\(({_PARTICIPANT})\)"
    ),
    "interviewer": re.compile(
        rf"(?i)(the )?({_INTERVIEWER}|gp|dr\.?|inv|q|question){_COUNT}|.*\(({_INTERVIEWER})\)"
    ),
}
_TITLED = re.compile(r"(?i)(dr\.? |dr\.|doctor |nurse )\w")
_IN_FILE_NAME = re.compile(rf"(?i)(?:^|[ _.-])({ROLE_NAME})$")
_TOGETHER = re.compile(rf"(?i)(?<![a-z])(?:with|and|{ROLE_NAME})[ _.-](?:the.|my.)?{ROLE_NAME}$")
"""The name of a file in which both speak, such as `Talk with my doctor`."""
_NUMBERED = re.compile(
    r"(?i)(speaker|spk|s)[ _-]?\d+|speaker[ _-]([a-z]|undefined|unknown)|unknown speaker"
)
_HEADING = re.compile(
    "(?i)((mood|sleep|energy|appetite|interest|worry|worries|anxiety|concentration|feelings|thoughts"
    "|stress|work|home|family|health|weight|symptoms|medication|history|plan|summary|notes?|date"
    "|time|duration|title|location|name|age|sex|gender|transcript|interview|session|edit"
    "|update|example|problem|reason|result|also|but|and|so|well|first|second|third|last|then|now"
    "|today|yesterday|tonight|mornings?|afternoons?|evenings?|nights?|day|week|weekends?|good|bad"
    "|(mon|tues|wednes|thurs|fri|satur|sun)day|ps|honestly|basically|actually|finally|lately"
    "|mostly|overall|anyway|truth|attendees|yes|yeah|yep|no|nope|okay|ok|right|sure|fine|never"
    r"|sometimes|thanks|thank you|not really|um|uh|oh|m+-?h+m+|uh-huh)([ ,\d]++|\b))+([.?!].*)?|id"
)
_PROSE = re.compile(
    r"\S (?:is|was|are|said|says|asked|that|this|it|me|my|things?)(?: |$)|\S (?:at|to|for|in|on)$"
    r"|(?:^|\W)[Ii](?:['’]\w+)? \w|(?:^| )[a-z]+[.?!] \w|[?!。，？！] ?\w"
)
_IN_BRACKETS = re.compile(r'\([^()]*\)|\[[^\[\]]*\]|<[^<>]*>|"[^"]*"|“[^“”]*”')
_PARTICLES = ("de", "del", "der", "di", "da", "van", "von", "bin", "al", "la", "le")
_LONGEST_NAME = 8


def could_be_name(label: str) -> bool:
    """Whether a label is anything but a heading, a sound, or the start of a sentence."""
    bare = _IN_BRACKETS.sub("", label).strip()
    if len(bare.split()) > _LONGEST_NAME or re.search(r'[(\[<"“]|^$', bare):
        return False
    is_a_sound = is_sound(bare) and any(map(str.isalpha, bare))
    return not (is_a_sound or _HEADING.fullmatch(bare) or _PROSE.search(bare))


def looks_like_name(label: str) -> bool:
    """Whether a label could be a speaker's though it does not recur."""
    if is_plain(label):
        return True
    first, *rest = _IN_BRACKETS.sub("", label).split() or [""]
    owned = first[:1].isupper() and first.endswith(("'s", "’s"))
    words = (word.strip(".,") for word in rest)
    phrase = any(word[:1].islower() and word.islower() and word not in _PARTICLES for word in words)
    cased = label.upper() != label.lower() or sum(map(str.isdigit, label)) > 6  # A telephone.
    return could_be_name(label) and (owned or not phrase) and cased


def is_plain(label: str) -> bool:
    """Whether it can only be a speaker's, as `Patient` and `Speaker 1` can."""
    return bool(known_role(label)) or is_numbered(label)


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
    found = _IN_FILE_NAME.search(stem := PurePosixPath(name).stem)
    return found[1].capitalize() if found and not _TOGETHER.search(stem) else None


def without_speaker(stem: str) -> str:
    """What the files of each speaker of one conversation have in common."""
    return _IN_FILE_NAME.sub("", stem)
