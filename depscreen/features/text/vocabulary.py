"""How often the participant uses each of a few kinds of English word."""

from typing import NamedTuple

import numpy as np

from depscreen.errors import Declined
from depscreen.language.spelling import STOP, Speech

WINDOW_WORDS = 25
KINDS = {
    "first_person_singular": "i me my mine myself",
    "first_person_plural": "we us our ours ourselves",
    "negation": "no not never none nothing nowhere neither nor without",
    "absolute": """all always completely constantly entirely every everybody everyone everything
        forever never nothing totally whole""",
    "negative": """afraid alone angry annoyed anxiety anxious ashamed awful bad bored burden cried
        cry crying depressed depressing depression despair disappointed drained dread empty
        exhausted fail failed failure fear frightened frustrated grief guilt guilty hate hated
        helpless hopeless horrible hurt hurts irritable lonely miserable nervous numb overwhelmed
        pain painful panic pointless regret sad sadness scared shame stress stressed stressful
        struggle struggling suffer suffering terrible tired unhappy upset useless worried worries
        worry worrying worse worst worthless""",
    "positive": """amazing beautiful best better brilliant calm cheerful comfortable confident
        delighted enjoy enjoyed enjoying enjoys excited exciting fantastic fun glad good grateful
        great happier happiness happy hope hopeful joy laugh laughing love loved lovely loving lucky
        nice peaceful pleasant pleased pleasure proud relaxed relaxing satisfied wonderful""",
}
"""Model-written lists, not a validated lexicon. A word counts whether or not it is negated."""


class Vocabulary(NamedTuple):
    """`percent` has each kind's share of the words."""

    percent: dict[str, float]
    variety: float | None


def vocabulary(speech: Speech) -> Vocabulary:
    """Contractions are spelt out, and fillers and stutters left out. Raises `Declined`."""
    words = [word.plain for word in speech.words if word.plain != STOP]
    if not words:
        raise Declined("The transcript has no words of the participant's.")
    lists = {kind: set(listed.split()) for kind, listed in KINDS.items()}
    starts = range(len(words) - WINDOW_WORDS + 1)
    distinct = [len(set(words[start : start + WINDOW_WORDS])) for start in starts]
    return Vocabulary(
        {kind: 100 * sum(map(own.__contains__, words)) / len(words) for kind, own in lists.items()},
        float(np.mean(distinct)) / WINDOW_WORDS if distinct else None,
    )
