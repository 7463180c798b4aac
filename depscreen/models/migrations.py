"""Bring the card of an older pack up to today's format. Saved results hold such a card too."""

from collections.abc import Callable
from typing import Any

import numpy as np

from depscreen.evaluation.calibration import Calibration, held_to
from depscreen.evaluation.metrics import measure, measure_by_sex
from depscreen.evaluation.scores import HeldOut, Scores
from depscreen.schema import Modality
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
        _find_folds(cohort, fused=bool(card["fused"]))
        held_out = HeldOut.model_validate(cohort)
        for modality in held_out.columns:
            scores = held_out.scores([modality]).where(held_out.supplied([modality]))
            if scores.measurable:
                _correct(card["models"][modality], scores)


def _find_folds(cohort: Fields, *, fused: bool) -> None:
    """Rows share a fold where they share their weights, and the models that gave no evidence."""
    columns: dict[Modality, Fields] = cohort["columns"]
    weights = [column.pop("weights") for column in columns.values()]
    sloped = [[each != 0 for each in column["evidence"]] for column in columns.values()]
    by_fold, folds = np.unique(np.transpose([weights, sloped]), axis=0, return_inverse=True)
    cohort["folds"] = folds.ravel().tolist()
    cohort["weights"] = [
        [dict(zip(columns, row, strict=True))] if fused else [] for row in by_fold[..., 0].tolist()
    ]
    for column, slopes in zip(columns.values(), by_fold[..., 1].T.tolist(), strict=True):
        # The raw scores were not kept, so the evidence stands in for them.
        column |= {"raw": column["evidence"], "slopes": slopes}


def _read_by_the_reader(model: Fields) -> None:
    """Its weights stay. In English its passages, once chosen by word lists, are the reader's."""
    if model["system"] == "text":
        model["system"] = "text_embedding"
    if not model["options"].get("multilingual"):
        model["warnings"] = [*model["warnings"], _OTHER_PASSAGES]


def _format_1_features(modality: str, system: str, options: Fields) -> str:
    if modality == "text":
        return "text-sentences-3" if options.get("multilingual") else "text-passages-8"
    if modality == "joint":
        return "branch_statistics" + "_multilingual" * bool(options.get("multilingual"))
    return _FORMAT_1_FEATURES.get(system, "face_frames" + "_vgg" * bool(options.get("vgg")))


def _correct(model: Fields, everyone: Scores) -> None:
    """Limit the evidence, and take back the figures that called evidence of zero positive."""
    line, scores = Calibration.model_validate(model["calibration"]), everyone.scored
    if line.slope:
        model["calibration"] = held_to(line, scores.evidence, scores.labels, scores.weights)
    else:
        model["test"] = None
    if model["evaluation"] and not scores.evidence.all():
        figures = {"overall": measure(everyone), "by_sex": measure_by_sex(everyone)}
        model["evaluation"] |= figures | {"chosen_threshold": False}


_STEPS: tuple[Callable[[Fields], None], ...] = (_to_format_2,)
