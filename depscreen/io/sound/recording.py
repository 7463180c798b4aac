"""From decoded blocks at any rate to a 16 kHz recording, with what is wrong with it."""

from collections.abc import Iterable

import numpy as np
import soxr
from numpy.typing import NDArray

from depscreen.errors import InputError
from depscreen.io.amounts import lasting
from depscreen.io.limits import check_duration
from depscreen.io.parts import Content, Sound
from depscreen.session import SAMPLE_RATE, Audio

Samples = NDArray[np.float32]

_RATES = (4_000, 768_000)
_FULL_SCALE = 0.99
_OVERSHOOT = 1.5
_CLIPPED_SHARE = 0.001
_SILENT_PEAK = 0.001
_DIGITAL_SILENCE = 1e-6
_SHORTEST_SCRUB_S = 0.5
_STEP = SAMPLE_RATE // 100
_ALIKE = 0.995
_OPPOSED = -0.5


def to_reading(
    name: str, blocks: Iterable[Samples], rate: int, *, from_video: bool = False
) -> Content:
    """Join `blocks`, each of shape (samples, channels) at `rate`, into one recording."""
    if not _RATES[0] <= rate <= _RATES[1]:
        raise InputError(
            f"{name} is sampled at {rate:,} Hz, which cannot hold speech as it is measured here; "
            "export it at 16,000 Hz or more."
        )
    sound, clipped_share = _resample(name, blocks, rate)
    peak = max(float(sound.max()), -float(sound.min()))
    if from_video and peak < _SILENT_PEAK:
        return Content((), "a silent sound track")
    if peak > _OVERSHOOT:  # Floating-point audio may pass full scale without being clipped.
        sound /= peak
        clipped_share = 0.0
    samples, channels = _to_mono(sound)
    scrubbed = _silent_spans(_peaks(samples))
    audio = Audio(
        samples,
        channels=channels,
        source_rate=rate,
        clipped_share=clipped_share,
        scrubbed_s=float(np.diff(scrubbed).sum()),
    )
    layout = "mono" if channels is None else "two channels"
    detail = f"Audio: {lasting(audio.duration_s)}, {rate / 1000:g} kHz, {layout}"
    remarks = _remarks(name, audio, peak)
    return Content((Sound(audio, scrubbed, from_video),), detail, remarks)


def cut_short(name: str) -> str:
    return f"{name} is cut short, so only its start was read; copy it again if you can."


def _resample(name: str, blocks: Iterable[Samples], rate: int) -> tuple[Samples, float]:
    """The sound at 16 kHz, shape (samples, 1 or 2), and the share of it that was at full scale."""
    sound = bytearray()  # Grows in place, where joining a list of blocks would need twice the room.
    resampler = None
    length = clipped = width = 0
    for block in blocks:
        length += len(block)
        check_duration(name, length / rate)
        peak = float(np.abs(block).max(initial=0))
        if not np.isfinite(peak):
            raise InputError(f"{name} holds samples that are not numbers; export it again.")
        if peak >= _FULL_SCALE:
            clipped += _count_clipped(block)
        if block.shape[1] > 2:
            block = block.mean(axis=1, keepdims=True)
        width = block.shape[1]
        if rate != SAMPLE_RATE:
            resampler = resampler or soxr.ResampleStream(rate, SAMPLE_RATE, width)
            block = resampler.resample_chunk(np.ascontiguousarray(block))
        sound.extend(np.ascontiguousarray(block).data)
    if resampler:
        sound.extend(resampler.resample_chunk(np.zeros((0, width), np.float32), last=True).data)
    if not sound:
        raise InputError(f"{name} holds no sound; record or export it again.")
    return np.frombuffer(sound, np.float32).reshape(-1, width), clipped / length


def _count_clipped(block: Samples) -> int:
    """The samples at full scale in the channel that has most."""
    return int(np.count_nonzero(np.abs(block) >= _FULL_SCALE, axis=0).max())


def _to_mono(sound: Samples) -> tuple[Samples, Samples | None]:
    """One channel, and both where they differ. Opposed channels would cancel, so one is taken."""
    if sound.shape[1] == 1:
        return sound[:, 0], None
    left, right = sound.T
    power = float(np.einsum("ij,ij", sound, sound, dtype=np.float64))
    likeness = 2 * float(np.einsum("i,i", left, right, dtype=np.float64)) / power if power else 1.0
    if likeness < _OPPOSED:
        return left.copy(), None
    mono = left + right
    mono /= 2
    return mono, None if likeness > _ALIKE else sound.T


def _peaks(samples: Samples) -> Samples:
    """The largest magnitude in each hundredth of a second."""
    steps = samples[: len(samples) // _STEP * _STEP].reshape(-1, _STEP)
    return np.maximum(steps.max(axis=1), -steps.min(axis=1))


def _silent_spans(peaks: Samples) -> NDArray[np.float64]:
    edges = np.flatnonzero(np.diff(peaks < _DIGITAL_SILENCE, prepend=False, append=False))
    spans = edges.reshape(-1, 2) * _STEP / SAMPLE_RATE
    return spans[spans[:, 1] - spans[:, 0] >= _SHORTEST_SCRUB_S]


def _remarks(name: str, audio: Audio, peak: float) -> list[str]:
    if peak < _SILENT_PEAK:
        return [f"{name} is silent or nearly so; check the microphone."]
    remarks = []
    if audio.clipped_share >= _CLIPPED_SHARE:
        remarks.append(
            f"{name} is clipped in {audio.clipped_share:.1%} of its samples, which distorts the "
            "voice; record at a lower level."
        )
    if audio.scrubbed_s:
        remarks.append(
            f"{name} has {lasting(audio.scrubbed_s)} of digital silence, taken as scrubbed and "
            "left out rather than counted as pauses."
        )
    return remarks
