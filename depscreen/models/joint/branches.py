"""The three-branch network: words, voice and face, each through a layer of its own, then joined."""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar, Literal, get_args

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field
from torch import Tensor, nn

from depscreen.errors import Declined
from depscreen.explain.types import MeasuresExplanation
from depscreen.features import statistics
from depscreen.features.measure import Measure
from depscreen.language.detection import detect_language
from depscreen.language.encoder import embed
from depscreen.models.base import Examples, Features
from depscreen.models.network import NetworkModel
from depscreen.models.standardise import Standardise
from depscreen.schema import Modality
from depscreen.session import Session

Branch = Literal["text", "speech", "face"]
BRANCHES: tuple[Branch, ...] = get_args(Branch)

_SHOWN_AS = (
    ("What was said", "characters"),
    ("How the voice sounded", "seconds"),
    ("How the face moved", "seconds"),
)
_BRANCH_DROPOUT = 0.15
"""How often training hides a branch, so that the others learn to stand without it."""
_MOST_LANGUAGES = 32
_FALSE_LEADS = 0.05
"""The chance that any value stands out in a cohort where none has to do with the label."""
_MOST_EMPHASIS = 8.0


class BranchNetwork(nn.Module):
    """Maps `present` (rows, branches), `language` (rows,) and each branch's values to logits."""

    trained: Tensor
    languages: Tensor

    def __init__(self, widths: Sequence[int], units: int, dropout: float, attention: bool) -> None:
        super().__init__()
        self.register_buffer("trained", torch.zeros(len(widths), dtype=torch.bool))
        self.register_buffer("languages", torch.zeros(_MOST_LANGUAGES, dtype=torch.int64))
        self.scales = nn.ModuleList(map(Standardise, widths))
        self.layers = nn.ModuleList(
            nn.Sequential(nn.Linear(width, units), nn.ReLU(), nn.Dropout(dropout))
            for width in widths
        )
        self.attention = nn.Linear(units, 1) if attention else None
        self.output = nn.Linear(len(widths) * units, 1)

    def usable(self, present: Tensor, language: Tensor) -> Tensor:
        """The branches that are present and were trained; text also needs a trained language."""
        usable = present & self.trained
        usable[:, 0] &= torch.isin(language, self.languages)
        return usable

    def forward(self, present: Tensor, language: Tensor, *values: Tensor) -> Tensor:
        parts = zip(self.scales, self.layers, values, strict=True)
        states = torch.stack([layer(scale(rows)) for scale, layer, rows in parts], dim=1)
        weights = usable = self.usable(present, language)[..., None]
        if self.attention is not None:
            interest = self.attention(states).masked_fill(~usable, torch.finfo(states.dtype).min)
            weights = interest.softmax(dim=1) * usable.sum(dim=1, keepdim=True)
        return self.output((weights * states).flatten(1))[:, 0]


def _emphasis(values: NDArray[np.float32], examples: Examples) -> NDArray[np.float64]:
    """A share up to 1 for each column of `values`, which has a row a recording and may hold NaN.

    Among hundreds of values and a few dozen people, a dense layer fits the noise before it finds
    the one value that matters. Where some part the classes by more than chance would give any of
    them, the rest are turned down. Where none does, every share is 1.
    """
    from scipy.stats import t as student

    averaging = examples.averaging
    with np.errstate(invalid="ignore", divide="ignore"):
        people = (averaging @ np.nan_to_num(values)) / (averaging @ np.isfinite(values))
        depressed = averaging @ examples.labels > 0.5
        classes = [np.ma.masked_invalid(people[rows]) for rows in (depressed, ~depressed)]
        error = np.ma.sqrt(sum(each.var(axis=0, ddof=1) / each.count(axis=0) for each in classes))
        gap = (classes[0].mean(axis=0) - classes[1].mean(axis=0)) / error
    freedom = classes[0].count(axis=0) + classes[1].count(axis=0) - 2
    by_chance = student.isf(_FALSE_LEADS / 2 / max(gap.count(), 1), freedom)
    emphasis = np.fmax((gap.filled(0) / by_chance) ** 2, 1).clip(max=_MOST_EMPHASIS)
    return emphasis / emphasis.max()


class BranchModel(NetworkModel):
    modality: ClassVar[Modality] = "joint"
    summary: ClassVar[str] = (
        "A network with a branch each for the participant's words, voice (MFCC statistics) and "
        "facial action units, joined into one score."
    )
    inputs: ClassVar[str] = (
        "Any of a transcript, audio and OpenFace action units. An input that is missing, too poor, "
        "or of a kind or language that training lacked is left out; with none left, it declines."
    )

    branches: tuple[Branch, ...] = Field(default=BRANCHES, min_length=1)
    attention: bool = False
    multilingual: bool = False
    units: int = Field(default=32, ge=1)
    dropout: float = Field(default=0.3, ge=0, lt=1)

    _network: BranchNetwork

    @property
    def feature_key(self) -> str:
        return "branch_statistics_multilingual" if self.multilingual else "branch_statistics"

    @property
    def _widths(self) -> tuple[int, int, int]:
        text = statistics.text_width(multilingual=self.multilingual)
        return text, statistics.SPEECH_WIDTH, statistics.FACE_WIDTH

    def extract(self, session: Session) -> Features:
        """Every branch's values, whichever are in use, so that the ablations share them."""
        found = {
            branch: statistics.Statistics(np.full(width, np.nan, np.float32), 0)
            for branch, width in zip(BRANCHES, self._widths, strict=True)
        }
        words = statistics.participant_words(session)
        if statistics.readable(words, multilingual=self.multilingual):
            found["text"] = statistics.text_summary(words, multilingual=self.multilingual)
        with suppress(Declined):
            found["speech"] = statistics.speech_summary(session)
        with suppress(Declined):
            found["face"] = statistics.face_summary(session)
        if not any(summary.amount for summary in found.values()):
            raise Declined(
                "There are no readable words, clear speech or facial action units of the "
                "participant's. Add a transcript, audio or an OpenFace file."
            )
        return {
            "amounts": np.array([summary.amount for summary in found.values()], np.float64),
            "language": np.array([zlib.crc32(detect_language(words).encode())]),
            **{branch: summary.values for branch, summary in found.items()},
        }

    def build(self) -> nn.Module:
        return BranchNetwork(self._widths, self.units, self.dropout, self.attention)

    def prepare(self, network: nn.Module, examples: Examples) -> None:
        assert isinstance(network, BranchNetwork)
        present, language, *values = self.collate(examples.features, None)
        labels = torch.tensor(examples.labels)
        # A branch seen in one class only would teach that having it is the sign.
        network.trained = present[labels == 0].any(dim=0) & present[labels == 1].any(dim=0)
        spoken = language[present[:, 0]].unique()[:_MOST_LANGUAGES]
        network.languages[: len(spoken)] = spoken
        read = np.hstack(
            [np.where(present[:, [at]], rows, np.nan) for at, rows in enumerate(values)]
        )
        shares = torch.from_numpy(_emphasis(read, examples)).split(self._widths)
        for scale, rows, share in zip(network.scales, values, shares, strict=True):
            assert isinstance(scale, Standardise)
            scale.learn(rows.numpy())
            scale.gain *= share

    def collate(
        self, rows: Sequence[Features], generator: np.random.Generator | None
    ) -> Sequence[Tensor]:
        amounts, language, *values = (
            np.stack([row[name] for row in rows]) for name in ("amounts", "language", *BRANCHES)
        )
        present = (amounts > 0) & np.isin(BRANCHES, self.branches)
        if generator:
            kept = present & (generator.random(present.shape) >= _BRANCH_DROPOUT)
            present = np.where(kept.any(axis=1, keepdims=True), kept, present)
        return [torch.from_numpy(part) for part in (present, language[:, 0], *values)]

    def _usable(self, features: Features) -> Tensor:
        present, language, *_ = self.collate([features], None)
        return self._network.usable(present, language)[0]

    def weighs_words(self, features: Features) -> bool:
        return bool(self._usable(features)[BRANCHES.index("text")])

    def score(self, features: Features) -> float:
        if not self._usable(features).any():
            raise Declined(
                "The session has no usable input of a kind, and in a language, that this model "
                "was trained on."
            )
        return super().score(features)

    def explain(self, session: Session, features: Features) -> MeasuresExplanation:
        """Each branch that was read. Its push is the score with it less the score without it."""
        present, language, *values = self.collate([features] * (len(BRANCHES) + 1), None)
        present[1:].fill_diagonal_(False)
        with torch.no_grad():
            whole, *without = self._network(present, language, *values).tolist()
        usable = self._usable(features)
        return MeasuresExplanation(
            measures=tuple(
                Measure(
                    name=name, value=features["amounts"][at], unit=unit, push=whole - without[at]
                )
                for at, (name, unit) in enumerate(_SHOWN_AS)
                if usable[at]
            )
        )

    def warm(self) -> None:
        embed(["Ready."], multilingual=self.multilingual)
