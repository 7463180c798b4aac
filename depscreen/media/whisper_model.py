"""The Whisper model: downloaded and converted once, then loaded from the user's cache."""

import os
import tempfile
import threading
from pathlib import Path

from faster_whisper import WhisperModel
from filelock import FileLock
from platformdirs import user_cache_path

from depscreen.io.downloads import Checkpoint, digest, fetch
from depscreen.progress import Progress, silent

WHISPER = Checkpoint(
    "speech-to-text model",
    "openai/whisper-base",
    "e37978b90ca9030d5170a5c07aadb050351a65bb",
    (
        "config.json",
        "generation_config.json",
        "tokenizer.json",
        "tokenizer_config.json",
        "model.safetensors",
    ),
    "bc18c4867bdc1c6ad7620eb2c3f2edbac2937692931f28547d925cd15a383918",
)
_CONVERTED = ("config.json", "tokenizer.json", "vocabulary.json", "model.bin")
_DIGEST = "sha256.txt"

_CORES = os.cpu_count() or 1
WORKERS = min(_CORES, 4)
"""How many batches are decoded at once. That scales better than threads within one batch."""

_loading = threading.Lock()
_loaded: dict[Path, WhisperModel] = {}


def model_folder() -> Path:
    """Where the converted model lies. Copying this folder sets up a machine with no network."""
    return user_cache_path("depscreen") / f"whisper-base-{WHISPER.revision[:8]}"


def load_whisper(progress: Progress = silent) -> WhisperModel:
    """The model that all threads share. The network is used only if it is missing or damaged."""
    folder = model_folder()
    with _loading:
        if folder not in _loaded:
            if not _is_whole(folder):
                progress("Downloading the speech-to-text model (290 MB, once only)", 0.0)
                _install(folder)
            _loaded[folder] = WhisperModel(
                str(folder),
                device="cpu",
                compute_type="int8",
                num_workers=WORKERS,
                cpu_threads=min(_CORES // WORKERS, 2),
            )
        return _loaded[folder]


def _is_whole(folder: Path) -> bool:
    try:
        return (folder / _DIGEST).read_bytes() == _digest(folder)
    except FileNotFoundError:
        return False


def _digest(folder: Path) -> bytes:
    return digest(folder / name for name in _CONVERTED).encode()


def _install(folder: Path) -> None:
    """Convert OpenAI's weights to 8-bit CTranslate2. The folder appears whole or not at all."""
    source = fetch(WHISPER)
    from ctranslate2.converters import TransformersConverter

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"), tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        if _is_whole(folder):
            return
        # Without a tokenizer of its own in the folder, faster-whisper fetches one at each start.
        converter = TransformersConverter(str(source), copy_files=["tokenizer.json"])
        draft = Path(converter.convert(str(Path(scratch, "new")), quantization="int8"))
        (draft / _DIGEST).write_bytes(_digest(draft))
        if folder.exists():
            folder.rename(Path(scratch, "damaged"))
        draft.rename(folder)
