import zlib
from dataclasses import replace

import numpy as np
import pytest

from depscreen.errors import Declined
from depscreen.language import encoder
from depscreen.models.base import Examples
from depscreen.models.text.embedding import EmbeddingModel
from depscreen.session import Session
from depscreen.simulate.transcript import simulate_transcript
from tests.dialogue import as_cues, dialogue

LOW = dialogue(
    "Q: How have you been?",
    "I've been very depressed for weeks now. I feel hopeless all the time.",
    "Q: And your sleep?",
    "I hardly sleep. I drive a bus.",
)
GLOOMY, BRIGHT = (
    "最近我每天都很难过，晚上总是睡不着觉，什么都不想做。",
    "最近我过得很开心，周末经常和朋友一起去爬山。",
)


@pytest.fixture(autouse=True, scope="module")
def word_counts_for_embeddings():
    """A stand-in for the encoder, which has its own tests."""

    def embed(texts, *, multilingual=False):
        vectors = np.zeros((len(texts), 128), np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            for token in text if multilingual else text.split():
                vector[zlib.crc32(token.encode()) % len(vector)] += 1
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(encoder, "embed", embed)
        yield


@pytest.fixture(scope="module")
def examples():
    generator = np.random.default_rng(0)
    labels = np.arange(100) % 2
    severity = generator.normal(1.5 * labels, 0.5)
    interviews = (simulate_transcript(generator, duration_s=120, severity=s) for s in severity)
    features = [EmbeddingModel().extract(Session(transcript)) for transcript in interviews]
    return Examples(features, labels, np.arange(100), severity)


def fitted(examples, **options):
    model = EmbeddingModel(**options)
    model.fit(examples, seed=0)
    return model


@pytest.fixture(scope="module")
def model(examples):
    return fitted(examples)


def score(model, transcript):
    return model.score(model.extract(Session(transcript)))


@pytest.mark.parametrize("missing", [slice(0), slice(0, None, 3), slice(None)])
def test_it_learns_from_severity_or_labels(examples, missing):
    severity = examples.severity.copy()
    severity[missing] = np.nan
    model = fitted(replace(examples, severity=severity).take(np.arange(60)))
    scores = np.array([model.score(features) for features in examples.features[60:]])
    assert np.corrcoef(scores, examples.severity[60:])[0, 1] > 0.6
    assert scores[::2].mean() < 0 < scores[1::2].mean()


def test_a_person_with_many_rows_counts_once(examples, model):
    padded = fitted(examples.take(np.r_[np.arange(100), np.ones(30, int)]))
    assert score(padded, LOW) == pytest.approx(score(model, LOW))


def test_subtitle_cues_score_the_same(model):
    assert score(model, as_cues(LOW, 3)) == score(model, LOW)


@pytest.mark.parametrize(
    "said",
    [
        "I am not very depressed nearly every day. I do not feel hopeless all the time.",
        "I worry constantly about everything. I am completely exhausted and I hardly sleep.",
    ],
)
def test_no_score_above_zero_without_low_mood_or_lost_interest(model, said):
    assert score(model, dialogue(said)) <= 1e-12


def test_the_passages_add_up_to_the_score(model):
    session = Session(replace(LOW, turns=LOW.turns + dialogue("My aunt is depressed.").turns))
    features = model.extract(session)
    explanation = model.explain(session, features)
    assert [passage.start_s for passage in explanation.passages] == [10.0, 10.0, 30.0]
    assert sum(each.push for each in explanation.passages) == pytest.approx(model.score(features))


def test_saved_and_loaded(model, tmp_path):
    model.save(tmp_path)
    loaded = EmbeddingModel()
    loaded.load(tmp_path)
    assert score(loaded, LOW) == score(model, LOW)


def test_the_multilingual_model_reads_only_its_cohort_s_language():
    features = [
        EmbeddingModel(multilingual=True).extract(Session(dialogue(text)))
        for text in (BRIGHT, GLOOMY)
    ]
    cohort = Examples(features * 5, np.arange(10) % 2, np.arange(10), np.full(10, np.nan))
    model = fitted(cohort, multilingual=True)
    assert score(model, dialogue(BRIGHT)) < 0 < score(model, dialogue(GLOOMY))
    assert score(model, dialogue(GLOOMY[:5], GLOOMY[5:], GLOOMY)) == score(model, dialogue(GLOOMY))
    with pytest.raises(Declined, match="in English, and the text model reads only Chinese"):
        score(model, LOW)
    with pytest.raises(Declined, match="too little"):
        score(model, dialogue("还好。"))
