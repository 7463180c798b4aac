import pytest
from hypothesis import given
from hypothesis import strategies as st

from depscreen.language.corrections import (
    carried_over,
    settled,
    stance_on,
    with_risk,
    with_stance,
)
from depscreen.language.labels import RISKS, STANCES
from depscreen.language.reading import Marks, Mention, Reading
from tests.readings import reading_with, said

STATED = with_risk(Marks(), "stated")


@pytest.mark.parametrize(
    ("stance", "risk"), [("past", "history"), ("other", "history"), ("denied", None), (None, None)]
)
def test_the_notice_follows_the_suicide_mark(stance, risk):
    assert with_stance(STATED, "suicide", stance).risk == risk


@given(
    st.lists(st.sampled_from([*STANCES, None]).map(lambda x: [x]) | st.sampled_from([*RISKS, None]))
)
def test_no_changes_leave_the_table_and_the_notice_at_odds(changes):
    marks = said("sleep")
    for change in changes:
        by_stance = isinstance(change, list)
        marks = with_stance(marks, "suicide", *change) if by_stance else with_risk(marks, change)
        stance = stance_on(marks, "suicide")
        assert stance == "past" or (stance == "present") == (marks.risk == "stated")
        assert stance_on(marks, "sleep") == "present"


def test_changing_a_mark_back_leaves_no_trace():
    own = Marks(mentions=(Mention(symptom="mood", stance="present", certainty=0.6),))
    first = reading_with(own)
    changed = first.overrule(first.sentences[0], with_stance(own, "mood", "past"))
    [sentence] = changed.sentences
    back = settled(sentence, with_stance(sentence.marks, "mood", "present"))
    assert changed.overrule(sentence, back) == first


def test_a_change_follows_its_words_into_a_longer_transcript():
    old = reading_with(said("mood"), Marks())
    old = old.overrule(old.sentences[1], STATED)
    texts = ["New.", "Sentence 0.", "Sentence 1.", "Sentence 1."]
    sentences = zip(reading_with(*[Marks()] * 4).sentences, texts, strict=True)
    new = Reading(
        sentences=tuple(each.model_copy(update={"text": text}) for each, text in sentences),
        language="en",
    )
    carried = carried_over(new, old.sentences[1:])
    assert [each.marks.risk for each in carried.sentences] == [None, None, "stated", None]
