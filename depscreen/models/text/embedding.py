"""Ridge regression on a pretrained encoder's embeddings of the participant's sentences."""

from pathlib import Path
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import PrivateAttr
from safetensors.numpy import load_file, save_file

from depscreen.errors import Declined
from depscreen.explain.types import Passage, TextExplanation
from depscreen.features.text.passages import Excerpt, all_excerpts, first_sayings, mood_excerpts
from depscreen.language import encoder
from depscreen.language.detection import ENGLISH, detect_language, language_name
from depscreen.models.base import WEIGHTS_FILE, Examples, Features, Model, OnEpoch, ignore_epoch
from depscreen.models.text.common import reading_of, target_of, transcript_of
from depscreen.schema import Modality
from depscreen.session import Session

_PENALTIES = np.logspace(-2, 2, 13)
_MARK_SCALE = 0.5
_NEUTRAL_PASSAGES = 1
"""Added to the count in every mean, so that a few words give a small score."""
_ZERO_BELOW_MIDWAY = 0.1
"""Keeps a score of zero on the well side of no evidence, however the calibration falls."""
_LEAST_LANGUAGE_SHARE = 0.1
_LANGUAGE_CODE = "S3"
_NO_SPREAD = 1e-9


class _Learned(NamedTuple):
    """A passage's value is `vector @ slopes - neutral`. `languages` holds ISO codes as bytes."""

    slopes: NDArray[np.float64]
    neutral: NDArray[np.float64]
    languages: NDArray[np.uint8]


class EmbeddingModel(Model):
    """The score is the sum of the passages' pushes, in standard deviations of the cohort."""

    modality: ClassVar[Modality] = "text"
    summary: ClassVar[str] = (
        "Ridge regression on a pretrained sentence encoder. In English it scores the sentences "
        "that admit or deny a symptom; the multilingual variant scores all of the participant's."
    )
    inputs: ClassVar[str] = (
        "A transcript, typed or spoken, in the language that the model was trained on."
    )

    multilingual: bool = False
    _learned: _Learned = PrivateAttr()

    @property
    def feature_key(self) -> str:
        return "text-sentences-3" if self.multilingual else "text-passages-8"

    @property
    def follows_reading(self) -> bool:
        return not self.multilingual

    def warm(self) -> None:
        encoder.embed(["Ready."], multilingual=self.multilingual)

    def extract(self, session: Session) -> Features:
        """A row a passage in `vectors`, `low`, `reassuring` and `rows`, its place among all."""
        excerpts, language = self._select(session), ENGLISH
        if self.multilingual:
            language = detect_language(" ".join(each.plain for each in excerpts))
        texts, tones = [each.plain for each in excerpts], [each.tone for each in excerpts]
        embeddings = encoder.embed(texts, multilingual=self.multilingual)
        reassuring = np.array([tone.reassuring for tone in tones])
        rows = first_sayings(embeddings, reassuring)
        vectors = np.hstack([embeddings, _MARK_SCALE * np.array(tones)], dtype=np.float32)
        return {
            "vectors": vectors[rows],
            "low": np.array([tone.low and not tone.mild for tone in tones])[rows],
            "reassuring": reassuring[rows],
            "rows": rows,
            "language": np.array([language], _LANGUAGE_CODE).view(np.uint8),
        }

    def fit(self, examples: Examples, *, seed: int, on_epoch: OnEpoch = ignore_epoch) -> None:
        from sklearn.linear_model import RidgeCV

        weights = examples.weights
        sums = np.array([row["vectors"].sum(axis=0, dtype=float) for row in examples.features])
        counts = np.array([[len(row["vectors"])] for row in examples.features])
        centre = weights @ sums / (weights @ counts)
        pooled = (sums - counts * centre) / (counts + _NEUTRAL_PASSAGES)

        # A person's rows are averaged, so that choosing the penalty leaves out whole people.
        averaging = examples.averaging
        people = averaging @ pooled
        ridge = RidgeCV(alphas=_PENALTIES).fit(people, averaging @ target_of(examples))
        slopes = ridge.coef_ / max((people @ ridge.coef_).std(), _NO_SPREAD)
        class_means = [
            np.average(pooled @ slopes, weights=weights * (examples.labels == label))
            for label in np.unique(examples.labels)
        ]
        neutral = np.array([centre @ slopes + np.mean(class_means) - _ZERO_BELOW_MIDWAY])
        self._learned = _Learned(slopes, neutral, _usual_languages(examples))

    def score(self, features: Features) -> float:
        _check_language(_codes(features["language"])[0], _codes(self._learned.languages))
        return float(self._pushes(features).sum())

    def explain(self, session: Session, features: Features) -> TextExplanation:
        excerpts = self._select(session)
        said = (excerpts[row].quotation for row in features["rows"])
        passages = tuple(
            Passage(text=quotation.text, start_s=quotation.start_s, push=push)
            for quotation, push in zip(said, self._pushes(features), strict=True)
        )
        return TextExplanation(passages=passages)

    def save(self, folder: Path) -> None:
        save_file(self._learned._asdict(), folder / WEIGHTS_FILE)

    def load(self, folder: Path) -> None:
        self._learned = _Learned(**load_file(folder / WEIGHTS_FILE))

    def _select(self, session: Session) -> list[Excerpt]:
        if self.multilingual:
            return all_excerpts(transcript_of(session))
        return mood_excerpts(reading_of(session))

    def _pushes(self, features: Features) -> NDArray[np.float64]:
        """Each passage's part of the score.

        A denial never pushes upwards. Where none tells of low mood that is more than mild, the
        rest can offset what pushes downwards, but cannot take the score above zero.
        """
        values = features["vectors"] @ self._learned.slopes - self._learned.neutral
        values = np.where(features["reassuring"], values.clip(max=0), values)
        if not self.multilingual and not features["low"].any() and values.sum() > 0:
            upwards, downwards = values.clip(min=0), values.clip(max=0)
            values = downwards - upwards * downwards.sum() / upwards.sum()
        return values / (len(values) + _NEUTRAL_PASSAGES)


def _usual_languages(examples: Examples) -> NDArray[np.uint8]:
    spoken = np.array([row["language"] for row in examples.features])
    languages, counts = np.unique(spoken, axis=0, return_counts=True)
    return languages[counts >= min(_LEAST_LANGUAGE_SHARE * len(spoken), counts.max())]


def _codes(languages: NDArray[np.uint8]) -> list[str]:
    return np.frombuffer(languages.tobytes(), _LANGUAGE_CODE).astype(str).tolist()


def _check_language(language: str, trained_on: list[str]) -> None:
    if language not in trained_on:
        raise Declined(
            f"The transcript is in {language_name(language)}, and the text model reads only "
            f"{' and '.join(map(language_name, trained_on))}."
        )
