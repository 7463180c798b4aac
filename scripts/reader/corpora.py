"""The public corpora as numbered sentences, and which of their documents are held out.

`python -m scripts.reader.corpora DATA CORPUS` prints a corpus as it was shown for labelling. The
files in `labels/` go by these numbers, so neither the choice of documents nor the cuts may change.
"""

import csv
import re
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

Exchange = tuple[str, list[str]]
"""What the interviewer said, and the sentences of the reply."""

LABELS = Path(__file__).with_name("labels")
MOOD_QUESTIONS = {
    "Deptext": "Over the last two weeks, have you been depressed or not? Describe how you have been.",  # noqa: E501
    "Wortext": "Over the last two weeks, have you been worried or not?",
}
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+|(?<=[a-z][.?!])(?=[A-Z])|\s*\n\s*")
_OF_MIND = re.compile(
    r"(?i)\b(mood|depress|sad|down|sleep|slept|tired|fatigue|energy|appetite|weight|anxi|stress"
    r"|worr|suicid|harm|hurt your|die|dying|dead|death|passed|kill|concentrat|memory|enjoy|interest"
    r"|guilt|cry|hopeless|drink)"
)


def lot(name: str) -> float:
    """A fixed number from 0 to 1 for each name."""
    return zlib.crc32(f"reader {name}".encode()) / 2**32


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def cut(text: str) -> list[str]:
    return [part for part in _SENTENCE_END.split(text.strip()) if re.search(r"\w", part)]


def _exchanges(turns: list[tuple[bool, str]]) -> list[Exchange]:
    """From (whether the patient speaks, text)."""
    exchanges: list[Exchange] = []
    for is_patient, text in turns:
        if not exchanges or (not is_patient and exchanges[-1][1]):
            exchanges.append(("", []))
        question, reply = exchanges[-1]
        if is_patient:
            reply.extend(cut(text))
        else:
            exchanges[-1] = (f"{question} {text}".strip(), reply)
    return [exchange for exchange in exchanges if exchange[1]]


def pdch_is_held_out(consultation: str) -> bool:
    """By number, since consultations A and B of one number may be of one person."""
    return lot(consultation[:3]) < 0.4


def mood_is_held_out(person: str) -> bool:
    return lot(person) < 0.5


def pdch(data: Path) -> dict[str, list[Exchange]]:
    documents = {}
    for path in sorted((data / "pdch_en" / "transcripts").glob("*.txt")):
        if not pdch_is_held_out(path.stem):
            lines = (line.partition(": ") for line in path.read_text("utf-8").splitlines())
            documents[path.stem] = _exchanges([(who == "Patient", text) for who, _, text in lines])
    return documents


def mood_answers(data: Path) -> dict[str, list[Exchange]]:
    return {
        row["id"]: [(question, cut(row[column])) for column, question in MOOD_QUESTIONS.items()]
        for row in rows(data / "mood_answers" / "dep_wor_data.csv")
        if not mood_is_held_out(row["id"])
    }


def counsel_chat(data: Path) -> dict[str, list[Exchange]]:
    """Those on mood and its neighbours, and a tenth of the rest."""
    near = re.compile(r"depress|self-harm|grief|sleep|self-esteem|substance|addiction|eating")
    return {
        str(number): [("", cut(row["text"])[:10])]
        for number, row in enumerate(rows(data / "dialogues" / "counsel_chat.csv"))
        if row["text"].strip() and (near.search(row["topic"]) or lot(f"chat {number}") < 0.1)
    }


def cssrs(data: Path) -> dict[str, list[Exchange]]:
    """The opening of each post about the writer's own risk, and of some supportive replies."""
    return {
        str(number): [("", cut(row["text"])[:7])]
        for number, row in enumerate(rows(data / "risk" / "cssrs_posts.csv"))
        if row["label"] in ("ideation", "behavior", "attempt") or lot(f"post {number}") < 0.06
    }


def dialogue_turns(data: Path, corpus: str) -> dict[str, list[tuple[bool, str]]]:
    dialogues = defaultdict(list)
    for row in rows(data / "dialogues" / f"{corpus}.csv"):
        dialogues[row["dialogue"]].append((row["role"] == "patient", row["text"]))
    return dialogues


def _dialogue_exchanges(data: Path) -> Iterator[tuple[str, Exchange, Exchange]]:
    """Each one's name, the exchange before it, and itself."""
    for corpus in ("osce", "aci_bench", "mts_dialog", "annomi"):
        for name, turns in dialogue_turns(data, corpus).items():
            for number, pair in enumerate(pairwise([("", []), *_exchanges(turns)])):
                yield f"{corpus[0:2]}.{name}.{number}", *pair


def dialogues(data: Path) -> dict[str, list[Exchange]]:
    """Single exchanges: many of those that touch on the mind, and a few of the rest."""
    documents = {}
    for key, _, (question, reply) in _dialogue_exchanges(data):
        question = " ".join(cut(question)[-2:])
        if lot(key) < (0.3 if _OF_MIND.search(" ".join([question, *reply])) else 0.02):
            documents[key] = [(question, reply[:6])]
    return documents


def doubted(data: Path) -> dict[str, list[Exchange]]:
    """Further exchanges, in which an earlier reader suspected something, with the sentence before.

    Their files of labels say which.
    """
    chosen = {word for path in LABELS.glob("doubted*") for word in path.read_text().split()}
    return {
        key: [(" ".join(cut(asked)[-1:]), said[-1:])] * bool(said) + [(question, reply[:6])]
        for key, (asked, said), (question, reply) in _dialogue_exchanges(data)
        if key in chosen
    }


CORPORA = {
    corpus.__name__: corpus
    for corpus in (pdch, mood_answers, counsel_chat, cssrs, dialogues, doubted)
}


def sheet(documents: dict[str, list[Exchange]]) -> Iterator[str]:
    for name, exchanges in documents.items():
        yield f"## {name}"
        count = 0
        for question, reply in exchanges:
            numbered = (f"<{count + place}> {sentence}" for place, sentence in enumerate(reply, 1))
            yield f"{' '.join(cut(question)[-3:])} > {' '.join(numbered)}".strip()
            count += len(reply)


if __name__ == "__main__":
    print(*sheet(CORPORA[sys.argv[2]](Path(sys.argv[1]))), sep="\n")
