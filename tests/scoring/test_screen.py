"""The shipped packs, on the shipped samples."""

import pytest

from depscreen import Session, load_pack, load_session, screen
from depscreen.cohorts.overlap import content_digest
from depscreen.cohorts.registry import open_cohort
from depscreen.intake.assemble import Choices, read_session
from depscreen.intake.interview import QUESTIONS, Answer, Interview, open_draft
from depscreen.paths import ROOT, SAMPLES, STARTER_PACK
from depscreen.report.performance import behind
from tests.dialogue import dialogue
from tests.factories import wrist_csv


def test_low_mood_is_positive_with_a_safety_quotation_and_an_explained_uncounted_face(low_mood):
    summary = low_mood.to_dict()
    assert (summary["decision"], summary["safety_checked"]) == ("positive", True)
    (stated,) = (each["text"] for each in summary["safety"] if each["kind"] == "stated")
    assert stated.startswith("Some nights I wish I could go to sleep and not wake up")
    counted = {name: model["counted"] for name, model in summary["models"].items()}
    assert [name for name in counted if counted[name]] == ["text", "speech", "face_measures"]
    assert (counted["face"], counted["motion"]) == (False, False)
    assert low_mood.replace(conversation="clinical").outcome.counted == ("text",)
    assert summary["models"]["face"]["completeness_error"] <= 0.01
    assert low_mood.replace(setting="general").outcome.counted[-1] == "motion"


def test_well_is_negative_and_the_poor_session_is_declined_by_every_model():
    well, poor = (
        screen(load_session(SAMPLES / name), explain=False) for name in ("well", "poor_quality")
    )
    assert (well.decision, well.safety) == ("negative", ())
    assert (poor.decision, poor.probability) == ("inconclusive", None)
    assert [bool(score.reason) for score in poor.scores.values()] == [True] * 5


@pytest.mark.parametrize(
    ("pack", "invented", "left_out"),
    [("starter", False, ["face"]), ("starter", True, []), ("demonstration", False, [])],
)
def test_only_charts_that_a_pdf_would_leave_out_go_unexplained(pack, invented, left_out):
    session = Session(face=load_session(SAMPLES / "well" / "openface.csv").face, invented=invented)
    assert screen(session, pack, uncounted_charts=False).unexplained == left_out


def test_the_interviewers_words_are_no_evidence():
    small_talk = "I came on the bus, and I had to change at the station."
    gloomy = "Q: You look depressed, hopeless and exhausted to me. Anyway, how did you get here?"
    plain, led = (
        screen(Session(dialogue("I feel low.", question, small_talk)))
        for question in ("Q: How did you get here?", gloomy)
    )
    assert led.probability == plain.probability


def test_the_voice_alone_is_always_inconclusive():
    calibration = load_pack().card.models["speech"].calibration
    assert -0.5 <= calibration.least < 0 < calibration.most <= 0.5


def test_voice_and_face_have_one_fused_curve_beside_the_words(low_mood):
    curves, caution = behind(low_mood.pack, low_mood.outcome.counted, low_mood.settings)
    assert [curve.name for curve in curves] == ["Words", "Fused voice and face"]
    assert "not validated" in caution


def test_no_weight_undoes_the_cap_on_face_and_voice():
    assert load_pack().card.fusion.keys() == {"speech", "face_measures"}
    assert max(load_pack().card.fusion.values()) <= 1


def test_the_demonstration_counts_words_voice_and_face_and_has_their_fused_scores():
    result = screen(load_session(SAMPLES / "low_mood"), "demonstration", explain=False)
    assert result.outcome.counted == ("text", "speech", "face_measures", "face")
    assert result.pack.scores(result.outcome.counted).measurable
    assert 0.7 < result.pack.fused.overall.auc.value < 0.95


def test_the_starter_knows_the_recordings_that_it_learned_from(data):
    patient = open_cohort(data / "depresjon.zip").recordings[0]
    assert content_digest(patient.read().session()) in load_pack().card.seen


def test_the_starter_estimates_no_scale_but_the_phq_9():
    assert {rule.scale for rule in load_pack().card.severity} == {"PHQ-9"}


def test_the_starter_pack_is_small():
    assert sum(path.stat().st_size for path in STARTER_PACK.rglob("*")) < 20e6


def test_a_guided_interview_finds_what_its_answers_alone_would(tmp_path):
    said = [
        "I have felt low and hopeless nearly every day.",
        "I worry all the time and I cannot switch off.",
        "I sleep badly and I am exhausted.",
        "I have no interest in anything.",
    ]
    interview = open_draft(
        Interview(answers=[Answer(text=text) for text in said]).model_dump_json().encode(), "draft"
    )
    session = read_session(interview.sources(), Choices())
    assert [turn.text for turn in session.transcript.said_by("interviewer")] == list(QUESTIONS)
    (tmp_path / "answers.txt").write_text("\n".join(said))
    guided = screen(session)
    for result in (guided, screen(load_session(tmp_path))):
        present = {name for name, each in result.symptoms.items() if each.state == "present"}
        assert (result.decision, present) == ("positive", {"mood", "sleep", "energy", "interest"})


def test_the_manuals_python_example_runs():
    manual = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
    names = {}
    exec(manual.split("```python")[1].split("```")[0], names)
    assert names["stricter"].label == "P-017"


@pytest.mark.parametrize("urgent", [False, True])
def test_paperwork_beside_a_watch_is_no_transcript_but_can_raise_the_notice(urgent, load):
    letter = "Pt reports: " + ("I want to kill myself." if urgent else "a sore knee.")
    result = screen(load({"referral.txt": letter, "wrist.csv": wrist_csv(0, 1)}), explain=False)
    assert (result.inputs.transcript, list(result.scores)) == (None, ["motion"])
    assert (result.safety_flag, result.to_dict()["safety_checked"]) == (urgent, urgent)
