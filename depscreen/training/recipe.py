"""What to train, and how to evaluate it."""

from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import Field, JsonValue

from depscreen.errors import InputError
from depscreen.features.inputs import JOINT_READS
from depscreen.models.base import Model
from depscreen.models.registry import create
from depscreen.schema import Modality, Stored


class Choice(Stored):
    """A system from the registry, with options over its own."""

    system: str
    options: dict[str, JsonValue] = {}

    def create(self) -> Model:
        return create(self.system, **self.options)


def with_options(choices: Sequence[Choice], options: Mapping[str, JsonValue]) -> list[Choice]:
    """Give each option to the systems that have it and have not set it."""
    known = [type(choice.create()).model_fields for choice in choices] if options else []
    if unknown := [name for name in options if not any(name in fields for fields in known)]:
        raise InputError(f"No chosen system has the option {unknown[0]}. See `depscreen systems`.")
    return [
        Choice(
            system=choice.system,
            options={name: options[name] for name in options if name in known[row]}
            | choice.options,
        )
        for row, choice in enumerate(choices)
    ]


DEFAULT_SYSTEMS: dict[Modality, Choice] = {
    "text": Choice(system="text"),
    "speech": Choice(system="speech"),
    "face": Choice(system="window_lstm_intermediate"),
    "motion": Choice(system="motion"),
}
SIMPLE_RIVALS: dict[Modality, Choice] = {
    "speech": DEFAULT_SYSTEMS["speech"],
    "face": Choice(system="face_measures"),
    "motion": DEFAULT_SYSTEMS["motion"],
}
"""The linear model of measures that any other system for the same input is reported beside."""


class Recipe(Stored):
    """Of the `systems`, those that the cohort has input for are trained, unless `require_all`.

    `folds` of 0 leaves one person out at a time. `pool_splits` puts the official test split into
    the folds. `macro_f1_threshold` chooses a threshold for single models, as for a fusion.
    """

    systems: tuple[Choice, ...] = (*DEFAULT_SYSTEMS.values(), SIMPLE_RIVALS["face"])
    require_all: bool = False
    folds: int = Field(default=5, ge=0)
    repeats: int = Field(default=1, ge=1)
    seed: int = Field(default=0, ge=0)
    only_sex: Literal["female", "male"] | None = None
    pool_splits: bool = False
    learn_weights: bool = True
    macro_f1_threshold: bool = False
    evidence_caps: dict[Modality, float] = {}

    def choices(self) -> dict[Modality, Choice]:
        """The system of each modality. An input read twice would have its evidence doubled."""
        chosen: dict[Modality, Choice] = {}
        for choice in self.systems:
            modality = choice.create().modality
            if modality in chosen:
                raise InputError(
                    f"{choice.system} and {chosen[modality].system} both read {modality}. "
                    "Choose one, or use `depscreen compare`."
                )
            chosen[modality] = choice
        if "joint" in chosen and set(chosen) & set(JOINT_READS):
            raise InputError(
                f"{chosen['joint'].system} already reads text, speech and face, "
                "so it can share a pack only with a motion system."
            )
        return chosen
