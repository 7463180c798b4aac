"""What the user says of a study's label sheet, where the sheet cannot."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from depscreen.errors import ChoiceNeeded, InputError
from depscreen.io.amounts import listed


@dataclass(frozen=True)
class Labelling:
    """`labels` is the sheet's path. `score_column` may be `FIRST:LAST`, for the sum of items.

    A score of `cut_off` or more counts as depressed. The PHQ needs no `scale` and no `cut_off`.
    With a `visit`, the scores of other visits are ignored.
    """

    labels: str | None = None
    id_column: str | None = None
    score_column: str | None = None
    scale: str | None = None
    cut_off: float | None = None
    visit: str | None = None

    def __post_init__(self) -> None:
        if self.cut_off is not None and not math.isfinite(self.cut_off):
            raise InputError(f"The cut-off must be a number, and is {self.cut_off}.")

    @property
    def options(self) -> list[str]:
        """The same answers, for the command line."""
        given = {name: value for name, value in vars(self).items() if value is not None}
        return [f"{_option(name)}={value}" for name, value in given.items()]


def unsure(field: str, question: str, answers: Mapping[str, str]) -> ChoiceNeeded:
    """The question that sets one field of `Labelling`, with the value behind each answer."""
    return ChoiceNeeded(
        field,
        question,
        {shown: {field: value} for shown, value in answers.items()},
        f"It could be {listed(answers)}; name one with {_option(field)}.",
    )


def _option(field: str) -> str:
    return f"--{field.replace('_', '-')}"
