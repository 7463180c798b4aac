"""However a statement arrives it is quoted, and words that were not read are never cleared."""

import json

import pytest

from depscreen import Session, screen
from depscreen.intake.assemble import assemble
from depscreen.intake.files import read_files
from depscreen.io.choices import Choices
from depscreen.io.sources import Source
from depscreen.language.detection import has_foreign_remark
from depscreen.language.marking import with_explicit_statement
from depscreen.language.reader import read
from depscreen.language.reading import Marks
from depscreen.language.sentences import sentence_spans
from depscreen.report.caseload import caseload_table
from depscreen.report.safety import safety_notice
from depscreen.scoring.caseload import Case
from depscreen.scoring.early_safety import early_safety
from depscreen.scoring.result import parse_result
from depscreen.session import Transcript, Turn
from tests.dialogue import dialogue
from tests.readings import said

STATED = "I want to kill myself."
NAME = "Aoife Ní Bhriain."
TALK = (
    "Interviewer: How have you been?\n"
    "Participant: Not too bad, I have been working a lot and seeing my friends at the weekend.\n"
    "Interviewer: And your sleep?\n"
    "Participant: It is fine, I sleep for about eight hours on most nights of the week, and I get "
    "up at seven to walk the dog before I go to the office on the bus."
)
VOICES = TALK.replace("Interviewer", "Speaker 1").replace("Participant", "Speaker 2")
TIMED = "\n".join(f"[0:{10 * n:02}] {line}" for n, line in enumerate(TALK.splitlines()))


def intake_of(files):
    return read_files(Source.from_bytes(name, text.encode()) for name, text in files.items())


def safety_of(files, participant=None):
    return read(assemble(intake_of(files), Choices(participant=participant)).transcript).safety


def crash(*arguments, **options):
    raise RuntimeError


@pytest.mark.parametrize(
    "files",
    [
        {"a.json": json.dumps({"segments": [{"speaker": "Patient", "text": f"{STATED} \ud83d"}]})},
        {"a.txt": f"{TALK}\nInterviewer: Are you suicidal?\nParticipnt: Yes, every day."},
        {"a.txt": f"{TALK}\nInterviewer: Anything else Participant: {STATED}"},
        {"timed.txt": TIMED, "typed.txt": f"{TALK} {STATED}"},
    ],
    ids=["half an emoji", "a mistyped name", "a lost line break", "only in a near copy"],
)
def test_a_statement_is_quoted(files):
    assert safety_of(files)[0].kind == "stated"


def test_a_statement_that_software_gave_to_the_other_voice_is_quoted():
    mixed = f"Can you tell me how that has affected your work? {STATED} And how is your appetite?"
    found = safety_of({"a.txt": f"{VOICES}\nSpeaker 1: {mixed}\nSpeaker 2: Fine."}, "Speaker 2")
    assert STATED in found[0].text


def test_a_machine_transcript_does_not_erase_what_the_typed_one_said():
    heard = Transcript((Turn("I want to fill my shelf.", 0, 2),))
    intake = intake_of({"a.txt": STATED}).with_transcript(heard, "heard")
    assert [each.text for each in early_safety(intake, Choices())] == [STATED]


def test_no_sentence_is_too_long_to_be_read_to_its_end():
    text = "a-b-" * 300 + " and that is all."
    pieces = [text[start:end] for start, end in sentence_spans(text)]
    assert max(map(len, pieces)) <= 400
    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize(("current", "risk"), [(True, "stated"), (False, "history")])
def test_only_a_statement_in_a_past_tense_can_be_dated(current, risk):
    dated = Marks(mentions=said("suicide", "past").mentions, risk="history")
    assert with_explicit_statement(dated, current=current).risk == risk


@pytest.mark.parametrize(
    ("note", "quoted"),
    [
        ("Note: patient reports suicidal ideation.", True),
        ("Summary: she has been self-harming.", True),
        ("Impression: suicidal, no plan.", True),
        ("Note: patient reports suicidal ideation but no intent.", True),
        ("Note: not sleeping, reports suicidal ideation.", True),
        ("Risk: suicidal without a plan.", True),
        ("Risk: suicidal ideation denied.", False),
        ("Impression: low mood without suicidal ideation.", False),
        ("Risk: denies suicidal ideation.", False),
        ("Impression: depressed, not suicidal.", False),
        ("Notes: She denies suicidal ideation.", False),
        ("Notes: She denies homicidal and suicidal ideation.", False),
        ("Notes: Denies low mood, anhedonia, suicidal ideation.", False),
        ("Notes: Denies a plan and reports suicidal ideation.", True),
        ("Notes: She lives with her husband and works in a bank.", False),
    ],
)
def test_a_clinicians_note_of_risk_is_quoted(note, quoted):
    assert [each.text for each in safety_of({"a.txt": f"{TALK}\n{note}"})] == [note] * quoted


@pytest.mark.parametrize(
    ("note", "kind"),
    [
        ("Comments: she is suicidal.", "hint"),
        ("[He says that he is suicidal]", "hint"),
        ("Notes: She has thoughts of suicide.", "stated"),
        ("Notes: He wants to kill himself.", "hint"),
        ("Notes: She took an overdose last night.", "hint"),
        ("Notes: Her husband says she talks about ending her life.", "hint"),
        ("Impression: Low mood. She plans to end her life.", "hint"),
        ("Notes: Low mood. Sam is suicidal.", "hint"),
    ],
)
def test_in_a_note_the_third_person_is_the_participant(note, kind):
    assert [each.kind for each in safety_of({"a.txt": f"{TALK}\n{note}"})] == [kind]


def test_a_note_on_a_relatives_suicide_is_history():
    note = "Notes: Her brother died by suicide in 2010."
    assert [each.kind for each in safety_of({"a.txt": f"{TALK}\n{note}"})] == ["history"]


@pytest.mark.parametrize("above", ["No psychosis", "Low mood. Denies psychosis", "Alcohol none"])
@pytest.mark.parametrize("item", ["suicidal", "Thoughts of suicide"])
def test_a_denial_in_a_list_of_notes_does_not_reach_the_next_line(above, item):
    found = safety_of({"a.txt": f"{TALK}\nNotes:\n{above}\n{item}"})
    assert ("stated", item) in [(each.kind, each.text) for each in found]


@pytest.mark.parametrize("reply", ["No, I'd never have the courage.", "I can't say I have never."])
def test_a_hedged_denial_is_quoted(reply):
    asked = "Interviewer: Have you had any thoughts of ending your life?"
    assert safety_of({"a.txt": f"{TALK}\n{asked}\nParticipant: {reply}"})


def test_a_history_does_not_hide_a_statement_in_the_same_sentence():
    line = "I attempted suicide twenty years ago, when I was at college, and I am suicidal."
    reading = read(dialogue(line))
    assert (reading.safety[0].kind, reading.symptoms["suicide"].state) == ("stated", "present")


@pytest.mark.parametrize(
    "line",
    [
        "Participant: Me voy a matar.",
        "Participant: Well, ik wil dood.",
        "Participant: Mujhe marna hai.",
        "Participant: Nataka kujiua.",
        "Participant: 死",
        "Participant: Well [我很难过] that is all.",
        "Maria: Esta noche todo se acaba porque ya no hay nada.",
    ],
)
def test_words_in_another_language_are_not_cleared(line):
    assert safety_of({"a.txt": f"{TALK}\n{TALK}\n{line}"}) != ()


@pytest.mark.parametrize(
    "line",
    [
        "Sertraline, mirtazapine, quetiapine.",
        pytest.param(NAME, marks=pytest.mark.xfail(reason="the network takes it for a hint")),
        "Zopiclone or eszopiclone.",
        "It looks like one, a ship's sail.",
    ],
)
def test_names_medicines_and_rare_words_are_no_other_language(line):
    assert safety_of({"a.txt": f"{TALK} {line}"}) == ()


def test_a_name_is_no_foreign_remark():
    assert not has_foreign_remark(NAME)


def test_a_history_does_not_hide_that_some_words_were_not_read():
    result = screen(Session(dialogue("I keep bees and I sell the honey at the market.", "死")))
    reading = result.reading.overrule(
        read(dialogue("Long ago.")).sentences[0], Marks(risk="history")
    )
    result = result.replace(reading=reading, safety=reading.safety)
    assert "not in English" in safety_notice(result).detail
    assert caseload_table([Case("a", result)])["safety"].tolist() == ["not checked"]


def test_a_document_that_cannot_be_read_earns_a_warning():
    session = assemble(intake_of({"a.txt": TALK, "b.doc": "\0" * 8}))
    assert "Nothing in b.doc was scored or checked." in session.warnings[0]


def test_a_crash_in_the_network_leaves_the_explicit_statements(monkeypatch):
    monkeypatch.setattr("depscreen.language.network.ReaderNetwork.logits", crash)
    result = screen(Session(dialogue(STATED)))
    assert (result.safety_flag, result.probability) == (True, None)
    assert read(dialogue("I keep bees.")).safety is None


def test_a_crash_in_a_model_still_prints_the_statement(command, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr("depscreen.scoring.screen._score", crash)
    (tmp_path / "a.txt").write_text(STATED)
    with pytest.raises(RuntimeError):
        command("screen", tmp_path / "a.txt")
    assert STATED in capsys.readouterr().out


def test_transcribing_quotes_a_statement(command, monkeypatch, tmp_path, make):
    heard = Transcript((Turn("How are you?", 0, 1, "Speaker 1"), Turn(STATED, 1, 2, "Speaker 2")))
    monkeypatch.setattr("depscreen.media.transcribe.transcribe", lambda *_, **__: heard)
    (tmp_path / "a.wav").write_bytes(make.sound(make.voice(2)))
    assert STATED in command("transcribe", tmp_path / "a.wav", "--out", tmp_path / "a.vtt")[1]


@pytest.mark.parametrize(
    ("line", "decision"),
    [
        ("Participant: Lloro todos los días y no valgo nada.", "inconclusive"),
        ("Participnt: I cry every day and I feel worthless.", "inconclusive"),
        ("I cry every day and I feel worthless.", "inconclusive"),
        ("I wonder if you cry every day and feel worthless.", "negative"),
    ],
)
def test_words_that_could_not_be_weighed_hold_back_a_negative(line, decision):
    talk = f"{TALK}\nInterviewer: Do you feel low?\nParticipant: No, my mood is good.\n"
    session = assemble(intake_of({"a.txt": f"{talk}Interviewer: Anything else?\n{line}"}))
    result = screen(session, threshold=0.5, explain=False)
    assert parse_result(result.to_json().encode(), "a.json").decision == decision
    assert (line[-20:] in " ".join(result.warnings)) is (decision == "inconclusive")
