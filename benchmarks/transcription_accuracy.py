"""Word error rate and speaker attribution: `transcription_accuracy.py AUDIO REFERENCE`.

The reference is a text file of `Name: words` lines, or an RTTM file, which gives attribution only.
"""

import re
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import jiwer
from faster_whisper import decode_audio

from benchmarks.timing import peak_gb
from depscreen.media.transcribe import transcribe
from depscreen.media.whisper_model import load_whisper
from depscreen.session import Audio, Transcript

STEP_S = 0.01
Pairs = Counter[tuple[str | None, str]]
"""How often each proposed speaker goes with each true one."""


def words_of(text: str) -> list[str]:
    return re.findall(r"[a-z0-9']+", text.lower())


def against_text(transcript: Transcript, reference: Path) -> Pairs:
    """Print the word error rate, and pair the speakers of the words that align."""
    lines = [line.partition(":") for line in reference.read_text("utf-8").splitlines()]
    said = [(word, name) for name, _, text in lines for word in words_of(text)]
    heard = [(word, turn.speaker) for turn in transcript.turns for word in words_of(turn.text)]
    truth, guess = (" ".join(word for word, _ in each) for each in (said, heard))
    result = jiwer.process_words(truth, guess)
    print(f"Word error rate: {result.wer:.1%} of {len(said)} words")
    return Counter(
        (heard[chunk.hyp_start_idx + step][1], said[chunk.ref_start_idx + step][1])
        for chunk in result.alignments[0]
        if chunk.type in ("equal", "substitute")
        for step in range(chunk.ref_end_idx - chunk.ref_start_idx)
    )


def against_times(transcript: Transcript, reference: Path, recording: str) -> Pairs:
    """Pair the speakers at each moment of a turn when exactly one person really speaks."""

    def moments(start_s: float, end_s: float) -> Iterator[int]:
        yield from range(round(start_s / STEP_S), round(end_s / STEP_S))

    speaking: dict[int, list[str]] = {}
    for _, name, _, start, length, _, _, person, *_ in map(
        str.split, reference.read_text("utf-8").splitlines()
    ):
        if name == recording:
            for moment in moments(float(start), float(start) + float(length)):
                speaking.setdefault(moment, []).append(person)
    return Counter(
        (turn.speaker, speaking[moment][0])
        for turn in transcript.turns
        for moment in moments(turn.start_s or 0, turn.end_s or 0)
        if len(speaking.get(moment, ())) == 1
    )


def main(recording: Path, reference: Path) -> None:
    audio = Audio(decode_audio(str(recording)))
    load_whisper()
    wall_s, cpu_s = time.perf_counter(), time.process_time()
    transcript = transcribe(audio)
    wall_s, cpu_s = time.perf_counter() - wall_s, time.process_time() - cpu_s
    print(
        f"{audio.duration_s:.0f} s of sound in {wall_s:.1f} s, {audio.duration_s / wall_s:.0f}× "
        f"real time, using {cpu_s:.1f} s of CPU and {peak_gb():.1f} GB"
    )
    if reference.suffix == ".rttm":
        pairs = against_times(transcript, reference, recording.stem)
    else:
        pairs = against_text(transcript, reference)
    people = Counter(person for _, person in pairs.elements())
    ((main_person, most),) = people.most_common(1)
    agreeing = sum(
        count
        for (speaker, person), count in pairs.items()
        if (speaker == "Speaker 1") == (person == main_person)
    )
    total = pairs.total()
    print(f"Right speaker: {max(agreeing, total - agreeing) / total:.1%} of {total}")
    print(f"Giving everything to one speaker: {most / total:.1%}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
