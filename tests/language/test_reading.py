import pytest

from depscreen.language.reading import Marks, Mention, Reading, Sentence
from tests.readings import reading_with, said


@pytest.mark.parametrize(
    ("stances", "state"),
    [
        ([], "unknown"),
        (["other"], "unknown"),
        (["past", "other"], "past"),
        (["past", "denied"], "denied"),
        (["past", "present"], "present"),
        (["denied", "present"], "present"),
        (["denied", "present", "denied"], "denied"),
    ],
)
def test_the_state_of_a_symptom(stances, state):
    reading = reading_with(*(said("sleep", stance) for stance in stances))
    finding = reading.symptoms["sleep"]
    assert (finding.state, len(finding.quotations)) == (state, stances.count(state))


def test_no_number_of_denials_outweighs_a_thought_of_suicide():
    reading = reading_with(said("suicide"), *[said("suicide", "denied")] * 5)
    assert reading.symptoms["suicide"].state == "present"


def test_neighbours_are_quoted_together_and_the_gravest_first():
    hint, stated = Marks(risk="hint"), Marks(risk="stated")
    reading = reading_with(Marks(risk="history"), hint, hint, Marks(), hint, stated)
    assert [(each.kind, each.text) for each in reading.safety] == [
        ("stated", "Sentence 5."),
        ("hint", "Sentence 1. Sentence 2."),
        ("hint", "Sentence 4."),
        ("history", "Sentence 0."),
    ]
    assert reading.marked().safety == reading.safety


def test_an_overruling_remembers_the_readers_marks_and_can_be_undone():
    whole = reading_with(said("mood"), Marks(), said("sleep"))
    first, unmarked, _ = whole.sentences
    changed = whole.marked().overrule(first, said("mood", "past")).overrule(first, Marks())
    changed = changed.overrule(unmarked, said("worth"))
    assert [each.overruled for each in changed.sentences] == [said("mood"), Marks(), None]
    assert changed.symptoms["mood"].state == "unknown"
    undone = changed.overrule(first, first.marks).overrule(unmarked, Marks())
    assert undone.marked() == whole.marked()


def test_a_persons_own_words_lead_a_bare_reply():
    stated = Marks(risk="stated")
    reading = reading_with(stated, Marks(), stated, stated)
    assert [each.text for each in reading.safety] == ["Sentence 2. Sentence 3.", "Sentence 0."]


@pytest.mark.parametrize(("certainty", "first"), [(0.9, "I lie awake for hours."), (0.5, "Mm-hm.")])
def test_own_words_are_quoted_before_a_bare_reply_unless_far_less_sure(certainty, first):
    sentences = (
        Sentence(
            number=n,
            exchange=n,
            text=text,
            marks=Marks(mentions=(Mention(symptom="sleep", stance="present", certainty=sure),)),
        )
        for n, (text, sure) in enumerate([("Mm-hm.", 1), ("I lie awake for hours.", certainty)])
    )
    reading = Reading(sentences=tuple(sentences), language="en")
    assert reading.symptoms["sleep"].quotations[0].text == first
