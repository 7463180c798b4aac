"""Several clips of one interview, laid end to end on one clock with their transcripts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from depscreen.intake.spans import Spans, as_spans, spans_of
from depscreen.io.parts import Script, Sound
from depscreen.io.transcripts.names import without_speaker
from depscreen.io.transcripts.times import in_spoken_order, shifted, without_times
from depscreen.session import Audio, Transcript, Turn

P = TypeVar("P")

_CONTENT = re.compile(
    r"[ _.-]?(transcript|audio|video|openface.*|clnf_\w+|aus?|gaze|pose)$|\.(wav|mp[34]|m4a)$"
)
CLIP_NUMBER = re.compile(
    r"(?i)(?<![a-z])(part|clip|take|segment|answer|question|week|q)[ _-]?\d+|^\d\d?$"
)


class Named(NamedTuple, Generic[P]):
    """A part, with the name of the file that it came from."""

    name: str
    part: P


@dataclass(frozen=True, eq=False)
class Clip:
    """Where one audio file lies in the joined recording, and the turns that belong to it."""

    name: str
    start_s: float
    end_s: float
    turns: range


@dataclass(frozen=True, eq=False)
class Timeline:
    """The joined recording and transcript. `clips` index the transcript's turns."""

    audio: Audio | None
    scrubbed: Spans
    transcript: Transcript | None
    clips: tuple[Clip, ...]


def clip_key(name: str) -> str:
    """What the names of one clip's files have in common: `b` for `b.wav` and `b_transcript.csv`."""
    path = PurePosixPath(name.casefold())
    stem = without_speaker(_CONTENT.sub("", path.stem))
    return stem or path.parent.name


def series(name: str) -> str:
    """What the clips of one interview have in common: `a` for `a_part1.vtt` and `a_part2.vtt`."""
    return re.sub(r"[\W_]+", "", CLIP_NUMBER.sub("", clip_key(name)))


def lay_out(recordings: Sequence[Named[Sound]], scripts: Sequence[Named[Script]]) -> Timeline:
    """Join clips in the order given, moving each transcript to where its audio starts."""
    lengths_s = [recording.audio.duration_s for _, recording in recordings]
    edges_s = np.concatenate([[0.0], np.cumsum(lengths_s)]).tolist()
    conversations = _conversations(scripts)
    keys = _pair([clip_key(name) for name, _ in recordings], scripts, conversations)
    turns: list[Turn] = []
    clips = []
    if keys is None:
        turns = conversations.popitem()[1]
        clips = [Clip(recordings[0].name, 0.0, edges_s[-1], range(len(turns)))]
    for (name, _), key, start_s, end_s in zip(
        recordings, keys or [], edges_s, edges_s[1:], strict=False
    ):
        own = [shifted(turn, start_s) for turn in conversations.pop(key, [])]
        clips.append(Clip(name, start_s, end_s, range(len(turns), len(turns) + len(own))))
        turns += own
    for rest in conversations.values():
        turns += without_times(rest) if recordings else _after(turns, rest)
    asides = [aside for _, script in scripts for aside in script.transcript.asides]
    if len(scripts) > 1 or len(clips) > 1:  # Their times are on the clocks of their own files.
        asides = without_times(asides)
    inferred = any(script.transcript.roles_inferred for _, script in scripts)
    scrubbed = [part.scrubbed + at_s for (_, part), at_s in zip(recordings, edges_s, strict=False)]
    return Timeline(
        _join_audio([recording.audio for _, recording in recordings]) if recordings else None,
        np.concatenate([as_spans([]), *scrubbed]),
        Transcript(tuple(turns), inferred, tuple(asides)) if turns else None,
        tuple(clips),
    )


def _conversations(scripts: Sequence[Named[Script]]) -> dict[str, list[Turn]]:
    """The turns of each clip. Timed files of one speaker each are woven into one conversation."""
    conversations: dict[str, list[Turn]] = {}
    solos: dict[str, set[str | None]] = {}
    for name, script in scripts:
        turns = list(script.transcript.turns)
        speakers = {turn.speaker for turn in turns}
        key = clip_key(name)
        if len(speakers) == 1 and None not in speakers and script.transcript.timed:
            if key not in solos:
                key = next(
                    (
                        other
                        for other in solos
                        if not solos[other] & speakers and _alike(other, key)
                    ),
                    key,
                )
            solos[key] = solos.get(key, set()) | speakers
            conversations[key] = in_spoken_order(conversations.get(key, []) + turns)
        else:
            earlier = conversations.setdefault(key, [])
            earlier += _after(earlier, turns)
    return conversations


def _alike(first: str, second: str) -> bool:
    """Whether two names could be of one conversation: `ann` and `bob`, not `part1` and `part2`."""
    numbers = [
        re.findall(r"\d+", re.sub(r"(speaker|spk)\W?\d+", "", key)) for key in (first, second)
    ]
    return numbers[0] == numbers[1]


def _pair(
    keys: list[str], scripts: Sequence[Named[Script]], conversations: dict[str, list[Turn]]
) -> list[str] | None:
    """The conversation of each recording, or None where one transcript covers them all."""
    if not keys or not conversations:
        return keys
    by_name = not conversations.keys().isdisjoint(keys)
    timed = [key for key, turns in conversations.items() if len(spans_of(turns))]
    if len(conversations) == len(timed) == 1 and (scripts[0].part.whole or not by_name):
        return None
    if by_name:
        return keys
    for candidates in (list(conversations), timed):
        if len(candidates) == len(keys):
            return candidates
    return keys


def _after(earlier: list[Turn], turns: list[Turn]) -> list[Turn]:
    """Turns whose clock starts afresh, moved behind the earlier ones."""
    end_s = max((turn.end_s or 0.0 for turn in earlier), default=0.0)
    start_s = min((turn.start_s for turn in turns if turn.start_s is not None), default=end_s)
    return turns if start_s >= end_s else [shifted(turn, end_s) for turn in turns]


def _join_audio(clips: Sequence[Audio]) -> Audio:
    if len(clips) == 1:
        return clips[0]
    pairs = [clip.channels for clip in clips if clip.channels is not None]
    lengths = [len(clip.samples) for clip in clips]
    return Audio(
        np.concatenate([clip.samples for clip in clips]),
        channels=np.concatenate(pairs, axis=1) if len(pairs) == len(clips) else None,
        source_rate=min(clip.source_rate for clip in clips),
        clipped_share=float(np.average([clip.clipped_share for clip in clips], weights=lengths)),
        scrubbed_s=sum(clip.scrubbed_s for clip in clips),
    )
