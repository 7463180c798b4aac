"""One recording's features on disk, so that an interrupted run resumes."""

import json
import re
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from depscreen.models.base import Features

_MAP_ABOVE_BYTES = 1 << 18


@dataclass(frozen=True)
class CacheFolder:
    """One recording's folder. Each key has a safetensors file, or a note of why it has none."""

    folder: Path

    def _path(self, key: str, suffix: str) -> Path:
        return self.folder / (re.sub(r"[^\w.-]", "_", key) + suffix)

    def has_features(self, key: str) -> bool:
        return self._path(key, ".safetensors").is_file()

    def has(self, key: str) -> bool:
        return self.has_features(key) or self._path(key, ".json").is_file()

    def features(self, key: str) -> Features:
        path = self._path(key, ".safetensors")
        if path.stat().st_size < _MAP_ABOVE_BYTES:
            from safetensors.numpy import load_file

            return load_file(path)
        # torch maps the file without holding it open, so workers share a large cohort's memory.
        from safetensors.torch import load_file as map_file

        return {name: tensor.numpy() for name, tensor in map_file(path).items()}

    def note(self, key: str) -> Any:
        return json.loads(self._path(key, ".json").read_bytes())

    def write_features(self, key: str, features: Features) -> None:
        from safetensors.numpy import save_file

        arrays = {name: np.array(array, order="C") for name, array in features.items()}
        self._write(self._path(key, ".safetensors"), lambda path: save_file(arrays, path))

    def write_note(self, key: str, note: object) -> None:
        self._write(self._path(key, ".json"), lambda path: path.write_text(json.dumps(note)))

    def _write(self, path: Path, write: Callable[[Path], object]) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        draft = self.folder / f"{uuid.uuid4().hex}.part"
        write(draft)
        draft.replace(path)
