"""Sentence embeddings from a pretrained encoder, which is downloaded once and then kept local."""

import threading
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from depscreen.errors import Declined
from depscreen.io.downloads import Checkpoint, Unavailable, fetch

if TYPE_CHECKING:
    from tokenizers import Tokenizer
    from transformers import PreTrainedModel

_FILES = ("config.json", "tokenizer.json", "model.safetensors")
ENGLISH_ENCODER = Checkpoint(
    "English text encoder",
    "sentence-transformers/all-mpnet-base-v2",
    "e8c3b32edf5434bc2275fc9bab85f82640a19130",
    _FILES,
    "302d2bed6ba73ad0c426a2b6b26c8412a45a7be2cf3a71b049839d7190de2c33",
)
MULTILINGUAL_ENCODER = Checkpoint(
    "multilingual text encoder",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    _FILES,
    "b5db46d2bdeadc4a661c769ab90fe1576d96e65f43f1e250eadacd27118c2f08",
)
_LONGEST_TOKENS = {ENGLISH_ENCODER: 384, MULTILINGUAL_ENCODER: 128}
_BATCH_TOKENS = 1024
_MOST_PADDING = 8
_LOADING = threading.Lock()


def embed(texts: Sequence[str], *, multilingual: bool = False) -> NDArray[np.float32]:
    """One unit vector a text, shape (texts, width). A long text is read whole, piece by piece.

    Raises `Declined` where the encoder is missing or damaged, and cannot be downloaded.
    """
    import torch

    with _LOADING:
        tokenizer, model = _load(MULTILINGUAL_ENCODER if multilingual else ENGLISH_ENCODER)
    pieces = [
        (row, piece.ids)
        for row, encoding in enumerate(map(tokenizer.encode, texts))
        for piece in (encoding, *encoding.overflowing)
    ]
    with torch.inference_mode():
        sums = torch.zeros(len(texts), model.config.hidden_size)
        for batch in _batches(pieces):
            rows, sequences = zip(*batch, strict=True)
            padded = torch.nn.utils.rnn.pad_sequence([*map(torch.tensor, sequences)], True, -1)
            present = padded >= 0
            tokens = padded.where(present, model.config.pad_token_id)
            states = model(tokens, attention_mask=present.long()).last_hidden_state
            sums.index_add_(0, torch.tensor(rows), (states * present[..., None]).sum(1))
        return torch.nn.functional.normalize(sums).numpy()


def _batches(pieces: list[tuple[int, list[int]]]) -> Iterator[list[tuple[int, list[int]]]]:
    """Pieces of like length go together, so that little arithmetic is spent on padding."""
    pieces = sorted(pieces, key=lambda piece: len(piece[1]))
    for _, group in groupby(pieces, lambda piece: len(piece[1]) // _MOST_PADDING):
        alike = list(group)
        size = _BATCH_TOKENS // len(alike[-1][1])
        yield from (alike[start : start + size] for start in range(0, len(alike), size))


@cache
def _load(source: Checkpoint) -> "tuple[Tokenizer, PreTrainedModel]":
    try:
        folder = fetch(source)
    except Unavailable as error:
        raise Declined(str(error)) from error
    from tokenizers import Tokenizer
    from transformers import AutoModel, logging

    logging.disable_progress_bar()
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_LONGEST_TOKENS[source])
    return tokenizer, AutoModel.from_pretrained(folder)
