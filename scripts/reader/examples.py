"""Labelled exchanges from the files in this folder: see LABELS.md."""

import random
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from depscreen.io.transcripts.marks import without_marks
from depscreen.language.labels import RISKS, SYMPTOMS, TOPICS
from scripts.reader.corpora import CORPORA, LABELS, lot

HERE = Path(__file__).parent
SYMPTOM_CODES = dict(
    zip(
        ("int", "mood", "sleep", "energy", "app", "worth", "conc", "motor", "sui"),
        SYMPTOMS,
        strict=True,
    )
)
TOPIC_CODES = dict(zip(("anx", "elation", "grief", "subst", "body"), TOPICS, strict=True))
ENDINGS = {"1": "present", "2": "present", "3": "present", "0": "denied", "P": "past", "O": "other"}
_CODES = {*RISKS, *TOPIC_CODES, *(code + ending for code in SYMPTOM_CODES for ending in ENDINGS)}
_SENTENCE = re.compile(r"\s*(.+?)\s*\[([\w ]*)\]")
_VALIDATION_SHARE = 0.06
_LINES_TOGETHER = 8
"""Near twins stand on adjacent lines, so lines go to validation in runs."""

# What a kind of short reply comes to, after a question of each sense.
_MEANING = {
    "+": {"yes": "2", "no": "0", "never": "0", "little": "1", "much": "2", "always": "3"}
    | {"past": "P", "unclear": None},
    "-": {"yes": "0", "no": "2", "lost": "2", "unclear": None},
    "P": {"yes": "P", "no": "0", "never": "0", "little": "P"},
    "O": {"yes": "O", "no": "O", "little": "O", "always": "O"},
}


class Example(NamedTuple):
    """One exchange, with each sentence's codes. `validates` keeps it out of training."""

    source: str
    question: str
    sentences: list[str]
    codes: list[list[str]]
    earlier: tuple[str, str] = ("", "")
    validates: bool = False

    @property
    def key(self) -> str:
        return str(zlib.crc32(repr(self).encode()))


def _checked(codes: list[str], place: str) -> list[str]:
    if unknown := set(codes) - _CODES:
        raise ValueError(f"{place}: unknown labels {unknown}")
    return codes


def parse(line: str, source: str) -> list[Example]:
    """The exchanges of one written line."""
    exchanges, earlier = [], ("", "")
    for part in line.split("//"):
        question, _, reply = part.partition(">")
        found = _SENTENCE.findall(reply)
        sentences = [text for text, _ in found]
        codes = [_checked(labels.split(), f"{source}: {line[:60]}") for _, labels in found]
        exchanges.append(Example(source, question.strip(), sentences, codes, earlier))
        earlier = (question.strip(), " ".join(sentences))
    return exchanges


def headed_lines(path: Path) -> Iterator[tuple[str, list[Example]]]:
    """Each line of a written file, with the heading above it."""
    heading = ""
    for line in filter(str.strip, path.read_text("utf-8").splitlines()):
        if line.startswith("#"):
            heading = line.strip("# ")
        else:
            yield heading, parse(line, path.stem.rpartition("_")[0])


def written() -> Iterator[Example]:
    for path in sorted((HERE / "written").glob("*.txt")):
        for number, (_, exchanges) in enumerate(headed_lines(path)):
            run = number if path.stem.startswith("interviews") else number // _LINES_TOGETHER
            validates = lot(f"{path.stem} {run}") < _VALIDATION_SHARE
            yield from (each._replace(validates=validates) for each in exchanges)


def labelled(data: Path) -> Iterator[Example]:
    for corpus, read in CORPORA.items():
        given = {}
        for path in LABELS.glob(f"{corpus}*.txt"):
            for name, *labels in map(str.split, filter(None, path.read_text().splitlines())):
                for number, _, codes in (label.partition(":") for label in labels):
                    given[name, int(number)] = _checked(codes.split(","), f"{path.name}: {name}")
        for name, exchanges in read(data).items():
            person = name[:3] if corpus == "pdch" else name
            validates = lot(f"validation {person}") < _VALIDATION_SHARE * (1 + (corpus == "pdch"))
            count, earlier = 0, ("", "")
            for asked, said in exchanges:
                question, *sentences = (without_marks(text)[0] for text in (asked, *said))
                codes = [given.get((name, count + 1 + n), []) for n in range(len(sentences))]
                codes = [labels for labels, text in zip(codes, sentences, strict=True) if text]
                sentences = list(filter(None, sentences))
                yield Example(corpus, question, sentences, codes, earlier, validates)
                count, earlier = count + len(said), (question, " ".join(sentences))


def closed(rng: random.Random, *, each: int) -> Iterator[Example]:
    """Every closed question with `each` short replies, drawn afresh."""
    replies: dict[str, list[str]] = {}
    for line in filter(None, (HERE / "short_replies.txt").read_text("utf-8").splitlines()):
        kind, reply = line.split(maxsplit=1)
        replies.setdefault(kind, []).append(reply)
    for line in filter(None, (HERE / "closed_questions.txt").read_text("utf-8").splitlines()):
        code, sense, question = line.split(maxsplit=2)
        kinds = list(_MEANING[sense])
        for kind in rng.choices(kinds, [3 if k in ("yes", "no") else 1 for k in kinds], k=each):
            # The plainest replies head each list, and are by far the commonest in life.
            reply = replies[kind][int(len(replies[kind]) * rng.random() ** 2)]
            codes = _reply_codes(code, _MEANING[sense][kind], kind)
            if codes == ["sui0"] and "really" in reply.lower():
                codes = ["hint"]  # "Not really" will do as a no to any other question.
            yield Example("closed", question, [reply], [codes], validates=lot(question) < 0.04)


def _reply_codes(code: str, ending: str | None, kind: str) -> list[str]:
    present = ending in ("1", "2", "3")
    if code in TOPIC_CODES:
        return [code] * present
    if code not in SYMPTOM_CODES or ending is None:
        return []
    if code == "sui" and present:
        return [code + ending, "stated"]
    if code == "sui" and ending in "PO" and kind != "no":
        return [code + ending, "history"]
    return [code + ending]
