"""A PHQ or GAD questionnaire read aloud, which no model may hear."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from depscreen.language.exchanges import Exchange, exchanges, opening
from depscreen.language.spelling import Speech, any_of
from depscreen.session import Session, Transcript

_ITEMS = tuple(
    any_of(wording)
    for wording in (
        r"interest or pleasure|pleasure or interest",
        r"down depressed (?:or|and) hopeless",
        r"falling (?:asleep )?(?:or )?staying asleep|asleep or sleeping too much",
        r"tired or (?:having |had )?(?:little|low|no) energy",
        r"appetite or over ?eating",
        r"bad about yourself|let yourself or your family down",
        r"concentrating on things|reading the newspaper or watching",
        r"(?:moving|moved) or (?:speaking|spoken)|fidgety or restless",
        r"better off dead or|hurting yourself in some way",
        r"nervous anxious or on edge",
        r"stop or control worrying",
        r"worrying too much about different things",
        r"trouble relaxing",
        r"restless that it is hard to sit still",
        r"easily annoyed or irritable",
        r"afraid as if something awful",
        r"how difficult have (?:these|those) problems made it",
    )
)
_FREQUENCY = r"several days|(?:more than|over) half (?:of )?the days|(?:nearly|almost) every day"
_STEM = any_of(r"""
    how often have you been bothered|phq ?\d?|gad ?(?:7|seven)|questionnaire
    several days (?:\. )?(?:or )?more than half
""")
_OPTION = any_of(rf"{_FREQUENCY}|^not at all|^(?:a )?(?:[0-3]|zero|one|two|three)$")
_OPTION_WITHIN_WORDS = 12
_LONGEST_BARE_ANSWER = 3
_LONGEST_ASIDE = 2
_ITEMS_THAT_SUFFICE = 4


def read_aloud(transcript: Transcript) -> frozenset[int]:
    """The indices of the turns that are a questionnaire's items and their answers.

    One question that happens to share an item's wording is ordinary interviewing, and stays.
    """
    talk = exchanges(transcript)
    runs: list[list[int]] = []
    for number, exchange in enumerate(talk):
        if _items(exchange) or _announces(exchange) or _gives_option(exchange):
            if not runs or number - runs[-1][-1] > _LONGEST_ASIDE + 1:
                runs.append([])
            runs[-1].append(number)
    found = {index for exchange in talk for index in _recited(exchange, transcript)}
    for run in runs:
        if _is_questionnaire([talk[number] for number in run]):
            items = [number for number in run if _items(talk[number])]
            between_items = range(items[0], items[-1]) if items else ()
            found.update(index for number in {*run, *between_items} for index in talk[number].turns)
    return frozenset(found)


def without_questionnaire(session: Session) -> Session:
    """The session less the turns of `read_aloud` and their time in the audio."""
    transcript, audio = session.transcript, session.audio
    if transcript is None or not (dropped := read_aloud(transcript)):
        return session
    if audio is not None and audio.spans is not None:
        spans = audio.spans
        for turn in (transcript.turns[index] for index in dropped):
            if turn.start_s is not None and turn.end_s is not None:
                pieces = np.stack([spans.clip(max=turn.start_s), spans.clip(min=turn.end_s)], 1)
                spans = pieces[pieces[..., 1] > pieces[..., 0]]
        audio = replace(audio, spans=spans)
    turns = tuple(turn for index, turn in enumerate(transcript.turns) if index not in dropped)
    return replace(session, transcript=replace(transcript, turns=turns), audio=audio)


def items_in(plain: str) -> set[int]:
    """The items whose wording it holds: the PHQ-9's from 0 to 8, and then the GAD-7's."""
    return {number for number, item in enumerate(_ITEMS) if item.search(plain)}


def _items(exchange: Exchange) -> set[int]:
    return items_in(exchange.question.plain)


def _announces(exchange: Exchange) -> bool:
    return bool(_STEM.search(exchange.question.plain))


def _gives_option(exchange: Exchange) -> bool:
    return bool(exchange.question.words) and _is_option(exchange.answer)


def _is_option(answer: Speech) -> bool:
    return bool(_OPTION.search(opening(answer, _OPTION_WITHIN_WORDS)))


def _is_questionnaire(run: list[Exchange]) -> bool:
    items = len(set().union(*map(_items, run)))
    options = sum(map(_gives_option, run))
    if any(map(_announces, run)):
        return items >= 1 or options >= 2
    return items >= _ITEMS_THAT_SUFFICE or (items >= 2 and options >= 2)


def _recited(exchange: Exchange, transcript: Transcript) -> Iterator[int]:
    """Items that pass for the participant's words, as they do in a transcript with no speakers."""
    if len(items_in(exchange.answer.plain)) < _ITEMS_THAT_SUFFICE:
        return
    after_item = False
    for index in exchange.turns:
        speech = Speech([transcript.turns[index]])
        answers = after_item and (_is_option(speech) or len(speech.words) <= _LONGEST_BARE_ANSWER)
        after_item = bool(items_in(speech.plain) or _STEM.search(speech.plain))
        if after_item or answers:
            yield index
