from itertools import pairwise

import numpy as np
import pytest

from depscreen.language.mood_talk import marks, mood_passages
from depscreen.language.questionnaire import read_aloud
from depscreen.language.safety import check_safety
from depscreen.simulate.transcript import simulate_transcript


def interview(seed=0, duration_s=960, severity=0.0):
    generator = np.random.default_rng(seed)
    return simulate_transcript(generator, duration_s=duration_s, severity=severity)


def test_sixteen_minutes_of_distinct_sentences_in_order():
    transcript = interview()
    said = [turn.text for turn in transcript.said_by("participant")]
    assert len(" ".join(said).split()) == pytest.approx(1900, rel=0.05)
    assert len(set(said)) == len(said)
    assert all(turn.end_s < later.start_s for turn, later in pairwise(transcript.turns))
    assert 950 < transcript.turns[-1].end_s <= 960
    assert check_safety(transcript) == ()
    assert not read_aloud(transcript)


def test_severity_shows_in_neither_the_prompts_nor_the_times():
    well, low = interview(severity=-1), interview(severity=3)
    assert well.said_by("interviewer") == low.said_by("interviewer")
    assert [turn.end_s for turn in well.turns] == [turn.end_s for turn in low.turns]
    assert well != low


@pytest.mark.parametrize("duration_s", [30, 120])
def test_even_a_short_interview_darkens_with_severity(duration_s):
    def low_passages(severity):
        interviews = [interview(seed, duration_s, severity) for seed in range(12)]
        selections = [mood_passages(each.said_by("participant")) for each in interviews]
        return sum(marks(passage).low for each in selections for passage in each.passages)

    assert low_passages(1.5) > 1.5 * low_passages(0)
