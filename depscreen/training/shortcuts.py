"""Baselines that know nothing of depression. A model that cannot beat them may be one of them."""

import re
import zlib
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from depscreen.features.inputs import Inputs
from depscreen.models.base import Examples, Features, OnEpoch, ignore_epoch
from depscreen.session import Session

QUALITY = "length_and_quality"
INTERVIEWER = "interviewer_words"
_BUCKETS = 2048


def extract(session: Session, inputs: Inputs) -> dict[str, Features]:
    """The shortcuts' features by cache key. Words are hashed, so no text reaches the cache."""
    transcript, audio, face, worn = inputs.transcript, inputs.audio, inputs.face, inputs.actigraphy
    amounts = [
        *((transcript.turns, transcript.participant_words) if transcript else (0, 0)),
        *((audio.duration_s, audio.source_rate, 1e3 * audio.clipped_share) if audio else (0, 0, 0)),
        *((face.duration_s, face.columns) if face else (0, 0)),
        *((worn.days, worn.valid_days) if worn else (0, 0)),
    ]
    quality = [
        *np.log1p(amounts),
        audio.level_db if audio else 0,
        face.valid_frames / face.frames if face else 0,
    ]
    features = {QUALITY: {"values": np.array(quality)}}
    prompts = session.transcript.said_by("interviewer") if session.transcript else ()
    if words := re.findall(r"\w+", " ".join(turn.text for turn in prompts).lower()):
        terms = [*words, *map(" ".join, pairwise(words))]
        present = np.zeros(_BUCKETS)
        present[[zlib.crc32(term.encode()) % _BUCKETS for term in terms]] = 1
        features[INTERVIEWER] = {"values": present}
    return features


@dataclass
class ShortcutLearner:
    """Ridge regression of the label on one vector of shortcut features."""

    standardise: bool

    def fit(self, examples: Examples, *, seed: int, on_epoch: OnEpoch = ignore_epoch) -> None:
        from sklearn.linear_model import Ridge

        values = np.array([row["values"] for row in examples.features])
        spread = values.std(axis=0)
        scale = np.where(self.standardise & (spread > 1e-9), spread, 1.0)
        ridge = Ridge(alpha=10.0).fit(values / scale, examples.labels, examples.weights)
        # Less the share depressed, which falls whenever the people held out are depressed.
        self._slopes = ridge.coef_ / scale
        self._intercept = ridge.intercept_ - np.average(examples.labels, weights=examples.weights)

    def score(self, features: Features) -> float:
        return float(features["values"] @ self._slopes + self._intercept)
