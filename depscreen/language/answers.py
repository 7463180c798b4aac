"""A bare "yes" to a question about a symptom, which says much and gives a model nothing to read."""
# ruff: noqa: E501

from depscreen.language import lexicon
from depscreen.language.exchanges import YES, Exchange, exchanges, opening
from depscreen.language.passages import is_denied, select_passages
from depscreen.language.questionnaire import read_aloud
from depscreen.language.quotation import Quotation
from depscreen.language.spelling import STOP, any_of
from depscreen.language.subjects import ASKS
from depscreen.session import Transcript, Turn

_LONGEST_BARE_ANSWER = 12
_ASSENT_WITHIN_WORDS = 4
_QUESTION_WORDS = 24
_DISSENT = any_of(r"thanks?|no(?! question| doubt)|not(?! that)|never|fine|good|ok")
_ASKED_ONLY = any_of(r"""
    (?:feel|feeling|felt) (?:\w+ )?bad about yourself|(?:hate|blame) yourself
    let(?:ting)? (?:yourself|your family|others) down
    (?:lost|losing|gained) (?:your |any )?(?:interest|appetite)
    (?:mood|spirits|energy) (?:been )?(?:low|down)
    (?:changes?|problems?|trouble) (?:in|with|to) your (?:mood|sleep|appetite|energy|concentration)
""")
_NOT_NOW_OR_NOT_THEM = any_of(r"""
    ever been|ever had|in the past(?! (?:\w+ ){0,2}(?:weeks?|days|month))|history|family(?! down)|anyone|he
    she|they|(?:is|was|has|does) your (?!mood|sleep|energy|appetite|concentration)\w+
    if you|how (?!about|often)|what (?!about)|when was|why|talk about|questions
    (?:tell me|ask you)(?! (?:have|do|are) you)
""")
_ASKS_IF_WELL = any_of(r"""
    (?:do|are|can) you (?:still )?(?:enjoy\w*|look\w* forward to) (?:things|life|anything)
    (?:do|are|have) you (?:been )?(?:sleep\w*|eat\w*) (?:well|ok|alright|properly)
    (?:are you|do you feel|have you been)(?: feeling)? (?:happy|hopeful|cheerful)(?! (?:to|with|for|that)\b)
    how(?:'s| is| has| have| are) (?:your (?:mood|spirits|sleep|energy|appetite)|you (?:been )?sleeping)
""")
_NOT_WELL = any_of(r"""
    no(?! (?:problems?|trouble|complaints|issues?|changes?|different|worse))|never
    not (?:really|at all|good|great|well|any more|much|very (?:good|well))
    (?:(?:very|really|pretty|quite) )?(?:terrible|awful|dreadful|bad|badly|poor|low|rubbish)
""")


def bare_admissions(transcript: Transcript) -> tuple[Quotation, ...]:
    """Each short answer that owns to a present depressive symptom, with its question."""
    questionnaire = read_aloud(transcript)
    return tuple(
        exchange.quotation()
        for exchange in exchanges(transcript)
        if questionnaire.isdisjoint(exchange.turns) and _admits(exchange) and _is_bare(exchange)
    )


def _admits(exchange: Exchange) -> bool:
    """Whether it is a "yes" to a symptom, or a "no" to being well."""
    question, start = exchange.question.plain, opening(exchange.answer, _ASSENT_WITHIN_WORDS)
    if _asks_of_symptom(question):
        return bool(YES.search(start)) and not _DISSENT.search(start)
    last_asked = question.rstrip(f" {STOP}").rpartition(STOP)[2]
    return bool(_ASKS_IF_WELL.search(last_asked) and _NOT_WELL.match(start))


def _asks_of_symptom(question: str) -> bool:
    """Whether a symptom is named in the last question that was put, or after it."""
    for sentence in reversed(" ".join(question.split()[-_QUESTION_WORDS:]).split(STOP)):
        if _names_symptom(sentence):
            return True
        if ASKS.search(sentence):
            break
    return False


def _names_symptom(asked: str) -> bool:
    if _NOT_NOW_OR_NOT_THEM.search(asked):
        return False
    symptoms = (pattern for name, pattern in lexicon.SYMPTOMS.items() if name != "worry")
    return any(
        not is_denied(match)
        for pattern in (*symptoms, _ASKED_ONLY)
        for match in pattern.finditer(asked)
    )


def _is_bare(exchange: Exchange) -> bool:
    said = select_passages([Turn(exchange.answer.text)]).passages
    return len(exchange.answer.words) <= _LONGEST_BARE_ANSWER or not said
