"""The text model: ridge regression on what the participant says of their own mood."""

from pathlib import Path
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import PrivateAttr
from safetensors.numpy import load_file, save_file

from depscreen.errors import Declined
from depscreen.explain.types import Passage, TextExplanation
from depscreen.language import encoder
from depscreen.language.detection import ENGLISH, detect_language, language_name
from depscreen.language.mood_talk import (
    FEWEST_WORDS,
    all_sentences,
    first_sayings,
    marks,
    mood_passages,
    shows_depression,
)
from depscreen.language.passages import Selection
from depscreen.models.base import WEIGHTS_FILE, Examples, Features, Model, OnEpoch, ignore_epoch
from depscreen.schema import Modality
from depscreen.session import Session, Turn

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


class TextModel(Model):
    """The score is the sum of the passages' pushes, in standard deviations of the cohort."""

    modality: ClassVar[Modality] = "text"
    summary: ClassVar[str] = (
        "Finds what the participant says about their own mood, sleep, energy, interest and worry, "
        "and scores those passages by ridge regression on a pretrained sentence encoder. The "
        "multilingual variant scores everything that the participant says."
    )
    inputs: ClassVar[str] = (
        f"A transcript, typed or spoken, with at least {FEWEST_WORDS} words on the participant's "
        "present state, in the language that the model was trained on. In English, what concerns "
        "other people, long ago or a physical complaint is left out."
    )

    multilingual: bool = False
    _learned: _Learned = PrivateAttr()

    @property
    def feature_key(self) -> str:
        return "text-sentences-3" if self.multilingual else "text-passages-4"

    def warm(self) -> None:
        encoder.embed(["Ready."], multilingual=self.multilingual)

    def extract(self, session: Session) -> Features:
        """A row a passage in `vectors`, `low`, `reassuring` and `rows`, its place among all."""
        turns = _own_turns(session)
        language = detect_language(" ".join(turn.text for turn in turns))
        if not self.multilingual:
            _check_language(language, [ENGLISH])
        passages = self._select(turns).passages
        texts = [passage.plain for passage in passages]
        embeddings = encoder.embed(texts, multilingual=self.multilingual)
        marked = np.array([marks(passage) for passage in passages])
        reassuring = np.array([each.names_a_state and not each.affirms for each in passages])
        rows = first_sayings(embeddings, reassuring)
        vectors = np.hstack([embeddings, _MARK_SCALE * marked], dtype=np.float32)
        return {
            "vectors": vectors[rows],
            "low": np.array([shows_depression(passage) for passage in passages])[rows],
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
        ridge = RidgeCV(alphas=_PENALTIES).fit(people, averaging @ _target(examples))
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
        selection = self._select(_own_turns(session))
        said = (selection.passages[row].quotation for row in features["rows"])
        passages = tuple(
            Passage(text=quotation.text, start_s=quotation.start_s, push=push)
            for quotation, push in zip(said, self._pushes(features), strict=True)
        )
        return TextExplanation(passages=passages, set_aside=selection.set_aside)

    def save(self, folder: Path) -> None:
        save_file(self._learned._asdict(), folder / WEIGHTS_FILE)

    def load(self, folder: Path) -> None:
        self._learned = _Learned(**load_file(folder / WEIGHTS_FILE))

    def _select(self, turns: tuple[Turn, ...]) -> Selection:
        return all_sentences(turns) if self.multilingual else mood_passages(turns)

    def _pushes(self, features: Features) -> NDArray[np.float64]:
        """Each passage's part of the score.

        A denial never pushes upwards. Where no passage `shows_depression`, the
        rest can offset what pushes downwards, but cannot take the score above zero.
        """
        values = features["vectors"] @ self._learned.slopes - self._learned.neutral
        values = np.where(features["reassuring"], values.clip(max=0), values)
        if not self.multilingual and not features["low"].any() and values.sum() > 0:
            upwards, downwards = values.clip(min=0), values.clip(max=0)
            values = downwards - upwards * downwards.sum() / upwards.sum()
        return values / (len(values) + _NEUTRAL_PASSAGES)


def _own_turns(session: Session) -> tuple[Turn, ...]:
    if session.transcript is None:
        raise Declined("No transcript was supplied.")
    return session.transcript.said_by("participant")


def _target(examples: Examples) -> NDArray[np.float64]:
    """The questionnaire score, with the class's mean where one is missing; else the label."""
    known = np.isfinite(examples.severity)
    target = np.array(examples.severity, dtype=float)
    for label in np.unique(examples.labels):
        members = examples.labels == label
        if not (members & known).any():
            return examples.labels.astype(float)
        target[members & ~known] = target[members & known].mean()
    return target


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
