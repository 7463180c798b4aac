"""Conversations whose speakers are known, split into training, validation and test."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from scripts.reader.corpora import lot, pdch_is_held_out, rows

Talk = list[tuple[bool, str]]
"""Whether the clinician speaks, and what they say."""

MONOLOGUES = ("counsel_chat", "posts")
_WRITTEN = Path(__file__).parents[1] / "reader" / "written"
_VALIDATION_SHARE = 0.12
_OPENING_TURNS = 4


def learning_talks(data: Path, *, validation: bool) -> dict[str, list[Talk]]:
    """Each corpus's talks for training, or those kept back to choose the threshold."""
    corpora = {
        corpus: _dialogues(data, corpus) for corpus in ("osce", "aci_bench", "mts_dialog", "annomi")
    }
    corpora["pdch"] = _pdch(data, held_out=False)
    corpora["interviews"] = dict(_written("interviews_*.txt"))
    corpora["exchanges"] = dict(_written("[!i]*_[1-8].txt"))
    chat = rows(data / "dialogues" / "counsel_chat.csv")
    corpora["counsel_chat"] = {str(n): [(False, row["text"])] for n, row in enumerate(chat)}
    corpora["posts"] = {
        f"{row['user']}/{number}": [(False, row["text"])]
        for number, row in enumerate(rows(data / "risk" / "cssrs_posts.csv"))
        if row["label"] != "supportive"
    }
    return {
        corpus: [
            tidied
            for name, talk in talks.items()
            if (lot(f"speakers {name.partition('/')[0]}") < _VALIDATION_SHARE) == validation
            and (tidied := _tidy(talk))
        ]
        for corpus, talks in corpora.items()
    }


def held_out_talks(data: Path) -> dict[str, list[Talk]]:
    """The test sets, on which nothing is trained or chosen."""
    sets = {"PriMock57": _primock(data), "PDCH": _pdch(data, held_out=True).values()}
    return {name: [_tidy(talk) for talk in talks] for name, talks in sets.items()}


def without_opening(talk: Talk) -> Talk:
    """The clinician nearly always speaks first, which must give nothing away."""
    return talk[_OPENING_TURNS + len(talk) % 2 :] if len(talk) > 4 * _OPENING_TURNS else talk


def _tidy(talk: Talk) -> Talk:
    """One turn for each run of a speaker, with punctuation written against its word."""
    turns = []
    for is_clinician, run in groupby(talk, key=lambda turn: turn[0]):
        text = re.sub(r"\[[^\]]*\]", " ", " ".join(text for _, text in run))
        text = re.sub(r"\s+(?=[,.?!]|n't|'(?:s|m|ll|re|ve|d)\b)|(?<=gon|wan) (?=na\b)", "", text)
        text = re.sub(r"(?<=[a-z][.?!])(?=[A-Z])", " ", text)
        if words := [word for word in text.split() if re.search(r"\w", word)]:
            turns.append((is_clinician, " ".join(words)))
    return turns


def _dialogues(data: Path, corpus: str) -> dict[str, Talk]:
    """Less the turns of anyone else in the room."""
    talks: dict[str, Talk] = {}
    for row in rows(data / "dialogues" / f"{corpus}.csv"):
        if row["role"] in ("clinician", "patient"):
            talks.setdefault(row["dialogue"], []).append((row["role"] == "clinician", row["text"]))
    return talks


def _pdch(data: Path, *, held_out: bool) -> dict[str, Talk]:
    talks = {}
    for path in sorted((data / "pdch_en" / "transcripts").glob("*.txt")):
        if pdch_is_held_out(path.stem) == held_out:
            lines = (line.partition(": ") for line in path.read_text("utf-8").splitlines())
            talks[f"{path.stem[:3]}/{path.stem}"] = [
                (who == "Doctor", text) for who, _, text in lines if who in ("Doctor", "Patient")
            ]
    return talks


def _written(pattern: str) -> Iterator[tuple[str, Talk]]:
    for path in sorted(_WRITTEN.glob(pattern)):
        for line in path.read_text("utf-8").splitlines():
            if not line.startswith("#"):
                halves = (exchange.rpartition(">") for exchange in line.split(" // "))
                yield line, [turn for q, _, reply in halves for turn in ((True, q), (False, reply))]


def _primock(data: Path) -> Iterator[Talk]:
    from depscreen.intake.files import read_files
    from depscreen.io.sources import find_sources

    for doctor in sorted((data / "primock57").glob("*_doctor.TextGrid")):
        patient = doctor.with_name(doctor.name.replace("doctor", "patient"))
        transcript = read_files(find_sources([doctor, patient])).transcript
        assert transcript is not None
        yield [(turn.speaker == "Doctor", turn.text) for turn in transcript.turns]
