"""Train the tagger that tells who spoke: `python -m scripts.speakers.train DATA`."""

import io
import json
import sys
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch

from depscreen.language.shipped import DIGESTS, digests
from depscreen.language.speakers import weigh_sentences
from depscreen.language.tagger import FOLDER, WEIGHTS, Tagger
from scripts.speakers.measure import FORMS, clinicians_words
from scripts.speakers.network import Network, fit, vocabulary_of
from scripts.speakers.talks import Talk, learning_talks, without_opening

_KEPT = 0.98
_CONVERSATIONS = ("osce", "mts_dialog", "annomi", "pdch", "interviews")
"""Not ACI-Bench, where some visits have their two speakers' names exchanged."""


def train(data: Path) -> None:
    corpora = learning_talks(data, validation=False)
    vocabulary = vocabulary_of(corpora)
    ship(fit(corpora, vocabulary), vocabulary, learning_talks(data, validation=True))


def ship(network: Network, vocabulary: list[str], validation: dict[str, list[Talk]]) -> None:
    """Write the network, with the lowest threshold that keeps enough of the patients' words."""
    threshold = _threshold(Tagger(_exported(network, vocabulary, 0.5)), validation)
    weights = _exported(network, vocabulary, threshold)
    (FOLDER / WEIGHTS).write_bytes(weights)
    (FOLDER / DIGESTS).write_text(json.dumps(digests({WEIGHTS: weights}), indent=1))
    print(f"Wrote {WEIGHTS}, with a threshold of {threshold}.")


def _threshold(tagger: Tagger, validation: dict[str, list[Talk]]) -> float:
    """Each corpus in each form counts equally."""
    candidates = np.arange(50, 100) / 100
    kept = []
    for corpus in _CONVERSATIONS:
        talks = [without_opening(talk) for talk in validation[corpus]]
        for write in FORMS.values():
            chances = [
                sentence.chance
                for talk in talks
                for row in weigh_sentences(write([text for _, text in talk]), tagger)
                for sentence in row
                for _ in sentence.text.split()
            ]
            patient = np.array(chances)[~clinicians_words(talks)]
            kept.append((patient[:, None] <= candidates).mean(axis=0))
    return float(min(candidates[np.mean(kept, axis=0) >= _KEPT]))


def _exported(network: Network, vocabulary: list[str], threshold: float) -> bytes:
    stream = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # About batches, and ours are of one text.
        torch.onnx.export(
            torch.nn.Sequential(network, torch.nn.Sigmoid()).eval(),
            (torch.zeros((1, 8, 4), dtype=torch.int64),),
            stream,
            input_names=["codes"],
            output_names=["chances"],
            dynamic_axes={"codes": {1: "words"}, "chances": {1: "words"}},
            opset_version=17,
            dynamo=False,
        )
    model = onnx.load_from_string(stream.getvalue())
    stored = {"vocabulary": " ".join(vocabulary), "threshold": str(threshold)}
    onnx.helper.set_model_props(model, stored)
    return model.SerializeToString()


if __name__ == "__main__":
    train(Path(sys.argv[1]))
