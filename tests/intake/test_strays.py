"""What lies in a session's folder, or in its transcript, and is not this participant's words."""

import json

import numpy as np
import pytest

from depscreen.errors import InputError
from depscreen.intake.interview import Interview
from depscreen.report.fhir import to_fhir

TALK = "Doctor: How are you?\nPatient: Very well, thank you."
OTHER_TALK = "Doctor: What brings you here?\nPatient: I have been feeling hopeless."
NOTES = "Low mood for three months. Tearful and hopeless."


def own_words(session):
    return [turn.text for turn in session.transcript.said_by("participant")]


def test_our_own_output_is_skipped(load, low_mood):
    outputs = {
        "a.json": low_mood.to_json(),
        "b.txt": json.dumps(low_mood.to_dict(), indent=2),
        "c.json": json.dumps(to_fhir(low_mood)),
        "d.json": Interview().model_dump_json(),
        "e.txt": "Words: counted.\nPack starter, 2027-01-02, digest 8a54; depscreen 0.1.0\n",
    }
    session = load(outputs | {"talk.txt": TALK})
    assert [note.status for note in session.files] == ["skipped"] * 5 + ["read"]
    assert "Follow-up page" in session.files[0].detail


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("notes.txt", NOTES),
        ("clinician_notes_2024.txt", NOTES),
        ("Referral letter.txt", NOTES),
        ("Read me.txt", NOTES),
        ("a.txt", "Pt reports low mood. Denies suicidal ideation."),
    ],
)
def test_paperwork_is_not_read_even_alone(name, text, load):
    with pytest.raises(InputError, match="nothing to screen"):
        load({name: text})


def test_a_transcript_may_be_named_as_notes(load):
    assert own_words(load({"notes.txt": TALK})) == ["Very well, thank you."]
    assert own_words(load({"notes.txt": f"Participant:\n{NOTES}"})) == [NOTES]


def test_prose_beside_a_dialogue_counts_only_as_its_next_part(load):
    assert NOTES not in own_words(load({"talk.txt": TALK, "misc.txt": NOTES}))
    assert NOTES in own_words(load({"part1.txt": TALK, "part2.txt": NOTES}))


@pytest.mark.parametrize(
    "names", [("alice", "bob"), ("P1", "P2"), ("001_talk", "002_talk"), ("a/x", "b/y")]
)
def test_two_interviews_are_refused(names, load):
    with pytest.raises(InputError, match="two participants"):
        load({f"{names[0]}.txt": TALK, f"{names[1]}.txt": OTHER_TALK})


def test_numbered_parts_of_one_interview_are_joined(load):
    assert len(own_words(load({"bo_part1.txt": TALK, "bo_part2.txt": OTHER_TALK}))) == 2


def test_a_table_of_several_people_is_refused(load):
    with pytest.raises(InputError, match="several people"):
        load({"a.csv": "participant_id,speaker,text\n1,Patient,Sad\n2,Patient,Fine\n"})
    totalled = "participant_id,speaker,text\n1,Patient,Sad\nTotal,,\n"
    assert own_words(load({"a.csv": totalled})) == ["Sad"]


@pytest.mark.parametrize("header", ["Patient: Mary Jones", "Patient: mary, 45, referred"])
def test_a_header_does_not_name_the_participant(header, load):
    talk = "Dr Smith: How are you?\nMary: Low.\nDr Smith: Since when?\nMary: May."
    session = load({"a.txt": f"{header}\n{talk}"})
    assert own_words(session) == ["Low.", "May."]
    assert [aside.text for aside in session.transcript.asides] == [header]


def test_clipped_questions_go_to_the_interviewer_when_answered_yes_or_no(load):
    session = load({"a.txt": "Feeling hopeless?\nNo.\nCrying a lot? Never."})
    assert own_words(session) == ["No.", "Never."]


def test_a_nod_is_an_answer(load):
    assert own_words(load({"a.txt": "Doctor: Low?\nPatient: [nods slowly]"})) == ["(nods)"]


def test_a_silent_video_does_not_ask_who_speaks(load, make):
    video = make.encoded(np.zeros(16_000), 16_000, "mp4", "aac", pictures=1)
    assert load({"a.mp4": video, "a.txt": TALK}).audio is None
