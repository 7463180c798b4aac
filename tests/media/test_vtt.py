import pytest
import webvtt
from hypothesis import given
from hypothesis import strategies as st

from depscreen.errors import InputError
from depscreen.media.vtt import to_vtt
from depscreen.session import Transcript, Turn


def test_speakers_roles_hours_and_rounding():
    turns = (
        Turn("How are you?", 0.5, 59.9996, "Speaker 1"),
        Turn(" ", 60, 61),
        Turn("Tired.", 3600, 3661.25, role="participant"),
        Turn("Bye.", 3662, 3663),
    )
    assert to_vtt(Transcript(turns)) == (
        "WEBVTT\n\n"
        "00:00:00.500 --> 00:01:00.000\n<v Speaker 1>How are you?</v>\n\n"
        "01:00:00.000 --> 01:01:01.250\n<v Participant>Tired.</v>\n\n"
        "01:01:02.000 --> 01:01:03.000\nBye.\n"
    )


AWKWARD = st.lists(st.sampled_from(["-->", "<b>", "</v>", "&amp;", "\n\n", "NOTE", "żółć", "累"]))


@given(AWKWARD, AWKWARD)
def test_markup_in_words_and_names_comes_back_as_text(words, name):
    text, speaker = " ".join(["I", *words]), " ".join(["A", *name])
    (cue,) = webvtt.from_string(to_vtt(Transcript((Turn(text, 1, 2, speaker),))))
    assert (cue.text.split(), cue.voice.split()) == (text.split(), speaker.split())


def test_untimed_turns_are_refused():
    with pytest.raises(InputError, match="time"):
        to_vtt(Transcript((Turn("Hello."),)))
