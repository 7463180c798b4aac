from hypothesis import given
from hypothesis import strategies as st

from depscreen.language.sentences import LONGEST_SENTENCE, sentence_spans


def sentences(text):
    return [text[start:end] for start, end in sentence_spans(text)]


def test_titles_decimals_and_clock_times_end_nothing():
    said = ["Dr. Lee gave me 2.5 mg.", "I wake at 3 a.m. and lie there.", "“Why?”", "No idea"]
    assert sentences("  ".join(said)) == said


def test_speech_without_punctuation_is_cut_by_its_wording():
    said = ["i keep waking up in the night", "do you think it is stress"]
    assert sentences(" ".join(said)) == said


def test_a_negation_stays_with_what_it_denies():
    text = "no i have never ever had any thoughts of killing myself or hurting myself"
    assert sentences(text)[-1].endswith(text.removeprefix("no "))


@given(
    st.lists(st.sampled_from(["so", "i", "No.", "Dr.", "?", "难过", "\n", "tired,"]), max_size=9)
)
def test_every_word_is_in_one_sentence_of_limited_length(words):
    text = " ".join(words * 25)
    cut = [sentence.split() for sentence in sentences(text)]
    assert [word for sentence in cut for word in sentence] == text.split()
    assert all(0 < len(sentence) <= LONGEST_SENTENCE for sentence in cut)
