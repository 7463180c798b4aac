"""What a transcript says, sentence by sentence. The score, table and safety notice all use this."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from pydantic import Field

from depscreen.language.labels import RISKS, SYMPTOMS, Risk, Stance, Symptom, Topic
from depscreen.language.quotation import Quotation, RiskQuotation
from depscreen.schema import Stored

State = Literal["present", "denied", "past", "unknown"]
Origin = Literal["speech", "questionnaire", "doubt"]

_SHORT_REPLY_SENTENCES, _SHORT_REPLY_WORDS = 5, 35
_BARE_REPLY_WORDS = 3
_BARE_REPLY_COST = 0.2
"""In certainty: a person's own words are quoted before an "mm-hm" that is little surer."""


class Mention(Stored):
    """`certainty` is the reader's, and `degree` runs from 1 for slight to 3 for severe."""

    symptom: Symptom
    stance: Stance
    certainty: float = Field(default=1, ge=0, le=1)
    degree: float = Field(default=2, ge=1, le=3)


class Marks(Stored):
    """All that one sentence tells. True if that is anything."""

    mentions: tuple[Mention, ...] = ()
    risk: Risk | None = None
    topics: tuple[Topic, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.mentions or self.risk or self.topics)


class Sentence(Stored):
    """`number` is its place in the reading, and `exchange` that of the question which it answers.

    `origin` is "questionnaire" for the answer to one that was read aloud, and "doubt" for words
    that may not be the participant's, which are read for risk alone. Where a clinician has changed
    the marks, `overruled` holds the reader's own. `passed_over` is set on what no score can weigh
    and yet may tell of a symptom: another language, or an admission whose speaker is in doubt.
    """

    number: int
    exchange: int
    text: str
    question: str | None = None
    start_s: float | None = None
    end_s: float | None = None
    origin: Origin = "speech"
    marks: Marks = Marks()
    overruled: Marks | None = None
    passed_over: bool = False

    @property
    def quotation(self) -> Quotation:
        return Quotation(text=self.text, start_s=self.start_s, question=self.question)


class Finding(Stored):
    """A symptom's state, and the words behind it, the most telling first."""

    state: State
    quotations: tuple[Quotation, ...] = ()


class Reading(Stored):
    """`unread` says why the reader did not run, so that only explicit phrases were looked for.

    `partly_foreign` is set where it ran, but some of the words are in another language.
    """

    sentences: tuple[Sentence, ...]
    language: str
    unread: str | None = None
    partly_foreign: bool = False

    def mentions(self) -> Iterator[tuple[Sentence, Mention]]:
        return ((each, mention) for each in self.sentences for mention in each.marks.mentions)

    @property
    def symptoms(self) -> dict[Symptom, Finding]:
        return {symptom: self._finding(symptom) for symptom in SYMPTOMS}

    def about(self, topic: Topic) -> tuple[Quotation, ...]:
        return tuple(each.quotation for each in self.sentences if topic in each.marks.topics)

    @property
    def passed_over(self) -> tuple[Sentence, ...]:
        """Less those that a clinician has marked since."""
        return tuple(each for each in self.sentences if each.passed_over and each.overruled is None)

    @property
    def whole(self) -> bool:
        return not (self.unread or self.partly_foreign)

    @property
    def safety(self) -> tuple[RiskQuotation, ...] | None:
        """The most urgent first. None where nothing was found and not everything was read.

        An empty result means that no such words were found, not that there is no risk.
        """
        found: list[RiskQuotation] = []
        for reply in self._replies():
            if _hints_whole(reply):
                found += _passages(reply, "hint")
                continue
            for kind, run in groupby(reply, lambda each: each.marks.risk):
                if kind:
                    found += _passages(list(run), kind)
        if not (found or self.whole):
            return None
        return tuple(sorted(dict.fromkeys(found), key=_urgency))

    def marked(self) -> "Reading":
        """Less the sentences that tell nothing, which a result has no need to keep."""
        kept = (
            each
            for reply in self._replies()
            for each in reply
            if each.marks or each.passed_over or each.overruled is not None or _hints_whole(reply)
        )
        return self.model_copy(update={"sentences": tuple(kept)})

    def overrule(self, sentence: Sentence, marks: Marks) -> "Reading":
        """With a clinician's marks on one sentence, which `marked` may have left out."""
        sentences = {each.number: each for each in self.sentences}
        sentence = sentences.get(sentence.number, sentence)
        own = sentence.marks if sentence.overruled is None else sentence.overruled
        changes = {"marks": marks, "overruled": None if marks == own else own}
        sentences[sentence.number] = sentence.model_copy(update=changes)
        ordered = tuple(each for _, each in sorted(sentences.items()))
        return self.model_copy(update={"sentences": ordered})

    def _replies(self) -> Iterator[list[Sentence]]:
        runs = groupby(self.sentences, lambda each: (each.exchange, each.question))
        return (list(run) for _, run in runs)

    def _finding(self, symptom: Symptom) -> Finding:
        said: dict[Stance, list[tuple[float, Quotation]]] = {
            "present": [],
            "denied": [],
            "past": [],
        }
        for sentence, mention in self.mentions():
            if mention.symptom == symptom and mention.stance in said:
                said[mention.stance].append((mention.certainty, sentence.quotation))
        present, denied = (sum(weight for weight, _ in said[s]) for s in ("present", "denied"))
        state: State = "unknown"
        if present and (symptom == "suicide" or denied <= present):
            state = "present"
        elif denied or said["past"]:
            state = "denied" if denied else "past"
        if state == "unknown":
            return Finding(state=state)
        ranked = sorted(said[state], key=lambda item: -_telling(*item))
        return Finding(state=state, quotations=tuple(dict.fromkeys(words for _, words in ranked)))


def _hints_whole(reply: list[Sentence]) -> bool:
    """Whether it is short, and holds a hint: "I stood there an hour" means little alone."""
    return (
        len(reply) <= _SHORT_REPLY_SENTENCES
        and {each.marks.risk for each in reply} == {"hint", None}
        and sum(len(each.text.split()) for each in reply) <= _SHORT_REPLY_WORDS
        and reply[-1].number - reply[0].number < len(reply)
        and all(each.origin != "doubt" and each.overruled is None for each in reply)
    )


def _is_bare(quotation: Quotation) -> bool:
    return len(quotation.text.split()) <= _BARE_REPLY_WORDS


def _telling(certainty: float, quotation: Quotation) -> float:
    return round(certainty - _BARE_REPLY_COST * _is_bare(quotation), 1)


def _urgency(quotation: RiskQuotation) -> tuple[int, bool]:
    """By kind, and a person's own words before a bare "mm-hm"."""
    return RISKS.index(quotation.kind), _is_bare(quotation)


def _passages(sentences: list[Sentence], kind: Risk) -> Iterator[RiskQuotation]:
    """Sentences that follow one another are quoted together."""
    for _, run in groupby(enumerate(sentences), lambda item: item[1].number - item[0]):
        first, *rest = (sentence for _, sentence in run)
        yield RiskQuotation(
            kind=kind,
            text=" ".join(each.text for each in (first, *rest)),
            start_s=first.start_s,
            question=first.question,
        )
