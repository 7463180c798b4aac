"""The networks that ship with depscreen: checked against their digests, and run on ONNX Runtime."""

import hashlib
import json
from pathlib import Path
from typing import Any

from depscreen.errors import Declined

DIGESTS = "digests.json"


def digests(files: dict[str, bytes]) -> dict[str, str]:
    return {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}


def read_verified(folder: Path, *names: str) -> dict[str, bytes]:
    """Raises `Declined` unless these are the very files that the folder's digests list."""
    try:
        files = {name: (folder / name).read_bytes() for name in names}
        if digests(files) == json.loads((folder / DIGESTS).read_bytes()):
            return files
    except (OSError, ValueError):
        pass
    raise Declined("The files of the reader are damaged. Install depscreen again.")


def open_network(weights: bytes) -> Any:
    """An ONNX Runtime session on one thread, which several threads may run at once."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    slower_when_fused = ["SkipLayerNormFusion"]
    return onnxruntime.InferenceSession(
        weights, options, ["CPUExecutionProvider"], disabled_optimizers=slower_when_fused
    )
