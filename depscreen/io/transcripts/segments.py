"""JSON from speech to text: Whisper and its kin, AssemblyAI, Amazon Transcribe and Deepgram."""

import json
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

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

# Each gives back its argument, or raises `ValidationError` if the file has something else there.
_object = TypeAdapter(_Object).validate_python
_objects = TypeAdapter(list[_Object]).validate_python
_guesses = TypeAdapter[list[_Object]](Annotated[list[_Object], Field(min_length=1)]).validate_python
_pair = TypeAdapter(tuple[object, object]).validate_python
_text = TypeAdapter(str).validate_python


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
        turns = [_turn(segment, unit_s) for segment in _objects(segments)]
    except ValidationError as error:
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
        or [_likeliest(channel) for channel in _objects(results.get("channels") or [])]
        or results.get("transcripts")
        or [results]
    )


def _likeliest(heard: _Object) -> _Object:
    return _guesses(heard.get("alternatives"))[0]


def _from_items(results: _Object) -> Iterator[_Object]:
    """Amazon's older files list only words, and name their speakers in a second list."""
    who = {
        str(item.get("start_time")): one.get("speaker_label")
        for one in _objects(_object(results.get("speaker_labels") or {}).get("segments", []))
        for item in _objects(one.get("items"))
    }
    words: list[_Object] = []
    for item in _objects(results.get("items") or []):
        text = _text(_likeliest(item).get("content"))
        if "start_time" in item:
            speaker = who.get(str(item["start_time"]))
            words.append({"speaker_label": speaker} | item | {"text": text})
        elif words:
            words[-1]["text"] += text
    for _, run in groupby(words, key=lambda word: word["speaker_label"]):
        said = list(run)
        text = " ".join(word["text"] for word in said)
        yield said[0] | {"text": text, "end_time": said[-1].get("end_time")}


def _turn(segment: _Object, unit_s: float) -> Turn:
    clocks = _object(segment.get("timestamps") or {})  # whisper.cpp
    named = (
        segment.get("start", segment.get("start_time", clocks.get("from"))),
        segment.get("end", segment.get("end_time", clocks.get("to"))),
    )
    start, end = _pair(segment.get("timestamp") or named)  # transformers
    speaker = next((str(segment[key]) for key in _SPEAKERS if segment.get(key) is not None), None)
    text = next((str(segment[key]) for key in _TEXTS if segment.get(key)), "")
    start_s, end_s = (None if time is None else to_seconds(time, unit_s) for time in (start, end))
    return Turn(text, start_s, end_s, speaker)
