"""The forward pass of an MPNet or BERT sentence encoder, straight from its weights.

It gives what sentence-transformers gives, without the seconds that importing transformers takes
and without arithmetic on padding: the texts of a batch lie end to end in one matrix.
"""

import json
import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

_BATCH_TOKENS = 1024
_MPNET_FIRST_POSITION = 2
_MPNET_FARTHEST = 128
_BERT_NAMES = {
    "attention.self.query": "attention.attn.q",
    "attention.self.key": "attention.attn.k",
    "attention.self.value": "attention.attn.v",
    "attention.output.dense": "attention.attn.o",
    "attention.output.LayerNorm": "attention.LayerNorm",
}


class SentenceTransformer:
    """A mean-pooled encoder. Its weights are memory-mapped and it keeps no state between calls."""

    def __init__(self, folder: Path, *, longest_tokens: int) -> None:
        self._config = json.loads((folder / "config.json").read_text())
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(longest_tokens)
        weights = load_file(folder / "model.safetensors")
        self._weights = {_mpnet_name(name): tensor for name, tensor in weights.items()}
        self._positions = self._weights["embeddings.position_embeddings.weight"]
        if self._config["model_type"] == "mpnet":
            self._positions = self._positions[_MPNET_FIRST_POSITION:]
            table = self._weights["encoder.relative_attention_bias.weight"]
            self._bias = table[_distance_buckets(longest_tokens, len(table))].permute(2, 0, 1)
        else:
            first_type = self._weights["embeddings.token_type_embeddings.weight"][0]
            self._positions = self._positions + first_type
            self._bias = torch.zeros(1, longest_tokens, longest_tokens)

    @torch.inference_mode()
    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Unit vectors, shape (texts, width): the mean over all of a text's tokens."""
        pieces = [
            (row, piece.ids)
            for row, encoding in enumerate(map(self._tokenizer.encode, texts))
            for piece in (encoding, *encoding.overflowing)
        ]
        sums = torch.zeros(len(texts), self._config["hidden_size"])
        for batch in _batches(sorted(pieces, key=lambda piece: len(piece[1]))):
            rows = torch.tensor([row for row, tokens in batch for _ in tokens])
            sums.index_add_(0, rows, self._forward([tokens for _, tokens in batch]))
        return functional.normalize(sums).numpy()

    def _forward(self, sequences: list[list[int]]) -> Tensor:
        lengths = [len(sequence) for sequence in sequences]
        tokens = torch.tensor([token for sequence in sequences for token in sequence])
        positions = torch.cat([self._positions[:length] for length in lengths])
        words = self._weights["embeddings.word_embeddings.weight"][tokens]
        states = self._normalise(words + positions, "embeddings")
        for number in range(self._config["num_hidden_layers"]):
            layer = f"encoder.layer.{number}"
            attended = self._attend(states, lengths, f"{layer}.attention.attn")
            states = self._normalise(states + attended, f"{layer}.attention")
            widened = functional.gelu(self._linear(states, f"{layer}.intermediate.dense"))
            narrowed = self._linear(widened, f"{layer}.output.dense")
            states = self._normalise(states + narrowed, f"{layer}.output")
        return states

    def _attend(self, states: Tensor, lengths: list[int], name: str) -> Tensor:
        """Self-attention within each sequence; neighbours of one length go together."""
        heads = self._config["num_attention_heads"]
        projected = [self._linear(states, f"{name}.{part}") for part in "qkv"]
        mixed, start = [], 0
        for length, alike in groupby(lengths):
            count = len(list(alike))
            query, key, value = (
                part[start : start + count * length].view(count, length, heads, -1).transpose(1, 2)
                for part in projected
            )
            bias = self._bias[None, :, :length, :length]
            attended = functional.scaled_dot_product_attention(query, key, value, bias)
            mixed.append(attended.transpose(1, 2).reshape(count * length, -1))
            start += count * length
        return self._linear(torch.cat(mixed), f"{name}.o")

    def _linear(self, states: Tensor, name: str) -> Tensor:
        return functional.linear(states, *self._parameters(name))

    def _normalise(self, states: Tensor, name: str) -> Tensor:
        scale, shift = self._parameters(f"{name}.LayerNorm")
        epsilon = self._config["layer_norm_eps"]
        return functional.layer_norm(states, scale.shape, scale, shift, epsilon)

    def _parameters(self, name: str) -> tuple[Tensor, Tensor]:
        return self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]


def _mpnet_name(name: str) -> str:
    for bert, mpnet in _BERT_NAMES.items():
        name = name.replace(bert, mpnet)
    return name


def _distance_buckets(length: int, buckets: int) -> Tensor:
    """MPNet's bucket for each pair of positions: exact when near, logarithmic when far."""
    offset = torch.arange(length)[None] - torch.arange(length)[:, None]
    each_way, exact = buckets // 2, buckets // 4
    distance = offset.abs()
    growth = torch.log(distance.clamp(min=exact) / exact) / math.log(_MPNET_FARTHEST / exact)
    far = (exact + (growth * (each_way - exact)).long()).clamp(max=each_way - 1)
    return torch.where(distance < exact, distance, far) + each_way * (offset > 0)


def _batches(pieces: list[tuple[int, list[int]]]) -> Iterator[list[tuple[int, list[int]]]]:
    batch: list[tuple[int, list[int]]] = []
    size = 0
    for piece in pieces:
        if size >= _BATCH_TOKENS:
            yield batch
            batch, size = [], 0
        batch.append(piece)
        size += len(piece[1])
    if batch:
        yield batch
