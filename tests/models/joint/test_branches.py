from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from depscreen import screen
from depscreen.errors import Declined
from depscreen.evaluation.calibration import Calibration
from depscreen.features import statistics
from depscreen.models.base import Examples
from depscreen.models.pack import write_pack
from depscreen.models.registry import create
from depscreen.session import FaceTrack, Session, Transcript, Turn
from depscreen.simulate.voice import simulate_voice
from depscreen.training.assembly import assemble
from tests.factories import model_card

ENGLISH = "I have been feeling fine and I sleep well on most nights of the week."
FRENCH = "Je me sens très bien depuis quelques semaines et je dors sans difficulté la nuit."
LABELS = np.arange(100) % 2
TRAINING = 80


@pytest.fixture(autouse=True)
def small_encoder(monkeypatch):
    """Stands in for the sentence encoder with the share of each byte."""

    def embed(texts, *, multilingual):
        width = statistics.text_width(multilingual=multilingual)
        counts = [np.bincount(list(text.encode()), minlength=width) / len(text) for text in texts]
        return np.array(counts, np.float32)

    monkeypatch.setattr(statistics, "embed", embed)


def interview(answer=ENGLISH, question="How are you?"):
    turns = Turn(question, 0, 1, role="interviewer"), Turn(answer, 1, 10, role="participant")
    transcript = Transcript(turns)
    smile = np.repeat(np.float32([1, 3]), 600)[:, None]
    return Session(
        transcript=transcript,
        audio=simulate_voice(np.random.default_rng(0), transcript, severity=0, female=True),
        face=FaceTrack(np.arange(1200) / 30, ("AU12_r",), smile, np.ones(1200, bool)),
    )


def cohort(model, session):
    """People like `session`, with a planted effect in the voice and noise everywhere."""
    generator, typical = np.random.default_rng(0), model.extract(session)
    rows = [
        typical
        | {
            branch: typical[branch]
            + generator.standard_normal(len(typical[branch]), np.float32)
            + np.float32(1.5 * label * (branch == "speech"))
            for branch in ("text", "speech", "face")
        }
        for label in LABELS
    ]
    return Examples(rows, LABELS, np.arange(len(rows)), np.full(len(rows), np.nan))


def trained(session, **options):
    model = create("three_branch", **{"epochs": 10} | options)
    everyone = cohort(model, session)
    model.fit(everyone.take(np.arange(TRAINING)), seed=0)
    return model, everyone.features[TRAINING:]


def names(model, session):
    return [measure.name for measure in model.explain(session, model.extract(session)).measures]


@pytest.mark.parametrize("attention", [False, True])
def test_learns_a_planted_effect_credits_its_branch_and_survives_saving(attention, tmp_path):
    model, held_out = trained(interview(), attention=attention)
    model.save(tmp_path)
    loaded = create("three_branch", attention=attention)
    loaded.load(tmp_path)
    scores = [model.score(features) for features in held_out]
    assert roc_auc_score(LABELS[TRAINING:], scores) > 0.9
    assert [loaded.score(features) for features in held_out] == scores
    pushes = [[part.push for part in model.explain(Session(), row).measures] for row in held_out]
    assert np.std(pushes, axis=0).argmax() == 1


@pytest.mark.parametrize("attention", [False, True])
def test_an_ablated_branch_has_no_say(attention):
    model, held_out = trained(interview(), branches=("text", "face"), attention=attention, epochs=2)
    assert model.feature_key == create("three_branch").feature_key
    assert model.score(held_out[0] | {"speech": held_out[1]["speech"]}) == model.score(held_out[0])


def test_a_face_is_ignored_when_the_cohort_had_none():
    session = interview()
    faceless = replace(session, face=None)
    model, _ = trained(faceless, epochs=2)
    assert model.score(model.extract(session)) == model.score(model.extract(faceless))
    assert names(model, session) == ["What was said", "How the voice sounded"]
    with pytest.raises(Declined, match="trained on"):
        model.score(model.extract(Session(face=session.face)))


@pytest.mark.parametrize("multilingual", [False, True])
def test_words_in_a_language_that_training_lacked_are_left_out(multilingual):
    model, _ = trained(interview(), multilingual=multilingual, epochs=1)
    assert "What was said" in names(model, interview())
    assert "What was said" not in names(model, interview(FRENCH))


def test_the_multilingual_encoder_reads_the_cohorts_own_language():
    model, _ = trained(interview(FRENCH), multilingual=True, epochs=1)
    assert "What was said" in names(model, interview(FRENCH))


def test_the_interviewers_words_change_nothing():
    model = create("three_branch")
    np.testing.assert_equal(model.extract(interview(question=FRENCH)), model.extract(interview()))


def test_a_bare_yes_with_nothing_else_is_declined():
    with pytest.raises(Declined, match="no readable words"):
        create("three_branch").extract(Session(transcript=interview("Yes.").transcript))


def test_face_statistics_cover_the_recorded_units_only():
    values, seconds = statistics.face_summary(interview())
    assert values[np.isfinite(values)] == pytest.approx([2, 1], abs=0.01)
    assert seconds == pytest.approx(40)


def test_voice_statistics_ignore_gain():
    session = interview()
    quiet = Session(audio=replace(session.audio, samples=session.audio.samples / 20))
    assert statistics.speech_summary(quiet).values == pytest.approx(
        statistics.speech_summary(session).values, abs=0.01
    )


@pytest.mark.parametrize(("branches", "held_back"), [(["text", "face"], False), (["face"], True)])
def test_an_admission_that_no_branch_read_holds_a_negative_back(branches, held_back, tmp_path):
    model, _ = trained(interview(), branches=branches, epochs=1)
    reassuring = Calibration(slope=1, least=-2, most=-2)
    card = model_card(calibration=reassuring).model_copy(
        update={"system": "three_branch", "options": model.model_dump(mode="json")}
    )
    part = assemble("joint", {"joint": card}, {"joint": model})
    session = interview("I have felt low and hopeless nearly every day for weeks now.")
    result = screen(session, write_pack(tmp_path, part.card, part.models), explain=False)
    assert (result.outcome.counted, result.outcome.held_back) == (("joint",), held_back)
