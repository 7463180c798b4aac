"""A labelled cohort: who is in it, and where each recording lies."""

import hashlib
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median
from typing import Literal, NamedTuple

from depscreen import __version__
from depscreen.errors import InputError
from depscreen.evaluation.scores import Sex
from depscreen.features.motion.days import MINUTES_A_DAY
from depscreen.intake.unattended import Unattended, read_unattended
from depscreen.io.choices import Choices
from depscreen.io.sources import Source
from depscreen.models.card import Corpus
from depscreen.schema import CareSetting, Conversation
from depscreen.session import Session

Split = Literal["train", "dev", "test"]


class Problem(NamedTuple):
    """Why a participant was skipped."""

    person: str
    reason: str


@dataclass(frozen=True)
class Recording:
    """One session of one person. `severity` is the questionnaire score, NaN if there is none.

    `worn_days` cuts the actigraphy where the corpus says that the watch came off. People of one
    `group`, such as two who talked together, stay in one fold. `measured` stands in for the
    recordings where a corpus publishes only measures.
    """

    person: str
    label: int
    sources: tuple[Source, ...]
    severity: float = math.nan
    sex: Sex = "unknown"
    age: float = math.nan
    split: Split = "train"
    choices: Choices = field(default_factory=Choices)
    worn_days: float | None = None
    group: str = ""
    measured: Mapping[str, float] = field(default_factory=dict)

    @property
    def name(self) -> str:
        """Its first file, by which it is told from the person's other sessions."""
        return self.sources[0].name

    def load(self, cache: Path | None = None, *, face_embedding: bool = False) -> Session:
        return self.trim(self.read(cache, face_embedding=face_embedding).session())

    def read(self, cache: Path | None = None, *, face_embedding: bool = False) -> Unattended:
        """Whatever has to be transcribed or tracked is kept in `cache`."""
        choices = replace(self.choices, one_person=True)  # The cohort says whose files these are.
        if self.measured:
            raise InputError("This corpus publishes measures, not recordings.")
        return read_unattended(self.sources, choices, cache, face_embedding=face_embedding)

    def trim(self, session: Session) -> Session:
        if session.actigraphy and self.worn_days:
            counts = session.actigraphy.counts.iloc[: round(self.worn_days * MINUTES_A_DAY)]
            session = replace(session, actigraphy=replace(session.actigraphy, counts=counts))
        return session

    @property
    def stamp(self) -> str:
        """Names the cached features. It changes with the files and with how they are read."""
        identity = (__version__, self.person, self.sources, self.choices, self.worn_days)
        return hashlib.sha256(repr((identity, self.measured)).encode()).hexdigest()[:24]


@dataclass(frozen=True)
class Cohort:
    """`warnings`, `setting` and `conversation` pass to its models; `notes` are for the user now.

    `unlabelled` has the files of those among the `problems` who lack only a label.
    """

    corpus: Corpus
    recordings: Sequence[Recording]
    problems: tuple[Problem, ...] = ()
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    setting: CareSetting | None = None
    conversation: Conversation | None = None
    unlabelled: Mapping[str, Sequence[Source]] = field(default_factory=dict)

    @classmethod
    def of(cls, corpus: Corpus, found: Sequence[Recording | Problem]) -> "Cohort":
        """Part the usable recordings from the problems, and note the people's age."""
        checked = [
            Problem("A row", "It has no id.")
            if not item.person
            else Problem(item.person, "It has a label but no files.")
            if isinstance(item, Recording) and not item.sources
            else item
            for item in found
        ]
        recordings = [item for item in checked if isinstance(item, Recording)]
        if ages := [item.age for item in recordings if not math.isnan(item.age)]:
            population = f"{corpus.population} Median age {median(ages):.0f}."
            corpus = corpus.model_copy(update={"population": population})
        return cls(
            corpus,
            recordings,
            tuple(item for item in checked if isinstance(item, Problem)),
        )
