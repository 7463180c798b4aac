"""Screen one participant's session for depression, and say what the result rests on."""

import os
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from depscreen.errors import ChoiceNeeded, DepscreenError, InputError

if TYPE_CHECKING:
    from depscreen.intake.assemble import load_session
    from depscreen.models.pack import load_pack
    from depscreen.scoring.result import Screening, load_result
    from depscreen.scoring.screen import screen
    from depscreen.session import Session

# ONNX Runtime, which runs the speech detector, otherwise sends usage events to its maker.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# Torch's idle threads otherwise spin, which makes a screening many times slower on a busy computer.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
# Whisper's runtime otherwise asks the system anew for each layer's buffers, which is slow.
os.environ.setdefault("CT2_CPU_ALLOCATOR_CACHE_MB", "256")

__version__ = "0.1.0"
__all__ = [
    "ChoiceNeeded",
    "DepscreenError",
    "InputError",
    "Screening",
    "Session",
    "load_pack",
    "load_result",
    "load_session",
    "screen",
]

# Imported on first use, so that the command line starts without numpy and torch.
_HOMES = {
    "Screening": "scoring.result",
    "Session": "session",
    "load_pack": "models.pack",
    "load_result": "scoring.result",
    "load_session": "intake.assemble",
    "screen": "scoring.screen",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'depscreen' has no attribute {name!r}")
    return resolve_name(f"depscreen.{_HOMES[name]}:{name}")
