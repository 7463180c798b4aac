"""One dialogue, as many tools and typists lay it out."""

import json
import textwrap

import pytest

SAID = [
    "Thanks for coming in. How has the past fortnight been?",
    "Hard. I stopped going out, and I wake at 3:15 most nights and lie there.",
    "I am sorry to hear that. Have you had darker thoughts than that?",
    "Yes. I want to kill myself. The thing is: nothing helps.",
    "Okay.",
    "No.",
    "Describe your appetite for me.",
    "Poor. I skip most meals.",
]
STARTS_S = [2, 8, 17, 27, 36, 40, 44, 50]
ANN_BO, ROLES, VOICES = ("Ann Lee", "Bo Chen"), ("Doctor", "Patient"), ("SPEAKER_00", "SPEAKER_01")
NOSCRIBE = "visit\nTranscribed with noScribe vers. 0.6\nAudio file: C:/visit.mp3\n\n"


def rows(names=ANN_BO):
    """`a` and `b` are the start and end as clocks, `s` and `e` in seconds, and `m` is `m:ss`."""
    for n, (s, text) in enumerate(zip(STARTS_S, SAID, strict=True)):
        times = {"s": s, "e": s + 3, "a": f"00:00:{s:02}", "b": f"00:00:{s + 3:02}"}
        words = {"t": text, "wrapped": textwrap.fill(text, 40), "who": names[n % 2]}
        yield {"n": n + 1, "m": f"0:{s:02}"} | times | words


def each(template, names=ANN_BO):
    return "".join(template.format(**row) for row in rows(names))


def check(intake, names=ANN_BO, *, timed=False):
    turns = intake.transcript.turns
    assert [(turn.speaker, turn.text) for turn in turns] == [
        (row["who"], row["t"]) for row in rows(names)
    ]
    if timed:
        assert [turn.start_s for turn in turns] == STARTS_S


TIMED = {
    "otter wrapped.txt": "{who}  {m}\n{wrapped}\n\n",
    "atrain timestamps.txt": "\n{who}\n[{a}] - {t}\n",
    "atrain nvivo.txt": "\n{who}\n{a} - {t}\n",
    "f4 both ends.txt": "#{a}-0# {who}: {t} #{b}-4#\n",
    "f4 own line.txt": "#{a}-0#\n{who}: {wrapped}\n",
    "elan files.txt": "{who}\t\t{s}.0\t{e}.0\t{t}\tvisit.eaf\tC:/data/visit.eaf\n",
    "elan.csv": '"{who}","",{s}.0,{e}.0,3.0,"{t}"\n',
    "elan semicolons.csv": "{who};;{a}.000;{b}.000;{t}\n",
    "elan traditional.txt": "{who}\t{t}\nTC\t{a}.000 - {b}.000\n\n",
    "meet.sbv": "{a}.000,{b}.000\n{who}: {wrapped}\n\n",
    "named cues.vtt": "{who}\n{a}.000 --> {b}.000\n{t}\n\n",
    "spaced ids.vtt": "cue {n} of 8\n{a}.000 --> {b}.000 align:start\n{who}: {t}\n\n",
    "one line a cue.txt": "{a} --> {b} {who}: {t}\n",
    "teams pasted.txt": "{who}\n{m}\n{t}\n",
    "rev.txt": "{who}: ({m})\n{t}\n\n",
    "rev columns.txt": "{who}:\t{m}\t{t}\n",
    "rev ai.txt": "{who}    {a}    {t}\n",
    "descript.md": "[{a}] **{who}:** {t}\n\n",
    "trint.txt": "{who} [{a}] {t}\n",
    "gong.txt": "{m} | {who}\n{t}\n",
    "fathom.txt": "@{m} - {who}\n  {t}\n",
    "turboscribe.txt": "[{who}] ({m} - 0:{e:02})\n{t}\n",
    "premiere.txt": "00;00;{s:02};00 - 00;00;{e:02};12\n{who}\n{t}\n\n",
    "seconds.txt": "[{s}.00s -> {e}.00s] {who}: {t}\n",
    "headings.md": "## {who} ({a} - {b})\n{t}\n",
    "numbered columns.txt": "{n}\t{a}\t{who}\t{t}\n",
}
UNTIMED = {
    "wrapped.txt": "{who}: {wrapped}\n",
    "zoom chat.txt": "14:05:{s:02} From {who} to Everyone:\n\t{t}\n",
    "whatsapp.txt": "[12/03/2024, 01:05:{s:02}] {who}: {t}\n",
    "mornings.txt": "{who}  9:{s:02} AM\n{t}\n",
    "bullets.txt": "• {who}: {t}\n",
    "angles.txt": "<{who}> {t}\n",
    "full width.txt": "【{who}】{t}\n",
    "spaces.txt": "{who}    {t}\n",
    "tight dash.txt": "{who}—{t}\n",
    "one paragraph.txt": "{who}: {t} ",
    "line separators.txt": "{who}: {t}\u2028",
    "marks.txt": "{who}: *sighs* {t} (..) (12 seconds pause) ((sniffs)) (0.5) [inaudible {a}]\n",
}


@pytest.mark.parametrize("name", TIMED | UNTIMED)
def test_each_layout_gives_the_same_turns(name, take):
    intake = take({name: each((TIMED | UNTIMED)[name])})
    check(intake, timed=name in TIMED)
    assert intake.transcript.timed == (name in TIMED)


@pytest.mark.parametrize(
    "names",
    [
        ("डॉक्टर", "मरीज़"),
        ("หมอ", "ผู้ป่วย"),
        ("Ann 🌻", "🌻 Bo"),
        ("Ann Lee", 'Robert "Bo" Chen'),
        ("Ann Lee", "Bo at home"),
        ("Ann Lee", "Home"),
        ("Ann Lee", "(Guest) Bo"),
        ("LEE, Ann (SOUTH LONDON AND MAUDSLEY NHS FOUNDATION TRUST)", "ボブ・チェン"),
        ("I", "P"),
        ("1", "2"),
    ],
)
@pytest.mark.parametrize(
    "template",
    [
        "{who}: {t}\n",
        "{who}  {m}\n{t}\n",
        "{a}.000 --> {b}.000\n{who}: {t}\n\n",
        "{a}.000 --> {b}.000\n({who})\n{t}\n\n",
    ],
)
def test_a_name_may_look_like_anything(names, template, take):
    check(take({"a.txt": each(template, names)}), names)


@pytest.mark.parametrize(
    ("header", "footer"),
    [
        (NOSCRIBE, ""),
        ("Visit\nSUMMARY KEYWORDS\nsleep, meals\n", "Transcribed by https://otter.ai"),
        ("Doctor: Ann Lee\nPatient: P04\nDate: 12/03/2024\n", "Transcriber: J. Smith"),
        ("Key\nDoctor: Interviewer\nPatient: Participant\n", "END OF TRANSCRIPT\nPage 2 of 2"),
        ("Visit\n===\n[00:00:00] ", "---\nField notes\nHe looked tired."),
        ("", "Plan: refer to the crisis team\nRisk: high"),
    ],
)
def test_headers_and_footers_are_not_speech(header, footer, take):
    check(take({"a.txt": header + each("{who}: {t}\n", ROLES) + footer}), ROLES)


@pytest.mark.parametrize(
    "said",
    ["Maybe 2, 3, 4, I do not know.", "The date, time, activity, mood.", "Faces, words, time, all"],
)
def test_a_list_in_speech_is_no_row_of_a_table(said, take):
    text = f"Doctor: What was it?\nPatient: {said}\nDoctor: I see.\n"
    assert take({"a.txt": text}).transcript.turns[1].text == said


def test_a_participant_who_left_a_meeting_is_not_taken_for_the_software(take):
    text = "I could not bear it and I left the meeting."
    assert take({"a.txt": text}).transcript.turns[0].text == text


def test_a_date_above_a_dialogue_is_not_handed_to_the_safety_check(take):
    header = "March 14, 2024, 10:02AM\nTuesday 12th September 2024\n32m 10s\nNote found 3 May\n"
    asides = take({"a.txt": header + each("{who}: {t}\n")}).transcript.asides
    assert [aside.text for aside in asides] == ["Note found 3 May"]


@pytest.mark.parametrize(
    "label",
    [
        "[crying] Patient:",
        "Patient crying:",
        "Patient (looks at the floor; then, very quietly, and without looking up again!):",
        "(long pause)\nPatient;",
        "[00:01:00] Patient:",
        "Pt:",
        "//Patient:",
    ],
)
def test_one_label_written_another_way(label, take):
    text = each("{who}: {t}\n", ROLES).replace("Patient: Yes.", f"{label} Yes.")
    check(take({"a.txt": text}), ROLES)


def test_initials_that_the_first_turns_introduce(take):
    text = each("{who}: {t}\n", "IP").replace("I:", "Ann (I):", 1).replace("P:", "Bo (P):", 1)
    check(take({"a.txt": text}), "IP")


def test_numbers_that_count_lines_or_turns(take):
    lines = each("{who}: {wrapped}\n").splitlines()
    check(take({"a.txt": "".join(f"{n:3}  {line}\n" for n, line in enumerate(lines, 1))}))
    check(take({"a.txt": each("{who} {n}: {t}\n", ROLES)}), ROLES)


@pytest.mark.parametrize("bad", ["00:00:27.000 ->", "00:00: 27.000 -->", "NaN -->"])
def test_a_mistyped_cue_keeps_its_words_and_its_speaker(bad, take):
    text = each("{n}\n{a}.000 --> {b}.000\n<v {who}>{t}\n\n")
    check(take({"a.vtt": text.replace("00:00:27.000 -->", bad)}))


def test_captions_whose_clock_restarts_stay_in_order(take):
    text = each("{a}.000 --> {b}.000\n<v {who}>{t}\n\n")
    intake = take({"a.vtt": text + text.replace(".000", ".500")})
    assert [turn.text for turn in intake.transcript.turns] == SAID * 2
    assert "goes back" in intake.warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        NOSCRIBE + each("[{a}] {t}\n\n"),
        "Transcription for 2024-03-12 visit\n\n" + each("[{a}] - {t} "),
        "Audio file\nvisit.mp3\nTranscript\n" + each("{a}\n{t}\n"),
        each("({m}) {t} "),
    ],
)
def test_timed_speech_without_names_leaves_out_its_title(text, take):
    check(take({"a.txt": text}), [None] * 2, timed=True)


@pytest.mark.parametrize("heading", ["{who}\n[{a}] - ", "{who} ({m}):\n"])
def test_a_later_time_under_a_name_is_surely_the_same_speaker(heading, take):
    later = "\n[00:00:28] - " if "[" in heading else "\n(0:28)\n"
    intake = take({"a.txt": each(heading + "{t}\n").replace("Yes. ", f"Yes.{later}")})
    turn = intake.transcript.turns[4]
    assert (turn.speaker, turn.start_s, turn.doubtful) == ("Bo Chen", 28, False)


def test_atrains_whole_folder_counts_once(load):
    files = {
        "v/transcription.txt": each("\n{who}\n{t}\n", VOICES),
        "v/transcription_timestamps.txt": each("\n{who}\n[{a}] - {t}\n", VOICES),
        "v/transcription.srt": each("{n}\n{a},000 --> {b},000\n{t}\n\n"),
        "v/metadata.txt": "audio_duration: 60\ndevice: CPU\nlanguage: en\n",
        "v/log.txt": "[2024-03-12 10-00-00] ------ Directory created\n",
    }
    check(load(files, participant=VOICES[1]), VOICES, timed=True)


def test_noscribes_html_and_f4s_rtf(take):
    body = each('<p><a name="ts">{who}: <span>[{a}]</span> {wrapped}</a></p>\n')
    page = f"<!DOCTYPE HTML><html><style>p {{}}</style><p>{NOSCRIBE}</p>{body}</html>"
    check(take({"a.html": page.replace("\nAudio", "<br>Audio")}), timed=True)
    paragraphs = each("{{\\b {who}:}} {t} #{b}-4#\\par\n")
    check(take({"a.rtf": r"{\rtf1\ansi{\fonttbl{\f0 Arial;}}" + paragraphs + "}"}))


def test_chats_drawls_do_not_break_a_word(take):
    text = "*PAR:\tI wa:nt (1.5) to ki^ll ‡ 0is myself . •2000_3000•\n"
    (turn,) = take({"a.cha": text}).transcript.turns
    assert (turn.text, turn.start_s) == ("I want to kill myself.", 2)


def test_tables_with_a_column_for_each_speaker_or_names_in_their_text(take, make):
    pairs = [ROLES, *zip(SAID[::2], SAID[1::2], strict=True)]
    check(take({"a.docx": make.document(rows=pairs)}), ROLES)
    header = "Begin Time - ss.msec\tEnd Time - ss.msec\tAnn Lee\tBo Chen\n"
    tiers = each("{s}.0\t{e}.0\t{who}{t}\n", ("", "\t"))
    check(take({"a.txt": header + tiers}), timed=True)
    check(take({"a.csv": "start,end,text\n" + each('{s},{e},"{who}: {t}"\n')}), timed=True)
    spans = "Timespan\tContent\tSpeaker\n" + each("{a}:00 - {b}:12\t{t}\t{who}\n")
    check(take({"a.txt": spans}), timed=True)


def test_json_that_names_the_speaker_of_each_word(take):
    def words(row, text, start, end):
        return [{text: word, start: row["s"], end: row["e"]} for word in row["t"].split()]

    heard = [
        word | {"speaker": row["who"]}
        for row in rows()
        for word in words(row, "punctuated_word", "start", "end")
    ]
    rev = [
        {"speaker": row["who"], "elements": words(row, "value", "ts", "end_ts")} for row in rows()
    ]
    deepgram = {"channels": [{"alternatives": [{"transcript": " ".join(SAID), "words": heard}]}]}
    for content in ({"results": deepgram}, {"monologues": rev}):
        check(take({"a.json": json.dumps(content)}), timed=True)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", each('{who},"{t}"\n')),
        ("a.csv", "speaker,text\n" + each("{who},{t}\n")),
        ("a.json", json.dumps({"segments": [{"text": text} for text in SAID]}, indent=1)[:-30]),
        ("a.vtt", each("{n}:00:00.000 --> {n}:00:09.000\n{t}\n\n")),
    ],
    ids=["no header", "unquoted", "cut short", "too long"],
)
def test_a_refused_transcript_says_so_and_still_hands_on_its_words(name, text, take):
    intake = take({name: text})
    assert intake.files[0].status == "refused"
    assert "not fully checked for safety" in intake.files[0].detail
    assert "I want to kill myself" in intake.transcript.asides[0].text


def test_only_a_refused_transcript_is_said_to_be_unchecked(take):
    intake = take({"a.docx": b"PK\x03\x04" + bytes(26) + b"word/", "a.wav": b"RIFF\0\0\0\0WAVE"})
    assert ["checked for safety" in note.detail for note in intake.files] == [True, False]
