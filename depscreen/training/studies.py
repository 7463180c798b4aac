"""The papers' studies, each a list of arms. The first arm is the one the others are set against."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import combinations

from pydantic import JsonValue

from depscreen.errors import InputError
from depscreen.features.face.names import GROUP_COLUMNS, PAPERS_GROUPS
from depscreen.features.inputs import JOINT_READS
from depscreen.models.registry import FACE_ENCODERS, FACE_FUSIONS
from depscreen.schema import Fusion, Modality
from depscreen.training.recipe import DEFAULT_SYSTEMS, Choice, Recipe
from depscreen.training.table import Table

_FACE = DEFAULT_SYSTEMS["face"].system


@dataclass(frozen=True)
class Arm:
    name: str
    systems: tuple[Choice, ...]
    changes: dict[str, object] = field(default_factory=dict)
    """Fields of the `Recipe` that differ in this arm."""
    fusion: Fusion = "evidence"

    def recipe(self, base: Recipe) -> Recipe:
        return base.model_copy(update=self.changes)


def _arm(name: str, system: str, **options: JsonValue) -> Arm:
    return Arm(name, (Choice(system=system, options=options),))


def _present(table: Table) -> list[Modality]:
    return [modality for modality in DEFAULT_SYSTEMS if table.supplied(modality).any()]


def _feature_groups(table: Table) -> list[Arm]:
    return [
        _arm("the paper's four groups", _FACE, groups=list(PAPERS_GROUPS)),
        _arm("those and au_speed", _FACE),
        *(_arm(f"{group} alone", _FACE, groups=[group]) for group in GROUP_COLUMNS),
    ]


def _encoder_fusion(table: Table) -> list[Arm]:
    names = [f"{encoder}_{fusion}" for encoder in FACE_ENCODERS for fusion in FACE_FUSIONS]
    return [_arm(name, name) for name in sorted(names, key=lambda name: name != _FACE)]


def _label_smoothing(table: Table) -> list[Arm]:
    return [_arm(f"smoothing {tenth / 10}", _FACE, smoothing=tenth / 10) for tenth in range(10)]


def _imbalance(table: Table) -> list[Arm]:
    """Jallaglag et al.'s variants, on the nearest network that the cohort has input for."""
    networks = {"face": "run_cnn_bilstm", "speech": "spectrogram_cnn", "motion": "motion_lstm"}
    usable = [networks[modality] for modality in networks if modality in _present(table)]
    landmarks = any(overview.landmarks for overview in table.overviews)
    system = "landmark_cnn_lstm" if landmarks else next(iter(usable), "three_branch")
    focal = _arm(f"{system}, class weights and focal loss", system, imbalance="focal")
    return [
        _arm(f"{system}, no handling", system, imbalance="none"),
        *([_arm("landmark_cnn, no handling", "landmark_cnn", imbalance="none")] * landmarks),
        _arm(f"{system}, minority repeated", system, imbalance="repeat"),
        _arm(f"{system}, class weights", system, imbalance="weights"),
        focal,
        Arm(f"{focal.name}, macro-F1 threshold", focal.systems, {"macro_f1_threshold": True}),
    ]


def _motion_classifiers(table: Table) -> list[Arm]:
    kinds = ("", "_forest", "_knn", "_xgboost", "_lstm", "_attention_lstm")
    return [_arm(f"motion{kind}", f"motion{kind}") for kind in kinds]


def _speech_classifiers(table: Table) -> list[Arm]:
    return [_arm(name, name) for name in ("speech", "spectrogram_cnn")]


def _modality_ablation(table: Table) -> list[Arm]:
    branches = [modality for modality in _present(table) if modality in JOINT_READS]
    return [
        _arm(" + ".join(subset), "three_branch", branches=list(subset))
        for size in range(len(branches), 0, -1)
        for subset in combinations(branches, size)
    ]


def _fusion_methods(table: Table) -> list[Arm]:
    present = _present(table)
    if len(present) < 2:
        raise InputError("Comparing fusions needs a cohort with at least two modalities.")
    systems = tuple(DEFAULT_SYSTEMS[modality] for modality in present)
    joint = ("three_branch", "three_branch_attention") if set(present) <= set(JOINT_READS) else ()
    return [
        Arm("evidence, learned weights", systems),
        Arm("evidence, equal weights", systems, {"learn_weights": False}),
        Arm("soft vote", systems, fusion="soft_vote"),
        *(_arm(name, name) for name in joint),
        *(Arm(f"{modality} alone", (DEFAULT_SYSTEMS[modality],)) for modality in present),
    ]


def _women_only(table: Table) -> list[Arm]:
    """Both are measured on the same women."""
    systems = tuple(DEFAULT_SYSTEMS[modality] for modality in _present(table))
    arms = [Arm("default recipe", systems)]
    if set(_present(table)) & set(JOINT_READS):
        arms.append(_arm("three_branch", "three_branch"))
    return [
        Arm(f"{arm.name}, trained on {whom}", arm.systems, {"only_sex": sex})
        for arm in arms
        for whom, sex in (("everyone", None), ("women", "female"))
    ]


STUDIES: dict[str, Callable[[Table], list[Arm]]] = {
    "feature_groups": _feature_groups,
    "encoder_fusion": _encoder_fusion,
    "label_smoothing": _label_smoothing,
    "imbalance": _imbalance,
    "motion_classifiers": _motion_classifiers,
    "speech_classifiers": _speech_classifiers,
    "modality_ablation": _modality_ablation,
    "fusion_methods": _fusion_methods,
    "women_only": _women_only,
}
