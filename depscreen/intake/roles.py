"""Which speaker is the participant."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from depscreen.errors import ChoiceNeeded
from depscreen.io.amounts import counted, listed
from depscreen.io.transcripts.names import is_numbered, is_titled, known_role
from depscreen.language.explicit import explicit_statements
from depscreen.language.speakers import likeliest_participant, split_rows, weigh_turns
from depscreen.language.spelling import Speech
from depscreen.session import Transcript, Turn

_QUOTED_WORDS = 14
_QUOTING = re.compile(r"(?i)\b(?:says?|said|saying|tells?|told|wrote)\b[^.?!]*$")
_OFFERING = re.compile(
    r"(?i)\b(?:like|such as|thoughts?|think(?:ing)?|feel(?:ing)?|felt)(?: that)?[^\w.?!]*$"
    r"|\b(?:statements?|options?|which of)\b"
)
"""How a clinician leads up to a statement that is put to the participant, and is not their own."""
_REMARK = re.compile(r"\(([^() ]{1,40} [^()]{1,400})\)")
"""Inside an interviewer's turn, words in round brackets may be what the participant put in."""
_SURELY_THE_PARTICIPANT = 0.02
"""The chance of being the interviewer's, below which a turn's voice may have been mistaken."""


def assign_roles(
    transcript: Transcript, participant: str | None, warnings: list[str]
) -> Transcript:
    """Give every turn a role. Roles that the transcript has already are kept, unless overruled."""
    turns, inferred = _by_wording(_by_name(transcript.turns, participant))
    if inferred:
        warnings.append(
            f"The transcript does not tell the speakers apart, so {counted(inferred, 'word')} "
            "went to the interviewer by wording and all else is taken as the participant's."
        )
    if turns and not any(turn.role == "participant" and turn.text for turn in turns):
        warnings.append("The transcript holds only the interviewer's words.")
    remarks = (
        replace(turn, text=remark, role=None)
        for turn in turns
        if turn.role == "interviewer" and not turn.doubtful
        for remark in _REMARK.findall(turn.text)
    )
    asides = tuple(dict.fromkeys((*transcript.asides, *remarks)))
    return Transcript(tuple(turns), transcript.roles_inferred or bool(inferred), asides)


def propose_participant(transcript: Transcript) -> str | None:
    """The speaker whose words read most like a participant's, or None if nobody's clearly do."""
    speakers = _speakers(transcript.turns)
    candidates = [name for name in speakers if known_role(name) != "interviewer"]
    proposed = likeliest_participant(transcript.turns, candidates if candidates[1:] else speakers)
    return proposed if proposed in candidates else None


def _speakers(turns: Sequence[Turn]) -> list[str]:
    return list(dict.fromkeys(turn.speaker for turn in turns if turn.speaker))


def _by_name(turns: Sequence[Turn], given: str | None) -> Sequence[Turn]:
    """Roles for the named turns. One unknown name throughout says no more than none at all."""
    speakers = _speakers(turns if given else [turn for turn in turns if turn.role is None])
    if not speakers or (len(speakers) == 1 and not given and not known_role(speakers[0])):
        return turns
    chosen = _participant(turns, speakers, given)
    doubts = _doubts(turns, chosen)
    return [
        turn
        if not turn.speaker or (turn.role and not given)
        else replace(turn, role="participant", doubtful=False)
        if turn.speaker == chosen
        else replace(turn, role="interviewer", doubtful=turn.doubtful or doubted)
        for turn, doubted in zip(turns, doubts, strict=True)
    ]


def _doubts(turns: Sequence[Turn], chosen: str | None) -> list[bool]:
    """Which turns of other speakers may be the participant's all the same.

    A third name may be a slip of the pen or a second device, software mistakes voices, and a
    typist drops a label. Where nobody is the participant, the names cannot be right.
    """
    others = Counter(turn.speaker for turn in turns if turn.speaker and turn.speaker != chosen)
    staff = {name for name in others if known_role(name) == "interviewer" or is_titled(name)}
    trusted = staff or {name for name, _ in others.most_common(1) if not known_role(name)}
    chances = weigh_turns(turns) if any(map(is_numbered, trusted)) else [1.0] * len(turns)
    return [
        chosen is None
        or turn.speaker not in trusted
        or chance < _SURELY_THE_PARTICIPANT
        or _tells_of_own_risk(turn, by_staff=bool(staff))
        for turn, chance in zip(turns, chances, strict=True)
    ]


def _tells_of_own_risk(turn: Turn, *, by_staff: bool) -> bool:
    """Whether it holds an explicit statement that is not given as someone else's words."""
    speech = Speech([turn])
    for start, end, _ in explicit_statements(speech, Speech([])):
        asked = re.match(r"[^.?!]*\?", speech.text[end:])
        offered = by_staff and (asked or _OFFERING.search(speech.text, 0, start))
        if not (offered or _QUOTING.search(speech.text, 0, start)):
            return True
    return False


def _by_wording(turns: Sequence[Turn]) -> tuple[list[Turn], int]:
    """Roles for the other turns, and how many words were given to the interviewer.

    Nothing says when a question ends inside its row, so each piece keeps the whole row's times.
    """
    rows = [turn.text for turn in turns if not turn.role]
    splits = iter(split_rows(rows) if rows else [])
    assigned, words = [], 0
    for turn in turns:
        pieces = [] if turn.role else next(splits)
        assigned += [replace(turn, **piece._asdict()) for piece in pieces] or [turn]
        words += sum(len(piece.text.split()) for piece in pieces if piece.role == "interviewer")
    return assigned, words


def _participant(turns: Sequence[Turn], speakers: list[str], given: str | None) -> str | None:
    """The participant's name, or None if only interviewers speak."""
    question = "Which speaker is the participant?"
    if given:
        for name in speakers:
            if name.casefold() == given.strip().casefold():
                return name
        question = f"Nobody in the transcript is called {given}. {question}"
    elif len(candidates := _candidates(turns, speakers)) <= 1:
        return next(iter(candidates), None)
    proposed = propose_participant(Transcript(tuple(turns)))
    ranked = sorted(
        speakers, key=lambda name: (name != proposed, known_role(name) == "interviewer")
    )
    answers = {
        f"{name}{' (proposed)' * (name == proposed)}: “{sample_line(turns, name)}”": name
        for name in ranked
    }
    hint = f" By the wording it is probably {proposed}." if proposed else ""
    raise ChoiceNeeded(
        "speaker",
        question,
        {label: {"participant": name} for label, name in answers.items()},
        f"The transcript names {listed(speakers)}; choose one with --participant NAME.{hint}",
    )


def _candidates(turns: Sequence[Turn], speakers: list[str]) -> list[str]:
    """Who may be the participant. A title rules a name out, unless the wording says otherwise."""
    known = [name for name in speakers if known_role(name) == "participant"]
    unknown = [name for name in speakers if known_role(name) is None]
    untitled = [name for name in unknown if not is_titled(name)]
    if known or len(untitled) != 1 or untitled == unknown:
        return known or unknown
    return untitled if likeliest_participant(turns, unknown) in (None, *untitled) else unknown


def sample_line(turns: Sequence[Turn], speaker: str) -> str:
    """The start of a speaker's first line that is long enough to know them by."""
    lines = [turn.text.split() for turn in turns if turn.speaker == speaker]
    words = max(lines, key=lambda line: min(len(line), _QUOTED_WORDS // 2))
    return " ".join(words[:_QUOTED_WORDS]) + ("…" if len(words) > _QUOTED_WORDS else "")
