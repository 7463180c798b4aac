import socket

import numpy as np
import pytest
import torch
from huggingface_hub import close_session, constants

from depscreen.errors import Declined
from depscreen.io.downloads import local_folder
from depscreen.language import encoder

TEXTS = [
    "I have been feeling low.",
    "We drove to the sea.",
    "We drove to the hills.",
    "",
    "我最近睡不好。",
    " ".join(f"On day {day} it rained" for day in range(22)),
]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("multilingual", [False, True])
def test_batches_give_what_each_text_gives_alone(multilingual):
    from transformers import AutoModel, PreTrainedTokenizerFast

    ours = encoder.embed(TEXTS, multilingual=multilingual)
    source = encoder.MULTILINGUAL_ENCODER if multilingual else encoder.ENGLISH_ENCODER
    folder = local_folder(source)
    tokenizer = PreTrainedTokenizerFast(tokenizer_file=str(folder / "tokenizer.json"))
    oracle = AutoModel.from_pretrained(folder)
    for text, vector in zip(TEXTS[:5] if multilingual else TEXTS, ours, strict=False):
        with torch.inference_mode():
            mean = oracle(torch.tensor([tokenizer.encode(text)])).last_hidden_state[0].mean(0)
        np.testing.assert_allclose(vector, mean / mean.norm(), atol=1e-5)


def test_the_end_of_a_long_text_is_read():
    start = "We took the train to the coast and walked along the beach. " * 12
    ending = "I am hopeless and I cry all day. " * 12
    plain, sad, sadness = encoder.embed([start, start + ending, ending], multilingual=True)
    assert sad @ sadness > plain @ sadness + 0.2
    assert np.linalg.norm(sad) == pytest.approx(1)


def test_no_texts():
    assert encoder.embed([]).shape == (0, 768)


@pytest.fixture
def no_network(monkeypatch):
    """Refuses every connection, and lists those that were tried."""
    tried = []

    def refuse(*address, **options):
        tried.append(address)
        raise OSError("no network")

    encoder.embed(["Download it first."])
    encoder._load.cache_clear()
    monkeypatch.setattr(socket, "create_connection", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    close_session()
    return tried


def test_once_downloaded_it_contacts_no_host(no_network):
    assert encoder.embed(["Hello."]).shape == (1, 768)
    assert no_network == []


def test_with_no_network_it_declines_without_retrying(no_network, monkeypatch, tmp_path):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    with pytest.raises(Declined, match="could not be downloaded"):
        encoder.embed(["Hello."])
    assert len(no_network) <= 2
