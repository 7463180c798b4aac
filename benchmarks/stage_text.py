"""Every sentence of the participant's, read by depscreen and embedded by sentence-transformers.

The peer runs the encoder that the reader was tuned from, with its defaults, on the same sentences.
It is not given the questions and the earlier talk, which the reader takes in as well.
"""

from collections.abc import Callable
from pathlib import Path

from sentence_transformers import SentenceTransformer

from depscreen import load_session
from depscreen.language.reader import read
from scripts.reader.network import ENCODER


def contenders(reference: Path) -> dict[str, Callable[[], object]]:
    transcript = load_session([reference / "transcript.csv"]).transcript
    assert transcript is not None
    sentences = [sentence.text for sentence in read(transcript).sentences]
    peer = SentenceTransformer(ENCODER, device="cpu")
    return {
        "depscreen": lambda: read(transcript),
        "sentence-transformers": lambda: peer.encode(sentences),
    }
