"""The face during the participant's own speech."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from depscreen.errors import Declined
from depscreen.features.face.frames import FPS, SHORTEST_S, Frames, resample, usable_track
from depscreen.features.runs import covered
from depscreen.session import Session


def speaking_spans(session: Session) -> NDArray[np.float64] | None:
    """When the participant speaks, in seconds, shape (n, 2); None where nothing tells."""
    if session.audio and session.audio.spans is not None:
        return session.audio.spans
    turns = session.transcript.said_by("participant") if session.transcript else ()
    spans = np.array([(turn.start_s, turn.end_s) for turn in turns], dtype=float).reshape(-1, 2)
    spans = spans[spans[:, 1] > spans[:, 0]]
    return spans if len(spans) else None


def speaking_units(session: Session, columns: Sequence[str]) -> Frames:
    """These columns at `FPS`, NaN wherever the participant is not speaking. Raises `Declined`."""
    track, spans = usable_track(session), speaking_spans(session)
    frames = resample(track, columns)
    if np.isnan(frames).all():
        return frames
    if spans is not None:
        stretches = np.rint((spans - track.times_s[0]) * FPS).clip(0, len(frames)).astype(np.intp)
        frames[~covered(stretches, len(frames))] = np.nan
    seen_s = np.isfinite(frames).any(axis=1).sum() / FPS
    if spans is not None and round(seen_s, 1) < SHORTEST_S:
        raise Declined(
            f"The face was tracked for only {seen_s:.1f} seconds of the participant's speech, and "
            f"at least {SHORTEST_S:.0f} are needed. Check that face and speech began together."
        )
    if not (np.fmax.reduce(frames) - np.fmin.reduce(frames) > 1e-4).any():
        raise Declined("The action units never change, as with a still picture. Track a video.")
    return frames
