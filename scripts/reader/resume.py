"""Make a checkpoint of the shipped reader: `python -m scripts.reader.resume DATA FILE.pt`.

`train --start FILE.pt` then goes on from it, and dwells on the examples that it gets wrong.
"""

import json
import random
import sys
from collections import defaultdict
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from depscreen.language.network import FOLDER, WEIGHTS
from depscreen.language.windows import Framer
from scripts.reader.examples import labelled, written
from scripts.reader.network import Network
from scripts.reader.train import batch_loss, batches, items_of


def shipped_state(network: Network) -> dict[str, Tensor]:
    """Each rounded weight is put anywhere in its step, or the next rounding would undo a change."""
    graph = onnx.load(FOLDER / WEIGHTS).graph
    stored = {
        each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer
    }
    state = {
        name: stored[f"network.{name}"]
        for name in network.state_dict()
        if f"network.{name}" in stored
    }
    products = [node.input[1] for node in graph.node if node.op_type == "MatMulInteger"]
    layers = [name for name, each in network.named_modules() if isinstance(each, nn.Linear)]
    for layer, product in zip(layers, products, strict=True):
        steps, scale = stored[product], stored[product.replace("_quantized", "_scale")]
        state[f"{layer}.weight"] = ((steps + torch.rand(steps.shape) - 0.5) * scale).T
    return state


@torch.inference_mode()
def worst_losses(network: Network, data: Path) -> dict[str, float]:
    examples = [(each.key, each) for each in (*written(), *labelled(data)) if not each.validates]
    worst: dict[str, float] = defaultdict(float)
    for batch in batches(list(items_of(Framer(network.tokenizer), examples)), random.Random(0)):
        batch_loss(network, batch, worst)
    return worst


if __name__ == "__main__":
    data, out = map(Path, sys.argv[1:])
    torch.manual_seed(0)
    network = Network()
    state = shipped_state(network)
    network.load_state_dict(state, strict=False)
    torch.save(state, out)
    out.with_suffix(".json").write_text(json.dumps(worst_losses(network, data)))
