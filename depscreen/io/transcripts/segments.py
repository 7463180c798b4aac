"""JSON from speech to text: Whisper and its kin, AssemblyAI, Amazon, Deepgram, Rev and Teams."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from depscreen.errors import InputError
from depscreen.io.file import File
from depscreen.io.limits import MAX_SEGMENTS_BYTES, check_size
from depscreen.io.parts import Content
from depscreen.io.transcripts.labels import with_labels
from depscreen.io.transcripts.times import to_seconds
from depscreen.io.transcripts.turns import check_length, to_reading, unspoken
from depscreen.session import Turn

_LISTS = (
    *("utterances", "audio_segments", "segments", "chunks", "transcription", "transcript"),
    *("monologues", "entries", "turns", "messages", "dialogue"),
)
_TEXTS = ("punctuated_word", "text", "transcript", "word", "value")
_SPEAKERS = (
    *("speaker", "speaker_label", "speaker_name", "speakerDisplayName", "speaker_id", "role"),
    "channel_label",
)
_STARTS = ("start", "start_time", "startOffset", "ts", "timestamp", "from")
_ENDS = ("end", "end_time", "endOffset", "end_ts", "to")

_Object = dict[str, Any]

# Each gives back its argument, or raises `ValidationError` if the file has something else there.
_object = TypeAdapter(_Object).validate_python
_objects = TypeAdapter(list[_Object]).validate_python
_guesses = TypeAdapter[list[_Object]](Annotated[list[_Object], Field(min_length=1)]).validate_python
_pair = TypeAdapter(tuple[object, object]).validate_python
_text = TypeAdapter(str, config={"coerce_numbers_to_str": True}).validate_python


def recognises(file: File) -> bool:
    is_json = re.match(r'\{\s*"|\[\s*\{', file.opening)
    return bool(is_json and re.search(r'"(text|transcript|segments|monologues)"\s*:', file.opening))


def read(file: File) -> Content:
    check_size(file.name, file.size, MAX_SEGMENTS_BYTES)
    lines = filter(str.strip, file.text.split("\n"))
    content = json.loads(f"[{','.join(lines)}]" if file.suffix == ".jsonl" else file.text)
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
    notes = unspoken(_strings(content), turns)
    check_length(file.name, sum(map(len, notes)))
    return to_reading(file, with_labels(turns), "Speech-to-text transcript", notes=notes)


def _strings(content: object) -> Iterator[str]:
    if isinstance(content, str):
        yield content
    elif isinstance(content, dict | list):
        for inner in content.values() if isinstance(content, dict) else content:
            yield from _strings(inner)


def _segments(content: _Object) -> list[_Object]:
    """The fullest account that the file gives: its turns, its words, or its bare text."""
    results = content["results"] if isinstance(content.get("results"), dict) else content
    listed = (results[key] for key in _LISTS if isinstance(results.get(key), list))
    wholes = [_likeliest(channel) for channel in _objects(results.get("channels") or [])]
    words = [word for whole in wholes or [results] for word in _objects(whole.get("words") or [])]
    return (
        next(filter(None, listed), None)
        or _joined(_from_items(results))
        or _joined(words if any(_first(word, _SPEAKERS) is not None for word in words) else [])
        or wholes
        or results.get("transcripts")
        or [results]
    )


def _likeliest(heard: _Object) -> _Object:
    return _guesses(heard.get("alternatives"))[0]


def _from_items(results: _Object) -> list[_Object]:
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
    return words


def _joined(words: list[_Object]) -> list[_Object]:
    """A segment for each run of one speaker's words."""
    runs = groupby(words, key=lambda word: _first(word, _SPEAKERS))
    return [{"speaker": speaker, "elements": list(run)} for speaker, run in runs]


def _first(fields: _Object, keys: Sequence[str]) -> Any:
    return next((fields[key] for key in keys if fields.get(key) not in (None, "")), None)


def _turn(segment: _Object, unit_s: float) -> Turn:
    """Of a segment with its own text, or with a list of words, as Rev's have."""
    parts = _objects(segment.get("elements") or [segment])
    timed = [_object(part.get("timestamps") or {}) | part for part in parts]  # whisper.cpp
    timed = [part for part in timed if _first(part, _STARTS) is not None] or [{}]
    start, end = _first(timed[0], _STARTS), _first(timed[-1], _ENDS)
    if isinstance(start, list):  # transformers
        start, end = _pair(start)
    speaker = _first(segment, _SPEAKERS)
    speaker = _first(speaker, ("name", "label", "id")) if isinstance(speaker, dict) else speaker
    texts = (_first(part, _TEXTS) for part in parts)
    text = " ".join(_text(each or "") for each in texts)
    start_s, end_s = (None if time is None else to_seconds(time, unit_s) for time in (start, end))
    return Turn(text, start_s, end_s, None if speaker is None else str(speaker))
