"""The tagger's network, and the stream of examples that it learns from."""

from collections import Counter
from itertools import pairwise

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from depscreen.language.sentences import LONGEST_SENTENCE, ends_sentence
from depscreen.language.tagger import PUNCTUATION, UNKNOWN_WORD, encode, numbered, word_key
from scripts.speakers.encoder import TunedNetwork
from scripts.speakers.talks import Talk, without_opening

WORD, STOP, CAPITAL, ROW_START, CLINICIAN, ENDING, PUNCTUATED = range(7)
"""The columns of a stream. The first four are the network's input, and the next two its output."""

SHARES = {
    "osce": 0.19,
    "aci_bench": 0.1,
    "mts_dialog": 0.12,
    "annomi": 0.19,
    "pdch": 0.17,
    "interviews": 0.04,
    "exchanges": 0.07,
    "counsel_chat": 0.04,
    "posts": 0.08,
}
_FEWEST_TALKS_A_WORD = 4
_WIDTH, _HIDDEN = 64, 96
_LENGTHS = (12, 32, 64, 96, 128, 128, 192, 192)
_FILLERS = ("um", "uh", "like")


class Network(nn.Module):
    def __init__(self, words: int) -> None:
        super().__init__()
        sizes = (words + 1, max(PUNCTUATION.values()) + 1, 2, 2)
        self.tables = nn.ModuleList(nn.Embedding(size, _WIDTH) for size in sizes)
        for table in self.tables.parameters():
            nn.init.normal_(table, std=0.2)
        self.context = nn.LSTM(_WIDTH, _HIDDEN, 2, batch_first=True, bidirectional=True)
        self.head = nn.Linear(2 * _HIDDEN, 2)

    def forward(self, codes: torch.Tensor) -> torch.Tensor:
        words = sum(table(codes[:, :, column]) for column, table in enumerate(self.tables))
        return self.head(self.context(nn.functional.dropout(words, 0.1, self.training))[0])

    def rates(self) -> list[tuple[nn.Module, float]]:
        return [(self, 8e-3)]


def vocabulary_of(corpora: dict[str, list[Talk]]) -> list[str]:
    talks = Counter(
        key
        for talks in corpora.values()
        for talk in talks
        for key in {word_key(word) for _, text in talk for word in text.split()}
    )
    return sorted(key for key, count in talks.items() if key and count >= _FEWEST_TALKS_A_WORD)


def fit(
    network: Network | TunedNetwork,
    corpora: dict[str, list[Talk]],
    vocabulary: list[str],
    *,
    steps: int,
    words_a_step: int,
) -> nn.Module:
    random = np.random.default_rng(0)
    numbers = numbered(vocabulary)
    fillers = [numbers[word] for word in _FILLERS]
    streams = [
        np.concatenate([_stream(without_opening(talk), numbers) for talk in corpora[corpus]])
        for corpus in SHARES
    ]
    parts, rates = zip(*network.train().rates(), strict=True)
    groups = [{"params": part.parameters()} for part in parts]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, [*rates], steps, pct_start=0.08)
    for step in range(steps):
        length = int(random.choice(_LENGTHS))
        chosen = random.choice(len(streams), words_a_step // length, p=list(SHARES.values()))
        crops = [_example(streams[index], length, fillers, random) for index in chosen]
        batch = torch.from_numpy(np.stack(crops))
        losses = nn.functional.binary_cross_entropy_with_logits(
            network(batch), batch[..., CLINICIAN:PUNCTUATED].float(), reduction="none"
        )
        loss = (losses[..., 0] + losses[..., 1] * batch[..., PUNCTUATED]).mean()
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        if step % 200 == 0:
            print(f"step {step} of {steps}: loss {loss.item():.3f}", flush=True)
    return network.eval()


def _stream(talk: Talk, numbers: dict[str, int]) -> NDArray[np.int64]:
    answers = []
    for is_clinician, text in talk:
        ends = [ends_sentence(*pair) for pair in pairwise(text.split())] + [True]
        punctuated = len(ends) <= LONGEST_SENTENCE * sum(ends)
        answers += [(is_clinician, ending, punctuated) for ending in ends]
    return np.hstack([encode([text for _, text in talk], numbers), np.array(answers, np.int64)])


def _example(
    stream: NDArray[np.int64], length: int, fillers: list[int], random: np.random.Generator
) -> NDArray[np.int64]:
    """A stretch of talk from a sentence's start, as one of many transcribers might write it."""
    start = random.integers(len(stream))
    crop = stream.take(np.arange(start, start + 8 * length + LONGEST_SENTENCE), 0, mode="wrap")
    crop = crop[crop[:LONGEST_SENTENCE, ENDING].argmax() + 1 :]
    if (unheard := random.choice([0.0, 0.7, 1.0], p=[0.86, 0.05, 0.09])) > 0:
        turns = crop[:, ROW_START].cumsum()  # The participant's microphone misses the clinician.
        heard = crop[(random.random(turns[-1] + 1) >= unheard)[turns] | (crop[:, CLINICIAN] == 0)]
        crop = heard if len(heard) >= length else crop
    crop = crop[:length]
    if random.random() < 0.2:
        places = np.flatnonzero((random.random(length) < 0.04) & (crop[:, ROW_START] == 0))
        hesitations = crop[places]
        hesitations[:, WORD] = random.choice(fillers, len(places), p=[0.45, 0.45, 0.1])
        hesitations[:, [STOP, CAPITAL, ENDING]] = PUNCTUATION[","], 0, 0
        crop = np.insert(crop, places, hesitations, axis=0)[:length]
    crop[random.random(length) < 0.05, WORD] = UNKNOWN_WORD
    _rewrite(crop, random)
    return crop


def _rewrite(crop: NDArray[np.int64], random: np.random.Generator) -> None:
    """Change where rows start, and perhaps take away punctuation and capitals."""
    at_turns, at_sentences, anywhere = [
        (1.0, 0.0, 0.0),  # A row a turn
        (1.0, 1.0, 0.0),  # A row a sentence
        (0.9, 0.4, 0.03),  # Rows parted at pauses
        (0.6, 0.5, 0.06),  # Subtitles
        (0.1, 0.1, 0.1),  # Wrapped to a width
        (0.0, 0.0, 0.0),  # One paragraph
    ][random.choice(6, p=[0.22, 0.13, 0.2, 0.12, 0.08, 0.25])]
    after_ending = np.roll(crop[:, ENDING], 1) == 1
    chance = np.where(crop[:, ROW_START], at_turns, np.where(after_ending, at_sentences, anywhere))
    crop[:, ROW_START] = random.random(len(crop)) < chance
    crop[0, ROW_START] = 1
    style = random.random()
    if style < 0.5:
        crop[:, STOP] = 0
    elif style < 0.58:
        crop[random.random(len(crop)) < 0.4, STOP] = 0
    if style < 0.42 or style > 0.95:
        crop[:, CAPITAL] = 0
    elif style < 0.5:
        crop[after_ending & (crop[:, ROW_START] == 0), CAPITAL] = 0
