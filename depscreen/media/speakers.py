"""Which of two voices said each word, learned from the recording alone.

Neighbouring pieces of speech nearly always share a speaker, so their differences show how much one
voice varies. Two voices show up as a direction in which the whole recording varies far more. But
one person's voice drifts too, most of all between takes, so a narrow split needs a second sign.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.typing import NDArray
from scipy import fft, linalg

from depscreen.features.voice.acoustics import FRAME_S, contours
from depscreen.language.speakers import weigh_sentences
from depscreen.language.tagger import shipped_tagger
from depscreen.media.words import Samples, TimedWord
from depscreen.session import SAMPLE_RATE, Audio

Array = NDArray[np.float64]
Labels = NDArray[np.intp]

# How far apart two voices lie, in standard deviations of a piece, and the more that chance gives
# among few pieces. Both err towards two: taking an interviewer for the participant does more harm
# than offering the user a speaker too many.
_TWO_VOICES_SEPARATION = 3.0
_CHANCE_SEPARATION_PIECES = 40
# Within this much more, a second sign is needed. With three changes, each voice has come back.
_NARROW_MARGIN = 1.25
_OTHER_PITCH_SEMITONES = 2.0
_CHANGES_IN_A_DIALOGUE = 3

_CEPSTRA = 24
_BLOCK_S = 60
_PIECE_FRAMES = 30
_FEWEST_PIECES = 6
_SHRINKAGE_PIECES = 150
_STARTS = 3
_ROUNDS = 6
# The frames of one word are far from independent.
_EVIDENCE_WEIGHT = 0.5
# What a change of speaker costs, in log likelihood.
_COST_AFTER_SENTENCE = 1.0
_COST_AT_PAUSE = 3.0
_COST_WITHIN_PHRASE = 6.0
_PAUSE_S = 0.3
_QUESTION_MARKS = frozenset("?？؟")


class _Voices(NamedTuple):
    """Rows of mean measures, (n, measures), and the count of voiced frames behind each row."""

    means: Array
    frames: Array

    def pieces(self) -> "_Voices":
        """Neighbouring rows pooled into pieces of about `_PIECE_FRAMES`."""
        before = np.cumsum(self.frames) - self.frames
        starts = np.unique(before // _PIECE_FRAMES, return_index=True)[1]
        sums = np.add.reduceat(self.means * self.frames[:, None], starts)
        frames = np.add.reduceat(self.frames, starts)
        return _Voices(sums[frames > 0] / frames[frames > 0, None], frames[frames > 0])


class _Split(NamedTuple):
    """`gain` is the log likelihood won over one voice, less the cost of the changes."""

    labels: Labels
    separation: float
    gain: float
    semitones: float


def tell_apart(samples: Samples, words: Sequence[TimedWord], *, known_two: bool = False) -> Labels:
    """0 or 1 for each word. All are 0 where there seems to be one voice, unless `known_two`."""
    one_voice = np.zeros(len(words), np.intp)
    if not words:
        return one_voice
    voices = _measure(samples, words)
    pieces = voices.pieces()
    if len(pieces.frames) < _FEWEST_PIECES:
        return one_voice
    costs = np.array([_change_cost(*pair) for pair in pairwise(words)])
    splits = [_refine(voices, direction, costs) for direction in _slow_directions(pieces)]
    best = max(filter(None, splits), key=lambda split: split.gain, default=None)
    if best is None:
        return one_voice
    needed = _TWO_VOICES_SEPARATION + _CHANCE_SEPARATION_PIECES / len(pieces.frames)
    margin = best.separation - needed
    two = known_two or margin >= _NARROW_MARGIN or (margin >= 0 and _is_dialogue(best, words))
    return best.labels if two else one_voice


def likeliest_path(evidence: Array, costs: Array) -> Labels:
    """The labels that maximise the summed `evidence` of the 1s, less the `costs` of each change.

    This is Viterbi's algorithm, which for two states needs only the lead of one over the other.
    """
    lead = evidence.tolist()
    for step, cost in enumerate(costs.tolist()):
        lead[step + 1] += min(max(lead[step], -cost), cost)
    labels = (np.array(lead) > 0).astype(np.intp)
    for step in np.flatnonzero(np.abs(lead[:-1]) <= costs)[::-1]:
        labels[step] = labels[step + 1]
    return labels


def _is_dialogue(split: _Split, words: Sequence[TimedWord]) -> bool:
    """Whether the voices differ in pitch or take turns, or something is asked."""
    changes = np.flatnonzero(np.diff(split.labels)) + 1
    if split.semitones >= _OTHER_PITCH_SEMITONES or len(changes) >= _CHANGES_IN_A_DIALOGUE:
        return True
    edges = pairwise([0, *changes, len(words)])
    return _sounds_asked(["".join(word.text for word in words[a:b]) for a, b in edges])


def _sounds_asked(rows: Sequence[str]) -> bool:
    """Whether any sentence is a question, or is worded as an interviewer's would be."""
    tagger = shipped_tagger()
    return any(
        sentence.chance > tagger.threshold or not _QUESTION_MARKS.isdisjoint(sentence.text)
        for row in weigh_sentences(rows, tagger)
        for sentence in row
    )


def _measure(samples: Samples, words: Sequence[TimedWord]) -> _Voices:
    """Each word's mean cepstrum and log pitch, over its voiced frames."""
    bounds_s = np.array([(word.start_s, word.end_s) for word in words])
    log_mel = FeatureExtractor()
    sums = np.zeros((len(words), _CEPSTRA + 2))
    for start in range(0, len(samples), _BLOCK_S * SAMPLE_RATE):
        block = samples[start : start + _BLOCK_S * SAMPLE_RATE]
        heard = contours(Audio(block, spans=np.array([[0.0, _BLOCK_S]])))
        voiced = ~np.isnan(heard.pitch_hz)
        times_s, pitch_hz = heard.times_s[voiced], heard.pitch_hz[voiced]
        if len(times_s):
            bands = log_mel(block).T[np.rint(times_s / FRAME_S).astype(int)]
            cepstra = fft.dct(bands, norm="ortho")[:, :_CEPSTRA]
            frames = np.column_stack([cepstra, np.log(pitch_hz), np.ones(len(times_s))])
            running = np.pad(frames.cumsum(axis=0), ((1, 0), (0, 0)))
            first, last = np.searchsorted(times_s + start / SAMPLE_RATE, bounds_s).T
            sums += running[last] - running[first]
    return _Voices(sums[:, :-1] / np.maximum(sums[:, -1:], 1), sums[:, -1])


def _change_cost(word: TimedWord, following: TimedWord) -> float:
    if word.ends_sentence:
        return _COST_AFTER_SENTENCE
    paused = following.start_s - word.end_s > _PAUSE_S or word.ends_clause
    return _COST_AT_PAUSE if paused else _COST_WITHIN_PHRASE


def _covariance(deviations: _Voices) -> Array:
    """One frame's covariance, drawn towards its diagonal where there are few pieces."""
    count, measures = deviations.means.shape
    full = deviations.means.T * deviations.frames @ deviations.means / count
    share = _SHRINKAGE_PIECES / (_SHRINKAGE_PIECES + count)
    return (1 - share) * full + np.eye(measures) * (share * np.diag(full) + 1e-9)


def _slow_directions(pieces: _Voices) -> Array:
    """The directions that vary most over the recording for how little they vary piece to piece."""
    pair_frames = 1 / (1 / pieces.frames[1:] + 1 / pieces.frames[:-1])
    within = _covariance(_Voices(np.diff(pieces.means, axis=0), pair_frames))
    overall = np.cov(pieces.means.T, aweights=pieces.frames)
    return linalg.eigh(overall, within)[1].T[-_STARTS:]


def _refine(voices: _Voices, direction: Array, costs: Array) -> _Split | None:
    """Label the words and fit a linear discriminant in turn. None where one voice takes all."""
    pieces = voices.pieces()
    low, high = np.percentile(pieces.means @ direction, [10, 90])
    for _ in range(_ROUNDS):
        log_ratios = voices.frames * (high - low) * (voices.means @ direction - (high + low) / 2)
        labels = likeliest_path(_EVIDENCE_WEIGHT * log_ratios, costs)
        weights = voices.frames * np.array([labels == 0, labels == 1])
        frames = weights.sum(axis=1)
        if frames.min() < _PIECE_FRAMES:
            return None
        centres = weights @ voices.means / frames[:, None]
        within = _covariance(_Voices(voices.means - centres[labels], voices.frames).pieces())
        direction = np.linalg.solve(within, centres[1] - centres[0])
        direction /= np.sqrt(direction @ within @ direction)
        low, high = centres @ direction
    separation = (high - low) * np.sqrt(_PIECE_FRAMES)
    gain = len(pieces.frames) / 2 * np.log1p(np.prod(frames / frames.sum()) * separation**2)
    gain -= costs[np.diff(labels) != 0].sum()
    semitones = 12 * np.ptp(centres[:, -1]) / np.log(2)
    return _Split(labels, float(separation), float(gain), float(semitones))
