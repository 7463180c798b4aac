"""The safety check for a session that cannot be scored yet, or at all."""

from contextlib import suppress

from depscreen.errors import InputError
from depscreen.intake.files import Intake
from depscreen.intake.roles import assign_roles
from depscreen.io.choices import Choices
from depscreen.language.quotation import Quotation
from depscreen.language.safety import check_safety


def early_safety(intake: Intake, choices: Choices) -> tuple[Quotation, ...]:
    """Until it is known who the participant is, each speaker is read as if it were them."""
    if (transcript := intake.transcript) is None:
        return ()
    with suppress(InputError):
        return check_safety(assign_roles(transcript, choices.participant, [])) or ()
    speakers = dict.fromkeys(turn.speaker for turn in transcript.turns if turn.speaker)
    found = (check_safety(assign_roles(transcript, speaker, [])) or () for speaker in speakers)
    everything = dict.fromkeys(quotation for quotations in found for quotation in quotations)
    statements = [quotation.text for quotation in everything if not quotation.question]
    # Read the wrong way round, a statement of risk is a question, and the reply to it an answer.
    return tuple(
        quotation
        for quotation in everything
        if not any(statement in (quotation.question or "") for statement in statements)
        or "?" in (quotation.question or "")
    )
