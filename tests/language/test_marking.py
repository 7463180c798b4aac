import numpy as np
import pytest

from depscreen.language.labels import HEADS, SYMPTOMS
from depscreen.language.marking import to_marks


def first_risk(chances, *, sentences, low=False):
    """The kind given to one sentence with these chances, among others that say nothing."""
    logits = {head: np.full((sentences, size), -9.0) for head, size in HEADS.items()}
    logits["risk"][:, 0] = 0
    logits["risk"][0] = np.log(np.array([1 - sum(chances), *chances]) + 1e-9)
    if low:
        logits["spoken"][-1, SYMPTOMS.index("mood")] = 9
        logits["stance"][-1, ::4] = 9
    return to_marks(logits)[0].risk


@pytest.mark.parametrize(
    ("chances", "alone", "in_long_talk", "in_long_low_talk"),
    [
        ((0, 0.2, 0), None, None, None),
        ((0, 0.7, 0), "hint", None, "hint"),
        ((0, 0.97, 0), "hint", "hint", "hint"),
        ((0.6, 0, 0), "stated", "hint", "stated"),
        ((0.97, 0, 0), "stated", "stated", "stated"),
        ((0.1, 0, 0.8), "history", "history", "history"),
    ],
)
def test_a_long_talk_asks_more_of_a_hint_and_never_drops_a_likely_statement(
    chances, alone, in_long_talk, in_long_low_talk
):
    assert first_risk(chances, sentences=1) == alone
    assert first_risk(chances, sentences=100) == in_long_talk
    assert first_risk(chances, sentences=100, low=True) == in_long_low_talk
