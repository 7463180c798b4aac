"""Bring the card of an older pack up to today's format. Saved results hold such a card too."""

from collections.abc import Callable
from typing import Any

import numpy as np

from depscreen.evaluation.calibration import Calibration, held_to
from depscreen.evaluation.scores import person_weights
from depscreen.session import OPENFACE

Fields = dict[str, Any]

FORMAT = 2

_OTHER_PASSAGES = (
    "It was calibrated under depscreen 0.1.0, which chose passages by word lists. On a new session "
    "its evidence is approximate until the pack is trained again."
)
_FORMAT_1_FEATURES = {
    "speech": "prosody",
    "spectrogram_cnn": "spectrogram_patches",
    "motion": "rhythm",
    **dict.fromkeys(("motion_forest", "motion_knn", "motion_xgboost"), "daily_activity"),
    **dict.fromkeys(("motion_lstm", "motion_attention_lstm"), "hourly_activity"),
    **dict.fromkeys(("landmark_cnn", "landmark_cnn_lstm"), "face_landmarks"),
    "expression_cnn": "face_crops",
}


def upgrade_card(card: Fields, written_in: int) -> Fields:
    """`card` is as it was stored, with its `held_out`, and is changed in place."""
    for step in _STEPS[written_in - 1 :]:
        step(card)
    return card


def _to_format_2(card: Fields) -> None:
    """Record the features' versions, tie weights to their set of inputs, and limit the evidence."""
    weights = {modality: model.pop("weight") for modality, model in card["models"].items()}
    card["weights"] = [weights] if card["fused"] else []
    for modality, model in card["models"].items():
        if modality == "text":
            _read_by_the_reader(model)
        model["features"] = _format_1_features(modality, model["system"], model["options"])
        model["limits"]["trackers"] = [OPENFACE] if modality in ("face", "joint") else []
        for corpus in filter(None, [model["corpus"], model["recalibrated_on"]]):
            corpus["typed"] = corpus["public"] and corpus["name"] == "Mood answers"
    for cohort in card["held_out"]:
        columns = cohort["columns"]
        by_row = np.array([column.pop("weights") for column in columns.values()]).T
        by_fold, folds = np.unique(by_row, axis=0, return_inverse=True)
        cohort["folds"] = folds.ravel().tolist()
        cohort["weights"] = [
            [dict(zip(columns, row, strict=True))] if card["fused"] else []
            for row in by_fold.tolist()
        ]
        for modality, column in columns.items():
            # The raw scores were not kept, so the evidence stands in for them.
            column |= {"raw": column["evidence"], "slopes": [1.0] * len(by_fold)}
            _limit_evidence(card["models"][modality], cohort, column)


def _read_by_the_reader(model: Fields) -> None:
    """Its weights stay. In English its passages, once chosen by word lists, are the reader's."""
    if model["system"] == "text":
        model["system"] = "text_embedding"
    if not model["options"].get("multilingual"):
        model["warnings"] = [*model["warnings"], _OTHER_PASSAGES]


def _format_1_features(modality: str, system: str, options: Fields) -> str:
    if modality == "text":
        return "text-sentences-3" if options.get("multilingual") else "text-passages-5"
    if modality == "joint":
        return "branch_statistics" + "_multilingual" * bool(options.get("multilingual"))
    return _FORMAT_1_FEATURES.get(system, "face_frames" + "_vgg" * bool(options.get("vgg")))


def _limit_evidence(model: Fields, cohort: Fields, column: Fields) -> None:
    evidence = np.array(column["evidence"], dtype=float)
    scored = ~np.isnan(evidence)
    people, labels = (np.array(cohort[name])[scored] for name in ("people", "labels"))
    if model["calibration"]["slope"] and len(set(labels)) == 2:
        calibration = Calibration.model_validate(model["calibration"])
        held = held_to(calibration, evidence[scored], labels, person_weights(people))
        model["calibration"] = held.model_dump()


_STEPS: tuple[Callable[[Fields], None], ...] = (_to_format_2,)
