"""Which speaker is the participant."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from depscreen.errors import ChoiceNeeded
from depscreen.io.amounts import counted, listed
from depscreen.io.transcripts.names import known_role
from depscreen.language.speakers import split_rows
from depscreen.session import Transcript, Turn

_QUOTED_WORDS = 14


def assign_roles(
    transcript: Transcript, participant: str | None, warnings: list[str]
) -> Transcript:
    """Give every turn a role. Roles that the transcript has already are kept, unless overruled."""
    turns, questions = _by_wording(_by_name(transcript.turns, participant))
    if questions:
        warnings.append(
            f"The transcript does not tell the speakers apart, so {counted(questions, 'question')} "
            "went to the interviewer by wording and all else is taken as the participant's."
        )
    if not any(turn.role == "participant" and turn.text for turn in turns):
        warnings.append("The transcript holds only the interviewer's words.")
    return Transcript(tuple(turns), transcript.roles_inferred or bool(questions))


def _by_name(turns: Sequence[Turn], given: str | None) -> Sequence[Turn]:
    """Roles for the named turns. One unknown name throughout says no more than none at all."""
    open_turns = turns if given else [turn for turn in turns if turn.role is None]
    speakers = list(dict.fromkeys(turn.speaker for turn in open_turns if turn.speaker))
    if not speakers or (len(speakers) == 1 and not given and not known_role(speakers[0])):
        return turns
    chosen = _participant(turns, speakers, given)
    return [
        replace(turn, role="participant" if turn.speaker == chosen else "interviewer")
        if turn.speaker and (given or turn.role is None)
        else turn
        for turn in turns
    ]


def _by_wording(turns: Sequence[Turn]) -> tuple[list[Turn], int]:
    """Roles for the other turns, and how many questions were given to the interviewer.

    Nothing says when a question ends inside its row, so each piece keeps the whole row's times.
    """
    rows = split_rows(["" if turn.role else turn.text for turn in turns])
    splits = {index: pieces for index, pieces in enumerate(rows) if not turns[index].role}
    asked = [
        (index, place > 0)
        for index, pieces in splits.items()
        for place, (role, _) in enumerate(pieces)
        if role == "interviewer"
    ]
    if len(asked) == 1 and asked[0][1]:  # A lone question after one's own words is rhetorical.
        index, _ = asked.pop()
        splits[index] = [("participant", turns[index].text)]
    assigned = []
    for index, turn in enumerate(turns):
        pieces = splits.get(index, [(turn.role, turn.text)])
        assigned += [replace(turn, text=text, role=role) for role, text in pieces]
    return assigned, len(asked)


def _participant(turns: Sequence[Turn], speakers: list[str], given: str | None) -> str | None:
    """The participant's name, or None if only interviewers speak."""
    question = "Which speaker is the participant?"
    if given:
        for name in speakers:
            if name.casefold() == given.strip().casefold():
                return name
        question = f"Nobody in the transcript is called {given}. {question}"
    else:
        known = [name for name in speakers if known_role(name) == "participant"]
        unknown = [name for name in speakers if known_role(name) is None]
        candidates = known or unknown
        # One "Patient:" line, above a talk between two others, is a header and settles nothing.
        uses = Counter(turn.speaker for turn in turns)
        headed = sum(uses[name] for name in known) == 1 and sum(uses[n] > 1 for n in unknown) > 1
        if len(candidates) <= 1 and not headed:
            return next(iter(candidates), None)
    raise ChoiceNeeded(
        "speaker",
        question,
        {f"{name}: “{_sample(turns, name)}”": {"participant": name} for name in speakers},
        f"The transcript names {listed(speakers)}; choose one with --participant NAME.",
    )


def _sample(turns: Sequence[Turn], speaker: str) -> str:
    """The start of a speaker's first line that is long enough to know them by."""
    lines = [turn.text.split() for turn in turns if turn.speaker == speaker]
    words = max(lines, key=lambda line: min(len(line), _QUOTED_WORDS // 2))
    return " ".join(words[:_QUOTED_WORDS]) + ("…" if len(words) > _QUOTED_WORDS else "")
