"""How well the shipped tagger tells who spoke, on consultations that it has never seen.

`python -m scripts.speakers.measure DATA` prints the table in `docs/speakers.md`.
"""

import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from depscreen.language.speakers import likeliest_participant, split_rows
from depscreen.session import Turn
from scripts.speakers.talks import Talk, held_out_talks, without_opening

Form = Callable[[list[str]], list[str]]


def _bare(text: str) -> str:
    return re.sub(r"[^\w\s']", "", text.lower())


FORMS: dict[str, Form] = {
    "punctuated, a line a turn": lambda turns: turns,
    "punctuated, a line a sentence": lambda turns: re.split(r"(?<=[.?!]) |\n", "\n".join(turns)),
    "punctuated, one paragraph": lambda turns: [" ".join(turns)],
    "bare, a line a turn": lambda turns: [_bare(turn) for turn in turns],
    "bare, one paragraph": lambda turns: [_bare(" ".join(turns))],
}
"""Ways to write a talk without its speakers. Bare words have no punctuation and no capitals."""


def measure(data: Path) -> dict[str, dict[str, float]]:
    """For each test set and form, such as `"PDCH, bare, one paragraph"`, three shares.

    `set_aside` is of the clinician's words, and `kept` of the patient's. `proposed` is of the
    consultations, with their speakers renamed, in which the patient is proposed.
    """
    figures = {}
    for name, whole in held_out_talks(data).items():
        talks = [without_opening(talk) for talk in whole]
        for form, write in FORMS.items():
            aside = np.array([one for talk in talks for one in _is_set_aside(talk, write)])
            clinician = clinicians_words(talks)
            figures[f"{name}, {form}"] = {
                "set_aside": float(aside[clinician].mean()),
                "kept": float(1 - aside[~clinician].mean()),
                "proposed": float(np.mean([_is_proposed(talk, write) for talk in talks])),
            }
    return figures


def clinicians_words(talks: Sequence[Talk]) -> NDArray[np.bool_]:
    """For each word of the talks, whether the clinician says it."""
    return np.array([theirs for talk in talks for theirs, text in talk for _ in text.split()])


def _is_set_aside(talk: Talk, write: Form) -> list[bool]:
    rows = split_rows(write([text for _, text in talk]))
    return [one.role == "interviewer" for row in rows for one in row for _ in one.text.split()]


def _is_proposed(talk: Talk, write: Form) -> bool:
    turns = [Turn(" ".join(write([text])), speaker="AB"[theirs]) for theirs, text in talk]
    return likeliest_participant(turns, "AB") == "A"


if __name__ == "__main__":
    for row, shares in measure(Path(sys.argv[1])).items():
        print("|", row, *(f"| {share:.1%}" for share in shares.values()), "|")
