"""The safety check for a session that cannot be scored yet, or at all."""

from contextlib import suppress

from depscreen.errors import InputError
from depscreen.intake.files import Intake
from depscreen.intake.roles import assign_roles
from depscreen.io.choices import Choices
from depscreen.language.labels import RISKS
from depscreen.language.quotation import RiskQuotation
from depscreen.language.reader import read
from depscreen.session import Transcript


def early_safety(intake: Intake, choices: Choices) -> tuple[RiskQuotation, ...]:
    transcript = intake.transcript
    return safety_of_anyone(transcript, choices.participant) if transcript else ()


def safety_of_anyone(
    transcript: Transcript, participant: str | None = None
) -> tuple[RiskQuotation, ...]:
    """Until it is known who the participant is, each speaker is read as if it were them."""
    with suppress(InputError):
        return read(assign_roles(transcript, participant, [])).safety or ()
    speakers = dict.fromkeys(turn.speaker for turn in transcript.turns if turn.speaker)
    found = (read(assign_roles(transcript, speaker, [])).safety or () for speaker in speakers)
    # Words that are read both as a speaker's and as doubtful are quoted once.
    everything = {(each.kind, each.text, each.start_s): each for some in found for each in some}
    return tuple(sorted(everything.values(), key=lambda quotation: RISKS.index(quotation.kind)))
