"""The safety notice. It never says that there is no risk."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from depscreen.io.amounts import counted, listed
from depscreen.language.labels import RISKS, Risk
from depscreen.language.quotation import RiskQuotation
from depscreen.language.reading import Reading
from depscreen.report.quotes import Quote
from depscreen.report.wording import SAFETY
from depscreen.scoring.phq import ANSWERS
from depscreen.scoring.result import Screening

_FOUND: dict[Risk, str] = {
    "stated": "These words tell of suicidal thoughts or self-harm.",
    "hint": "These words may point to suicide or self-harm.",
    "history": "These words tell of suicide or self-harm in the past, or in someone close.",
}
_ITEM_9 = "PHQ-9 item 9, thoughts of death or self-harm,"
_LINES, _CHARACTERS_A_LINE = 5, 160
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

    @property
    def leading(self) -> int:
        """How many of the quotations fit a few lines, with one left to say that there are more."""
        lines = [*accumulate(1 + len(str(quote)) // _CHARACTERS_A_LINE for quote in self.quotes)]
        if len(lines) < 3 or lines[-1] <= _LINES:
            return len(lines)
        return max(1, sum(line < _LINES for line in lines))

    def __str__(self) -> str:
        return f"{self.title}{'.' if self.kind else ''} {self.detail}"


def notice_for(quotations: Sequence[RiskQuotation], reading: Reading | None = None) -> Safety:
    """The notice for one or more quotations."""
    kind = min((each.kind for each in quotations), key=RISKS.index)
    quotes = tuple(Quote.of(each, reading) for each in quotations)
    return Safety(kind, SAFETY[kind], _FOUND[kind], quotes)


def not_read(refused: Sequence[str]) -> str:
    """A file that was refused may have been a transcript, and its safety check is partial."""
    them = "it" if len(refused) == 1 else "them"
    return f"{listed(refused)} could not be read, so any words in {them} were not fully checked."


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
        if result.refused or (result.reading and not result.reading.whole):
            missed = f"More may have been said. {_why_unchecked(result)}"
            notice = replace(notice, detail=f"{notice.detail} {missed}")
    elif result.safety is None or result.refused:
        how = "not" if result.safety is None else "only partly"
        notice = Safety(None, f"Safety was {how} checked. {_why_unchecked(result)}", _ASK)
    elif any(each.overruled and each.overruled.risk for each in result.overruled):
        notice = Safety(
            None, "Safety: no passage is now marked for suicide or self-harm.", _MAY_MISS
        )
    else:
        found = "Safety: no passage was read as telling of suicidal thoughts or self-harm."
        notice = Safety(None, found, _MAY_MISS)
    if result.phq and result.phq.self_harm_blank:
        return replace(notice, detail=f"{_ITEM_9} was left blank. {notice.detail}")
    if not (result.phq and (answer := result.phq.self_harm)):
        return notice
    item = f"{_ITEM_9} was answered “{ANSWERS[answer]}”."
    if result.safety is None:
        item += f" {notice.title}"
    elif result.refused:
        item += f" {not_read(result.refused)}"
    return Safety("stated", SAFETY["stated"], item, notice.quotes)


def _why_unchecked(result: Screening) -> str:
    reasons, reading = [not_read(result.refused)] if result.refused else [], result.reading
    if result.inputs.transcript is None:
        return " ".join(reasons) or "There is no transcript."
    if not (reading and reading.whole):
        unread = reading and reading.unread
        reasons.append(unread or "Some or all of the transcript is not in English.")
    return " ".join(reasons)
