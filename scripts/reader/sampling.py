"""What each pass of training reads: the examples that still teach, in varied forms."""

import random
import re
from collections.abc import Mapping, Sequence

from scripts.reader.examples import Example, closed

_READINGS = {"pdch": 0.7, "doubted": 0.7, "dialogues": 0.5, "cssrs": 0.6, "counsel_chat": 0.5}
"""How often a pass reads an exchange that is new. For other sources it is once."""
_UNLABELLED = 0.4
"""The share of that for a real exchange with no label."""
_LEARNED = 0.17
"""The share for one that was last read without fault. Its loss adds up to one more reading."""
_FILLERS = ("um", "uh", "like", "you know", "erm", "i mean")
_OPENERS = ("How are things?", "How have you been?", "Anything else?", "Tell me more.")
_STANDS_ALONE = 8
"""Idle talk of this many words stays idle whatever came before it, and wherever it is cut."""
_SINGLE_REPLIES = ("safety", "mood", "body", "closed")


class Sampler:
    def __init__(self, examples: Sequence[Example], rng: random.Random) -> None:
        self._examples, self._rng = examples, rng
        talk = [each for each in examples if each.source in ("interviews", "dialogues")]
        risk = [each for each in examples if each.source == "safety"]
        self._earlier = [each for each in (*talk, *risk) if each.question]
        self._idle = [
            sentence
            for each in talk
            if not any(each.codes)
            for sentence in each.sentences
            if 5 <= len(sentence.split()) <= 16
        ]

    def draw(self, losses: Mapping[str, float]) -> list[tuple[str, Example]]:
        """One pass, given the last loss for each key. Each has its key from before it varied."""
        rng = self._rng
        drawn = [
            each
            for each in self._examples
            for _ in range(int(_readings(each, losses.get(each.key)) + rng.random()))
        ]
        drawn += [each for each in closed(rng, each=3) if not each.validates]
        return [(each.key, self._varied(each)) for each in drawn]

    def _varied(self, example: Example) -> Example:
        """The same meaning as it might also come: among talk, hesitant, mistyped, unpunctuated."""
        rng, (source, question, sentences, codes, earlier, _) = self._rng, example
        if source == "mood_answers" and rng.random() < 0.6:
            question, earlier = "", ("", "")
        if source in _SINGLE_REPLIES:
            earlier = earlier if any(earlier) else self._perhaps_other(earlier, 0.25)
            if rng.random() < 0.15:
                sentences, codes = [*sentences, rng.choice(self._idle)], [*codes, []]
            if not question and rng.random() < 0.3:
                sentences, codes = [rng.choice(self._idle), *sentences], [[], *codes]
            if source == "safety" and not question and rng.random() < 0.3:
                question = rng.choice(_OPENERS)
            if rng.random() < 0.2:
                flawed = rng.choice((_hesitant, _mistyped))
                sentences = [flawed(sentence, rng) for sentence in sentences]
        elif not any(codes) and len(" ".join(sentences).split()) >= _STANDS_ALONE:
            earlier = self._perhaps_other(earlier, 0.3)
            if rng.random() < 0.3:
                sentences = [part for sentence in sentences for part in _broken(sentence, rng)]
                codes = [[] for _ in sentences]
        if question and len(question.split()) < 30 and rng.random() < 0.04:
            # Where a transcript has no names, a question may pass for the participant's words.
            question, sentences, codes = "", [question, *sentences], [[], *codes]
        if rng.random() < 0.2:
            question, *sentences = map(_unpunctuated, (question, *sentences))
            earlier = (_unpunctuated(earlier[0]), _unpunctuated(earlier[1]))
        return Example(source, question, sentences, codes, earlier)

    def _perhaps_other(self, earlier: tuple[str, str], chance: float) -> tuple[str, str]:
        if self._rng.random() >= chance:
            return earlier
        other = self._rng.choice(self._earlier)
        return other.question, " ".join(other.sentences)


def _readings(example: Example, loss: float | None) -> float:
    readings = _READINGS.get(example.source, 1)
    if loss is not None:
        return readings * _LEARNED + min(loss, 1)
    return readings * (_UNLABELLED if readings < 1 and not any(example.codes) else 1)


def _hesitant(sentence: str, rng: random.Random) -> str:
    words = sentence.split()
    place = rng.randrange(len(words))
    return " ".join([*words[:place], rng.choice([*_FILLERS, words[place]]), *words[place:]])


def _mistyped(sentence: str, rng: random.Random) -> str:
    """Without apostrophes, and with a letter dropped, doubled or swapped in some longer words."""

    def slip(found: re.Match[str]) -> str:
        word, at = found[0], rng.randrange(1, len(found[0]) - 1)
        one, other = word[at : at + 2]
        typed = rng.choice([other, one + one + other, other + one])
        return word[:at] + typed + word[at + 2 :] if rng.random() < 0.25 else word

    return re.sub(r"[a-z]{4,}", slip, sentence.replace("'", ""))


def _broken(sentence: str, rng: random.Random) -> list[str]:
    words = sentence.split()
    place = rng.randrange(len(words) + 1)
    return [" ".join(part) for part in (words[:place], words[place:]) if part]


def _unpunctuated(text: str) -> str:
    return re.sub(r"[^\w\s'’-]", " ", text)
