import pytest
from hypothesis import given
from hypothesis import strategies as st

from depscreen.language.detection import detect_language, language_name


@pytest.mark.parametrize(
    "text",
    ["", "No.", "mhm", "Fine", "Sad, tired, hopeless.", "Exhausted, numb, lonely, useless",
     "I’m OK", "Went to the café", "Insomnia. Anhedonia. Fatigue.", "so so", "Good days, bad days",
     "12 34"],
)  # fmt: skip
def test_short_english_answers(text):
    assert detect_language(text) == "en"


@pytest.mark.parametrize(
    ("text", "code", "name"),
    [
        ("我最近很难过", "zh", "Chinese"),
        ("No quiero vivir, estoy muy triste.", "es", "Spanish"),
        ("Ich bin sehr traurig und kann nicht schlafen.", "de", "German"),
        ("je veux mourir", "fr", "French"),
        ("Non dormo bene e sono sempre molto triste.", "it", "Italian"),
        ("Nie mogę spać i jestem smutny.", "pl", "Polish"),
        ("Мне грустно", "ru", "Russian"),
        ("אני עצוב מאוד ולא ישן בלילה", "he", "Hebrew"),
    ],
)
def test_other_languages_however_often_repeated(text, code, name):
    assert detect_language(text) == detect_language(f"{text} " * 200) == code
    assert language_name(code) == name


@given(st.text(st.characters()))
def test_any_text_has_a_named_language(text):
    assert language_name(detect_language(text))
