"""The safety notice. It never says that there is no risk."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from depscreen.io.amounts import counted
from depscreen.language.labels import RISKS, Risk
from depscreen.language.quotation import RiskQuotation
from depscreen.language.reading import Reading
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
_MAY_MISS = "Indirect remarks can be missed, and this is not a risk assessment. Ask directly."


@dataclass(frozen=True)
class Safety:
    """`kind` is the gravest that was found: red, amber or calm. None is a line of small print.

    `visit` gives the date, for whoever reads it later.
    """

    kind: Risk | None
    title: str
    detail: str
    quotes: tuple[Quote, ...] = ()
    visit: str = ""

    def __str__(self) -> str:
        return f"{self.title}{'.' if self.kind else ''} {self.detail}"


def notice_for(quotations: Sequence[RiskQuotation], reading: Reading | None = None) -> Safety:
    """The notice for one or more quotations."""
    kind = min((each.kind for each in quotations), key=RISKS.index)
    quotes = tuple(Quote.of(each, reading) for each in quotations)
    return Safety(kind, SAFETY[kind], _FOUND[kind], quotes)


def safety_notice(result: Screening) -> Safety:
    notice = _notice(result)
    if changed := sum(
        each.marks.risk != each.overruled.risk
        for each in result.overruled
        if each.overruled is not None
    ):
        said = f"The clinician changed the safety mark of {counted(changed, 'passage')}."
        notice = replace(notice, detail=f"{notice.detail} {said}")
    return replace(notice, visit=f"Visit of {result.settings.date}")


def _notice(result: Screening) -> Safety:
    if result.safety:
        notice = notice_for(result.safety, result.reading)
        if result.reading and not result.reading.whole:
            missed = f"More may have been said. {_why_unchecked(result)}"
            notice = replace(notice, detail=f"{notice.detail} {missed}")
    elif result.safety == () and any(
        each.overruled and each.overruled.risk for each in result.overruled
    ):
        notice = Safety(None, "No passage is now marked for suicide or self-harm.", _MAY_MISS)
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
