"""JSON from speech to text: Whisper and its kin, AssemblyAI, Amazon Transcribe and Deepgram."""

import json
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from depscreen.errors import InputError
from depscreen.io.file import File
from depscreen.io.limits import MAX_SEGMENTS_BYTES, check_size
from depscreen.io.parts import Content
from depscreen.io.transcripts.times import to_seconds
from depscreen.io.transcripts.turns import check_length, to_reading
from depscreen.session import Turn

_LISTS = ("utterances", "audio_segments", "segments", "chunks", "transcription")
_TEXTS = ("text", "transcript")
_SPEAKERS = ("speaker", "speaker_label", "speaker_id", "speaker_name", "role", "channel_label")

_Object = dict[str, Any]


def recognises(file: File) -> bool:
    is_json = re.match(r'\{\s*"|\[\s*\{', file.opening)
    return bool(is_json and re.search(r'"(text|transcript|segments)"\s*:', file.opening))


def read(file: File) -> Content:
    check_size(file.name, file.size, MAX_SEGMENTS_BYTES)
    content = json.loads(file.text)
    # AssemblyAI alone counts in milliseconds.
    unit_s = 0.001 if "utterances" in content and "status" in content else 1.0
    try:
        segments = content if isinstance(content, list) else _segments(content)
        turns = [_turn(segment, unit_s) for segment in segments]
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError(
            f"{file.name} does not lay out its words in a way that depscreen knows; export it as "
            "WebVTT or text."
        ) from error
    check_length(file.name, sum(len(turn.text) + 1 for turn in turns))
    return to_reading(file, turns, "Speech-to-text transcript")


def _segments(content: _Object) -> list[_Object]:
    """The fullest account that the file gives: its turns, its words, or its bare text."""
    results = content["results"] if isinstance(content.get("results"), dict) else content
    listed = (results[key] for key in _LISTS if isinstance(results.get(key), list))
    return (
        next(filter(None, listed), None)
        or list(_from_items(results))
        or [channel["alternatives"][0] for channel in results.get("channels") or []]
        or results.get("transcripts")
        or [results]
    )


def _from_items(results: _Object) -> Iterator[_Object]:
    """Amazon's older files list only words, and name their speakers in a second list."""
    segments = (results.get("speaker_labels") or {}).get("segments", [])
    who = {item["start_time"]: one["speaker_label"] for one in segments for item in one["items"]}
    words: list[_Object] = []
    for item in results.get("items") or []:
        text = item["alternatives"][0]["content"]
        if "start_time" in item:
            words.append({"speaker_label": who.get(item["start_time"])} | item | {"text": text})
        elif words:
            words[-1]["text"] += text
    for _, run in groupby(words, key=lambda word: word["speaker_label"]):
        said = list(run)
        text = " ".join(word["text"] for word in said)
        yield said[0] | {"text": text, "end_time": said[-1]["end_time"]}


def _turn(segment: _Object, unit_s: float) -> Turn:
    clocks = segment.get("timestamps") or {}  # whisper.cpp
    start, end = segment.get("timestamp") or (  # transformers
        segment.get("start", segment.get("start_time", clocks.get("from"))),
        segment.get("end", segment.get("end_time", clocks.get("to"))),
    )
    speaker = next((str(segment[key]) for key in _SPEAKERS if segment.get(key) is not None), None)
    text = next((str(segment[key]) for key in _TEXTS if segment.get(key)), "")
    start_s, end_s = (None if time is None else to_seconds(time, unit_s) for time in (start, end))
    return Turn(text, start_s, end_s, speaker)
