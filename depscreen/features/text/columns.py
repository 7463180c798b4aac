"""The transcript in the measures table: its timing, its words, and what they say of symptoms."""

from functools import partial
from operator import attrgetter
from typing import NamedTuple

from depscreen.errors import Declined
from depscreen.features.definition import Definition, Family
from depscreen.features.inputs import TranscriptSummary, summarise
from depscreen.features.text.timing import Timing, timing
from depscreen.features.text.vocabulary import KINDS, WINDOW_WORDS, Vocabulary, vocabulary
from depscreen.language.detection import ENGLISH
from depscreen.language.exchanges import exchanges
from depscreen.language.labels import SYMPTOMS, Symptom
from depscreen.language.questionnaire import without_questionnaire
from depscreen.language.reader import with_reading
from depscreen.language.reading import Reading
from depscreen.language.spelling import Speech
from depscreen.session import Session, Transcript

_LATENCY = "time from the end of a question to the start of its answer."
_TIMING = {
    "conversation_s": ("s", "From the start of the first turn to the end of the last."),
    "participant_talk_s": ("s", "Length of the participant's turns."),
    "interviewer_talk_s": ("s", "Length of the interviewer's turns."),
    "participant_talk_percent": ("%", "The participant's share of the two."),
    "latency_mean_s": ("s", f"Mean {_LATENCY} An overlap is below zero."),
    "latency_median_s": ("s", f"Median {_LATENCY}"),
    "latency_sd_s": ("s", f"Standard deviation of the {_LATENCY}"),
}


class _Words(NamedTuple):
    summary: TranscriptSummary
    answers: int


def _conversation(session: Session) -> Transcript | None:
    return without_questionnaire(session).transcript


def _timing(session: Session) -> Timing | None:
    return timing(transcript) if (transcript := _conversation(session)) else None


def _words(session: Session) -> _Words | None:
    transcript = _conversation(session)
    summary = summarise(Session(transcript)).transcript
    if not (transcript and summary):
        return None
    if summary.interviewed:
        return _Words(summary, sum(bool(each.answer.text) for each in exchanges(transcript)))
    return _Words(summary, 0)


def _vocabulary(session: Session) -> Vocabulary | None:
    transcript, words = _conversation(session), _words(session)
    if words and words.summary.language != ENGLISH:
        raise Declined("The word lists are English.")
    return vocabulary(Speech(transcript.said_by("participant"))) if transcript else None


def _reading(session: Session) -> Reading | None:
    reading = with_reading(session).reading
    if reading and reading.unread and not reading.safety:
        raise Declined(reading.unread)
    return reading


def _share(kind: str, found: Vocabulary) -> float:
    return found.percent[kind]


def _state(symptom: Symptom, reading: Reading) -> str | None:
    return None if reading.unread else reading.symptoms[symptom].state


def _safety(reading: Reading) -> str | None:
    if (found := reading.safety) is None:
        return None
    return found[0].kind if found else "none found"


TIMING: Family[Timing] = Family(
    "timing",
    _timing,
    [Definition(name, *_TIMING[name], attrgetter(name)) for name in Timing._fields],
)
WORDS: Family[_Words] = Family(
    "word",
    _words,
    [
        Definition("language", "ISO 639-1", "Of the participant.", attrgetter("summary.language")),
        Definition(
            "words",
            "words",
            "The participant's. A Chinese character counts as one.",
            attrgetter("summary.participant_words"),
        ),
        Definition(
            "answers",
            "answers",
            "Stretches of the participant's talk. An interviewer's 'go on' does not end one.",
            lambda found: found.answers or None,
        ),
        Definition(
            "words_an_answer",
            "words",
            "Mean length of an answer.",
            lambda found: found.summary.participant_words / (found.answers or float("nan")),
        ),
    ],
)
VOCABULARY: Family[Vocabulary] = Family(
    "vocabulary",
    _vocabulary,
    [
        *(
            Definition(
                f"{kind}_percent",
                "% of words",
                f"Any of: {', '.join(words.split())}.",
                partial(_share, kind),
            )
            for kind, words in KINDS.items()
        ),
        Definition(
            "word_variety",
            "0 to 1",
            f"Moving-average type-token ratio, over {WINDOW_WORDS} words.",
            attrgetter("variety"),
        ),
    ],
)
SYMPTOM_STATES: Family[Reading] = Family(
    "symptom",
    _reading,
    [
        *(
            Definition(
                f"symptom_{symptom}",
                "present, denied, past or unknown",
                f"What the reader found said on PHQ-9 item {number}. It is no clinician's rating.",
                partial(_state, symptom),
            )
            for number, symptom in enumerate(SYMPTOMS, 1)
        ),
        Definition(
            "safety",
            "stated, hint, history or none found",
            "The gravest words on suicide or self-harm; empty where they were not all checked. "
            "None found does not mean no risk.",
            _safety,
        ),
    ],
)
