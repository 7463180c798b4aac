"""An attempt is often told as a story, in which no one sentence says it."""

import pytest

from depscreen.language.reader import read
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
