"""Every system by name. A system's module is imported only when it is used."""

from pkgutil import resolve_name
from typing import NamedTuple

from depscreen.errors import InputError
from depscreen.models.base import Model
from depscreen.schema import validated


class System(NamedTuple):
    """A model class, as `module:Class` under `depscreen.models`, and its options."""

    target: str
    options: dict[str, object]


FACE_ENCODERS = ("bilstm", "window_lstm", "transformer")
FACE_FUSIONS = ("early", "intermediate", "late")

SYSTEMS: dict[str, System] = {
    "text": System("text.symptoms:SymptomModel", {}),
    "text_embedding": System("text.embedding:EmbeddingModel", {}),
    "text_multilingual": System("text.embedding:EmbeddingModel", {"multilingual": True}),
    "speech": System("voice.measures:SpeechModel", {}),
    "speech_pace": System("voice.measures:PaceModel", {}),
    "face_measures": System("face.measures:FaceMeasuresModel", {}),
    "face_signs": System("face.measures:FaceSignsModel", {}),
    "motion": System("motion.measures:MotionModel", {}),
    **{
        f"{encoder}_{fusion}": System(
            "face.sequence:FaceSequenceModel", {"encoder": encoder, "fusion": fusion}
        )
        for encoder in FACE_ENCODERS
        for fusion in FACE_FUSIONS
    },
    "landmark_cnn": System("face.landmarks:LandmarkModel", {"recurrent": False}),
    "landmark_cnn_lstm": System("face.landmarks:LandmarkModel", {}),
    "run_cnn_bilstm": System("face.runs:FaceRunModel", {}),
    "run_cnn_bilstm_vgg": System("face.runs:FaceRunModel", {"vgg": True}),
    "spectrogram_cnn": System("voice.spectrogram:SpectrogramModel", {}),
    "motion_forest": System("motion.daily:DailyMotionModel", {"classifier": "forest"}),
    "motion_knn": System("motion.daily:DailyMotionModel", {"classifier": "knn"}),
    "motion_xgboost": System("motion.daily:DailyMotionModel", {"classifier": "xgboost"}),
    "motion_lstm": System("motion.lstm:MotionLstmModel", {}),
    "motion_attention_lstm": System("motion.lstm:MotionLstmModel", {"attention": True}),
    "three_branch": System("joint.branches:BranchModel", {}),
    "three_branch_attention": System("joint.branches:BranchModel", {"attention": True}),
    "expression_cnn": System("face.expression:ExpressionModel", {}),
}


def create(name: str, /, **options: object) -> Model:
    """An unfitted model of the named system, with `options` over the system's own."""
    if name not in SYSTEMS:
        raise InputError(f"There is no system named {name!r}. Choose from {', '.join(SYSTEMS)}.")
    system = SYSTEMS[name]
    model_class: type[Model] = resolve_name(f"depscreen.models.{system.target}")
    return validated(model_class, system.options | options)
