"""Sentence embeddings from a pretrained encoder, which is downloaded once and then kept local."""

import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from depscreen.errors import Declined

if TYPE_CHECKING:
    from depscreen.language.transformer import SentenceTransformer


class Checkpoint(NamedTuple):
    """A model on huggingface.co, pinned because a pack's weights fit that revision alone."""

    repository: str
    revision: str
    longest_tokens: int


ENGLISH_ENCODER = Checkpoint(
    "sentence-transformers/all-mpnet-base-v2", "e8c3b32edf5434bc2275fc9bab85f82640a19130", 384
)
MULTILINGUAL_ENCODER = Checkpoint(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    128,
)
_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_PATIENCE_S = 5
_LOADING = threading.Lock()


def embed(texts: Sequence[str], *, multilingual: bool = False) -> NDArray[np.float32]:
    """One unit vector a text, shape (texts, width). A long text is read whole, piece by piece.

    Raises `Declined` where the encoder is not yet here and cannot be downloaded.
    """
    with _LOADING:
        encoder = _load(_source(multilingual))
    return encoder.embed(texts)


def is_downloaded(*, multilingual: bool = False) -> bool:
    """Whether `embed` will work without a network."""
    return _local_folder(_source(multilingual)) is not None


def _source(multilingual: bool) -> Checkpoint:
    return MULTILINGUAL_ENCODER if multilingual else ENGLISH_ENCODER


@cache
def _load(source: Checkpoint) -> "SentenceTransformer":
    folder = _local_folder(source) or _download(source)
    from depscreen.language.transformer import SentenceTransformer

    return SentenceTransformer(folder, longest_tokens=source.longest_tokens)


def _local_folder(source: Checkpoint) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    paths = [
        try_to_load_from_cache(source.repository, name, revision=source.revision) for name in _FILES
    ]
    return Path(str(paths[0])).parent if all(isinstance(path, str) for path in paths) else None


def _download(source: Checkpoint) -> Path:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    try:
        # A download retries for half a minute when there is no network; this asks only once.
        url = hf_hub_url(source.repository, _FILES[0], revision=source.revision)
        get_hf_file_metadata(url, timeout=_PATIENCE_S)
        paths = [
            hf_hub_download(source.repository, name, revision=source.revision) for name in _FILES
        ]
    except Exception as error:  # The client's errors have no common base.
        raise Declined(
            "The text model's language encoder could not be downloaded. Connect this computer to "
            "the internet once and screen again; after that it works offline."
        ) from error
    return Path(paths[0]).parent
