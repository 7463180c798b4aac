"""Invented interviews through the real encoder and the starter pack's weights."""

import pytest

from depscreen.errors import Declined
from depscreen.models.text.model import TextModel
from depscreen.paths import STARTER_PACK
from depscreen.session import Session
from tests.dialogue import as_speech, dialogue

NOT_DEPRESSED = {
    "denial": "I am not depressed. I am not sad. I do not feel hopeless or worthless.",
    "sister": "My sister is very depressed. I worry about her a lot. I feel sad for her sometimes.",
    "years ago": "Ten years ago I was severely depressed. I couldn't sleep and I felt worthless. "
    "These days I'm in a good place and I look forward to getting up.",
    "newborn": "We have a newborn, so I am exhausted all the time and I hardly sleep.",
    "influenza": "I've had this flu for a week, fever and aches. I can't get out of bed, I've no "
    "appetite and I'm so tired. I don't feel like doing anything.",
    "life story": "I was really sad when my grandmother passed away. I get tired after work "
    "sometimes. I feel guilty about not calling my mum. I get stressed around tax time.",
}
DEPRESSED = {
    "disfluent": "Um, I've just been, uh, really, really low. I can't, um, I can't be bothered "
    "with anything. I'm not sleeping. I cry at, at nothing.",
    "masked": "I'm fine, really. I put on a brave face at work. But I feel numb inside and I don't "
    "enjoy anything any more.",
    "relapse": "I was depressed five years ago and got better. It's come back this month. I feel "
    "hopeless again and I've stopped seeing my friends.",
    "in pain too": "My arthritis is bad and the pain never stops. I feel hopeless. I've no "
    "interest in anything, and I don't see a future.",
}


@pytest.fixture(scope="module")
def scores():
    model = TextModel()
    model.load(STARTER_PACK / "text")

    def score(transcript):
        try:
            return model.score(model.extract(Session(transcript)))
        except Declined:
            return 0.0

    return lambda said: [score(dialogue(said)), score(as_speech(dialogue(said)))]


@pytest.mark.parametrize("case", NOT_DEPRESSED)
def test_no_score_above_zero_typed_or_spoken(scores, case):
    assert max(scores(NOT_DEPRESSED[case])) <= 1e-12


@pytest.mark.parametrize("case", DEPRESSED)
def test_a_high_score_typed_or_spoken(scores, case):
    assert min(scores(DEPRESSED[case])) > 0.6
