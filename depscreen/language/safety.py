"""What the participant says of suicide or self-harm. It is quoted, and never scored."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from depscreen.language import risk_replies as replies
from depscreen.language.detection import ENGLISH, detect_language, has_foreign_remark
from depscreen.language.exchanges import YES, exchanges, opening
from depscreen.language.explicit import EXPLICIT
from depscreen.language.negation import denied
from depscreen.language.quotation import Quotation
from depscreen.language.risk_phrases import HARMLESS, RISK
from depscreen.language.spelling import STOP, Speech, Word, any_of, spell
from depscreen.session import Transcript

_CONTEXT_WORDS = 25
_ASSENT_WITHIN_WORDS = 8
_QUALIFIER_WITHIN_WORDS = 30
_QUESTION_WORDS = 60
_LONGEST_FOLLOW_UP = 14
_REFERS_BACK = any_of(
    r"that|this|it|those|these|them|such|any|anything|ever|thoughts?|have you(?=$)"
)
_BREAK = re.compile(r"[,:—–…]|\.\.| - ")


def check_safety(transcript: Transcript) -> tuple[Quotation, ...] | None:
    """The quotations in spoken order, or None where there are none and the check was not whole.

    It is not whole if the participant says nothing, or anything in another language. An empty
    result means that no such words were found, not that there is no risk.
    """
    quotations: list[Quotation] = []
    on_topic = has_denied = False
    for exchange in exchanges(transcript):
        question = " ".join(exchange.question.plain.split()[-_QUESTION_WORDS:])
        on_topic = _asks_of_risk(question) or (on_topic and _follows_up(question))
        said = list(_statements(exchange.answer))
        if on_topic and exchange.answer.text:
            if _reassures(question, exchange.answer):
                has_denied = True
            elif not _only_acknowledges(question, exchange.answer, has_denied=has_denied):
                answer = exchange.quotation()
                said = [answer, *(other for other in said if other.text not in answer.text)]
        quotations += said
    if not quotations and not _is_checkable(transcript):
        return None
    return tuple(dict.fromkeys(quotations))


def _is_checkable(transcript: Transcript) -> bool:
    own = transcript.said_by("participant")
    if not own or any(has_foreign_remark(turn.text) for turn in own):
        return False
    return all(
        detect_language(" ".join(turn.text for turn in turns)) == ENGLISH
        for turns in (transcript.turns, own)
    )


def _mentions(plain: str) -> Iterator[re.Match[str]]:
    """Matches of the risk phrases, with idioms and accidents blanked out first."""
    literal = HARMLESS.sub(lambda match: "_" * len(match[0]), plain)
    return RISK.finditer(literal)


def _asks_of_risk(question: str) -> bool:
    return bool(any(_mentions(question)) or replies.ASKED.search(question) or _of_living(question))


def _of_living(question: str) -> bool:
    return bool(replies.ASKED_OF_LIVING.search(question) or replies.WILL_TO_LIVE.search(question))


def _follows_up(question: str) -> bool:
    return len(question.split()) <= _LONGEST_FOLLOW_UP and bool(replies.FOLLOW_UP.search(question))


def _moved_on(question: str) -> bool:
    """Whether a question on another subject came last, so that the reply is to that one."""
    last = question.rstrip(f" {STOP}").rpartition(STOP)[2]
    stays = _asks_of_risk(last) or _follows_up(last) or _REFERS_BACK.search(last)
    return STOP in question.rstrip(f" {STOP}") and bool(replies.QUESTION.search(last)) and not stays


def _reassures(question: str, answer: Speech) -> bool:
    """Whether the answer is a clear "no", or a clear "yes" to "is life worth living?"."""
    start = opening(answer, _QUALIFIER_WITHIN_WORDS)
    if (
        replies.QUALIFIER.search(start)
        or replies.SEEMING_DENIAL.search(start)
        or _moved_on(question)
    ):
        return False
    if _of_living(question) and not replies.NEGATIVE.search(question):
        return bool(replies.FIRM_YES.match(start)) and not replies.NEGATIVE.search(start)
    if replies.ASKED_IF_SURE.search(question):
        return bool(replies.FIRM_YES.match(start))
    assent = YES.search(replies.EMPHASIS.sub("", opening(answer, _ASSENT_WITHIN_WORDS)))
    return bool(replies.FIRM_NO.match(start)) and not assent


def _only_acknowledges(question: str, answer: Speech, *, has_denied: bool) -> bool:
    """Whether the interviewer gave advice, or repeated a denial, and the participant agreed."""
    repeats_denial = has_denied and all(
        denied(question[: match.start()], listed=RISK) for match in _mentions(question)
    )
    if replies.QUESTION.search(question) or not (repeats_denial or replies.ADVICE.search(question)):
        return False
    return not replies.AGREEMENT.sub("", answer.plain).strip(f" {STOP}")


def _statements(speech: Speech) -> Iterator[Quotation]:
    """Each mention that is not clearly denied, in its sentence."""
    words = speech.words
    offsets = list(accumulate((len(word.plain) + 1 for word in words), initial=0))
    quoted_to = 0
    explicit = list(EXPLICIT.finditer(speech.plain))
    for match in sorted([*explicit, *_mentions(speech.plain)], key=re.Match.start):
        first, last = (bisect_right(offsets, offset) - 1 for offset in match.span())
        start, end = _sentence_around(words, first, last)
        if match not in explicit and _is_denied(speech, start, first):
            before, after = words[start:first], words[last + 1 : last + _CONTEXT_WORDS]
            if not replies.QUALIFIES_DENIAL.search(f"{spell(before)} _ {spell(after)}"):
                continue
            end = _sentence_around(words, end, min(end, len(words) - 1))[1]
        if last >= quoted_to:
            yield speech.quote(words[max(start, quoted_to) : end])
            quoted_to = end


def _is_denied(speech: Speech, start: int, first: int) -> bool:
    """More wary than the reading of symptoms: a negation does not reach past a comma or dash."""
    words = speech.words
    for index in range(first, start, -1):
        if _BREAK.search(speech.text, words[index - 1].end, words[index].start):
            start = index
            break
    before = spell(words[start:first])
    return denied(before, listed=RISK) and not replies.STRUGGLE.search(before)


def _sentence_around(words: Sequence[Word], first: int, last: int) -> tuple[int, int]:
    """The range of words from the full stop before `first` to that after `last`, within reason."""
    start, end = first, last + 1
    while start > max(first - _CONTEXT_WORDS, 0) and words[start - 1].plain != STOP:
        start -= 1
    while end < min(last + _CONTEXT_WORDS, len(words)) and words[end - 1].plain != STOP:
        end += 1
    return start, end
