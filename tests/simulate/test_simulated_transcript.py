from itertools import pairwise

import numpy as np
import pytest

from depscreen.features.text.symptoms import ADMITTED, symptom_levels
from depscreen.language.questionnaire import read_aloud
from depscreen.language.reader import read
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
    assert read(transcript).safety == ()
    assert not read_aloud(transcript)


def test_severity_shows_in_neither_the_prompts_nor_the_times():
    well, low = interview(severity=-1), interview(severity=3)
    assert well.said_by("interviewer") == low.said_by("interviewer")
    assert [turn.end_s for turn in well.turns] == [turn.end_s for turn in low.turns]
    assert well != low


@pytest.mark.parametrize("duration_s", [30, 120])
def test_even_a_short_interview_darkens_with_severity(duration_s):
    def admitted(severity):
        interviews = [interview(seed, duration_s, severity) for seed in range(6)]
        return sum(symptom_levels(read(each)).shares[:, ADMITTED].sum() for each in interviews)

    assert admitted(1.5) > 1.5 * admitted(0)
