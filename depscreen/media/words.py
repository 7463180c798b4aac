"""Timed words from sound: a speech detector first, then Whisper on the speech alone."""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from ctranslate2 import StorageView
from faster_whisper import WhisperModel
from faster_whisper.audio import pad_or_trim
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_compression_ratio, merge_punctuations
from faster_whisper.vad import VadOptions, get_speech_timestamps
from numpy.typing import NDArray

from depscreen.media.whisper_model import WORKERS, load_whisper
from depscreen.progress import Progress, silent
from depscreen.session import SAMPLE_RATE

Samples = NDArray[np.float32]
Spans = list[tuple[int, int]]
"""The first sample of each stretch, and the one after its last."""

_WINDOW_S = 30
_BATCH_WINDOWS = 6
_DETECTION_BLOCK = 600 * SAMPLE_RATE
_DETECTION = VadOptions(
    min_speech_duration_ms=100, max_speech_duration_s=_WINDOW_S - 1, min_silence_duration_ms=160
)
_LOUD_PERCENTILE = 99.9
_LOUD_LEVEL = 0.5
_QUIETEST_LEVEL = 1e-3
# Accented or very short English is often given to another language by a narrow margin.
_ENGLISH_PRIOR = 5.0
# Whisper's own limits for text that loops, and for a window without speech.
_LOOPING_COMPRESSION = 2.4
_NO_SPEECH_PROBABILITY = 0.6
_DOUBTFUL_LOG_PROBABILITY = -1.0
_NOT_FULL_STOPS = ("...", "Dr.", "Mr.", "Mrs.", "Ms.", "St.")
_OPENING_MARKS = "\"'“¿([{-"
_CLOSING_MARKS = "\"'.。,，!！?？:：”)]}、"


class TimedWord(NamedTuple):
    """`text` keeps its punctuation, and its leading space in languages that write one."""

    text: str
    start_s: float
    end_s: float

    @property
    def ends_sentence(self) -> bool:
        text = self.text.strip().rstrip("\"'”)")
        return text.endswith(tuple(".?!。？！")) and not text.endswith(_NOT_FULL_STOPS)

    @property
    def ends_clause(self) -> bool:
        return self.text.endswith((",", "，"))


def find_speech(samples: Samples) -> Spans:
    """The stretches of speech, a little padded, each short enough for one Whisper window."""
    return [
        (offset + span["start"], offset + span["end"])
        for offset in range(0, len(samples), _DETECTION_BLOCK)
        for span in get_speech_timestamps(
            _levelled(samples[offset : offset + _DETECTION_BLOCK]), _DETECTION
        )
    ]


def hear_words(samples: Samples, *, progress: Progress = silent) -> list[TimedWord]:
    """The words in order. Whisper is neither run nor downloaded where there is no speech."""
    windows = _pack(find_speech(samples))
    if not windows:
        return []
    model = load_whisper(progress)
    count = min(len(windows), WORKERS * math.ceil(len(windows) / (WORKERS * _BATCH_WINDOWS)))
    batches = [[windows[i] for i in part] for part in np.array_split(range(len(windows)), count)]
    words: list[TimedWord] = []
    progress("Writing down the words", 0.0)
    pool = ThreadPoolExecutor(WORKERS)
    try:
        for done, heard in enumerate(pool.map(lambda b: _hear(model, samples, b), batches), 1):
            words += heard
            progress("Writing down the words", done / count)
    finally:
        # A page that is closed or rerun stops its work by raising from `progress`.
        pool.shutdown(wait=False, cancel_futures=True)
    return words


def _levelled(samples: Samples) -> Samples:
    """At one loudness, so that a distant microphone loses no words."""
    loud = float(np.percentile(np.abs(samples[::7]), _LOUD_PERCENTILE))
    return np.clip(samples * (_LOUD_LEVEL / max(loud, _QUIETEST_LEVEL)), -1, 1)


def _pack(speech: Spans) -> list[Spans]:
    """Consecutive stretches, grouped to fill Whisper's windows without the silence between."""
    windows: list[Spans] = []
    room = 0
    for start, end in speech:
        if end - start > room:
            windows.append([])
            room = _WINDOW_S * SAMPLE_RATE
        windows[-1].append((start, end))
        room -= end - start
    return windows


def _hear(model: WhisperModel, samples: Samples, windows: Sequence[Spans]) -> list[TimedWord]:
    """One batch. Only decoding gains from a batch: the other steps would just need more memory."""
    spectra = [
        model.feature_extractor(_levelled(np.concatenate([samples[a:b] for a, b in window])))
        for window in windows
    ]
    encodings = [model.encode(pad_or_trim(spectrum)) for spectrum in spectra]
    batch = StorageView.from_array(np.concatenate(encodings))
    language = _language(model.model.detect_language(batch))
    tokenizer = Tokenizer(model.hf_tokenizer, True, "transcribe", language)
    words = []
    for window, spectrum, encoding, tokens in zip(
        windows, spectra, encodings, _decode(model, tokenizer, batch), strict=True
    ):
        frames = min(spectrum.shape[1], model.feature_extractor.nb_max_frames)
        (timed,) = model.find_alignment(tokenizer, [tokens], encoding, frames)
        merge_punctuations(timed, _OPENING_MARKS, _CLOSING_MARKS)
        words += [
            _place(TimedWord(word["word"], word["start"], word["end"]), window)
            for word in timed
            if any(map(str.isalnum, word["word"]))
        ]
    return words


def _language(guesses: Sequence[Sequence[tuple[str, float]]]) -> str:
    """The likeliest language over a batch, from each window's tokens such as `<|en|>`."""
    windows = [dict(guess) for guess in guesses]
    totals = {token: sum(window[token] for window in windows) for token in windows[0]}
    totals["<|en|>"] *= _ENGLISH_PRIOR
    return max(totals, key=totals.__getitem__).strip("<|>")


def _decode(model: WhisperModel, tokenizer: Tokenizer, batch: StorageView) -> list[list[int]]:
    """Each window's text tokens: greedy, and again with repeats barred where the text loops."""
    prompts = [model.get_prompt(tokenizer, [], without_timestamps=True)] * batch.shape[0]

    def generate(**options: object) -> list[list[int]]:
        results = model.model.generate(
            batch, prompts, beam_size=1, return_scores=True, return_no_speech_prob=True, **options
        )
        return [
            []
            if result.no_speech_prob > _NO_SPEECH_PROBABILITY
            and result.scores[0] < _DOUBTFUL_LOG_PROBABILITY
            else [token for token in result.sequences_ids[0] if token < tokenizer.eot]
            for result in results
        ]

    tokens = generate()
    loops = [get_compression_ratio(tokenizer.decode(t)) > _LOOPING_COMPRESSION for t in tokens]
    if not any(loops):
        return tokens
    again = generate(no_repeat_ngram_size=4, repetition_penalty=1.1)
    return [new if loop else old for old, new, loop in zip(tokens, again, loops, strict=True)]


def _place(word: TimedWord, window: Spans) -> TimedWord:
    """A word timed within its window, moved to the recording's clock and kept to one stretch.

    Whisper starts a word where the one before it ends, so the end says more of where it lies.
    """
    spans_s = np.array(window) / SAMPLE_RATE
    ends_s = np.cumsum(spans_s[:, 1] - spans_s[:, 0])
    anchor_s = max((word.start_s + word.end_s) / 2, word.end_s - 0.15)
    stretch = min(int(np.searchsorted(ends_s, anchor_s)), len(window) - 1)
    shift_s = spans_s[stretch, 1] - ends_s[stretch]
    start_s, end_s = np.clip([word.start_s + shift_s, word.end_s + shift_s], *spans_s[stretch])
    return TimedWord(word.text, round(float(start_s), 2), round(float(end_s), 2))
