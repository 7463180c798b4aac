"""Each stage beside its peers.

A `stage_` module gives depscreen, then the peers, fastest first.
"""

from importlib import import_module
from pathlib import Path

from benchmarks.reference import FILES
from benchmarks.timing import median, quick, row
from depscreen import load_session, screen


def _race(stage: str, reference: Path) -> float:
    """Print a row for each peer, and return the fastest peer's time."""
    (_, ours), *peers = import_module(f"benchmarks.stage_{stage}").contenders(reference).items()
    peers = peers[:1] if quick() else peers
    own_s, times = median(ours), {name: median(peer) for name, peer in peers}
    for name, peer_s in times.items():
        row(stage, own_s, name, peer_s, f"{peer_s / own_s:.1f}×")
    return min(times.values())


def run(reference: Path) -> None:
    own_s = median(lambda: screen(load_session([reference / name for name in FILES])))
    peers_s = sum(_race(each, reference) for each in ("openface", "acoustics", "text", "gradients"))
    row("files to result", own_s, "the fastest peers, chained", peers_s, f"{peers_s / own_s:.1f}×")


def run_archive(reference: Path) -> None:
    _race("archive", reference)


def run_transcription(reference: Path) -> None:
    _race("transcription", reference)
