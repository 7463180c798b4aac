"""Who is who among several faces. OpenFace's `face_id` can pass from one to another."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from depscreen.errors import InputError
from depscreen.io.face.scan import Numbers

_HEAD_MM = 150
"""No head moves sideways by its own width from one tracked frame to the next."""
_FEWEST_ROWS = 15
_MOST_STAYS = 2_000
NO_ONE = np.iinfo(int).min


@dataclass
class _Seen:
    """Where and when a person was last tracked."""

    place: NDArray[np.float64]
    moment: float


def follow(
    numbers: Numbers,
    face_ids: NDArray[np.int_],
    valid: NDArray[np.bool_],
    name: str,
    warnings: list[str],
) -> NDArray[np.int_]:
    """An id for each row that stays with one person, or `NO_ONE`.

    Where an id jumps, its rows go to whoever was last seen at that place, or else to a new id.
    """
    if len(np.unique(face_ids[valid])) < 2:
        return face_ids
    clock = numbers.get("frame", numbers.get("timestamp"))
    places = np.column_stack([numbers.get(f"pose_T{axis}", valid * np.nan) for axis in "xy"])
    if clock is None:  # The faces of one photograph.
        return face_ids
    if np.isnan(places[valid]).any():
        warnings.append(
            f"{name} has several faces and no head positions, so a swap of their ids would go "
            "unseen; run OpenFace with -pose."
        )
        return face_ids
    stays = _stays(face_ids, valid, places, clock)
    if len(stays) > _MOST_STAYS:
        raise InputError(f"The faces in {name} cannot be told apart; crop the video to one.")
    people, seen = np.full(len(face_ids), NO_ONE), dict[int, _Seen]()
    for rows in stays:
        slot, start = int(face_ids[rows[0]]), rows[0]
        apart = {
            person: float(np.linalg.norm(last.place - places[start]))
            for person, last in seen.items()
            if last.moment < clock[start]
        }
        person = min(apart, key=apart.__getitem__, default=NO_ONE)
        if slot not in seen:
            person = slot
        elif apart.get(person, np.inf) > _HEAD_MM:
            person = max(face_ids.max(), *seen) + 1 if len(rows) >= _FEWEST_ROWS else NO_ONE
        span = (clock >= clock[start]) & (clock <= clock[rows[-1]])
        people[span & (face_ids == slot)] = person
        if person != NO_ONE:
            seen[person] = _Seen(places[rows[-1]], clock[rows[-1]])
    if np.array_equal(people[valid], face_ids[valid]):
        return face_ids
    warnings.append(f"The face ids in {name} change hands, so faces are followed by position.")
    return people


def _stays(
    face_ids: NDArray[np.int_],
    valid: NDArray[np.bool_],
    places: NDArray[np.float64],
    clock: NDArray[np.float64],
) -> list[NDArray[np.intp]]:
    """The tracked rows of each id, cut where the head jumps, in the order in which they start."""
    stays = []
    for slot in np.unique(face_ids[valid]):
        rows = np.flatnonzero(valid & (face_ids == slot))
        rows = rows[np.argsort(clock[rows], kind="stable")]
        steps = np.linalg.norm(np.diff(places[rows], axis=0), axis=1)
        stays += np.split(rows, np.flatnonzero(steps > _HEAD_MM) + 1)
    return sorted(stays, key=lambda rows: clock[rows[0]])
