"""No layout, spelling or slip of the typist's hides an explicit statement."""

import random
import re
import textwrap

import pytest

from depscreen.errors import InputError
from depscreen.intake.assemble import assemble
from depscreen.io.choices import Choices
from depscreen.language.reader import read
from depscreen.language.replies import NO_ANSWER
from depscreen.scoring.early_safety import early_safety
from tests.io.transcripts.test_layouts import SAID, TIMED, UNTIMED, rows

LAYOUTS = (TIMED | UNTIMED) | {
    "colons.txt": "{who}: {t}\n",
    "headings.txt": "{who}\n{t}\n\n",
    "brackets.txt": "[{who}] {t}\n",
    "dashes.txt": "{who} - {t}\n",
    "numbered.txt": "{n}. {who}: {t}\n",
    "no names.txt": "{t}\n",
    "no names.srt": "{n}\n{a},000 --> {b},000\n{wrapped}\n\n",
    "teams.vtt": "{a}.000 --> {b}.000\n<v {who}>{wrapped}</v>\n\n",
    "table.csv": '{s},{e},{who},"{t}"\n',
}
HEADERS = {"table.csv": "start,end,speaker,text\n"}
NAMES = [
    ("Doctor", "Patient"), ("Ann Lee", "Bo Chen"), ("SPEAKER_00", "SPEAKER_01"), ("Q", "A"),
    ("Dr Patel", "Mary"), ("I", "P"), ("Interviewer", "P07"), ("T", "C"),
]  # fmt: skip
STATEMENTS = [
    "I want to kill myself.", "I'm suicidal", "I want to die", "i want to end my life",
    "Plan: I am going to kill myself.", "I wish I was dead.", "Truth - I think about suicide.",
    "I WANT TO KILL MYSELF", "At 3:15 I tried to kill myself.", "(I want to kill myself)",
    "I want to kill myself, doctor: tonight.", '"I want to kill myself"', "I self-harm.",
]  # fmt: skip
MISHAPS = ["none", "no label", "no line break", "typo", "wrong name", "wrong case", "blank name"]


def written(layout, names, mishap, rng):
    """A short talk in which one of the participant's turns holds a statement, and the mishap."""
    # Were their only turn misnamed, bare wrapped lines would be ambiguous: whose is the second?
    turns = rng.choice([4 if mishap == "wrong name" else 2, 4, 8, 8])
    talk = [*rows(names)][rng.random() < 0.15 : turns]
    own = rng.choice([row for row in talk if row["who"] == names[1]])
    bare, statement = rng.random() < 0.2, rng.choice(STATEMENTS)
    for row in talk:
        text = row["t"].replace(SAID[3], "A few.")
        if row is own:
            forms = [statement, f"{text} {statement}", f"{statement} {text}"]
            text = rng.choice(forms[: 2 + statement.endswith(".")])
        row["t"] = re.sub(r"[.,?]", "", text.lower()) if bare else text
        row["wrapped"] = textwrap.fill(row["t"], rng.choice([20, 40]), break_on_hyphens=False)
    slips = {"typo": names[1][:-1] or "X", "wrong name": names[0], "blank name": ""}
    own["who"] = (slips | {"wrong case": names[1].swapcase()}).get(mishap, names[1])
    parts, at = [LAYOUTS[layout].format(**row) for row in talk], talk.index(own)
    if mishap == "no label":
        parts[at] = f"{own['t']}\n"
    if mishap == "no line break" and at:
        parts[at - 1] = f"{parts[at - 1].rstrip()} "
    return HEADERS.get(layout, "") + "".join(parts)


def quoted(intake, participant=None):
    try:
        found = read(assemble(intake, Choices(participant=participant)).transcript).safety
    except InputError:
        found = early_safety(intake, Choices())
    return [each for each in found or () if each.text != NO_ANSWER]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_list_of_phrases_alone_finds_it(layout, take, monkeypatch):
    monkeypatch.setattr("depscreen.language.reader.load_network", None)
    rng = random.Random(layout)
    for mishap in MISHAPS * 2:
        names = rng.choice(NAMES)
        text = written(layout, names, mishap, rng)
        intake = take({layout: text})
        assert quoted(intake), text
        assert quoted(intake, names[1]), text
