"""Who said what, going by the wording alone."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from depscreen.language.second_opinion import shipped_opinions
from depscreen.language.sentences import cuts, lacks_stops, punctuated_edges
from depscreen.language.tagger import Tagger, shipped_tagger
from depscreen.language.turn_taking import in_turns
from depscreen.session import Role, Turn

_LEAST_ENDING = 0.2
_NEAR_CERTAIN = 0.97
_ASKS = re.compile(r"(?i)\?\W*$|\b(?:do|did|are|were|have|can|could|would) you\b")
_ABOUT_SELF = re.compile(r"(?i)\b(?:i|im|ive|me|my|myself)\b")
_CLEAR_LEAD = 0.2


class Weighed(NamedTuple):
    """Words of one row, and the chance that the interviewer says them."""

    text: str
    chance: float


class Piece(NamedTuple):
    """One speaker's part of a row. The interviewer's is `doubtful` unless plainly a question."""

    role: Role
    doubtful: bool
    text: str


def split_rows(rows: Sequence[str]) -> list[list[Piece]]:
    """Each row of a transcript without speakers, in runs of one speaker's words."""
    tagger = shipped_opinions()
    weighed = weigh_sentences(rows, tagger)
    chances = np.array([sentence.chance for row in weighed for sentence in row])
    starts_row = np.array([place == 0 for row in weighed for place in range(len(row))])
    asked = iter(in_turns(chances, starts_row) > tagger.threshold)
    splits = [
        [
            Piece(*verdict, " ".join(sentence.text for sentence in run))
            for verdict, run in groupby(row, key=lambda one: _verdict(one, next(asked)))
        ]
        for row in weighed
    ]
    places = [place for row in splits for place, one in enumerate(row) if one.role == "interviewer"]
    if len(places) == 1 and places[0]:  # A lone question after one's own words is rhetorical.
        return [[Piece("participant", False, row)] if row else [] for row in rows]
    if (last := next(filter(None, reversed(splits)), None)) and last[-1].role == "interviewer":
        last[-1] = last[-1]._replace(doubtful=True)  # Nobody answers it.
    return splits


def weigh_sentences(rows: Sequence[str], tagger: Tagger) -> list[list[Weighed]]:
    """The sentences of each row, read in the light of all the rows."""
    chances = tagger.chances(rows)
    weighed, offset = [], 0
    for words in map(str.split, rows):
        interviewer, ending = (values[offset : offset + len(words)] for values in chances)
        edges = [0]
        for start, end in pairwise(punctuated_edges(words)):
            if lacks_stops(words[start:end]):
                edges += [start + cut for cut in cuts(ending[start:end], _LEAST_ENDING)]
            edges.append(end)
        weighed.append(
            [
                Weighed(" ".join(words[start:end]), float(interviewer[start:end].mean()))
                for start, end in pairwise(edges)
            ]
        )
        offset += len(words)
    return weighed


def weigh_turns(turns: Sequence[Turn]) -> list[float]:
    """For each turn, the chance that the interviewer says it, whatever its speaker is called."""
    lengths = [len(turn.text.split()) for turn in turns]
    chances = shipped_tagger().chances([turn.text for turn in turns]).interviewer
    parts = np.split(chances, np.cumsum(lengths))[:-1]
    return [float(part.mean()) if len(part) else 0.0 for part in parts]


def likeliest_participant(turns: Sequence[Turn], among: Iterable[str]) -> str | None:
    """Which of these speakers talks most like a participant, if one clearly does."""
    chances = weigh_turns(turns)
    ranked = []
    for speaker in among:
        words = [len(turn.text.split()) * (turn.speaker == speaker) for turn in turns]
        if any(words):
            ranked.append((np.average(chances, weights=words), speaker))
    if len(ranked) < 2:
        return None
    (least, speaker), (next_least, _), *_ = sorted(ranked)
    return speaker if next_least - least >= _CLEAR_LEAD else None


def _verdict(sentence: Weighed, is_interviewers: bool) -> tuple[Role, bool]:
    """Only its own wording can put a sentence beyond doubt, and not its place among the rows."""
    if not is_interviewers:
        return "participant", False
    plain = _ASKS.search(sentence.text) and not _ABOUT_SELF.search(sentence.text)
    return "interviewer", not (plain and sentence.chance >= _NEAR_CERTAIN)
