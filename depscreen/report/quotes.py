"""A participant's words as every rendering quotes them."""

from dataclasses import dataclass

from depscreen.language.quotation import Quotation, RiskQuotation
from depscreen.report.wording import RISKS, clock

_STANDS_ALONE_WORDS = 10


@dataclass(frozen=True)
class Quote:
    """`kind` names a safety quotation's kind. A long answer is quoted without its question."""

    when: str
    question: str
    text: str
    kind: str = ""

    @classmethod
    def of(cls, quotation: Quotation) -> "Quote":
        when = "" if quotation.start_s is None else clock(quotation.start_s)
        short = len(quotation.text.split()) < _STANDS_ALONE_WORDS
        kind = RISKS[quotation.kind] if isinstance(quotation, RiskQuotation) else ""
        return cls(when, (quotation.question or "") if short else "", quotation.text, kind)

    def __str__(self) -> str:
        parts = [self.kind and f"{self.kind}:", self.when, self.question, f"“{self.text}”"]
        return " ".join(filter(None, parts))
