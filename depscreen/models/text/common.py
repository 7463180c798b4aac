"""What the text models share: where their words come from, and what they learn to predict."""

import numpy as np
from numpy.typing import NDArray

from depscreen.errors import Declined
from depscreen.language.reader import read
from depscreen.language.reading import Reading
from depscreen.models.base import Examples
from depscreen.session import Session, Transcript


def transcript_of(session: Session) -> Transcript:
    if session.transcript is None:
        raise Declined("No transcript was supplied.")
    return session.transcript


def reading_of(session: Session) -> Reading:
    reading = session.reading or read(transcript_of(session))
    if reading.unread:
        raise Declined(reading.unread)
    return reading


def target_of(examples: Examples) -> NDArray[np.float64]:
    """The questionnaire score, with the class's mean where one is missing; else the label."""
    known = np.isfinite(examples.severity)
    target = np.array(examples.severity, dtype=float)
    for label in np.unique(examples.labels):
        members = examples.labels == label
        if not (members & known).any():
            return examples.labels.astype(float)
        target[members & ~known] = target[members & known].mean()
    return target
