from dataclasses import replace

import numpy as np
import pytest

from depscreen import load_session
from depscreen.features.voice.acoustics import contours
from depscreen.features.voice.pace import articulation_rate
from depscreen.paths import SAMPLES
from depscreen.session import SAMPLE_RATE, Audio


def whole(samples):
    return Audio(samples.astype(np.float32), np.array([[0, len(samples) / SAMPLE_RATE]]))


def rate(audio):
    return articulation_rate(audio, contours(audio))


@pytest.mark.parametrize("syllables_a_second", [2, 4, 5])
def test_a_hum_that_swells_at_a_known_rate_whatever_its_pauses_and_gain(syllables_a_second):
    times = np.arange(5 * SAMPLE_RATE) / SAMPLE_RATE
    swelling = np.sin(np.pi * syllables_a_second * times) ** 2 * np.sin(2 * np.pi * 220 * times)
    paused = np.concatenate([swelling, np.zeros(2 * SAMPLE_RATE), swelling])
    assert rate(whole(0.5 * paused)) == pytest.approx(syllables_a_second, rel=0.04)
    assert rate(whole(0.005 * paused)) == pytest.approx(rate(whole(0.5 * paused)))


def test_it_agrees_with_praat_and_leaves_out_the_interviewer():
    pytest.importorskip("parselmouth")
    from benchmarks.praat_agreement import by_praat

    audio = load_session(SAMPLES / "well").audio
    spans = np.rint(audio.spans * SAMPLE_RATE).astype(int)
    own = np.zeros_like(audio.samples)
    for start, end in spans:
        own[start:end] = audio.samples[start:end]
    assert rate(audio) == rate(replace(audio, samples=own))
    praat = by_praat(whole(own[: 60 * SAMPLE_RATE]))["articulation_rate"]
    assert rate(whole(own[: 60 * SAMPLE_RATE])) == pytest.approx(praat, abs=0.25)
