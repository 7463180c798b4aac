"""Train the two networks that tell who spoke: `python -m scripts.speakers.train DATA`."""

import argparse
import json
import tempfile
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from depscreen.language import second_opinion, tagger
from depscreen.language.shipped import DIGESTS, digests
from depscreen.language.speakers import weigh_sentences
from depscreen.language.tagger import Tagger
from scripts.speakers.encoder import TunedNetwork
from scripts.speakers.measure import FORMS, clinicians_words
from scripts.speakers.network import Network, fit, vocabulary_of
from scripts.speakers.talks import Talk, learning_talks, without_opening

_KEPT = 0.98
_CONVERSATIONS = ("osce", "mts_dialog", "annomi", "pdch", "interviews")
"""Not ACI-Bench, where some visits have their two speakers' names exchanged."""


def train(data: Path, *, bfloat16: bool) -> None:
    corpora = learning_talks(data, validation=False)
    vocabulary = vocabulary_of(corpora)
    torch.manual_seed(0)
    small = fit(Network(len(vocabulary)), corpora, vocabulary, steps=3600, words_a_step=2304)
    _write(tagger.FOLDER / tagger.WEIGHTS, _with_facts(_exported(small), vocabulary))
    torch.manual_seed(0)
    larger = TunedNetwork(vocabulary, bfloat16=bfloat16)
    fit(larger, corpora, vocabulary, steps=3000, words_a_step=1152)
    ship(larger, vocabulary, learning_talks(data, validation=True))


def ship(larger: TunedNetwork, vocabulary: list[str], validation: dict[str, list[Talk]]) -> None:
    """Write it, with the lowest threshold at which the two keep enough of the patients' words."""
    larger.bfloat16_products = False
    model = _exported(larger, quantised=True)
    both = second_opinion.TwoOpinions(_with_facts(model, vocabulary), tagger.shipped_tagger())
    threshold = _threshold(both, validation)
    weights = _with_facts(model, vocabulary, threshold)
    _write(second_opinion.FOLDER / second_opinion.WEIGHTS, weights)
    print(f"The threshold is {threshold}.")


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


def _exported(network: torch.nn.Module, *, quantised: bool = False) -> onnx.ModelProto:
    # The warnings are about batches, and ours are of one text.
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        path = Path(scratch, "network.onnx")
        torch.onnx.export(
            torch.nn.Sequential(network, torch.nn.Sigmoid()).eval(),
            (torch.zeros((1, 8, 4), dtype=torch.int64),),
            path,
            input_names=["codes"],
            output_names=["chances"],
            dynamic_axes={"codes": {1: "words"}, "chances": {1: "words"}},
            opset_version=17,
            dynamo=False,
        )
        if quantised:  # Seven bits keep the sums from overflowing on processors without VNNI.
            kinds = ["MatMul", "Gather"]
            quantize_dynamic(path, path, kinds, True, True, weight_type=QuantType.QInt8)
        return onnx.load(path)


def _with_facts(model: onnx.ModelProto, vocabulary: list[str], threshold: float = 0.5) -> bytes:
    facts = {"vocabulary": " ".join(vocabulary), "threshold": str(threshold)}
    onnx.helper.set_model_props(model, facts)
    return model.SerializeToString()


def _write(path: Path, weights: bytes) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(weights)
    path.with_name(DIGESTS).write_text(json.dumps(digests({path.name: weights}), indent=1))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--bfloat16", action="store_true", help="thrice as fast, if the CPU has it")
    options = parser.parse_args()
    train(options.data, bfloat16=options.bfloat16)
