"""Speech-like sound for simulated people: hummed vowels with the rhythm and melody of talk."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from depscreen.session import SAMPLE_RATE, Audio, Transcript

_TAIL_S = 0.5
_CYCLE = 1024
"""Samples in the stored cycle of a vowel."""
_FORMANTS_HZ = np.array(
    [(730, 1100, 2450), (530, 1850, 2500), (300, 2250, 3000), (570, 850, 2400), (330, 900, 2250)]
)
_FORMANT_WIDTH_HZ = 110.0
_HIGHEST_HARMONIC_HZ = 4000.0
_MELODY_STEP_S = 0.18
_DECLINATION_SEMITONES = 1.5
"""How far the pitch falls over a turn."""


@dataclass(frozen=True)
class _Speaker:
    pitch_hz: float
    pitch_spread_semitones: float
    syllable_s: float
    pause_chance: float
    pause_s: float
    stress_db: float
    level: float
    vowels: NDArray[np.float32]


def simulate_voice(
    generator: np.random.Generator, transcript: Transcript, *, severity: float, female: bool
) -> Audio:
    """A recording of both roles' timed turns, with the participant's spans set.

    As `severity` rises from 0 (typically well) to 1.5 (typically depressed), the participant's
    pitch narrows, syllables lengthen, and pauses grow longer and more frequent. Pace, the number
    of pauses and the spreads of pitch and loudness follow NEVIA's people.
    """
    speakers = {
        "participant": _speaker(generator, severity, female),
        "interviewer": _speaker(generator, 0.0, bool(generator.integers(2))),
    }
    turns = [
        (turn.role, turn.start_s, turn.end_s)
        for turn in transcript.turns
        if turn.role and turn.start_s is not None and turn.end_s is not None
    ]
    length = round((max((end for *_, end in turns), default=0.0) + _TAIL_S) * SAMPLE_RATE)
    samples = generator.standard_normal(length, dtype=np.float32)
    samples *= 10 ** (generator.uniform(-59, -43) / 20)
    for role, start_s, end_s in turns:
        start, end = round(start_s * SAMPLE_RATE), round(end_s * SAMPLE_RATE)
        if end > start:
            samples[start:end] += _utterance(generator, speakers[role], end - start)
    spans = [(start, end) for role, start, end in turns if role == "participant"]
    return Audio(np.clip(samples, -1, 1, out=samples), np.array(spans, float).reshape(-1, 2))


def _speaker(generator: np.random.Generator, severity: float, female: bool) -> _Speaker:
    def vary(typical: float, spread: float, effect: float = 0.0) -> float:
        return typical * float(np.exp(effect * severity + generator.normal(0, spread)))

    pitch_hz = vary(205.0 if female else 115.0, 0.11)
    return _Speaker(
        pitch_hz=pitch_hz,
        pitch_spread_semitones=vary(4.0 if female else 3.3, 0.25, -0.15),
        syllable_s=vary(0.256, 0.15, 0.08),
        pause_chance=vary(0.19, 0.2, 0.12),
        pause_s=vary(0.5, 0.2, 0.12),
        stress_db=vary(3.5, 0.2, -0.06),
        level=vary(0.07, 0.3),
        vowels=_vowel_cycles(pitch_hz, vary(1.15 if female else 1.0, 0.04)),
    )


def _vowel_cycles(pitch_hz: float, formant_scale: float) -> NDArray[np.float32]:
    """One cycle of each vowel at unit power, shape (vowels, `_CYCLE`)."""
    harmonics = np.arange(1, int(_HIGHEST_HARMONIC_HZ / pitch_hz))
    offsets = harmonics * pitch_hz - formant_scale * _FORMANTS_HZ[..., None]
    resonance = (1 / (1 + (offsets / _FORMANT_WIDTH_HZ) ** 2)).sum(axis=1)
    cycles = np.fft.irfft(np.pad(-1j * (0.2 + resonance) / harmonics, ((0, 0), (1, 0))), _CYCLE)
    return (cycles / cycles.std(axis=1, keepdims=True)).astype(np.float32)


def _utterance(
    generator: np.random.Generator, speaker: _Speaker, length: int
) -> NDArray[np.floating]:
    """`length` samples of syllables, each a breath of noise, a vowel and sometimes a pause."""
    count = int(2 * length / SAMPLE_RATE / speaker.syllable_s) + 2
    sounding = SAMPLE_RATE * speaker.syllable_s * generator.uniform(0.6, 1.4, count)
    pauses = SAMPLE_RATE * speaker.pause_s * generator.lognormal(0, 0.45, count)
    slots = np.ceil(sounding + pauses * (generator.random(count) < speaker.pause_chance))
    starts = np.cumsum(slots) - slots
    syllable = np.repeat(np.arange(count), np.clip(length - starts, 0, slots).astype(int))
    clock = np.arange(length)
    sounding = np.clip(length - starts, 1, sounding)
    progress = np.minimum((clock - starts[syllable]) / sounding[syllable], 1).astype(np.float32)

    knots = np.arange(0, length, _MELODY_STEP_S * SAMPLE_RATE)
    melody = generator.normal(0, 1.2 * speaker.pitch_spread_semitones, len(knots))
    melody += _DECLINATION_SEMITONES * (0.5 - knots / length)
    pitch_hz = np.interp(clock, knots, speaker.pitch_hz * 2 ** (melody / 12))
    phase = np.cumsum(pitch_hz * (_CYCLE / SAMPLE_RATE)).astype(np.int64) % _CYCLE
    vowel = speaker.vowels[generator.integers(len(speaker.vowels), size=count)[syllable], phase]

    swell = np.sin(np.pi * progress)
    breath = generator.standard_normal(length, dtype=np.float32) * np.maximum(0.2 - progress, 0)
    stress = speaker.level * 10 ** (generator.normal(0, speaker.stress_db, count) / 20)
    return stress[syllable] * swell * (swell * vowel + 2 * breath)
