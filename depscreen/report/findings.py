"""What was said, what was not, and what the clinician changed, in a clinician's words."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Literal

from depscreen.intake.questions import SYMPTOM_QUESTIONS
from depscreen.language.labels import Stance, Symptom, Topic
from depscreen.language.reading import Finding, Marks, Reading, Sentence, State
from depscreen.report.quotes import Quote
from depscreen.report.wording import RISKS, STATES, SYMPTOMS
from depscreen.scoring.phq import ANSWERS
from depscreen.scoring.result import Screening

STANCES: dict[Stance, str] = {
    "present": "Present",
    "denied": "Denied",
    "past": "Past",
    "other": "Someone else's",
}
_AS_MARKED = STANCES | {"other": "Someone else's, or hypothetical"}
_ASSESS = "Ask about plans, intent, means and earlier attempts."
TOPICS: dict[Topic, str] = {
    "elation": "Elation",
    "substances": "Alcohol or drugs",
    "grief": "Grief",
    "anxiety": "Anxiety",
    "bodily_cause": "A bodily cause",
}
_TOPIC_PROMPTS: dict[Topic, str] = {
    "elation": "Ask about racing thoughts, less need for sleep and risks taken. This does not "
    "screen for mania.",
    "substances": "Ask how much, how often, and whether it has risen.",
    "grief": "Ask when the loss was, and whether the sadness comes in waves or never lifts.",
    "anxiety": "Ask about worry, panic and avoidance, or give the GAD-7.",
    "bodily_cause": "Ask whether illness, pain or medication explains all of it.",
}


@dataclass(frozen=True)
class SymptomRow:
    """An admission beside a denial is the second of the `quotes`, and has a `kind`.

    `entered` is the answer to the same item of a PHQ.
    """

    name: str
    kind: State | Literal["hint"]
    state: str
    quotes: tuple[Quote, ...]
    entered: str = ""


@dataclass(frozen=True)
class Prompt:
    """Something to ask. `quotes` holds the words that call for it, if any do."""

    subject: str
    ask: str
    quotes: tuple[Quote, ...] = ()


def symptom_rows(result: Screening) -> tuple[SymptomRow, ...]:
    """No rows where nothing was read, since then nothing is known to be left uncovered."""
    if result.reading is None or (result.reading.unread and not result.overruled):
        return ()
    entered = {
        symptom: f"On the PHQ: {ANSWERS[answer].lower()}"
        for symptom, answer in _answers(result).items()
    }
    return tuple(
        replace(_row(result, result.reading, symptom, finding), entered=entered.get(symptom, ""))
        for symptom, finding in result.symptoms.items()
    )


def _answers(result: Screening) -> dict[Symptom, int]:
    """The items of an entered PHQ that were answered."""
    given = (*result.phq.answers[:8], result.phq.self_harm) if result.phq else ()
    return {name: each for name, each in zip(SYMPTOMS, given, strict=False) if each is not None}


def _row(result: Screening, reading: Reading, symptom: Symptom, finding: Finding) -> SymptomRow:
    """A denial never stands bare beside an admission, nor beside the safety notice."""
    name, kind, state = SYMPTOMS[symptom], finding.state, STATES[finding.state]
    suicide = symptom == "suicide"
    quotes = tuple(Quote.of(each, reading, cued=suicide) for each in finding.quotations)
    if suicide and kind != "present" and result.safety_flag:
        return SymptomRow(name, "hint", f"{state}; see Safety" if quotes else "See Safety", quotes)
    admitted = [
        (mention.certainty, -sentence.number, sentence.quotation)
        for sentence, mention in reading.mentions()
        if (mention.symptom, mention.stance) == (symptom, "present")
    ]
    if kind == "denied" and admitted:
        against = replace(Quote.of(max(admitted)[-1], reading), kind="But")
        return SymptomRow(name, kind, "Mostly denied", (*quotes[:1], against, *quotes[1:]))
    return SymptomRow(name, kind, state, quotes)


def prompts(result: Screening) -> tuple[Prompt, ...]:
    """Suicide first, then what may point elsewhere, the course, and what is left unknown."""
    if result.reading is None or not symptom_rows(result):
        return ()
    states = {symptom: finding.state for symptom, finding in result.symptoms.items()}
    open_items: list[Symptom] = [each for each in states if states[each] in ("unknown", "past")]
    answers, directly, found = _answers(result), f"“{SYMPTOM_QUESTIONS['suicide']}”", []
    if states["suicide"] == "present" or answers.get("suicide"):
        found.append(Prompt("Suicide", _ASSESS))
    elif result.safety_flag:
        found.append(Prompt("Suicide", f"{directly} {_ASSESS}"))
    elif "suicide" in open_items:
        found.append(Prompt("Suicide", directly))
    found += [
        Prompt(name, _TOPIC_PROMPTS[topic], (Quote.of(quotations[0], result.reading),))
        for topic, name in TOPICS.items()
        if (quotations := result.reading.about(topic))
    ]
    if "present" in states.values() or any(answers.values()):
        found += [
            Prompt("Duration", "“How long has this gone on? Is it most of the day, most days?”"),
            Prompt("Daily life", "“How has it affected work, home and the people around you?”"),
        ]
    found += [
        Prompt(SYMPTOMS[symptom], f"“{SYMPTOM_QUESTIONS[symptom]}”")
        for symptom in open_items
        if symptom != "suicide" and symptom not in answers
    ]
    if result.phq is None and result.decision != "negative":
        found.append(Prompt("Questionnaire", "Give the PHQ-9, which is better validated."))
    return tuple(found)


def tags(marks: Marks) -> list[tuple[str, str]]:
    """Each mark's kind (a risk, a stance or "topic") and its name. Like symptoms share one."""
    symptoms: dict[Stance, list[str]] = defaultdict(list)
    for mention in marks.mentions:
        symptoms[mention.stance].append(SYMPTOMS[mention.symptom])
    return [
        *([(marks.risk, f"Safety: {RISKS[marks.risk].lower()}")] if marks.risk else []),
        *(
            (stance, f"{', '.join(names)} ({_AS_MARKED[stance]})".capitalize())
            for stance, names in symptoms.items()
        ),
        *(("topic", TOPICS[topic]) for topic in marks.topics),
    ]


def overruling(sentence: Sentence) -> str:
    def named(marks: Marks | None) -> str:
        return "; ".join(name.lower() for _, name in tags(marks)) if marks else "no mark"

    change = f"Was {named(sentence.overruled)}. Now {named(sentence.marks)}."
    return f"{Quote.of(sentence.quotation)} {change}"
