"""Train the reader: `python -m scripts.reader.train DATA --out FILE.pt`."""

import argparse
import json
import random
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import torch

from depscreen.language.windows import Framer, Window
from scripts.reader.examples import Example, closed, labelled, written
from scripts.reader.network import ENCODER, Network, losses, sentence_logits, targets
from scripts.reader.sampling import Sampler

_BATCH_TOKENS = 700
_BATCHES_A_STEP = 3
"""A batch holds windows of one length, and so of few sources. A step has to mix them."""
_HEAD_RATE, _LAYER_DECAY, _WARM_UP = 4e-4, 0.94, 0.02


class Item(NamedTuple):
    """A window, its sentences' codes, and the name of its example."""

    window: Window
    codes: list[list[str]]
    example: str


def items_of(framer: Framer, examples: Sequence[tuple[str, Example]]) -> Iterator[Item]:
    for name, example in examples:
        codes = iter(example.codes)
        for window in framer.frame(example.question, example.sentences, example.earlier):
            yield Item(window, [next(codes) for _ in window.spans], name)


def batches(items: Sequence[Item], rng: random.Random) -> list[list[Item]]:
    """Of like length, in shuffled order."""
    found: list[list[Item]] = [[]]
    for item in sorted(items, key=lambda item: len(item.window.ids) * rng.uniform(0.94, 1.06)):
        if len(item.window.ids) * (len(found[-1]) + 1) > _BATCH_TOKENS:
            found.append([])
        found[-1].append(item)
    rng.shuffle(found)
    return found


def batch_loss(network: Network, batch: Sequence[Item], worst: dict[str, float]) -> torch.Tensor:
    """The sum over its sentences. Each example's greatest loss so far is kept in `worst`."""
    logits = sentence_logits(network, [item.window for item in batch])
    loss = losses(logits, targets([codes for item in batch for codes in item.codes]))
    parts = loss.detach().split([len(item.codes) for item in batch])
    for item, part in zip(batch, parts, strict=True):
        worst[item.example] = max(worst[item.example], float(part.max()))
    return loss.sum()


def validate(network: Network, framer: Framer, examples: Sequence[Example]) -> dict[str, str]:
    """By source: the loss a sentence, and the F1 of symptoms with their stance and of alarms."""
    sums = defaultdict(lambda: torch.zeros(6))
    items = list(items_of(framer, [(each.source, each) for each in examples]))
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
        sources = [item.example for item in batch for _ in item.codes]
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
    network = Network(options.encoder, bfloat16=options.bfloat16)
    known: dict[str, float] = {}
    if options.start:
        network.load_state_dict(torch.load(options.start), strict=False)
        known = json.loads(options.start.with_suffix(".json").read_text())
    framer = Framer(network.tokenizer)
    everything = [*written(), *labelled(options.data)]
    sampler = Sampler([each for each in everything if not each.validates], rng)
    optimiser = optimiser_for(network, options.rate, options.frozen)
    rates = [group["lr"] for group in optimiser.param_groups]
    trained = [value for value in network.parameters() if value.requires_grad]
    read, began = 0, time.process_time()
    while read < options.tokens:
        drawn = sampler.draw(known)
        worst: dict[str, float] = defaultdict(float)
        for step, batch in enumerate(batches(list(items_of(framer, drawn)), rng), 1):
            batch_loss(network, batch, worst).backward()
            read += sum(len(item.window.ids) for item in batch)
            if (done := read / options.tokens) >= 1:
                break
            if step % _BATCHES_A_STEP == 0:
                for group, rate in zip(optimiser.param_groups, rates, strict=True):
                    group["lr"] = rate * min(done / _WARM_UP, 1.2 * (1 - done), 1)
                torch.nn.utils.clip_grad_norm_(trained, 1.0)
                optimiser.step()
                optimiser.zero_grad()
        known |= worst
        options.out.with_suffix(".json").write_text(json.dumps(known))
        state = {k: v for k, v in network.state_dict().items() if "word_embeddings" not in k}
        for path in (options.out, options.out.with_stem(f"{options.out.stem}-{read}")):
            torch.save(state, path)
        print(f"{read:,} tokens in {time.process_time() - began:.0f} s", flush=True)
    validation = [each for each in (*everything, *closed(rng, each=8)) if each.validates]
    for source, figures in validate(network, framer, validation).items():
        print(f"{source}: {figures}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--encoder", default=ENCODER)
    parser.add_argument("--start", type=Path, help="go on from these weights")
    parser.add_argument("--tokens", type=float, default=2e6, help="how many to read in all")
    parser.add_argument("--rate", type=float, default=1.5e-4)
    parser.add_argument("--frozen", type=int, default=3, help="lower layers that are not tuned")
    parser.add_argument("--bfloat16", action="store_true", help="thrice as fast, if the CPU has it")
    parser.add_argument("--seed", type=int, default=0)
    train(parser.parse_args())


if __name__ == "__main__":
    main()
