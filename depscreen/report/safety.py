"""The safety notice. It never says that there is no risk."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from depscreen.language.labels import RISKS, Risk
from depscreen.language.quotation import RiskQuotation
from depscreen.report.quotes import Quote
from depscreen.report.wording import SAFETY
from depscreen.scoring.phq import ANSWERS
from depscreen.scoring.result import Screening

_FOUND: dict[Risk, str] = {
    "stated": "These words tell of suicidal thoughts or self-harm.",
    "hint": "Nothing was said outright, but these words may point to it.",
    "history": "These words tell of suicide or self-harm long ago, or in someone close.",
}
_ITEM_9 = "PHQ-9 item 9, thoughts of death or self-harm,"
_ASK = "Ask directly."
_MAY_MISS = "It can miss indirect remarks, and is not a risk assessment. Ask directly."


@dataclass(frozen=True)
class Safety:
    """`kind` is the gravest that was found: red, amber or calm. None is a line of small print."""

    kind: Risk | None
    title: str
    detail: str
    quotes: tuple[Quote, ...] = ()


def notice_for(quotations: Sequence[RiskQuotation]) -> Safety:
    """The notice for one or more quotations."""
    kind = min((each.kind for each in quotations), key=RISKS.index)
    return Safety(kind, SAFETY[kind], _FOUND[kind], tuple(map(Quote.of, quotations)))


def safety_notice(result: Screening) -> Safety:
    if result.safety:
        notice = notice_for(result.safety)
    elif result.safety is not None:
        found = "A reading of the transcript found no statement about suicide or self-harm."
        notice = Safety(None, found, _MAY_MISS)
    else:
        notice = Safety(None, f"Safety was not checked. {_why_unchecked(result)}", _ASK)
    if result.phq and result.phq.self_harm_blank:
        return replace(notice, detail=f"{_ITEM_9} was left blank. {notice.detail}")
    if not (result.phq and (answer := result.phq.self_harm)):
        return notice
    item = f"{_ITEM_9} was answered “{ANSWERS[answer]}”."
    unchecked = f" {notice.title}" if result.safety is None else ""
    return Safety("stated", SAFETY["stated"], item + unchecked, notice.quotes)


def _why_unchecked(result: Screening) -> str:
    if result.inputs.transcript is None:
        return "There is no transcript."
    if result.reading and result.reading.unread:
        return result.reading.unread
    return "Some or all of the transcript is not in English."
