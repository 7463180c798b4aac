"""How often one voice is split in two, and two are taken for one.

EATD's people are halved, so that a setting can be chosen on one half. They and the meetings
are not transcribed: their speech is cut into words of equal length. The interview has Whisper's
words, and each takes its speaker from the published transcript.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import jiwer
import numpy as np
from faster_whisper import decode_audio

from benchmarks.timing import row
from benchmarks.transcription_accuracy import words_of
from depscreen.media.speakers import tell_apart
from depscreen.media.words import Samples, TimedWord, find_speech, hear_words
from depscreen.session import SAMPLE_RATE

HALVES = ("choosing", "held-out")
_TAKES = ("positive", "neutral", "negative")
_WORD_S, _ANSWER_S, _QUESTION_S, _EXCERPT_S = 0.3, 14, 4, 30
_FEWEST_WORDS = 10


class Talk(NamedTuple):
    """`people` holds each word's true speaker, or "" where that is not known."""

    samples: Samples
    words: list[TimedWord]
    people: list[str]

    def between(self, start_s: float, end_s: float) -> "Talk":
        kept = [i for i, w in enumerate(self.words) if start_s <= w.start_s and w.end_s <= end_s]
        return Talk(
            self.samples[round(start_s * SAMPLE_RATE) : round(end_s * SAMPLE_RATE)],
            _moved([self.words[i] for i in kept], -start_s),
            [self.people[i] for i in kept],
        )

    def only(self, person: str) -> "Talk":
        kept = [word for word, who in zip(self.words, self.people, strict=True) if who == person]
        return Talk(self.samples, kept, [person] * len(kept))


def _moved(words: Sequence[TimedWord], by_s: float) -> list[TimedWord]:
    return [TimedWord(word.text, word.start_s + by_s, word.end_s + by_s) for word in words]


def _joined(talks: Sequence[Talk]) -> Talk:
    words, start_s = [], 0.0
    for talk in talks:
        words += _moved(talk.words, start_s)
        start_s += len(talk.samples) / SAMPLE_RATE
    people = [person for talk in talks for person in talk.people]
    return Talk(np.concatenate([talk.samples for talk in talks]), words, people)


def _even_words(samples: Samples) -> list[TimedWord]:
    """Each stretch of speech is one sentence."""
    words = []
    for start_s, end_s in np.array(find_speech(samples)) / SAMPLE_RATE:
        edges = np.linspace(start_s, end_s, 2 + int((end_s - start_s) / _WORD_S))
        words += [TimedWord(" a." if b == end_s else " a", a, b) for a, b in pairwise(edges)]
    return words


def _answer(path: Path) -> Talk:
    samples = decode_audio(str(path))[: _ANSWER_S * SAMPLE_RATE]
    words = _even_words(samples)
    return Talk(samples, words, [path.parent.name] * len(words))


def eatd(folder: Path, half: str) -> Iterator[tuple[str, Talk]]:
    whole = [one for one in sorted(folder.iterdir()) if len(list(one.glob("*.ogg"))) == len(_TAKES)]
    people = [
        [_answer(person / f"{take}.ogg") for take in _TAKES]
        for person in whole[HALVES.index(half) :: 2]
    ]
    for takes in people:
        yield "EATD, three takes joined", _joined(takes)
    for asks, answers in zip(people[::2], people[1::2], strict=False):
        questions = [take.between(0, _QUESTION_S) for take in asks]
        turns = [turn for pair in zip(questions, answers, strict=True) for turn in pair]
        yield "EATD, two people, three exchanges", _joined(turns)
        yield "EATD, two people, one exchange", _joined(turns[:2])


def meetings(folder: Path) -> Iterator[tuple[str, Talk]]:
    turns = defaultdict(list)
    for _, name, _, start, length, _, _, person, *_ in map(
        str.split, (folder / "dev.rttm").read_text("utf-8").splitlines()
    ):
        turns[name].append((float(start), float(start) + float(length), person))
    for name, spans in turns.items():
        samples = decode_audio(str(folder / f"{name}.wav"))
        words = _even_words(samples)
        heard = [{who for a, b, who in spans if a < w.end_s and w.start_s < b} for w in words]
        talk = Talk(samples, words, [who.pop() if len(who) == 1 else "" for who in heard])
        yield from _with_solos("AMI", talk)


def interview(folder: Path) -> Iterator[tuple[str, Talk]]:
    samples = decode_audio(str(folder / "nasa_interview.mp3"))
    words = hear_words(samples)
    text = (folder / "nasa_interview.txt").read_text("utf-8")
    lines = [line.partition(":") for line in text.splitlines()]
    said = [(word, name) for name, _, line in lines for word in words_of(line)]
    heard = " ".join("".join(words_of(word.text)) or "-" for word in words)
    people = [""] * len(words)
    for chunk in jiwer.process_words(" ".join(word for word, _ in said), heard).alignments[0]:
        if chunk.type == "equal":
            names = [name for _, name in said[chunk.ref_start_idx : chunk.ref_end_idx]]
            people[chunk.hyp_start_idx : chunk.hyp_end_idx] = names
    talk = Talk(samples, words, people)
    for start_s in range(0, len(samples) // SAMPLE_RATE - _EXCERPT_S, _EXCERPT_S // 3):
        yield from _with_solos("Interview", talk.between(start_s, start_s + _EXCERPT_S))


def _with_solos(source: str, talk: Talk) -> Iterator[tuple[str, Talk]]:
    """The talk if both say enough in it, and the words of each who does."""
    people = [
        one for one in sorted({*talk.people} - {""}) if talk.people.count(one) >= _FEWEST_WORDS
    ]
    if len(people) == 2:
        yield f"{source}, both people", talk
    for person in people:
        yield f"{source}, one person's words", talk.only(person)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--eatd", type=Path, help="the corpus's folder")
    parser.add_argument("--half", choices=HALVES, default="held-out")
    parser.add_argument("--clips", type=Path, help="the folder of the meetings and the interview")
    options = parser.parse_args()
    talks = [*eatd(options.eatd, options.half)] if options.eatd else []
    talks += [*meetings(options.clips), *interview(options.clips)] if options.clips else []
    found = defaultdict(list)
    for kind, talk in talks:
        found[kind].append(tell_apart(talk.samples, talk.words).any())
    for kind, two in found.items():
        row(kind, f"two speakers in {sum(two)} of {len(two)}")


if __name__ == "__main__":
    main()
