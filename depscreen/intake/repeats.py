"""Parts that say again what another file says, and so must not count twice."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import PurePosixPath
from typing import Any

import numpy as np

from depscreen.intake.clips import Named, clip_key, series
from depscreen.io.parts import Activity, FaceEmbedding, FaceRows, Part, Script, Sound
from depscreen.io.transcripts.names import known_role, speaker_in_name
from depscreen.io.transcripts.times import without_times
from depscreen.session import FaceImages, Transcript, Turn

_SAME_WORDING = 0.8
_FEWEST_WORDS = 8
_SAME_LENGTH_S = 0.25
_SAME_LOUDNESS = 0.98
_FEWEST_STEPS = 8
_LEAST_VARIATION = 0.1
_ENVELOPE_STEP = 4_000
_LOSSLESS = (".wav", ".flac", ".aif", ".aiff")


def find_repeats(parts: Sequence[Named[Part]]) -> dict[int, str]:
    """Why each repeated part is left out, by its position. The fullest of each set is kept."""
    kept: list[Named[Part]] = []
    reasons = {}
    for index in sorted(range(len(parts)), key=lambda index: _rank(parts[index])):
        this = parts[index]
        rivals = (other for other in kept if type(other.part) is type(this.part))
        found = (_repeats(this, other) for other in rivals if other.name != this.name)
        if reason := next(filter(None, found), None):
            reasons[index] = reason
        else:
            kept.append(this)
    return reasons


def unrepeated(skipped: Sequence[Script], used: Sequence[Script]) -> list[Turn]:
    """What only the skipped transcripts say, less their interviewers' words, without its times."""
    if not skipped:
        return []
    known = _spaced(word for script in used for word in script.words)
    said = {aside.text for script in used for aside in script.transcript.asides}
    fresh = []
    for script in skipped:
        fresh += [aside for aside in script.transcript.asides if aside.text not in said]
        for turn in script.transcript.turns:
            repeated = not turn.text or _spaced(_words(turn)) in known
            if not repeated and known_role(turn.speaker or "") != "interviewer":
                fresh.append(turn)
    return without_times(fresh)


def _words(turn: Turn) -> list[str]:
    return Script(Transcript((turn,))).words


def _spaced(words: Iterable[str]) -> str:
    return f" {' '.join(words)} "


def _rank(named: Named[Part]) -> tuple[float, ...]:
    """A sort key under which the part to keep comes first."""
    name, part = named
    if isinstance(part, Script):
        return _is_notes(name), -len(part.speakers), -part.transcript.timed, -len(part.words)
    if isinstance(part, Sound):
        lossy = PurePosixPath(name).suffix.lower() not in _LOSSLESS
        return _is_interviewers(name), part.from_video, lossy
    return (-len(part.columns),) if isinstance(part, FaceRows) else ()


def _repeats(this: Named[Any], kept: Named[Any]) -> str | None:
    if isinstance(this.part, Script):
        if _is_notes(this.name) and not _is_notes(kept.name):
            return f"Notes, not the participant's words; {kept.name} is the transcript"
        if _same_words(this, kept):
            return f"The same transcript as {kept.name}"
        return f"It names no speaker; {kept.name} is the transcript" if _stray(this, kept) else None
    if isinstance(this.part, Sound):
        if _is_interviewers(this.name) and not _is_interviewers(kept.name):
            return f"The interviewer's microphone; {kept.name} is used"
        if this.part.from_video and not kept.part.from_video:
            return f"Its sound is left out in favour of {kept.name}"
        return f"The same recording as {kept.name}" if _same_sound(this.part, kept.part) else None
    return f"The same content as {kept.name}" if _same_values(this.part, kept.part) else None


def _is_notes(name: str) -> bool:
    return bool(re.search(r"(?i)(^|[\W_])notes?$", PurePosixPath(name).stem))


def _stray(this: Named[Script], kept: Named[Script]) -> bool:
    """Whether it is prose of unknown authorship, lying beside a dialogue of another name."""
    prose = not this.part.speakers and not this.part.transcript.timed
    return prose and len(kept.part.speakers) > 1 and series(this.name) != series(kept.name)


def _is_interviewers(name: str) -> bool:
    return known_role(speaker_in_name(name) or "") == "interviewer"


def _same_words(this: Named[Script], kept: Named[Script]) -> bool:
    """Whether nearly all word pairs of one transcript, and of each speaker, are in the other.

    Two interviews may share all their questions and still differ in a short answer.
    """
    words, others = this.part.words, kept.part.words
    if len(words) < _FEWEST_WORDS:  # Two short answers, to different questions, may well agree.
        return words == others and clip_key(this.name) == clip_key(kept.name)
    said: dict[str | None, list[tuple[str, str]]] = defaultdict(list)
    for turn in this.part.transcript.turns:
        said[turn.speaker] += pairwise(_words(turn))
    known = Counter(pairwise(others))
    return all(
        (Counter(pairs) & known).total() >= _SAME_WORDING * len(pairs)
        for pairs in (list(pairwise(words)), *said.values())
    )


def _same_sound(this: Sound, kept: Sound) -> bool:
    """Whether two recordings have one length and rise and fall together, in whatever encoding."""
    first, second = this.audio.samples, kept.audio.samples
    if abs(this.audio.duration_s - kept.audio.duration_s) > _SAME_LENGTH_S:
        return False
    if np.array_equal(first, second):
        return True
    steps = min(len(first), len(second)) // _ENVELOPE_STEP
    blocks = (
        samples[: steps * _ENVELOPE_STEP].reshape(steps, _ENVELOPE_STEP)
        for samples in (first, second)
    )
    one, other = (np.sqrt(np.einsum("ij,ij->i", block, block)) for block in blocks)
    if steps < _FEWEST_STEPS or any(
        level.std() <= _LEAST_VARIATION * level.mean() for level in (one, other)
    ):
        return False
    return bool(np.corrcoef(one, other)[0, 1] > _SAME_LOUDNESS)


def _same_values(this: Part, kept: Part) -> bool:
    if isinstance(this, FaceRows) and isinstance(kept, FaceRows):
        if not this.columns or not set(this.columns) <= set(kept.columns):
            return not this.columns and not kept.columns and _equal(this.landmarks, kept.landmarks)
        positions = [kept.columns.index(column) for column in this.columns]
        return len(this.values) == len(kept.values) and _equal(
            this.values, kept.values[:, positions]
        )
    if isinstance(this, Activity) and isinstance(kept, Activity):
        return this.actigraphy.counts.equals(kept.actigraphy.counts)
    if isinstance(this, FaceImages) and isinstance(kept, FaceImages):
        return _equal(this.crops, kept.crops)
    if isinstance(this, FaceEmbedding) and isinstance(kept, FaceEmbedding):
        return _equal(this.values, kept.values)
    return this == kept


def _equal(first: np.ndarray | None, second: np.ndarray | None) -> bool:
    return (
        first is not None and second is not None and np.array_equal(first, second, equal_nan=True)
    )
