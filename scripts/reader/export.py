"""Put trained weights into `assets/`: `python -m scripts.reader.export FILE.pt...`."""

import json
import sys
import tempfile
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from depscreen.language.network import DIGESTS, FOLDER, VOCABULARY, WEIGHTS, digests
from scripts.reader.network import Network


class Shipped(nn.Module):
    """The network on one unpadded window, with a byte for each number of the embeddings."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        table = network.encoder.get_input_embeddings().weight.detach()
        self.register_buffer("scales", table.abs().amax(1, keepdim=True) / 127)
        self.register_buffer("table", (table / self.scales).round().to(torch.int8))
        self.network = network

    def forward(self, ids: Tensor, types: Tensor) -> Tensor:
        embedded = self.table[ids].float() * self.scales[ids]
        hidden = self.network.encoder(inputs_embeds=embedded, token_type_ids=types)
        return self.network.logits(hidden.last_hidden_state)


def export(checkpoints: list[Path]) -> None:
    """The mean of several passes' weights is less sure of its mistakes than the last alone."""
    network, states = Network(), [torch.load(path) for path in checkpoints]
    mean = {name: sum(state[name] for state in states) / len(states) for name in states[0]}
    network.load_state_dict(mean, strict=False)
    FOLDER.mkdir(parents=True, exist_ok=True)
    network.tokenizer.save(str(FOLDER / VOCABULARY), pretty=False)
    with tempfile.TemporaryDirectory() as scratch:
        whole = Path(scratch, WEIGHTS)
        torch.onnx.export(
            Shipped(network).eval(),
            tuple(torch.ones(2, 1, 20, dtype=torch.long)),
            whole,
            input_names=["ids", "types"],
            dynamic_axes={"ids": {1: "tokens"}, "types": {1: "tokens"}},
            dynamo=False,
        )
        # Seven bits keep the sums from overflowing on processors without VNNI.
        quantize_dynamic(
            whole,
            FOLDER / WEIGHTS,
            op_types_to_quantize=["MatMul"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
    files = {name: (FOLDER / name).read_bytes() for name in (WEIGHTS, VOCABULARY)}
    (FOLDER / DIGESTS).write_text(json.dumps(digests(files), indent=1))


if __name__ == "__main__":
    export([*map(Path, sys.argv[1:])])
