from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from depscreen import Session, load_pack
from depscreen.errors import Declined
from depscreen.language.labels import SYMPTOMS
from depscreen.language.reading import Marks
from depscreen.models.base import Examples
from depscreen.models.text.symptoms import SymptomModel
from depscreen.scoring.fusion import INCONCLUSIVE_EVIDENCE
from tests.readings import reading_with, said

symptoms, degrees = st.sampled_from(SYMPTOMS), st.floats(1, 3)
stances = st.sampled_from(["present", "denied", "past", "other"])
talks = st.lists(st.builds(said, symptoms, stances, degrees), max_size=12)


def features(*marks, **fields):
    return SymptomModel().extract(Session(reading=reading_with(*marks, **fields)))


def score(*marks):
    """By the starter's weights, with mood known to have come up."""
    return load_pack().model("text").score(features(said("mood", "past"), *marks))


@given(talks, symptoms, degrees)
def test_the_score_rises_with_each_symptom_present(talk, symptom, degree):
    assert score(*talk, said(symptom, "present", degree)) > score(*talk)


@given(talks, symptoms)
def test_it_never_rises_with_one_denied_past_someone_elses_or_explained(talk, symptom):
    for stance in ("denied", "past"):
        assert score(*talk, said(symptom, stance)) <= score(*talk) + 1e-9
    for idle in (said(symptom, "other"), said("mood", "present", 3, "bodily_cause")):
        assert score(*talk, idle) == pytest.approx(score(*talk))


def test_no_amount_of_tiredness_poor_sleep_and_worry_makes_a_positive():
    bodily = ("sleep", "energy", "appetite", "concentration", "psychomotor")
    talk = [said(symptom, "present", 3, "anxiety") for symptom in bodily] * 10
    calibration = load_pack().card.models["text"].calibration
    assert calibration.evidence(score(*talk)) < INCONCLUSIVE_EVIDENCE
    assert calibration.evidence(score(*talk, said("mood"))) > INCONCLUSIVE_EVIDENCE


@given(talks)
def test_the_passages_add_up_to_the_score(talk):
    model, session = (
        load_pack().model("text"),
        Session(reading=reading_with(said("mood", "past"), *talk)),
    )
    explanation = model.explain(session, model.extract(session))
    pushes = sum(passage.push for passage in explanation.passages)
    assert explanation.start + pushes == pytest.approx(score(*talk))


def test_repetition_and_a_questionnaire_add_nothing():
    once = features(said("mood"))["levels"]
    reading = reading_with(said("mood"))
    repeated = reading.model_copy(update={"sentences": reading.sentences * 20})
    assert SymptomModel().extract(Session(reading=repeated))["levels"] == pytest.approx(once)
    assert not features(said("mood"), origin="questionnaire")["levels"].any()


def test_the_starter_declines_only_where_mood_was_not_discussed():
    model = load_pack().model("text")
    with pytest.raises(Declined, match="Mood was not discussed"):
        model.score(features(said("sleep"), said("mood", "other"), Marks()))
    assert model.score(features(said("mood", "denied"))) < model.score(features(said("mood")))


@pytest.fixture(scope="module")
def chat():
    """People of whom some name no symptom, and whose totals follow sleep more than appetite."""
    generator = np.random.default_rng(0)
    has = generator.random((120, 3)) < 0.4
    names = np.array(["mood", "sleep", "appetite"])
    totals = 4 + has @ [8, 6, 1] + generator.normal(0, 1, len(has))
    rows = [features(*map(said, names[row].tolist())) for row in has]
    return Examples(rows, (totals >= 10).astype(int), np.arange(len(has)), totals)


@pytest.mark.parametrize("totals", [True, False])
def test_on_open_chat_it_learns_and_leaves_nobody_out(chat, totals, tmp_path):
    model, loaded = SymptomModel(), SymptomModel()
    cohort = chat if totals else replace(chat, severity=np.full(len(chat), np.nan))
    model.fit(cohort.take(np.arange(60)), seed=0)
    model.save(tmp_path)
    loaded.load(tmp_path)
    scores = [loaded.score(row) for row in chat.features[60:]]
    assert np.corrcoef(scores, chat.severity[60:])[0, 1] > 0.85
    assert loaded.score(features(said("sleep"))) > loaded.score(features(said("appetite")))
