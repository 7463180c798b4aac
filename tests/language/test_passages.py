import pytest
from hypothesis import given
from hypothesis import strategies as st

from depscreen.language.passages import select_passages
from tests.dialogue import as_cues, as_speech, dialogue


def select(transcript):
    return select_passages(transcript.said_by("participant"))


def affirmed(transcript):
    return {name for passage in select(transcript).passages for name in passage.affirms}


PRESENT = {
    "I feel so low.": "mood",
    "I can't stop crying.": "mood",
    "I have never felt so miserable.": "mood",
    "No, I've been depressed.": "mood",
    "I haven't been happy for weeks.": "mood",
    "I can't remember the last time I felt happy.": "mood",
    "My sister says I'm depressed.": "mood",
    "It started two years ago and I've been depressed ever since.": "mood",
    "I was depressed at college, and now I'm depressed again.": "mood",
    "I lost my job years ago. I feel hopeless.": "worth",
    "He makes me feel worthless.": "worth",
    "I don't enjoy anything.": "interest",
    "I used to love painting, not now.": "interest",
    "I don't, um, I don't sleep very well.": "sleep",
    "I just don't feel like I have a lot of energy.": "energy",
    "My appetite is not good.": "appetite",
    "You wake up and you just feel empty.": "mood",
    "My mood's been awful.": "mood",
    "I can't concentrate.": "concentration",
    "If I'm honest, feeling pretty down.": "mood",
}

NOT_PRESENT = """
I am not depressed.
I'm not sad or hopeless.
I'm neither depressed nor anxious.
I don't think I've been depressed.
I wouldn't say I'm depressed.
I have never been diagnosed with depression.
No, not depressed at all.
I haven't been feeling down.
I have no trouble sleeping.
I haven't lost interest in anything.
I'm no longer depressed.
I have nothing to be worried about.
My sister is depressed.
My sister is depressed. She can't sleep and she cries all day.
I think my best friend has been really depressed and hopeless.
I have a brother with depression.
I look after my mother, who is very depressed.
We talked about my husband's depression.
Sarah is depressed.
A lot of people are depressed these days.
I was depressed ten years ago.
I used to be depressed.
I was very depressed when I was a teenager.
Back in 2012 I had depression. I couldn't get out of bed. I cried every day.
I had postnatal depression after my son was born.
I've been depressed in the past.
If I were depressed I would tell you.
That film made me cry.
The traffic is depressing.
I went down to the shops.
The prices are depressing.
I hit rock bottom. I was drinking, I felt worthless. That was 2014.
I was really sad when my grandmother died.
I work with depressed patients.
So have you been feeling depressed?
I've got flu and a fever. I can't get out of bed and I don't feel like doing anything.
My back is so painful. I can't sleep. I'm exhausted. I have no energy. I feel miserable with it.
I can't sleep because of the pain in my knee.
I've had a cough and a fever. I'm exhausted and I have no appetite.
""".strip().splitlines()


@pytest.mark.parametrize("form", [lambda typed: typed, as_speech], ids=["typed", "spoken"])
class TestStance:
    @pytest.mark.parametrize(("line", "symptom"), PRESENT.items())
    def test_a_present_symptom_is_affirmed(self, line, symptom, form):
        assert symptom in affirmed(form(dialogue(line)))

    @pytest.mark.parametrize("line", NOT_PRESENT)
    def test_denials_others_the_past_and_the_body_affirm_nothing(self, line, form):
        assert affirmed(form(dialogue(line))) == set()


def test_passages_are_quoted_as_written_with_their_time():
    selection = select(
        dialogue("I drive a van.", "Q: And?", "My aunt is depressed, but I’m, um, really happy.")
    )
    assert [(each.quotation.text, each.quotation.start_s) for each in selection.passages] == [
        ("but I’m, um, really happy", 20.0)
    ]
    assert [quotation.text for quotation in selection.set_aside] == ["My aunt is depressed"]


def test_a_bodily_complaint_does_not_hide_low_mood():
    said = "My knee hurts and the pain is awful. I feel hopeless. I am so sad. I hardly sleep."
    assert affirmed(dialogue(said)) == {"worth", "mood", "sleep"}


def test_an_opinion_is_not_a_feeling():
    said = "I'm happy. I feel that the council should mend the roads."
    assert [each.plain for each in select(dialogue(said)).passages] == ["i am happy"]


LINES = st.lists(st.sampled_from([*PRESENT, *NOT_PRESENT]), min_size=1, max_size=6)


def plain(transcript):
    return [passage[1:] for passage in select(transcript).passages]


@given(LINES, st.integers(1, 7), st.booleans())
def test_cue_boundaries_and_apostrophes_change_nothing(lines, words, spoken):
    transcript = as_speech(dialogue(*lines)) if spoken else dialogue(*lines)
    assert plain(as_cues(transcript, words)) == plain(transcript)


@given(st.lists(st.sampled_from(list(PRESENT)), min_size=1, max_size=6), st.integers(2, 5))
def test_repetition_adds_no_passage(lines, times):
    assert plain(dialogue(*lines * times)) == plain(dialogue(*lines))


@given(st.lists(st.text(max_size=60), max_size=4))
def test_any_text_is_quoted_from_itself(lines):
    whole = " ".join(" ".join(line.split()) for line in [*lines, ". I feel sad."])
    quotations = [
        each.quotation.text for each in select(dialogue(*lines, ". I feel sad.")).passages
    ]
    assert quotations
    assert all(text in whole for text in quotations)


@pytest.mark.parametrize(
    "said",
    [
        "Tom feels hopeless and worthless. Tom cries every day.",
        'She told me "I feel hopeless. I cry every day."',
        "I found him crying every night.",
        "I have recovered from depression. My depression is completely gone.",
        "I've had depression twice, in 2009 and 2014.",
        "I tell everyone I'm happy and that I feel great.",
        "I have a cough, I feel miserable, I can't sleep, I've no appetite. I'm fed up with it.",
    ],
)
def test_what_is_reported_over_pretended_or_part_of_an_illness_is_not_a_passage(said):
    assert select_passages(dialogue(said).turns).passages == ()


@pytest.mark.parametrize(
    "said",
    [
        "Life feels hopeless.",
        "I haven't recovered from depression.",
        "My depression has not lifted.",
        "I tell people I'm happy but I feel hopeless.",
        'My wife said "cheer up" and I feel hopeless.',
    ],
)
def test_their_near_neighbours_are_passages(said):
    (passage,) = select_passages(dialogue(said).turns).passages
    assert passage.affirms
