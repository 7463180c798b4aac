"""The two speech models, on simulated voices."""

from dataclasses import replace

import numpy as np
import pytest
import soundfile
import soxr
from sklearn.metrics import roc_auc_score

from depscreen.errors import Declined
from depscreen.models.base import Examples
from depscreen.models.registry import create
from depscreen.session import SAMPLE_RATE, Audio, Session, Transcript, Turn
from depscreen.simulate.voice import simulate_voice

SCRIPT = Transcript(
    (
        Turn("", 0, 1, role="interviewer"),
        Turn("", 1, 9, role="participant"),
        Turn("", 9, 10, role="interviewer"),
        Turn("", 10, 18, role="participant"),
    )
)
OPTIONS = {"speech": {}, "spectrogram_cnn": {"epochs": 12, "patience": 12, "batch_size": 4}}
LABELS = np.arange(40) % 2
TRAINING = 28
TIMES = np.arange(12 * SAMPLE_RATE) / SAMPLE_RATE


def voice(seed, severity=0.0):
    generator = np.random.default_rng(seed)
    return simulate_voice(generator, SCRIPT, severity=severity, female=seed % 4 < 2)


def alone(samples):
    spans = np.array([[0, len(samples) / SAMPLE_RATE]])
    return Session(audio=Audio(samples.astype(np.float32), spans))


def tune(voices=1, vibrato=0.0):
    generator = np.random.default_rng(0)
    notes = generator.choice([0, 2, 4, 7, 9], (voices, 40))[:, (TIMES / 0.3).astype(int)]
    semitones = notes - 7 * np.arange(voices)[:, None] + vibrato * np.sin(35 * TIMES)
    phases = 2 * np.pi * np.cumsum(330 * 2 ** (semitones / 12), axis=1) / SAMPLE_RATE
    return 0.1 * (np.sin(phases) + np.sin(2 * phases) / 2).sum(0) * np.exp(-15 * (TIMES % 0.3))


@pytest.fixture(scope="module")
def cohort():
    return [Session(audio=voice(seed, 5.0 * label)) for seed, label in enumerate(LABELS)]


@pytest.fixture(scope="module", params=OPTIONS)
def trained(request, cohort):
    model = create(request.param, **OPTIONS[request.param])
    features = [model.extract(session) for session in cohort]
    everyone = Examples(features, LABELS, np.arange(len(LABELS)), np.full(len(LABELS), np.nan))
    model.fit(everyone.take(np.arange(TRAINING)), seed=0)
    return request.param, model, features[TRAINING:]


def score(trained, audio):
    model = trained[1]
    return model.score(model.extract(Session(audio=audio)))


def test_learns_a_planted_effect_and_survives_saving(trained, tmp_path):
    name, model, held_out = trained
    model.save(tmp_path)
    loaded = create(name, **OPTIONS[name])
    loaded.load(tmp_path)
    scores = [model.score(features) for features in held_out]
    assert roc_auc_score(LABELS[TRAINING:], scores) > 0.85
    assert [loaded.score(features) for features in held_out] == scores


def test_the_interviewers_voice_changes_nothing(trained):
    audio = voice(99)
    shouting = audio.samples.copy()
    shouting[:SAMPLE_RATE] = shouting[9 * SAMPLE_RATE : 10 * SAMPLE_RATE] = np.sign(
        np.sin(900 * TIMES[:SAMPLE_RATE])
    )
    loud = replace(audio, samples=shouting, clipped_share=0.1)
    assert score(trained, loud) == score(trained, audio)


@pytest.mark.parametrize(("gain", "rate"), [(0.05, 16_000), (1.5, 44_100), (1, 8000)])
def test_louder_or_resampled_audio_scores_the_same(trained, gain, rate):
    audio = voice(99)
    stored = np.rint(32767 * gain * soxr.resample(audio.samples, SAMPLE_RATE, rate)) / 32767
    again = replace(audio, samples=soxr.resample(stored, rate, SAMPLE_RATE))
    assert score(trained, again) == pytest.approx(score(trained, audio), abs=0.05)


NOISE = 0.05 * np.random.default_rng(0).standard_normal(len(TIMES))
SPEECH = voice(1).samples[: len(TIMES)]
UNUSABLE = {
    "no audio": (lambda: Session(), "No audio"),
    "speakers unmarked": (lambda: Session(audio=Audio(SPEECH)), "marked"),
    "digital silence": (lambda: alone(0 * TIMES), "no speech"),
    "a few samples": (lambda: alone(SPEECH[:50]), "no speech"),
    "hiss": (lambda: alone(NOISE), "no speech"),
    "bursts of hiss": (lambda: alone(NOISE * np.sin(10 * TIMES) ** 4), "no speech"),
    "hum": (lambda: alone(0.3 * np.sin(2 * np.pi * 300 * TIMES)), "no speech|background"),
    "four seconds": (lambda: alone(SPEECH * (TIMES < 4.5) + NOISE / 100), "speaks for only"),
    "drowned": (lambda: alone(SPEECH + NOISE), "background"),
    "clipped": (lambda: alone(np.clip(40 * SPEECH, -1, 1)), "clipping"),
    "clipped then turned down": (lambda: alone(np.clip(SPEECH, -0.02, 0.02)), "clipping"),
    "tune": (lambda: alone(tune()), "music"),
    "chords": (lambda: alone(tune(3)), "music"),
    "vibrato": (lambda: alone(tune(vibrato=0.4)), "music"),
}


@pytest.mark.parametrize("case", UNUSABLE)
@pytest.mark.parametrize("name", OPTIONS)
def test_unusable_audio_is_declined_with_its_cause(name, case):
    make, cause = UNUSABLE[case]
    with pytest.raises(Declined, match=cause):
        create(name).extract(make())


def test_a_single_real_answer_has_plausible_measures(data):
    samples, _ = soundfile.read(data / "eatd" / "t_1" / "positive.ogg")
    paused, _, pace, pitch_spread, *_ = create("speech").extract(alone(samples))["measures"]
    assert 5 < paused < 50
    assert 2 < pace < 7
    assert 1 < pitch_spread < 6
