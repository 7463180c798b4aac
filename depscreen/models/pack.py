"""A pack on disk: `manifest.json`, `held_out.json` and a folder of weights for each model."""

import hashlib
import json
import os
import shutil
import tempfile
import threading
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from depscreen.errors import InputError
from depscreen.io.damage import owning_faults
from depscreen.models.base import Model
from depscreen.models.card import PackCard
from depscreen.models.migrations import FORMAT, upgrade_card
from depscreen.models.registry import create
from depscreen.paths import DEMONSTRATION_PACK, MANDARIN_PACK, STARTER_PACK
from depscreen.schema import Modality

MANIFEST = "manifest.json"
_HELD_OUT = "held_out.json"
SHIPPED = {"starter": STARTER_PACK, "demonstration": DEMONSTRATION_PACK, "mandarin": MANDARIN_PACK}


class _Versioned(BaseModel):
    format: int


class _Manifest(_Versioned):
    files: dict[str, str]
    card: dict[str, Any]


class Pack:
    """A pack's card, and its models, each loaded when first asked for."""

    def __init__(self, folder: Path, card: PackCard) -> None:
        self.folder = folder
        self.card = card
        self._models: dict[Modality, Model] = {}
        self._locks = {modality: threading.Lock() for modality in card.models}

    def __reduce__(self) -> tuple[type["Pack"], tuple[Path, PackCard]]:
        """Another process loads the models for itself."""
        return Pack, (self.folder, self.card)

    def warm(self, modalities: Iterable[Modality]) -> None:
        """Load whatever would slow the first score, for those of these models that can score."""
        for modality in modalities:
            if modality in self.card.models and not self.outdated(modality):
                self.model(modality).warm()

    def outdated(self, modality: Modality) -> str | None:
        """Why this model's calibration no longer holds, or None if it does."""
        facts = self.card.models[modality]
        if create(facts.system, **facts.options).feature_key == facts.features:
            return None
        return (
            f"The {modality} model of the pack {self.card.name} was calibrated on measurements "
            f"that this depscreen takes differently. Train the pack again, or use depscreen "
            f"{self.card.software}."
        )

    def model(self, modality: Modality) -> Model:
        with self._locks[modality]:
            if modality not in self._models:
                if reason := self.outdated(modality):
                    raise InputError(reason)
                facts = self.card.models[modality]
                model = create(facts.system, **facts.options)
                model.load(self.folder / modality)
                self._models[modality] = model
            return self._models[modality]


def load_pack(pack: Pack | str | os.PathLike[str] | None = None) -> Pack:
    """The pack in a folder, or one of those in `SHIPPED` by its name; by default the starter."""
    if isinstance(pack, Pack):
        return pack
    folder = Path(pack) if pack else STARTER_PACK
    if not (folder / MANIFEST).is_file():
        folder = SHIPPED.get(str(pack), folder)
    if not (folder / MANIFEST).is_file():
        raise InputError(
            f"{folder} is not a pack: it has no {MANIFEST}. Choose a folder that training wrote."
        )
    with owning_faults(f"The pack {folder.resolve().name}"):
        return _open(folder.resolve(), (folder / MANIFEST).read_bytes())


@lru_cache(maxsize=4)
def _open(folder: Path, manifest: bytes) -> Pack:
    def damaged(cause: str) -> InputError:
        return InputError(f"The pack {folder.name} is damaged: {cause}. Copy or train it again.")

    try:
        written_in = _Versioned.model_validate_json(manifest).format
        if written_in not in range(1, FORMAT + 1):
            raise InputError(
                f"The pack {folder.name} has format {written_in}, and this depscreen reads "
                f"formats up to {FORMAT}. Update depscreen."
            )
        fields, found = _Manifest.model_validate_json(manifest), _digests(folder)
        for name, digest in ({_HELD_OUT: ""} | fields.files).items():
            if found.get(name) != digest:
                raise damaged(f"{name} is missing or has changed")
        card = fields.card | {
            "held_out": json.loads((folder / _HELD_OUT).read_bytes()),
            "digest": hashlib.sha256(manifest).hexdigest()[:12],
        }
        return Pack(folder, PackCard.model_validate(upgrade_card(card, written_in)))
    except (ValidationError, KeyError) as error:  # A migration looks up fields that may be gone.
        raise damaged(f"its {MANIFEST} cannot be read") from error


def _digests(folder: Path) -> dict[str, str]:
    return {
        path.relative_to(folder).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and path.name != MANIFEST
    }


def check_creatable(folder: Path) -> None:
    above = next(parent for parent in folder.resolve().parents if parent.exists())
    if not (above.is_dir() and os.access(above, os.W_OK)):
        raise InputError(f"{folder} cannot be created in {above}. Choose another folder.")


def check_destination(folder: Path, *, overwrite: bool) -> None:
    """Refuse, before any work is done, a place where writing a pack would lose something."""
    check_creatable(folder)
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return
    if not ((folder / MANIFEST).is_file() and (folder / _HELD_OUT).is_file()):
        raise InputError(f"{folder} exists and is not a pack. Choose a new folder.")
    if not overwrite:
        raise InputError(f"{folder} already holds a pack. Choose a new folder, or use --overwrite.")


def write_pack(
    folder: Path, card: PackCard, models: Mapping[Modality, Model], *, overwrite: bool = False
) -> Pack:
    """Write the pack beside its destination, then move it into place whole."""
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{folder.name}-", dir=folder.parent) as scratch:
        draft = Path(scratch, "new")
        for modality, model in models.items():
            (draft / modality).mkdir(parents=True)
            model.save(draft / modality)
        fields = card.model_dump(mode="json", exclude={"digest"})
        (draft / _HELD_OUT).write_text(json.dumps(fields.pop("held_out"), separators=(",", ":")))
        manifest = {"format": FORMAT, "files": _digests(draft), "card": fields}
        (draft / MANIFEST).write_text(json.dumps(manifest, indent=1))
        for weights in draft.glob("*/*"):  # safetensors writes files that only their owner can read
            shutil.copymode(draft / MANIFEST, weights)
        check_destination(folder, overwrite=overwrite)
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        draft.rename(folder)
    return load_pack(folder)
