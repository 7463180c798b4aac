"""Stretches in which a face was followed without a break, and which of them show one person."""

import math
from array import array
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from depscreen.media.face.crops import Snapshot
from depscreen.media.face.networks import Mesh

Pattern = NDArray[np.float32]

# Unlikeness is one less the cosine between patterns. On the clips tried, one person's stays under
# 0.19 from their own mean, and two people's in the same chair is over 0.39.
_MAX_UNLIKENESS = 0.25
_COST_OF_MOVING = 0.04
_RECENT_WEIGHT = 0.05
"""Low enough that a fade of a second counts as a cut."""
_PATTERN_SHRINK = 16


class Stretch:
    """One face in consecutive pictures, from number `start` up to `end`.

    `numbers` holds a row for each picture, and `square` is where the face was last seen.
    """

    def __init__(self, start: int, mesh: Mesh) -> None:
        self.start, self.end = start, start + 1
        self.numbers = array("f")
        self.snapshots: list[Snapshot] = []
        self.square = mesh.square
        self.size = mesh.square.side
        self._recent = _pattern(mesh)
        self.pattern = self._recent.copy()

    def __len__(self) -> int:
        return self.end - self.start

    def extend(self, mesh: Mesh) -> bool:
        """Take the next picture's face, unless a cut has put another in its place.

        A call shows two people in turn in one spot, and the mesh passes from one to the other.
        """
        pattern = _pattern(mesh)
        if _unlikeness(pattern, self._recent) > _MAX_UNLIKENESS:
            return False
        self._recent += _RECENT_WEIGHT * (pattern - self._recent)
        self.pattern += pattern
        self.size += mesh.square.side
        self.square, self.end = mesh.square, self.end + 1
        return True


def gather(stretches: Sequence[Stretch]) -> list[list[Stretch]]:
    """Each person's stretches in order, the most prominent person first.

    The longest are placed first, so that a glimpse cannot link two people.
    """
    people: list[list[Stretch]] = []
    patterns: list[Pattern] = []
    for stretch in sorted(stretches, key=len, reverse=True):
        costs = [
            (unlikeness + _cost_of_place(stretch, person), number)
            for number, person in enumerate(people)
            if (unlikeness := _unlikeness(stretch.pattern, patterns[number])) <= _MAX_UNLIKENESS
        ]
        cost, number = min(costs, default=(math.inf, 0))
        if math.isfinite(cost):
            people[number].append(stretch)
            patterns[number] += stretch.pattern
        else:
            people.append([stretch])
            patterns.append(stretch.pattern.copy())
    people.sort(key=lambda person: -sum(stretch.size for stretch in person))
    return [sorted(person, key=lambda stretch: stretch.start) for person in people]


def _cost_of_place(stretch: Stretch, person: Sequence[Stretch]) -> float:
    """More for lying far from where the person was at about that time. No one is in two places."""
    nearest = min(person, key=lambda other: _gap(stretch, other))
    if _gap(stretch, nearest) < 0:
        return math.inf
    here, there = stretch.square, nearest.square
    return _COST_OF_MOVING * min(1.0, math.dist(here.centre, there.centre) / there.side)


def _gap(first: Stretch, second: Stretch) -> int:
    return max(first.start - second.end, second.start - first.end)


def _pattern(mesh: Mesh) -> Pattern:
    """The coarse pattern of the head and what lies behind it, whatever the light's strength."""
    levels = np.asarray(mesh.cutting.reduce(_PATTERN_SHRINK), np.float32)
    levels = (levels - levels.mean(axis=(0, 1))).ravel()
    return levels / (np.linalg.norm(levels) or 1)


def _unlikeness(first: Pattern, second: Pattern) -> float:
    return float(1 - first @ second / (np.linalg.norm(first) * np.linalg.norm(second) or 1))
