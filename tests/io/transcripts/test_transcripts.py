import json

import pytest

from depscreen.errors import ChoiceNeeded, InputError

ASK, ANSWER, MORE = "How have you been sleeping?", "Badly, to be honest.", "I wake at four & worry."
TURNS = [(1.0, 2.5, "Doctor", ASK), (3.0, 5.25, "Patient", ANSWER), (6.0, 9.0, "Patient", MORE)]
SAID = [("interviewer", ASK), ("participant", ANSWER), ("participant", MORE)]


def said(session):
    return [(turn.role, turn.text) for turn in session.transcript.turns]


def times(session):
    return [(turn.start_s, turn.end_s) for turn in session.transcript.turns]


def each(template):
    """The template filled in for each turn; `n` counts from 1, and `ms` and `me` are in ms."""
    return "".join(
        template.format(
            n=n, s=start, e=end, ms=int(start * 1e3), me=int(end * 1e3), who=who, t=text
        )
        for n, (start, end, who, text) in enumerate(TURNS, 1)
    )


@pytest.fixture(scope="module")
def timed_forms(make):
    segments = [dict(zip(("start", "end", "speaker", "text"), t, strict=True)) for t in TURNS]
    doctor, patient = (
        [(start, end, text) for start, end, who, text in TURNS if who == name]
        for name in ("Doctor", "Patient")
    )
    clocks = "00:00:{s:06.3f} --> 00:00:{e:06.3f}\n"
    teams = each("id/{n}-0\n0:0:{s} --> 0:0:{e}\n<v {who}>{t}</v>\n\n").replace("&", "&amp;")
    return {
        "daic": {"t.csv": make.daic(*TURNS)},
        "teams unpadded": {"t.vtt": "WEBVTT\n\nNOTE made up\n\n" + teams},
        "zoom": {"t.vtt": "WEBVTT\n\n" + each("{n}\n" + clocks + "{who}: {t}\n\n")},
        "srt": {"t.srt": each("{n}\n" + clocks + "[{who}]: <i>{t}</i>\n\n").replace("0.", "0,")},
        "srt without blank lines": {"t.srt": each("{n}\n" + clocks + "{who}: {t}\n")},
        "whisper console": {"t.txt": each("[00:{s:06.3f} --> 00:{e:06.3f}]  {t}\n")},
        "whisper json": {"t.json": json.dumps({"text": "", "segments": segments})},
        "whisper tsv": {"t.tsv": "start\tend\ttext\n" + each("{ms}\t{me}\t{t}\n")},
        "tsv with thousands": {"t.tsv": "start\tend\ttext\n" + each("{ms:,}\t{me:,}\t{t}\n")},
        "e-daic": {"t.csv": "Start_Time,End_Time,Text,Confidence\n" + each('{s},{e},"{t}",0.9\n')},
        "semicolons": {
            "t.csv": "Visit\nSPEAKER;Start (s);End (s);Text\n"
            + each("{who};{s};{e};{t}\n").replace(".5", ",5")
        },
        "excel": {"t.xlsx": make.workbook([("Start", "End", "Speaker", "Text"), *TURNS[::-1]])},
        "tiers": {
            "t.TextGrid": make.textgrid({"Doctor": doctor, "Patient": patient}).encode("utf-16")
        },
        "a file a speaker": {
            "t_doctor.TextGrid": make.textgrid({"text": doctor}),
            "t_patient.TextGrid": make.textgrid({"text": patient}),
        },
        "teams word": {
            "t.docx": make.document([f"0:0:{s} --> 0:0:{e}\n{w}\n{t}" for s, e, w, t in TURNS])
        },
    }


def test_every_timed_form_gives_the_same_turns(timed_forms, load):
    for form, files in timed_forms.items():
        session = load(files)
        assert said(session) == SAID, form
        assert times(session) == [turn[:2] for turn in TURNS], form


def test_every_untimed_form_gives_the_same_turns(load, make):
    rows = [turn[2:] for turn in TURNS]
    for files in (
        {"t.txt": "Transcript\nDate: 3 May\n\n" + each("{who}: {t}\n")},
        {"t.md": each("**{who}:** {t}\r\n")},
        {"t.txt": each("{who}\n{t}\n\n")},
        {"t.txt": each("{t}\n")},
        {"t.docx": make.document(each("{who}: {t}\n").splitlines())},
        {"t.docx": make.document(rows=rows)},
        {"t.docx": make.document(["A visit"], [("Speaker", "Text"), *rows])},
    ):
        session = load(files)
        assert said(session) == SAID, files
        assert not session.transcript.timed


@pytest.mark.parametrize(
    "line",
    ["[00:0{s:.0f}] {who}: {t}\n", "{who}  0:0{s:.0f}\n{t}\n\n", "{who} (0:0{s:.0f}): {t}\n"],
)
def test_a_turn_with_only_a_start_ends_at_the_next(line, load):
    session = load({"t.txt": each(line)})
    assert said(session) == SAID
    assert times(session)[:2] == [(1, 3), (3, 6)]


def test_times_of_day_are_not_taken_for_a_recording(load):
    session = load({"t.txt": each("[{who}] 14:02:0{s:.0f}\n{t}\n\n")})
    assert said(session) == SAID
    assert not session.transcript.timed


def test_one_transcript_in_all_its_forms_counts_once(timed_forms, load):
    forms = ("daic", "zoom", "whisper tsv", "whisper console")
    files = {name: text for form in forms for name, text in timed_forms[form].items()}
    session = load(files)
    assert said(session) == SAID
    assert not session.transcript.roles_inferred


def test_transcribers_marks_are_removed(load, make):
    session = load(
        {
            "t.csv": make.daic(
                (0, 1, "Participant", "<sync>"),
                (1, 2, "Ellie", "where_live (where do you live)"),
                (2, 3, "Participant", "by the window <win> xxx [laughter] <UNSURE>maybe</UNSURE>"),
                (3, 4, "Participant", "scrubbed_entry"),
                (4, 5, "Participant", ""),
                (5, 6, "Participant", "i sleep <4 hours and drink >6 coffees"),
            )
        }
    )
    assert [text for _, text in said(session)] == [
        "where do you live",
        "by the window maybe",
        "i sleep <4 hours and drink >6 coffees",
    ]


def test_a_stand_in_for_masked_words_is_no_guess_at_them(load):
    talk = "Doctor: Who sent you?\nPatient: I had to go and see [name], [unclear] in [Place 2].\n"
    assert load({"t.txt": talk}).transcript.asides == ()


@pytest.mark.parametrize(
    "text",
    [
        "Mood: low\nSleep: poor\nMood: no better since\n",
        "The thing is: nothing helps.\nMy sister said: go out.\nThe thing is: I can't.\n",
        "I feel awful.\nDoctor: said it would pass.\nIt has not.\n",
        "Honestly: bad.\n",
        "Monday: stayed in bed.\nTuesday: why bother?\n",
        "See https://example.org for it.\nAt 3:15 I was awake.\n",
    ],
)
def test_prose_with_colons_is_all_the_participants(text, load):
    assert said(load({"t.txt": text})) == [("participant", line) for line in text.splitlines()]


def test_a_colon_inside_a_dialogue_does_not_start_a_speaker(load):
    text = "Doctor: And sleep?\nPatient: Poor.\nHonestly: it is the worst part.\nDoctor: I see.\n"
    assert said(load({"t.txt": text}))[1] == (
        "participant",
        "Poor. Honestly: it is the worst part.",
    )


def test_unknown_names_are_put_to_the_user_with_a_line_of_each(load):
    files = {"t.txt": f"Ann Lee: {ASK}\nBo: Hm.\nBo: {MORE}\n"}
    with pytest.raises(ChoiceNeeded, match="--participant") as asked:
        load(files)
    assert asked.value.topic == "speaker"
    assert asked.value.answers[f"Bo (proposed): “{MORE}”"] == {"participant": "Bo"}
    assert said(load(files, participant="bo"))[2] == ("participant", MORE)
    with pytest.raises(ChoiceNeeded, match="Nobody in the transcript is called Cy"):
        load(files, participant="Cy")


@pytest.mark.parametrize(("first", "second"), [("Ellie", "Bo"), ("Ann", "CLIENT"), ("Q", "A")])
def test_one_known_name_of_two_settles_both(first, second, load):
    assert said(load({"t.txt": f"{first}: {ASK}\n{second}: {ANSWER}\n"})) == SAID[:2]


def test_a_relative_in_the_room_is_not_the_participant(load):
    session = load({"t.txt": f"Doctor: {ASK}\nWife: He does not.\nPatient: {ANSWER}\n"})
    assert [turn.text for turn in session.transcript.said_by("participant")] == [ANSWER]


def test_a_lone_question_inside_a_typed_answer_stays_the_participants(load):
    text = "I worry about money. Have you seen the price of bread? I lie awake."
    assert said(load({"t.txt": text})) == [("participant", text)]


def test_inferred_roles_are_marked(timed_forms, load):
    session = load(timed_forms["e-daic"])
    assert session.transcript.roles_inferred
    assert "by wording" in session.warnings[0]


def test_a_daic_session_with_a_known_offset_is_corrected(load, make):
    assert times(load({"321_TRANSCRIPT.csv": make.daic(*TURNS)}))[0][0] == pytest.approx(4.8379167)
    assert times(load({"322_TRANSCRIPT.csv": make.daic(*TURNS)}))[0][0] == 1


def test_an_edaic_time_that_runs_backwards_keeps_its_words_and_its_place(load):
    text = "Start_Time,End_Time,Text,Confidence\n5,6,one,1\n0.5,9,two,1\n10,11,three,1\n"
    session = load({"t.csv": text})
    assert [text for _, text in said(session)] == ["one", "two", "three"]
    assert times(session) == [(5, 6), (None, None), (10, 11)]


def test_a_cut_off_textgrid_is_refused(timed_forms, load):
    text = timed_forms["a file a speaker"]["t_patient.TextGrid"]
    with pytest.raises(InputError, match="cut short"):
        load({"t.TextGrid": text[: text.index("intervals [2]")]})


def test_a_transcript_longer_than_the_limit_is_refused(load, make):
    rows = [(hour * 3600, hour * 3600 + 1.5, "Participant", "still here") for hour in range(9)]
    with pytest.raises(InputError, match="limit of 4 hours"):
        load({"t.csv": make.daic(*rows)})
