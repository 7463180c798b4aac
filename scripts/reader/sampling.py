"""What each pass of training reads: the examples that still teach, in varied forms."""

import random
import re
from collections.abc import Mapping, Sequence

from scripts.reader.examples import Example, closed

_READINGS = {"safety": 2, "pdch": 0.5, "dialogues": 0.5, "cssrs": 0.6, "counsel_chat": 0.5}
"""How often, at most, a pass reads an exchange. For other sources it is once."""
_UNLABELLED = 0.4
"""The share of that at which a real exchange with no label starts."""
_LEARNED = 0.25
"""The share for one that was last read without fault."""
_FILLERS = ("um", "uh", "like", "you know", "erm", "i mean")
_OPENERS = ("How are things?", "How have you been?", "Anything else?", "Tell me more.")
_SINGLE_REPLIES = ("safety", "mood", "body", "closed")


class Sampler:
    def __init__(self, examples: Sequence[Example], rng: random.Random) -> None:
        self._examples, self._rng = examples, rng
        self._readings = [_READINGS.get(each.source, 1) for each in examples]
        self._shares = [
            _UNLABELLED if readings < 1 and not any(each.codes) else 1
            for each, readings in zip(examples, self._readings, strict=True)
        ]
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

    def draw(self) -> list[tuple[int, Example]]:
        """One pass. Each has its index, or -1 for a closed question with a fresh reply."""
        rng = self._rng
        drawn = [
            (index, each)
            for index, each in enumerate(self._examples)
            for _ in range(int(self._readings[index] * self._shares[index] + rng.random()))
        ]
        drawn += [(-1, each) for each in closed(rng, each=4) if not each.validates]
        return [(index, self._varied(each)) for index, each in drawn]

    def report(self, losses: Mapping[int, float]) -> None:
        for index, loss in losses.items():
            if index >= 0:
                self._shares[index] = min(1, _LEARNED + loss)

    def _varied(self, example: Example) -> Example:
        """The same meaning as it might also come: among other talk, hesitant, or unpunctuated."""
        rng, (source, question, sentences, codes, earlier, _) = self._rng, example
        if source == "mood_answers" and rng.random() < 0.6:
            question, earlier = "", ("", "")
        if source in _SINGLE_REPLIES:
            if source == "safety" and not question and rng.random() < 0.3:
                question = rng.choice(_OPENERS)
            if not any(earlier) and rng.random() < 0.25:
                other = rng.choice(self._earlier)
                earlier = (other.question, " ".join(other.sentences))
            if rng.random() < 0.15:
                sentences, codes = [*sentences, rng.choice(self._idle)], [*codes, []]
            if not question and rng.random() < 0.2:
                sentences, codes = [rng.choice(self._idle), *sentences], [[], *codes]
            if rng.random() < 0.1:
                sentences = [_hesitant(sentence, rng) for sentence in sentences]
        if question and len(question.split()) < 30 and rng.random() < 0.04:
            # Where a transcript has no names, a question may pass for the participant's words.
            question, sentences, codes = "", [question, *sentences], [[], *codes]
        if rng.random() < 0.2:
            question, *sentences = map(_unpunctuated, (question, *sentences))
            earlier = (_unpunctuated(earlier[0]), _unpunctuated(earlier[1]))
        return Example(source, question, sentences, codes, earlier)


def _hesitant(sentence: str, rng: random.Random) -> str:
    words = sentence.split()
    place = rng.randrange(len(words))
    return " ".join([*words[:place], rng.choice([*_FILLERS, words[place]]), *words[place:]])


def _unpunctuated(text: str) -> str:
    return re.sub(r"[^\w\s'’-]", " ", text)
