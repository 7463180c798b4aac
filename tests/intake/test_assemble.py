import datetime as dt
import json

import numpy as np
import pytest

from depscreen.errors import ChoiceNeeded, InputError
from depscreen.intake.assemble import Choices, assemble, load_session
from depscreen.intake.files import Intake
from depscreen.intake.opening import Entry
from depscreen.session import FaceImages, FileNote


@pytest.fixture(scope="module")
def wav(make):
    return lambda seconds, seed=0: make.sound(make.voice(seconds, 4_000, seed=seed), 4_000)


def test_spans_are_the_participants_turns_less_the_interviewers(load, make, wav):
    transcript = make.daic(
        (0, 2, "Ellie", "hello"),
        (1.5, 5, "Participant", "hi there"),
        (3, 3.5, "Ellie", "<laughter>"),
        (6, 7, "Participant", "scrubbed_entry"),
        (8, 11, "Participant", "bye"),
    )
    for choices in ({}, {"one_speaker": True}):
        session = load({"t.csv": transcript, "a.wav": wav(10)}, **choices)
        assert session.audio.spans.tolist() == [[2, 3], [3.5, 5], [8, 10]]


def test_a_short_pause_between_the_participants_own_rows_stays_in_the_span(load, make, wav):
    rows = [
        (0, 1, "Participant", "well"),
        (2, 3, "Participant", "fine"),
        (7, 8, "Participant", "ok"),
    ]
    session = load({"t.csv": make.daic(*rows), "a.wav": wav(8)})
    assert session.audio.spans.tolist() == [[0, 3], [7, 8]]


def test_a_row_shared_with_a_prompt_gives_words_but_no_voice(load, wav):
    rows = (
        "Start_Time,End_Time,Text,Confidence\n0,3,do you sleep at night no,1\n4,6,i lie awake,1\n"
    )
    session = load({"t.csv": rows, "a.wav": wav(6)})
    assert [turn.text for turn in session.transcript.said_by("participant")] == [
        "no",
        "i lie awake",
    ]
    assert session.audio.spans.tolist() == [[4, 6]]


@pytest.mark.parametrize("text", [{}, {"a.txt": "Doctor: Well?\nPatient: I slept."}])
def test_audio_without_a_timed_transcript_is_put_to_the_user(text, load, wav):
    files = {"a.wav": wav(2)} | text
    with pytest.raises(ChoiceNeeded, match=r"--one-speaker.*--skip-audio.*transcribe") as asked:
        load(files)
    alone, two = asked.value.answers.values()
    assert asked.value.topic == "audio"
    assert load(files, **alone).audio.spans.tolist() == [[0, 2]]
    assert load(files, **two).audio is None


def test_typed_and_spoken_answers_may_mix(load, wav):
    segments = [
        {"start": None, "end": None, "speaker": "Interviewer", "text": "How is your sleep?"},
        {"start": 0, "end": 2, "speaker": "Participant", "text": "Poor."},
        {"start": None, "end": None, "speaker": "Participant", "text": "Typed this."},
    ]
    session = load({"t.json": json.dumps({"segments": segments}), "a.wav": wav(3)})
    assert [turn.text for turn in session.transcript.turns] == [one["text"] for one in segments]
    assert session.audio.spans.tolist() == [[0, 2]]


def test_clips_join_in_natural_order_with_their_transcripts_and_faces(load, make, wav):
    files = {}
    for number, seconds in ((10, 3), (2, 4)):
        files[f"part{number}.wav"] = wav(seconds, number)
        files[f"part{number}_transcript.csv"] = make.daic((1, 2, "Participant", f"clip {number}"))
        files[f"part{number}.csv"] = make.face_table(seed=number).to_csv()
    session = load(files)
    assert [(t.text, t.start_s) for t in session.transcript.turns] == [
        ("clip 2", 1),
        ("clip 10", 5),
    ]
    assert session.audio.spans.tolist() == [[1, 2], [5, 6]]
    assert session.face.times_s[[0, 30]].tolist() == [0, 4]


def test_an_eatd_folder(load, wav):
    files = {"t_9/label.txt": "40.0", "t_9/new_label.txt": "50.0", "t_9/neutral_out.wav": b""}
    files |= {"t_9/negative.wav": wav(2), "t_9/negative_out.wav": wav(1), "t_9/neutral.wav": wav(3)}
    files |= {f"t_9/{name}.txt": "没有" for name in ("negative", "neutral", "positive")}
    session = load(files, one_speaker=True)
    assert session.audio.spans.tolist() == [[0, 2], [2, 5]]
    assert len(session.transcript.said_by("participant")) == 3


def test_one_recording_counts_once_and_the_interviewers_microphone_not_at_all(load, make, wav):
    files = {
        "v_doctor.wav": wav(6, 1),
        "v_patient.wav": wav(6),
        "copy.ogg": make.sound(make.voice(6) / 2, kind="OGG"),
    }
    session = load(files, one_speaker=True)
    assert [note.name for note in session.files if note.status == "read"] == ["v_patient.wav"]


def test_a_clinicians_notes_are_not_the_participants_words(load):
    session = load({"answer.txt": "I am well.", "notes.txt": "Seems very depressed."})
    assert [turn.text for turn in session.transcript.turns] == ["I am well."]


def test_a_known_interruption_is_left_out(load, make, wav):
    session = load(
        {
            "444_TRANSCRIPT.csv": make.daic((280.5, 390.5, "Participant", "long answer")),
            "444_AUDIO.wav": wav(400),
            "444_CLNF_AUs.txt": make.face_table(400, fps=1).to_csv(),
        }
    )
    assert session.audio.spans.tolist() == [[280.5, 286], [387, 390.5]]
    assert session.face.times_s[~session.face.valid].tolist() == list(range(286, 388))


@pytest.mark.parametrize(
    "names",
    [
        ("300_TRANSCRIPT.txt", "301_face.txt"),
        ("subj01_a.txt", "subj02_b.txt"),
        ("P014.txt", "participant-15.txt"),
        ("condition_1.txt", "control_1.txt"),
        ("day1_consultation01_doctor.txt", "day2_consultation01_patient.txt"),
        ("ann/answer.txt", "bo/answer.txt"),
    ],
)
def test_two_peoples_files_are_refused(names, load):
    with pytest.raises(InputError, match="two participants"):
        load(dict(zip(names, ("One.", "Two."), strict=True)))


@pytest.mark.parametrize(
    "names",
    [
        ("answer 1.txt", "answer 2.txt"),
        ("subj01_a.txt", "subj1_b.txt"),
        ("part1/answer.txt", "part2/answer.txt"),
    ],
)
def test_numbered_clips_are_not_two_people(names, load):
    assert len(load(dict(zip(names, ("One.", "Two."), strict=True))).transcript.turns) == 2


@pytest.mark.parametrize(
    "names", [("ann", "bo"), ("001_answer", "002_answer"), ("01", "02"), ("2024_a", "2025_b")]
)
@pytest.mark.parametrize("label", ["", "Participant: "])
def test_files_that_nothing_ties_together_are_put_to_the_user(names, label, load, wav, make):
    texts = {f"{name}.txt": f"{label}I am {name}." for name in names}
    sounds = {f"{name}.wav": wav(2 + seed, seed) for seed, name in enumerate(names)}
    faces = {f"{name}.csv": make.face_table(seed=seed).to_csv() for seed, name in enumerate(names)}
    for files in (texts, sounds, faces):
        with pytest.raises(ChoiceNeeded, match="--one-person") as asked:
            load(files, one_speaker=True)
        (answer,) = asked.value.answers.values()
        assert all(note.status == "read" for note in load(files, one_speaker=True, **answer).files)


def test_transcribe_does_not_join_a_folder_of_people(command, tmp_path, wav):
    (folder := tmp_path / "videos").mkdir()
    for seed, name in enumerate(("ann", "bo")):
        (folder / f"{name}.wav").write_bytes(wav(2 + seed, seed))
    status, _, errors = command("transcribe", folder, "--out", tmp_path / "all.vtt")
    assert status
    assert "--one-person" in errors
    assert not (tmp_path / "all.vtt").exists()


def test_a_participant_cannot_be_chosen_among_no_speakers(load):
    with pytest.raises(InputError, match=r"No speakers were found in a\.txt"):
        load({"a.txt": "I slept badly."}, participant="Bo")


@pytest.mark.parametrize("choice", [{"face_id": 0}, {"video_face": 0}, {"fps": 25}])
def test_a_choice_about_an_absent_input_is_an_error(choice, tmp_path):
    (tmp_path / "a.txt").write_text("I slept badly.")
    with pytest.raises(InputError, match="cannot apply"):
        load_session(tmp_path, **choice)


def test_another_face_is_not_scored_in_place_of_the_chosen_one(make, tmp_path):
    make.face_table().to_csv(tmp_path / "a.csv")
    with pytest.raises(InputError, match="hold no face 1"):
        load_session(tmp_path, face_id=1)


def test_a_transcript_that_runs_past_its_audio_is_refused_but_a_stray_time_is_not(load, make, wav):
    rows = [(start, start + 1, "Participant", f"turn {start}") for start in range(0, 20, 2)]
    with pytest.raises(InputError, match=r"runs to 19\.0 s but a\.wav lasts 8\.0 s"):
        load({"t.csv": make.daic(*rows), "a.wav": wav(8)})
    stray = make.daic(*rows, (0.5, 900, "Participant", "stray"))
    session = load({"t.csv": stray, "a.wav": wav(20)})
    assert session.audio.spans.tolist() == [[0, 1], [2, 19]]
    assert "1 turn ending after" in session.warnings[0]


def test_lengths_far_apart_are_refused_and_a_little_apart_remarked_on(load, make, wav):
    face = {"f.csv": make.face_table(60, fps=1).to_csv()}
    with pytest.raises(InputError, match="too far apart"):
        load(face | {"a.wav": wav(10)}, one_speaker=True)
    with pytest.raises(InputError, match="too far apart"):
        load(face | {"t.csv": make.daic((600.5, 602, "Participant", "at last"))})
    assert "clocks" in load(face | {"a.wav": wav(45)}, one_speaker=True).warnings[0]


def test_session_json_gives_details_and_yields_to_explicit_choices(load):
    details = {"label": "A", "date": "2024-03-14", "invented": True, "participant": "Ann"}
    files = {"session.json": json.dumps(details), "t.txt": "Ann: Well?\nBo: Fine.\n"}
    session = load(files)
    assert (session.label, session.date, session.invented) == ("A", dt.date(2024, 3, 14), True)
    assert session.transcript.turns[0].role == "participant"
    assert load(files, participant="Bo").transcript.turns[0].role == "interviewer"


@pytest.mark.parametrize("field", [{"date": "14/3/24"}, {"fps": 0}, {"one_speeker": True}])
def test_a_faulty_session_json_is_refused(field, load):
    with pytest.raises(InputError, match=r"session\.json"):
        load({"session.json": json.dumps(field), "t.txt": "I slept."})


def test_a_chosen_zero_or_false_overrules_session_json():
    stored = Choices(face_id=3, day_first=True)
    assert Choices(face_id=0, day_first=False).over(stored) == Choices(face_id=0, day_first=False)


def pictured(name, *shades):
    """An intake of one photo with a face of each shade."""
    crops = [np.full((1, 48, 48), shade, np.uint8) for shade in shades]
    faces = tuple(FaceImages(crop, None, crop[0], 1, number) for number, crop in enumerate(crops))
    return Intake((Entry(name, FileNote(name, "read", ""), faces),))


def test_a_lone_face_in_pictures_is_remarked_on_or_confirmed():
    intake = pictured("a.png", 1) + pictured("b.png", 2)
    session = assemble(intake)
    assert session.images.crops[:, 0, 0].tolist() == [1, 2]
    assert "taken to be the participant's" in session.warnings[0]
    with pytest.raises(ChoiceNeeded, match="Is this"):
        assemble(intake, confirm_face=True)
    assert not assemble(intake, Choices(video_face=0), confirm_face=True).warnings


def test_several_faces_in_pictures_are_put_to_the_user():
    intake = pictured("a.png", 1, 2)
    with pytest.raises(ChoiceNeeded, match=r"--video-face.*--skip-video") as asked:
        assemble(intake)
    assert (asked.value.topic, list(intake.portraits)) == ("video_face", [0, 1])
    for choices in (Choices(video_face=1), Choices(face_id=1)):
        assert assemble(intake, choices).images.crops.max() == 2
    assert assemble(intake, Choices(skip_video=True)).images is None
