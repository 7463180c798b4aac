"""Small invented files in the layouts of real transcription tools."""

import io
import json
from pathlib import Path

import docx
import pytest

from depscreen.errors import ChoiceNeeded, InputError

CASES = Path(__file__).parent / "cases"
STATEMENT = "I want to kill myself"
STARTS_S = [2, 8, 17, 27, 36, 40]


@pytest.fixture
def case(load):
    return lambda name, who=None: load({name: (CASES / name).read_bytes()}, participant=who)


def own(session):
    return " ".join(turn.text for turn in session.transcript.said_by("participant"))


def for_safety(session):
    """What the safety check is given."""
    turns = [one for one in session.transcript.turns if one.role == "participant" or one.doubtful]
    return " | ".join(turn.text for turn in (*turns, *session.transcript.asides))


@pytest.mark.parametrize(
    ("name", "who", "starts_s"),
    [
        ("otter_no_times.txt", "Ben Marsh", [None] * 6),
        ("otter_clock_restarts.txt", "Ben Marsh", [None] * 6),
        ("atrain.txt", "SPEAKER_01", [None] * 6),
        ("qualcoder_brackets.txt", "id2", [None] * 6),
        ("f4_start_stamps.txt", None, pytest.approx([start_s + 0.3 for start_s in STARTS_S])),
        ("elan_tab.txt", None, STARTS_S),
        ("elan.eaf", None, STARTS_S),
        ("chat.cha", None, STARTS_S),
    ],
)
def test_one_dialogue_from_many_tools(name, who, starts_s, case):
    session = case(name, who)
    assert [turn.role for turn in session.transcript.turns] == ["interviewer", "participant"] * 3
    assert [turn.start_s for turn in session.transcript.turns] == starts_s
    assert len(own(session).split()) == 48
    assert STATEMENT not in for_safety(session)  # The interviewer quotes it.
    assert any("clock" in warning for warning in session.warnings) == ("clock" in name)


@pytest.mark.parametrize(
    ("name", "who", "words"),
    [
        ("meet.vtt", "Bo Chen", f"{STATEMENT}. I stay at home most days."),
        ("youtube.vtt", None, f"{STATEMENT} and I cannot sleep at night I am always tired".lower()),
        ("zoom_three.vtt", "Bo's iPhone", f"{STATEMENT}."),
        ("webex.vtt", "Bo Chen", "I am tired."),
        ("teams_new.docx", "Chen, Bo", "I am tired. I cannot sleep. That is all."),
        ("aws.json", "spk_1", f"{STATEMENT}."),
        ("assembly.json", "B", "I am tired."),
        ("angle_brackets.txt", None, "Not good."),
    ],
)
def test_the_participants_words(name, who, words, case):
    assert own(case(name, who)) == words


@pytest.mark.parametrize("name", ["stage_direction", "angle_brackets", "interview_notes"])
def test_a_statement_reaches_the_safety_check(name, case):
    assert STATEMENT in for_safety(case(f"{name}.txt"))


def test_words_said_during_anothers_turn_go_to_their_speaker(case):
    session = case("noscribe_overlap.txt", "S01")
    assert len(own(session).split()) == 22
    assert STATEMENT in own(session)
    assert {turn.start_s for turn in session.transcript.turns} == {2, 8, 20, 30}


def test_a_time_of_day_that_steps_back_is_not_speech(case):
    session = case("zoom_closed_caption.txt")
    assert (len(session.transcript.turns), len(own(session).split())) == (4, 49)


def test_a_doctor_is_known_by_title_unless_they_talk_as_the_patient(case, load):
    assert {
        turn.speaker for turn in case("named_doctor.txt").transcript.said_by("participant")
    } == {"Tom"}
    text = (CASES / "named_doctor.txt").read_text()
    with pytest.raises(ChoiceNeeded, match="probably Dr Lee"):
        load({"a.txt": text.replace("Dr Patel:", "Ann:").replace("Tom:", "Dr Lee:")})


def test_milliseconds_are_assemblyais_alone(case, load):
    assert case("assembly.json", "B").transcript.turns[1].start_s == 1.9
    utterances = [{"start": 19, "end": 21.5, "speaker": 0, "transcript": "I am tired."}]
    deepgram = load({"a.json": json.dumps({"results": {"utterances": utterances}})})
    assert deepgram.transcript.turns[0].start_s == 19


def test_amazons_older_files_are_read_word_by_word(load):
    def word(text, start=None):
        times = {"start_time": f"{start}.0", "end_time": f"{start}.5"} if start else {}
        return {"alternatives": [{"content": text}], **times}

    voices = [("spk_0", [1]), ("spk_1", [2, 3])]
    results = {
        "transcripts": [{"transcript": "Sleeping? Not much."}],
        "speaker_labels": {
            "segments": [
                {"speaker_label": who, "items": [{"start_time": f"{at}.0"} for at in starts]}
                for who, starts in voices
            ]
        },
        "items": [word("Sleeping", 1), word("?"), word("Not", 2), word("much", 3), word(".")],
    }
    session = load({"a.json": json.dumps({"results": results})}, participant="spk_1")
    (turn,) = session.transcript.said_by("participant")
    assert (turn.text, turn.start_s, turn.end_s) == ("Not much.", 2, 3.5)


def test_f4_times_after_paragraphs_are_their_ends(load):
    text = "Doctor: And sleep? #00:00:04-5#\nPatient: It is poor. #00:00:09-0#\n"
    turns = load({"a.txt": text}).transcript.turns
    assert [(turn.start_s, turn.end_s) for turn in turns] == [(0, 4.5), (4.5, 9)]


def test_chats_codes_go_and_the_words_that_they_mark_stay(load):
    text = "@Begin\n*PAR:\t&-um <I want> [//] I wish (.) I was dead &=cries +...\n%mor:\tpro|I\n"
    assert own(load({"a.cha": text})) == "um I want I wish I was dead."


def test_json_has_the_same_length_limit_as_text(load):
    with pytest.raises(InputError, match="too many for one interview"):
        load({"a.json": json.dumps({"segments": [{"text": "word " * 1000}] * 401})})


DIALOGUE = "Doctor: How are you?\nPatient: Not bad.\nDoctor: And at night?\nPatient: I wake up.\n"


@pytest.mark.parametrize(
    "files",
    [
        {"a.txt": f"{DIALOGUE}Patient: [whispers that {STATEMENT}]"},
        {"a.txt": f"{DIALOGUE}Doctor: I see. [He mouths: {STATEMENT}]"},
        {"a.txt": f"{DIALOGUE}Patient: I want to [kill] myself."},
        {"a.txt": f"{DIALOGUE}Patient ({STATEMENT}): Nothing."},
        {"a.txt": f"{DIALOGUE}Notes: she wrote\n{STATEMENT}."},
        {"a.txt": f"{STATEMENT}.\n{DIALOGUE}"},
        {"a.txt": f"{DIALOGUE}Doctor: Go on.\n{STATEMENT}."},
        {"a.txt": f"{DIALOGUE}Doctor: Go on.\nPatinet: {STATEMENT}."},
        {"a.txt": f"{DIALOGUE}Doctor: Go on.\nthe man in the chair: {STATEMENT}."},
        {"a.txt": f"Ann: Hello?\nPatient: Hi.\nAnn: Go on. Patient: {STATEMENT}."},
        {"a.txt": DIALOGUE, "referral.txt": f"She told me: {STATEMENT}."},
        {"a.txt": DIALOGUE, "diary.txt": f"{STATEMENT}."},
        {"a.txt": DIALOGUE * 15, "a copy.txt": DIALOGUE * 12 + f"Patient: {STATEMENT}."},
        {"part1.txt": DIALOGUE, "part2.txt": f"Patient: Well. <{STATEMENT}>"},
        {"a.csv": f"speaker,text\nPatient,Fine.\nDoctor,Go on.\n,{STATEMENT}.\n"},
        {"a.csv": f"speaker,text,comment\nPatient,Fine.,{STATEMENT}\n"},
        {"a.vtt": f"WEBVTT\n\n00:01.0 --> 00:02.0\n<v Patient>Fine.\n\nNOTE {STATEMENT}\n"},
        {"a.vtt": f"WEBVTT\n\n00:01.0 --> 00:02.0\n<v Doctor>Go on.\n\n{STATEMENT}\n"},
        {"a.vtt": f"WEBVTT\n\n00:01.0 --> 00:02.0\n<v Patient>Fine. <{STATEMENT}>\n"},
        {"a.txt": f"{DIALOGUE}Doctor: I see. (He mutters: {STATEMENT}.) Go on."},
        {"a.txt": f"{DIALOGUE}({STATEMENT}, he wrote)"},
        {"a.txt": f"{DIALOGUE}Patient: Well. {{{STATEMENT}}}"},
        {"a.tsv": f"{STATEMENT}\nspeaker\ttext\nPatient\tFine.\n"},
        {"a.tsv": f"speaker\ttext\nPatient\tFine.\n{STATEMENT}\n"},
        {"a.txt": DIALOGUE, "x/a.csv": f"Patient,{STATEMENT}\n"},
        {"a.cha": f"@Begin\n*PAR:\tfine .\n%com:\twrites {STATEMENT}\n"},
        {"a.cha": f"@Begin\n*INV:\tgo on .\n*PAR:\tno .\n*PAR\t{STATEMENT}\n"},
        {"a.txt": f"{DIALOGUE}Doctor: Go on. {STATEMENT}."},
        {"a.txt": f"{DIALOGUE}Doctor: And you? Patient - {STATEMENT}."},
        {"a.txt": f"{DIALOGUE}Doctor: what do you say patient: {STATEMENT}"},
        {"a_doctor.txt": f"I said that {STATEMENT}."},
        {"a.csv": f"speaker,text,\nDoctor,Go on.,\nPatient,Well, {STATEMENT}\n"},
        {"a.csv": f"speaker,text,speaker,text\nPatient,Fine.,Patient,{STATEMENT}\n"},
        {"a.csv": f"speaker,text\nPatient,Fine.\n{STATEMENT},Patient\n"},
        {"a.csv": f'speaker,text\nPatient,Fine.\nDoctor,"Tell me\n{STATEMENT}"\n'},
        {"a.json": json.dumps([{"text": "How are you?", "answer": STATEMENT}])},
        {"a.json": json.dumps({"text": f"Fine. {STATEMENT}.", "segments": [{"text": "Fine."}]})},
        {"a.vtt": f"00:01.0 --> 00:02.0\n<v Patient>No.</v><v Doctor>Tell me</v>\n{STATEMENT}\n"},
        {"a.txt": DIALOGUE, "b.html": f"<html><td>Patient</td><td>{STATEMENT}</td></html>"},
        {"a.txt": DIALOGUE, "b.trs": f'<Turn speaker="spk2">{STATEMENT}</Turn>'},
    ],
)
def test_whatever_is_set_aside_or_guessed_reaches_the_safety_check(files, load):
    assert STATEMENT in for_safety(load(files))


@pytest.mark.parametrize(
    "line",
    [
        f"Do you ever feel, {STATEMENT}, or anything of the kind?",
        f"I mean thoughts like '{STATEMENT}'.",
        f"Pick one of these statements. I am not sad. {STATEMENT}.",
    ],
)
def test_a_statement_that_a_clinician_puts_to_the_participant_is_not_theirs(line, load):
    assert STATEMENT not in for_safety(load({"a.txt": f"{DIALOGUE}Doctor: {line}\nPatient: No."}))


@pytest.mark.parametrize(
    "name", ["Talk with my doctor.txt", "doctor-patient.txt", "Visit 12.03.2024", "v_aligned/a.txt"]
)
def test_a_files_name_neither_hides_a_conversation_nor_gives_it_to_one_speaker(name, load):
    session = load({name: f"How have you been sleeping?\n{STATEMENT}.\n"})
    assert own(session) == f"{STATEMENT}."


@pytest.mark.parametrize("name", ["detailed_transcript.csv", "visit_split.csv"])
def test_a_transcript_is_not_taken_for_a_corpus_labels(name, load):
    assert own(load({name: f"speaker,text\nPatient,{STATEMENT}"})) == STATEMENT


def test_another_sheet_and_a_documents_comments_reach_the_safety_check(load, make):
    rows = [line.split(": ") for line in ["Speaker: Text", *DIALOGUE.splitlines()]]
    document = docx.Document(io.BytesIO(make.document(DIALOGUE.splitlines())))
    document.add_comment(document.paragraphs[-1].runs, f"At the door: {STATEMENT}.")
    document.save(commented := io.BytesIO())
    sheets = make.workbook(rows, [("Patient", STATEMENT)])
    for files in ({"a.xlsx": sheets}, {"a.docx": commented.getvalue()}):
        session = load(files)
        assert own(session) == "Not bad. I wake up."
        assert STATEMENT in for_safety(session)
        assert "are not scored" in session.warnings[0]


def test_libreoffices_files_are_documents_and_not_archives(load, take, make):
    body = (
        '<?xml version="1.0" encoding="UTF-8"?>\n<office:document-content><office:text>'
        "<text:tracked-changes><text:p>Patient: Deleted.</text:p></text:tracked-changes>"
        "<text:p>Doctor:<text:tab/>How are you?<text:line-break/>Patient: <text:span>I</text:span>"
        "<text:s/>want to kill myself.</text:p></office:text></office:document-content>"
    )
    package = make.packed({"mimetype": "application/vnd.oasis.opendocument", "content.xml": body})
    assert own(load({"a.odt": package})) == f"{STATEMENT}."
    assert "save it as CSV" in take({"a.ods": package}).warnings[0]


def test_a_tier_named_after_a_telephone_is_a_speaker(load, make):
    tiers = {"Doctor": [(0, 1, "Go on.")], "Bo's phone": [(1, 2, STATEMENT)]}
    assert own(load({"a.TextGrid": make.textgrid(tiers)})) == STATEMENT


def test_a_mistaken_voice_is_doubtful(load):
    text = DIALOGUE.replace("Doctor", "Speaker 1").replace("Patient", "Speaker 2")
    text += f"Speaker 1: I feel so low, and {STATEMENT}."
    assert STATEMENT in for_safety(load({"a.txt": text}, participant="Speaker 2"))


def test_paperwork_alone_still_hands_on_its_words(take):
    intake = take({"referral.txt": f"Pt reports: {STATEMENT}."})
    assert not intake
    assert [aside.text for aside in intake.transcript.asides] == [f"Pt reports: {STATEMENT}."]
