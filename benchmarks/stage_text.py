"""From a transcript to its embeddings, beside sentence-transformers with the same encoder.

The peer embeds every participant turn. depscreen finds the mood passages and embeds those.
"""

from collections.abc import Callable
from pathlib import Path

from sentence_transformers import SentenceTransformer

from depscreen import load_session
from depscreen.language.encoder import ENGLISH_ENCODER
from depscreen.models.text.model import TextModel


def contenders(reference: Path) -> dict[str, Callable[[], object]]:
    session = load_session([reference / "transcript.csv"])
    assert session.transcript is not None
    turns = [turn.text for turn in session.transcript.said_by("participant")]
    model = TextModel()
    peer = SentenceTransformer(
        ENGLISH_ENCODER.repository, revision=ENGLISH_ENCODER.revision, device="cpu"
    )
    return {
        "depscreen": lambda: model.extract(session),
        "sentence-transformers": lambda: peer.encode(turns),
    }
