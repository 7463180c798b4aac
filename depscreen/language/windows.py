"""How an exchange is put to the reader's network. Training and screening share this."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tokenizers import Tokenizer

Tokens = list[int]

_EARLIER_QUESTION, _EARLIER_REPLY = 12, 18
_QUESTION, _QUESTION_AGAIN, _REPLY_SO_FAR = 44, 24, 32
_REPLY, _LONGEST_SENTENCE = 72, 400
_STRAIGHT = str.maketrans({**dict.fromkeys("’‘ʼ`´", "'"), **dict.fromkeys("“”", '"'), "—": "-"})


class Window(NamedTuple):
    """Token ids, and the range among them of each sentence that is to be read."""

    ids: Tokens
    spans: list[tuple[int, int]]

    @property
    def types(self) -> list[int]:
        """For each token, 1 if it is to be read and 0 if it is context."""
        context = self.spans[0][0]
        return [0] * context + [1] * (len(self.ids) - context)


class Framer:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._open, self._close = map(self._tokens, ("[CLS]", "[SEP]"))
        self._asks, self._replies, self._cut = map(self._tokens, ("q:", "a:", "|"))

    def frame(
        self, question: str, sentences: Sequence[str], earlier: tuple[str, str] = ("", "")
    ) -> Iterator[Window]:
        """Windows that hold each sentence once. `earlier` is the exchange before this one."""
        asked = self._tokens(question)
        so_far: Tokens = []
        lead = self._turns(
            self._tokens(earlier[0])[-_EARLIER_QUESTION:],
            self._tokens(earlier[1])[-_EARLIER_REPLY:],
        )
        window = Window(self._open + lead + self._close + self._turns(asked[-_QUESTION:], []), [])
        for sentence in sentences:
            tokens = self._tokens(sentence)[:_LONGEST_SENTENCE] + self._cut
            if window.spans and len(window.ids) - window.spans[0][0] + len(tokens) > _REPLY:
                yield window
                lead = self._turns(asked[-_QUESTION_AGAIN:], so_far[-_REPLY_SO_FAR:])
                window = Window(self._open + self._close + lead, [])
            window.spans.append((len(window.ids), len(window.ids) + len(tokens)))
            window.ids.extend(tokens)
            so_far += tokens
        if window.spans:
            yield window

    def _turns(self, question: Tokens, reply: Tokens) -> Tokens:
        if question:
            return self._asks + question + self._replies + reply
        return reply

    def _tokens(self, text: str) -> Tokens:
        plain = text.translate(_STRAIGHT)
        return list(self._tokenizer.encode(plain, add_special_tokens=False).ids)
