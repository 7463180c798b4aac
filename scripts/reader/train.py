"""Train the reader: `python -m scripts.reader.train DATA --out FILE.pt`."""

import argparse
import random
import re
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import torch

from depscreen.language.windows import Framer, Window
from scripts.reader.examples import Example, closed, labelled, written
from scripts.reader.network import ENCODER, Network, losses, sentence_logits, targets

_BATCH_TOKENS = 800
_HEAD_RATE, _LAYER_DECAY, _WARM_UP = 1e-3, 0.92, 0.04
_EMPTY_KEPT = 0.3
"""The share of real exchanges with no label that a pass reads."""
_MOST_KEPT = {"pdch": 0.7, "dialogues": 0.7}
_EASY_KEPT = 0.25
"""The share of the exchanges already read without fault that a later pass reads again."""
_FILLERS = ("um", "uh", "like", "you know", "erm", "i mean")


class Item(NamedTuple):
    """A window, its sentences' codes, and the index of its example."""

    window: Window
    codes: list[list[str]]
    example: int


def items_of(framer: Framer, examples: Sequence[tuple[int, Example]]) -> Iterator[Item]:
    for index, example in examples:
        codes = iter(example.codes)
        for window in framer.frame(example.question, example.sentences, example.earlier):
            yield Item(window, [next(codes) for _ in window.spans], index)


def batches(items: Sequence[Item], rng: random.Random) -> list[list[Item]]:
    """Of like length, in shuffled order."""
    found: list[list[Item]] = [[]]
    for item in sorted(items, key=lambda item: len(item.window.ids) * rng.uniform(0.94, 1.06)):
        if len(item.window.ids) * (len(found[-1]) + 1) > _BATCH_TOKENS:
            found.append([])
        found[-1].append(item)
    rng.shuffle(found)
    return found


def varied(
    example: Example, others: Sequence[Example], idle: Sequence[str], rng: random.Random
) -> Example:
    """The same meaning as it might also come: among other talk, hesitant, or unpunctuated."""
    question, sentences, codes, earlier = example[1:5]
    if not any(earlier) and example.source not in ("cssrs", "counsel_chat") and rng.random() < 0.4:
        other = rng.choice(others)
        earlier = (other.question, " ".join(other.sentences))
    if example.source in ("safety", "mood", "body", "closed"):
        if rng.random() < 0.15:
            sentences, codes = [*sentences, rng.choice(idle)], [*codes, []]
        if not question and rng.random() < 0.15:
            sentences, codes = [rng.choice(idle), *sentences], [[], *codes]
        if rng.random() < 0.1:
            sentences = [_hesitant(sentence, rng) for sentence in sentences]
    if question and len(question.split()) < 30 and rng.random() < 0.05:
        # Where a transcript has no names, a question may pass for the participant's words.
        question, sentences, codes = "", [question, *sentences], [[], *codes]
    if rng.random() < 0.2:
        question, *sentences = map(_unpunctuated, (question, *sentences))
        earlier = (_unpunctuated(earlier[0]), _unpunctuated(earlier[1]))
    return Example(example.source, question, sentences, codes, earlier)


def _hesitant(sentence: str, rng: random.Random) -> str:
    words = sentence.split()
    place = rng.randrange(len(words))
    return " ".join([*words[:place], rng.choice([*_FILLERS, words[place]]), *words[place:]])


def _unpunctuated(text: str) -> str:
    return re.sub(r"[^\w\s'’-]", " ", text)


def validate(network: Network, framer: Framer, examples: Sequence[Example]) -> dict[str, str]:
    """By source: the loss a sentence, and the F1 of symptoms with their stance and of alarms."""
    sums = defaultdict(lambda: torch.zeros(6))
    items = list(items_of(framer, list(enumerate(examples))))
    for batch in batches(items, random.Random(0)):
        with torch.inference_mode():
            logits = sentence_logits(network, [item.window for item in batch])
        wanted = targets([codes for item in batch for codes in item.codes])
        said = logits["spoken"] > 0
        right = said & (
            logits["stance"].unflatten(1, (said.shape[1], -1)).argmax(2) == wanted["stance"]
        )
        alarm, due = (
            logits["risk"].softmax(1)[:, 1:3].sum(1) > 0.5,
            (wanted["risk"] - 1.5).abs() < 1,
        )
        columns = (
            torch.ones(len(said)), losses(logits, wanted), 2 * right.sum(1),
            said.sum(1) + wanted["spoken"].sum(1), 2 * (alarm & due), 1.0 * alarm + due,
        )  # fmt: skip
        sources = [examples[item.example].source for item in batch for _ in item.codes]
        for source, row in zip(sources, torch.stack(columns, dim=1), strict=True):
            sums[source] += row
            sums["all"] += row
    return {
        source: f"n {n:.0f}, loss {loss / n:.3f}, symptoms {a / b:.3f}, alarms {c / d:.3f}"
        for source, (n, loss, a, b, c, d) in sorted(sums.items())
    }


def optimiser_for(network: Network, rate: float, frozen: int) -> torch.optim.Optimizer:
    layers = network.encoder.encoder.layer
    network.encoder.requires_grad_(False)
    layers[frozen:].requires_grad_(True)
    heads = [value for name, value in network.named_parameters() if not name.startswith("encoder")]
    groups = [
        {"params": layer.parameters(), "lr": rate * _LAYER_DECAY**depth}
        for depth, layer in enumerate(reversed(layers[frozen:]))
    ]
    return torch.optim.AdamW([{"params": heads, "lr": _HEAD_RATE}, *groups], fused=True)


def train(options: argparse.Namespace) -> None:
    rng = random.Random(options.seed)
    torch.manual_seed(options.seed)
    network = Network(options.encoder)
    if options.start:
        network.load_state_dict(torch.load(options.start), strict=False)
    framer = Framer(network.tokenizer)
    everything = [*written(), *labelled(options.data)]
    validation = [each for each in (*everything, *closed(rng, each=8)) if each.validates]
    validation = [each for each in validation if each.source != "pdch" or rng.random() < 0.3]
    fixed = [each for each in everything if not each.validates]
    others = [
        each
        for each in fixed
        if each.question and each.source in ("interviews", "dialogues", "safety")
    ]
    idle = [
        sentence
        for each in fixed
        if each.source in ("interviews", "dialogues") and not any(each.codes)
        for sentence in each.sentences
        if 5 <= len(sentence.split()) <= 16
    ]
    chance = [
        1.0 if any(each.codes) or each.source not in ("pdch", "dialogues") else _EMPTY_KEPT
        for each in fixed
    ]
    optimiser = optimiser_for(network, options.rate, options.frozen)
    rates = [group["lr"] for group in optimiser.param_groups]
    trained = [value for value in network.parameters() if value.requires_grad]
    read, began = 0, time.process_time()
    while read < options.tokens:
        drawn = [(index, each) for index, each in enumerate(fixed) if rng.random() < chance[index]]
        drawn += [(-1, each) for each in closed(rng, each=4) if not each.validates]
        items = list(items_of(framer, [(i, varied(each, others, idle, rng)) for i, each in drawn]))
        worst: dict[int, float] = defaultdict(float)
        for batch in batches(items, rng):
            done = read / options.tokens
            if done >= 1:
                break
            for group, rate in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * min((done + 1e-3) / _WARM_UP, 1, 1.5 * (1 - done))
            logits = sentence_logits(network, [item.window for item in batch])
            loss = losses(logits, targets([codes for item in batch for codes in item.codes]))
            optimiser.zero_grad()
            loss.mean().backward()
            torch.nn.utils.clip_grad_norm_(trained, 5.0)
            optimiser.step()
            for item, part in zip(
                batch, loss.detach().split([len(i.codes) for i in batch]), strict=True
            ):
                worst[item.example] = max(worst[item.example], float(part.max()))
            read += sum(len(item.window.ids) for item in batch)
        for index, fault in worst.items():
            if index >= 0:
                chance[index] = min(_MOST_KEPT.get(fixed[index].source, 1), _EASY_KEPT + fault / 2)
        state = {k: v for k, v in network.state_dict().items() if "word_embeddings" not in k}
        torch.save(state, options.out)
        print(f"{read:,} tokens in {time.process_time() - began:.0f} s", flush=True)
        for source, figures in validate(network, framer, validation).items():
            print(f"  {source}: {figures}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--encoder", default=ENCODER)
    parser.add_argument("--start", type=Path, help="go on from these weights")
    parser.add_argument("--tokens", type=float, default=2e6, help="how many to read in all")
    parser.add_argument("--rate", type=float, default=2.5e-4)
    parser.add_argument("--frozen", type=int, default=3, help="lower layers that are not tuned")
    parser.add_argument("--seed", type=int, default=0)
    train(parser.parse_args())


if __name__ == "__main__":
    main()
