"""A cohort once it has been read: a row a recording, with its label and its cached features."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from depscreen.cohorts.cohort import Cohort, Problem, Recording
from depscreen.features.inputs import Inputs
from depscreen.models.card import Corpus, Limits
from depscreen.schema import Conversation, Modality, Stored
from depscreen.session import OPENFACE
from depscreen.training.cache import CacheFolder

_DISTINCTIVE_WORDS = 200


class Overview(Stored):
    """What one recording holds. `digests` recognise it whole, trimmed or in part."""

    inputs: Inputs
    modalities: tuple[Modality, ...]
    landmarks: bool
    invented: bool
    digest: str
    digests: tuple[str, ...]
    conversation: Conversation | None = None
    review: str = ""

    @property
    def tracker(self) -> str:
        """A corpus that publishes only measures of the face took them with OpenFace."""
        face = self.inputs.face
        return face.tracker if face else OPENFACE * ("face_measures" in self.modalities)

    @property
    def distinctive(self) -> bool:
        """Whether two people could not have given it by chance, as they could a short answer."""
        words = self.inputs.transcript.participant_words if self.inputs.transcript else 0
        return words >= _DISTINCTIVE_WORDS or bool(set(self.modalities) - {"text", "joint"})


@dataclass(frozen=True, eq=False)
class Table:
    """The readable recordings of a cohort, a row each."""

    cohort: Cohort
    recordings: Sequence[Recording]
    entries: Sequence[CacheFolder]
    overviews: Sequence[Overview]
    problems: tuple[Problem, ...]

    def column(self, field: str) -> NDArray[np.generic]:
        return np.array([getattr(recording, field) for recording in self.recordings])

    @cached_property
    def people(self) -> NDArray[np.int64]:
        return np.unique(self.column("person"), return_inverse=True)[1]

    @cached_property
    def groups(self) -> NDArray[np.int64]:
        """Who must share a fold."""
        names = [recording.group or recording.person for recording in self.recordings]
        return np.unique(names, return_inverse=True)[1]

    @cached_property
    def labels(self) -> NDArray[np.int64]:
        return self.column("label").astype(np.int64)

    @property
    def severity(self) -> NDArray[np.float64]:
        return self.column("severity").astype(float)

    @property
    def corpus(self) -> Corpus:
        """The cohort's own account of itself, unless its sessions are marked as invented."""
        corpus = self.cohort.corpus
        if not any(overview.invented for overview in self.overviews):
            return corpus
        return Corpus(
            name="Simulated cohort",
            outcome="a simulated label",
            population="Simulated people, with a planted effect. No figure from them is accuracy.",
            terms="MIT, like the code",
            kind="simulated",
            scale=corpus.scale,
        )

    def corpus_for(self, modality: Modality) -> Corpus:
        """A site's own words are taken as typed where none has a time, a question or a voice."""
        corpus, inputs = self.corpus, [overview.inputs for overview in self.overviews]
        if corpus.public or modality not in ("text", "joint"):
            return corpus
        words = [each.transcript for each in inputs if each.transcript]
        spoken = any(each.audio for each in inputs) or any(each.spoken for each in words)
        return corpus.model_copy(update={"typed": bool(words) and not spoken})

    @property
    def language(self) -> str | None:
        """The commonest language of the transcripts."""
        transcripts = (overview.inputs.transcript for overview in self.overviews)
        languages = Counter(summary.language for summary in transcripts if summary)
        return languages.most_common(1)[0][0] if languages else None

    def limits(self, modality: Modality) -> Limits:
        """Where a model calibrated on these people counts: on input of the kind that they gave."""
        limits = Limits(setting=self.cohort.setting)
        if modality in ("text", "motion"):
            return limits
        overviews = list(compress(self.overviews, self.supplied(modality)))
        stated = {overview.conversation for overview in overviews}
        trackers = {overview.tracker for overview in overviews} - {""}
        kind = {
            "conversation": self.cohort.conversation
            or (stated.pop() if len(stated) == 1 else None),
            "presumed": not self.cohort.conversation,
            "trackers": () if modality == "speech" else tuple(sorted(trackers)),
        }
        return limits.model_copy(update=kind)

    def digests(self, rows: NDArray[np.bool_]) -> set[str]:
        return {each for overview in compress(self.overviews, rows) for each in overview.digests}

    def where(self, rows: Sequence[bool]) -> "Table":
        return replace(
            self,
            recordings=list(compress(self.recordings, rows)),
            entries=list(compress(self.entries, rows)),
            overviews=list(compress(self.overviews, rows)),
        )

    def supplied(self, modality: Modality) -> NDArray[np.bool_]:
        return np.array([modality in overview.modalities for overview in self.overviews])

    def usable(self, key: str) -> NDArray[np.bool_]:
        return np.array([entry.has_features(key) for entry in self.entries])

    def entries_with(self, key: str) -> list[CacheFolder | None]:
        return [entry if entry.has_features(key) else None for entry in self.entries]
