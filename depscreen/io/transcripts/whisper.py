"""JSON segments, as Whisper and WhisperX write them. A typed turn has null times."""

import json
import re
from typing import Any

from depscreen.io.clock import CLOCK, clock_seconds
from depscreen.io.file import File
from depscreen.io.parts import Content
from depscreen.io.transcripts.turns import in_spoken_order, to_reading
from depscreen.session import Turn


def recognises(file: File) -> bool:
    is_json = re.match(r'\{\s*"|\[\s*\{', file.opening)
    return bool(is_json and re.search(r'"(text|segments)"\s*:', file.opening))


def read(file: File) -> Content:
    content = json.loads(file.text)
    if isinstance(content, dict):
        lists = (content[key] for key in ("segments", "chunks", "transcription") if key in content)
        content = next(lists, [content])
    turns = [_turn(segment) for segment in content]
    return to_reading(file, in_spoken_order(turns), "Whisper transcript")


def _turn(segment: dict[str, Any]) -> Turn:
    clocks = segment.get("timestamps") or {}  # whisper.cpp
    start, end = segment.get("timestamp") or (  # transformers
        segment.get("start", clocks.get("from")),
        segment.get("end", clocks.get("to")),
    )
    speaker = segment.get("speaker")
    name = None if speaker is None else str(speaker)
    return Turn(str(segment.get("text") or ""), _seconds(start), _seconds(end), name)


def _seconds(time: float | str | None) -> float | None:
    if time is None:
        return None
    return clock_seconds(time) if isinstance(time, str) and re.match(CLOCK, time) else float(time)
