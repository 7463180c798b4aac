import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from depscreen.intake.files import read_files
from depscreen.io.sources import Source

KEYS = "results segments items channels alternatives content transcripts speaker_labels text"
keys = st.sampled_from([*KEYS.split(), "timestamp", "timestamps", "start_time", "speaker_label"])
values = st.recursive(
    st.sampled_from([None, 1, "I slept."]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=6,
)


def note_on(content):
    return read_files([Source.from_bytes("a.json", json.dumps(content).encode())]).files[0].detail


@settings(max_examples=150)
@given(st.dictionaries(keys, values, max_size=3))
@example({"items": [{"start_time": [], "alternatives": [{"content": "Yes"}]}]})
def test_no_layout_is_taken_for_a_fault_of_ours(content):
    assert "itself failed" not in note_on({"transcript": ""} | content)


@pytest.mark.parametrize("segment", ["I slept.", {"text": "I slept.", "timestamp": [3]}])
def test_an_unknown_layout_is_named(segment):
    assert "does not lay out its words" in note_on({"segments": [segment]})


def test_a_fault_of_ours_is_not_taken_for_the_layout(monkeypatch):
    monkeypatch.setattr("depscreen.io.transcripts.segments.Turn", None)
    assert "itself failed (TypeError at segments.py" in note_on({"segments": [{"text": "Yes."}]})
