"""Linear scores of how strongly each action unit shows while the participant speaks."""

from typing import ClassVar

import numpy as np

from depscreen.errors import Declined
from depscreen.explain.face import summarise_face
from depscreen.explain.types import FaceExplanation
from depscreen.features.face.frames import SHORTEST_S, measured_mean, usable_track
from depscreen.features.face.names import NAMES
from depscreen.features.face.speaking import speaking_spans, speaking_units
from depscreen.models.base import Features
from depscreen.models.linear import Caption, LinearModel
from depscreen.schema import Modality
from depscreen.session import AU_INTENSITY, Session


def _captions(signs: dict[str, int]) -> dict[str, Caption]:
    return {unit: Caption(NAMES[unit], "out of 5", sign=sign) for unit, sign in signs.items()}


class FaceMeasuresModel(LinearModel):
    """Learns the weight of every action unit. It is the face networks' simple rival."""

    modality: ClassVar[Modality] = "face_measures"
    summary: ClassVar[str] = (
        "A ridge regression on each action unit's mean intensity while the participant speaks."
    )
    inputs: ClassVar[str] = (
        f"Action-unit intensities over at least {SHORTEST_S:.0f} seconds of the participant "
        "speaking. With no audio and no timed transcript, it reads the whole recording."
    )
    labels: ClassVar[dict[str, Caption]] = _captions(dict.fromkeys(AU_INTENSITY, 0))

    @property
    def feature_key(self) -> str:
        return f"speaking_units_{len(self.labels)}"

    def extract(self, session: Session) -> Features:
        means = measured_mean(speaking_units(session, list(self.labels)))
        if np.isnan(means).all():
            raise Declined("The facial features hold none of the action units that it reads.")
        return {"measures": means}

    def explain(self, session: Session, features: Features) -> FaceExplanation:
        """Integrated gradients from a face that stays at the model's zero point.

        A mean's gradient is the same all along that path, so the integral is exact.
        """
        learned, track = self._learned, usable_track(session)
        used = np.flatnonzero(learned.weights)
        columns = [list(self.labels)[column] for column in used]
        away = speaking_units(session, columns) - (learned.centre + learned.shift)[used]
        totals = np.nansum(away, axis=0)
        values = np.nan_to_num(away) * self._pushes(features)[used] / np.where(totals, totals, 1)
        start_s = float(track.times_s[0])
        explanation = summarise_face(
            values.astype(np.float32),
            columns,
            (start_s, start_s + track.duration_s),
            completeness_error=0,
            steps=1,
        )
        over = "the whole recording" if speaking_spans(session) is None else "the speaking time"
        return explanation.model_copy(update={"measures": self.measures(features), "over": over})


class FaceSignsModel(FaceMeasuresModel):
    """The starter's model of the face."""

    summary: ClassVar[str] = (
        "Adds three standardised measures of the face while the participant speaks, with signs "
        "fixed beforehand from the literature: less smiling (AU12), less lowering of the lip "
        "corners (AU15) and more dimpling (AU14) count towards depression."
    )
    labels: ClassVar[dict[str, Caption]] = _captions({"AU12_r": -1, "AU14_r": 1, "AU15_r": -1})
