"""Whom a pack may have learned from. Packs hold no ids, so this errs on the safe side."""

import hashlib

from depscreen.cohorts import daic
from depscreen.cohorts.cohort import Cohort, Recording
from depscreen.models.card import Corpus
from depscreen.session import Session

_SAMPLED_ROWS = 50_000
_DAIC_IDS = {
    daic.WOZ.name: {*map(str, daic.WOZ_IDS)},
    daic.EXTENDED.name: {*map(str, daic.WOZ_IDS), *map(str, daic.EXTENDED_IDS)},
}


def content_digest(session: Session) -> str:
    """Recognises a recording again, however its files are named or packed."""
    words = [turn.text for turn in session.transcript.turns] if session.transcript else []
    digest = hashlib.sha256(repr(words).encode())
    arrays = (
        session.audio.samples if session.audio else None,
        session.face.values if session.face else None,
        session.actigraphy.counts.to_numpy() if session.actigraphy else None,
    )
    for values in (values for values in arrays if values is not None):
        digest.update(values[:: len(values) // _SAMPLED_ROWS + 1].tobytes())
    return digest.hexdigest()[:12]


def content_digests(*sessions: Session) -> tuple[str, ...]:
    """Of each session, and of each recording in it alone: it may come again with other files."""
    alone = (
        part
        for session in sessions
        for part in (
            Session(audio=session.audio),
            Session(face=session.face),
            Session(actigraphy=session.actigraphy),
        )
        if part.audio or part.face or part.actigraphy
    )
    return tuple(sorted({*map(content_digest, (*sessions, *alone))}))


def seen_in_training(recording: Recording, cohort: Cohort, trained_on: Corpus) -> bool:
    """By what is known of the public corpora."""
    here = cohort.corpus
    if here.public and here.name == trained_on.name:
        return recording.split != "test" or trained_on.split == "all"
    # E-DAIC contains DAIC-WOZ, and splits it differently.
    return here.name in _DAIC_IDS and recording.person in _DAIC_IDS.get(trained_on.name, ())
