import pytest
from pydantic import ValidationError

from depscreen.scoring.phq import Phq


@pytest.mark.parametrize(
    ("answers", "total", "band"),
    [
        ([1, 1, 1, 1, 0, 0, 0, 0, 0], 4, "minimal"),
        ([1, 1, 1, 1, 1, 0, 0, 0], 5, "mild"),
        ([2, 1, 1, 1, 1, 1, 1, 1, 1], 10, "moderate"),
        ([2, 2, 2, 2, 2, 2, 2, 1], 15, "moderately severe"),
        ([3] * 9, 27, "severe"),
        ([2, 1, 1, 1, 1, 1, 1, None, None], 10, "moderate"),
        ([1, 1, 1, 1, 0, 0, 0, 0, None], 5, "mild"),
        ([1, 1, 1, 1, 1, 1, 1, None], 8, "mild"),
        ([2] * 6 + [None] * 2, None, None),
        ([3] * 6 + [None] * 3, None, None),
    ],
)
def test_totals_and_bands(answers, total, band):
    assert (Phq(answers=answers).total, Phq(answers=answers).band) == (total, band)


@pytest.mark.parametrize("answers", [[0] * 7, [0] * 10, [4] + [0] * 8])
def test_impossible_answers_are_refused(answers):
    with pytest.raises(ValidationError):
        Phq(answers=answers)
