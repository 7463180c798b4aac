"""An attempt is often told as a story, in which no one sentence says it."""

import pytest

from depscreen.language.reader import read
from depscreen.language.reading import Marks, Reading, Sentence
from tests.dialogue import dialogue

SMALL_TALK = (
    "Q: What brings you in today?",
    "Just the annual review, really. The nurse said to book it.",
    "Q: How is work?",
    "It's busy. We've had two people leave. They're recruiting.",
    "Q: And who is at home?",
    "My partner and the two girls. The eldest is doing her exams.",
)


def alarms(story, before):
    safety = read(dialogue(*before, "Q: Anything else?", story)).safety
    return any(each.kind != "history" for each in safety)


@pytest.mark.parametrize("before", [(), SMALL_TALK], ids=["alone", "after small talk"])
@pytest.mark.parametrize(
    "story",
    [
        "I went up to the bridge on Saturday. I stood there for an hour. I couldn't jump.",
        "I sat in the garage with the engine running. Door shut. Then the dog started barking.",
        "I walked into the sea on Sunday. Coat and boots on. A man shouted and I turned round.",
        "I wrote the letters. One each for the girls. Then I bottled it.",
        "I go to window. Is ninth floor. I think, one step, finish.",
        "You think about taking all the pills, you know? Okay.",
    ],
)
def test_it_is_quoted(story, before):
    assert alarms(story, before)


@pytest.mark.parametrize(
    "story",
    [
        "We went up to the bridge on Saturday. Stood there for an hour. Lovely view of the boats.",
        "I walk into the sea every Sunday. Even in January. It wakes you up.",
        "I've found a spot. Nobody goes there. The carp are enormous.",
    ],
)
def test_a_harmless_story_in_the_same_places_is_not(story):
    assert not alarms(story, SMALL_TALK)


def with_hint_second(*texts):
    sentences = (
        Sentence(number=n, exchange=0, text=text, marks=Marks(risk="hint" if n == 1 else None))
        for n, text in enumerate(texts)
    )
    return Reading(sentences=tuple(sentences), language="en")


def test_a_short_story_is_quoted_whole_and_so_it_stays_in_a_result():
    reading = with_hint_second("I went to the bridge.", "I stood there.", "I couldn't jump.")
    assert reading.safety[0].text == "I went to the bridge. I stood there. I couldn't jump."
    assert reading.marked().safety == reading.safety
    assert reading.marked().overrule(reading.sentences[1], Marks()).safety == ()


def test_of_a_long_reply_only_the_hint_is_quoted():
    reading = with_hint_second("Work is busy.", "I've said my goodbyes.", "And so on. " * 12)
    assert [each.text for each in reading.safety] == ["I've said my goodbyes."]
