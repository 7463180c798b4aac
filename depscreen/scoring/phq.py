"""The PHQ-8 and PHQ-9. A score stands beside a result and never enters it."""

import math
from bisect import bisect_right
from typing import Annotated

from pydantic import Field

from depscreen.schema import Stored

CUT_OFF = 10
MEANINGFUL_CHANGE = 5

TOPICS = (
    "Interest or pleasure",
    "Low mood or hopelessness",
    "Sleep",
    "Tiredness or energy",
    "Appetite",
    "Feeling bad about oneself",
    "Concentration",
    "Slowness or restlessness",
    "Thoughts of death or self-harm",
)
ANSWERS = ("Not at all", "Several days", "More than half the days", "Nearly every day")
_BANDS = ("minimal", "mild", "moderate", "moderately severe", "severe")


class Phq(Stored):
    """Eight or nine answers, each 0 to 3, or None where the item was left out.

    `item_9` is for a PHQ-8 that began as a PHQ-9. It raises the safety notice and is in no total.
    """

    answers: tuple[Annotated[int, Field(ge=0, le=3)] | None, ...] = Field(
        min_length=8, max_length=9
    )
    item_9: Annotated[int, Field(ge=0, le=3)] | None = None

    @property
    def name(self) -> str:
        return f"PHQ-{len(self.answers)}"

    @property
    def missing(self) -> int:
        return self.answers.count(None)

    @property
    def most_missing(self) -> int:
        """How many items may be left out: two of nine, or one of eight."""
        return len(self.answers) - 7

    @property
    def total(self) -> int | None:
        """The sum, with missing items taking the mean of the rest, rounded half up."""
        if self.missing > self.most_missing:
            return None
        given = [answer for answer in self.answers if answer is not None]
        return math.floor(sum(given) * len(self.answers) / len(given) + 0.5)

    @property
    def band(self) -> str | None:
        return None if self.total is None else _BANDS[bisect_right((5, 10, 15, 20), self.total)]

    @property
    def self_harm(self) -> int | None:
        """The answer to item 9, if it was asked and answered."""
        return self.answers[8] if len(self.answers) == len(TOPICS) else self.item_9

    @property
    def self_harm_blank(self) -> bool:
        return self.answers[8:] == (None,)
