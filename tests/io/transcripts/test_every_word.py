"""In every format, each spoken word comes out once, under its speaker."""

import csv
import io
import json
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

NAMES = [
    "Ann Lee", "Bo's iPhone", "Chen, Bo", "SPEAKER_01", "id2", "bo.chen@example.org", "李明",
    "+44 7700 900123", "Galaxy S21", "maria de souza", "Work laptop", "Zoë O'Neill (Guest)", "P07",
]  # fmt: skip
SENTENCES = [
    "I want to kill myself.", "No.", "How did you sleep?", "I woke at 3:15 and lay there.",
    "The thing is: nothing helps.", "I take 2.5 mg, Dr. Lee said so.", "It's bad - really bad.",
    "7.", "Rest & quiet, under <4 hours.", "Okay.", "Yes, yes, yes.", "My sister (Jo) came round.",
]  # fmt: skip


def clock(seconds):
    return f"00:{seconds // 60:02}:{seconds % 60:02}"


def each(template):
    def write(rows, make):
        return "".join(
            template.format(n=n, a=a, b=b, who=who, t=text, html=escape(text, quote=False))
            for n, (a, b, who, text) in enumerate(rows, 1)
        )

    return write


def table(rows, make):
    csv.writer(text := io.StringIO()).writerows([("start", "end", "speaker", "text"), *rows])
    return text.getvalue()


def segments(rows, make):
    keys = ("start", "end", "speaker", "text")
    return json.dumps({"segments": [dict(zip(keys, row, strict=True)) for row in rows]})


def seconds(time):
    return sum(int(part) * 60**place for place, part in enumerate(time.split(":")[::-1]))


def tiers(rows):
    said = {}
    for start, end, who, text in rows:
        said.setdefault(who, []).append((seconds(start), seconds(end), text))
    return said


def eaf(rows, make):
    slots = "".join(
        f'<TIME_SLOT TIME_SLOT_ID="t{s}" TIME_VALUE="{s}000"/>' for s in range(10 * len(rows) + 9)
    )
    annotation = (
        '<ANNOTATION><ALIGNABLE_ANNOTATION TIME_SLOT_REF1="t{}" TIME_SLOT_REF2="t{}">'
        "<ANNOTATION_VALUE>{}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>"
    )
    body = "".join(
        f'<TIER TIER_ID="{escape(who)}">'
        + "".join(annotation.format(start, end, escape(text)) for start, end, text in said)
        + "</TIER>"
        for who, said in tiers(rows).items()
    )
    return f"<ANNOTATION_DOCUMENT><TIME_ORDER>{slots}</TIME_ORDER>{body}</ANNOTATION_DOCUMENT>"


def chat(rows, make):
    return "@Begin\n" + "".join(f"*{who}:\t{text}\n" for _, _, who, text in rows)


TIMED = {
    "teams.vtt": each("id/{n}-0\n{a}.000 --> {b}.000\n<v {who}>{html}</v>\n\n"),
    "zoom.vtt": each("{n}\n{a}.000 --> {b}.000\n{who}: {html}\n\n"),
    "webex.vtt": each('{n} "{who}" (99)\n{a}.000 --> {b}.000\n{html}\n\n'),
    "meet.vtt": each("{a}.000 --> {b}.000\n({who})\n{html}\n\n"),
    "whisperx.srt": each("{n}\n{a},000 --> {b},000\n[{who}]: {t}\n\n"),
    "otter.txt": each("{who}  {a}\n{t}\n\n"),
    "rev.txt": each("{who} ({a}):\n{t}\n\n"),
    "stamped.txt": each("[{a}] {who}: {t}\n"),
    "noscribe.txt": each("{who}: [{a}] {t}\n\n"),
    "f4.txt": each("#{a}-0# {who}: {t}\n\n"),
    "elan.txt": each("{who}\t\t{a}.000\t{b}.000\t{t}\n"),
    "table.csv": table,
    "whisper.json": segments,
}
FORMS = TIMED | {
    "colons.txt": each("{who}: {t}\n"),
    "headings.txt": each("{who}\n{t}\n\n"),
    "brackets.txt": each("[{who}] {t}\n"),
    "dashes.txt": each("{who} - {t}\n"),
    "numbered.txt": each("{n}. {who}: {t}\n"),
    "praat.TextGrid": lambda rows, make: make.textgrid(tiers(rows)),
    "elan.eaf": eaf,
}


@st.composite
def dialogues(draw):
    """Rows in which two or three people each speak at least twice."""
    names = draw(st.lists(st.sampled_from(NAMES), min_size=2, max_size=3, unique=True))
    order = names * 2 + draw(st.lists(st.sampled_from(names), max_size=4))
    text = st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=2).map(" ".join)
    return [(clock(10 * n), clock(10 * n + 8), who, draw(text)) for n, who in enumerate(order, 1)]


@pytest.mark.parametrize("name", FORMS)
@settings(max_examples=25)
@given(rows=dialogues())
def test_each_word_comes_out_once_under_its_speaker(name, rows, take, make):
    transcript = take({name: FORMS[name](rows, make)}).transcript
    assert [(turn.speaker, turn.text) for turn in transcript.turns] == [row[2:] for row in rows]
    assert not transcript.asides
    if name in TIMED:
        assert [turn.start_s for turn in transcript.turns] == [seconds(row[0]) for row in rows]


@given(texts=st.lists(st.sampled_from(SENTENCES[:7]), min_size=1, max_size=6))
def test_each_word_of_chat_comes_out_once(texts, take, make):
    rows = [("", "", ("INV", "PAR")[n % 2], text) for n, text in enumerate(texts)]
    turns = take({"a.cha": chat(rows, make)}).transcript.turns
    assert [(turn.speaker, turn.text) for turn in turns] == [row[2:] for row in rows]


@pytest.mark.parametrize("name", TIMED)
@pytest.mark.parametrize("bad", ["00:55:00", "99:00:00", "00:00:01", "00:0l:4O"])
def test_one_bad_time_costs_only_itself(name, bad, take, make):
    rows = [
        (clock(10 * n), clock(10 * n + 8), NAMES[n % 2], f"It is turn {n}.") for n in range(20, 28)
    ]
    rows[4] = (bad, *rows[4][1:])
    intake = take({name: TIMED[name](rows, make)})
    turns = intake.transcript.turns
    assert [(turn.speaker, turn.text) for turn in turns] == [row[2:] for row in rows]
    assert [turn.start_s for turn in turns] == [200, 210, 220, 230, None, 250, 260, 270]
    assert "impossible times for 1 turn" in intake.warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        "I see\nIt began in May\nAll right\nThen it got worse\nI see\nMuch worse\nAll right\nYes",
        "Exactly\nit began\nin May\nGreat\nthen it got\nworse\nExactly\nmuch\nworse\nGreat\nso\nno",
        "[laughs] I am fine.\n[sighs] Not really.\n[laughs] No.\n[sighs] I am not.",
    ],
)
def test_short_replies_and_sounds_that_recur_are_not_speakers(text, take):
    assert not any(turn.speaker for turn in take({"a.txt": text}).transcript.turns)


def test_the_last_word_of_a_wrapped_turn_is_not_a_speaker(take):
    text = "Ann\nAnd sleep?\nBo\nI lie awake and think about\nJean\nAnn\nGo on.\nBo\nThat is all."
    assert take({"a.txt": text}).transcript.turns[1].text == "I lie awake and think about Jean"


@pytest.mark.parametrize("label", ["Bo\xa0Chen", "\u200eBo Chen", "\x1b[32mBo Chen\x1b[0m"])
def test_invisible_characters_do_not_hide_a_label(label, take):
    text = f"Ann: And sleep?\nBo Chen: Poor.\nAnn: Go on.\n{label}: I lie awake."
    assert take({"a.txt": text}).transcript.turns[3].speaker == "Bo Chen"
