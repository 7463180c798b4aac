from dataclasses import replace

import numpy as np
import pytest

from benchmarks.praat_agreement import by_praat
from depscreen import load_session
from depscreen.features.dictionary import FAMILIES, measure
from depscreen.features.text.columns import SYMPTOM_STATES
from depscreen.language.reading import Marks, Mention, Reading, Sentence
from depscreen.models.registry import create
from depscreen.paths import SAMPLES
from depscreen.session import SAMPLE_RATE, Audio, FaceTrack, Session, Transcript, Turn

AWAKE = Mention(symptom="sleep", stance="present")
DEFINITIONS = [each for family in FAMILIES for each in family.definitions]


@pytest.fixture(scope="module")
def session():
    return load_session(SAMPLES / "low_mood")


@pytest.fixture(scope="module")
def values(session):
    return measure(session).values


def talk(*turns, **options):
    roles = {"Q": "interviewer", "A": "participant"}
    said = (Turn(text, start, end, role=roles[who]) for who, text, start, end in turns)
    return measure(Session(Transcript(tuple(said), **options)))


def test_every_measure_has_one_name_a_unit_and_a_value_for_a_whole_session(values):
    names = [each.name for each in DEFINITIONS]
    assert len(set(names)) == len(names) >= 80
    assert all(each.unit and each.meaning.endswith(".") for each in DEFINITIONS)
    assert set(names) - set(values) <= {each.name for each in SYMPTOM_STATES.definitions}


def test_the_symptom_states_are_the_readings(session):
    said = Sentence(number=0, exchange=0, text="I lie awake.", marks=Marks(mentions=[AWAKE]))
    found = measure(Session(session.transcript, reading=Reading(sentences=[said], language="en")))
    states = [found.values[name] for name in ("symptom_sleep", "symptom_mood", "safety")]
    assert states == ["present", "unknown", "none found"]


@pytest.mark.parametrize(
    ("system", "column"),
    [
        ("speech", "{}".format),
        ("motion", "activity_{}".format),
    ],
)
def test_the_table_holds_what_the_models_read(session, values, system, column):
    model = create(system)
    exported = [values[column(name)] for name in model.labels]
    assert exported == pytest.approx(model.extract(session)["measures"], rel=1e-5)


def test_latency_runs_from_the_question_and_not_from_an_encouragement():
    found = talk(
        ("Q", "How is work?", 0, 2),
        ("A", "Fine, mostly.", 3, 5),
        ("Q", "Go on.", 5.5, 6),
        ("A", "We are busy.", 9, 10),
        ("Q", "And at home?", 11, 13),
        ("A", "Quiet.", 12.5, 14),
        ("Q", "Any pets?", 15, 16),
        ("A", "One cat.", 20, 21),
    ).values
    assert (found["latency_median_s"], found["latency_mean_s"]) == (1, 1.5)
    assert (found["participant_talk_s"], found["interviewer_talk_s"]) == (5.5, 5.5)
    assert (found["answers"], found["words"], found["conversation_s"]) == (3, 8, 21)


def test_turns_without_measured_ends_give_no_latency():
    turns = [("Q", "How is work?", 0, 3), ("A", "Fine.", 3, 9), ("Q", "And home?", 9, 10)]
    assert not {"latency_mean_s", "participant_talk_s"} & talk(*turns).values.keys()
    assert "speaker changes" in talk(*turns, roles_inferred=True).remarks[0]


def test_only_the_participants_words_are_counted_with_contractions_spelt_out():
    found = talk(
        ("Q", "I hear it is sad?", 0, 1),
        ("A", "Um, I'm not sad; my dog is lovely too, we say.", 2, 5),
    )
    shares = [found.values[f"{kind}_percent"] for kind in ("first_person_singular", "negative")]
    assert shares == pytest.approx([200 / 11, 100 / 11], rel=1e-5)


def test_another_language_gets_counts_and_no_claim_about_safety():
    found = talk(("A", "最近学习还可以，心情不错，周末和家人一起外出旅行。", 0, 5))
    assert (found.values["language"], found.values["words"]) == ("zh", 22)
    assert not {"safety", "negative_percent", "symptom_mood"} & found.values.keys()
    assert any("English" in remark for remark in found.remarks)


def test_a_known_face_and_nothing_for_what_was_not_tracked():
    times_s = np.arange(1800) / 30
    turning = np.radians(5 + 10 * np.sin(2 * np.pi * times_s / 4))
    columns = {
        "pose_Ry": turning,
        "AU12_r": times_s // 30 * 2 + 0.1 * np.sin(times_s),
        "AU45_c": times_s % 5 > 4.7,
    }
    table = np.column_stack(list(columns.values())).astype("f4")
    track = FaceTrack(times_s, tuple(columns), table, np.ones(1800, bool))
    found = measure(Session(Transcript((Turn("Well.", 31, 60, role="participant"),)), face=track))
    expected = {"head_yaw_mean": 5, "head_yaw_sd": 10 / 2**0.5, "blinks_a_minute": 12}
    expected |= {"au12_mean": 1, "au12_sd": 1, "au12_speaking": 2}
    assert {name: found.values[name] for name in expected} == pytest.approx(expected, rel=0.02)
    assert not {"au04_mean", "gaze_x_mean", "pitch_median_hz"} & found.values.keys()


def test_poor_audio_is_explained_and_costs_only_its_own_measures(session):
    silent = Audio(np.zeros(20 * SAMPLE_RATE, "f4"), np.array([[0.0, 20.0]]))
    found = measure(replace(session, audio=silent, transcript=None))
    assert "No voice measures" in found.remarks[0]
    assert "pitch_median_hz" not in found.values
    assert "activity_night" in found.values


def test_a_real_voice_agrees_with_praat(data):
    answer = load_session(data / "eatd" / "t_8" / "negative.ogg", one_speaker=True)
    ours, praat = measure(answer).values, by_praat(answer.audio)
    for name in ("pitch_median_hz", "spectrum_centroid_hz", "spectrum_bandwidth_hz"):
        assert ours[name] == pytest.approx(praat[name], rel=0.04), name
    for name in ("speech_s", "articulation_rate", "pitch_low_hz", "pitch_high_hz"):
        assert ours[name] == pytest.approx(praat[name], rel=0.2), name
    for name in ("loudness_db", "spectrum_alpha_ratio_db"):
        assert ours[name] == pytest.approx(praat[name], abs=2.5), name
