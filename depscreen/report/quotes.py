"""A participant's words as every rendering quotes them."""

from dataclasses import dataclass

from depscreen.language.quotation import Quotation, RiskQuotation
from depscreen.language.reading import Reading
from depscreen.report.wording import RISKS, clock

_STANDS_ALONE_WORDS = 10


@dataclass(frozen=True)
class Quote:
    """`cue` gives the interviewer's words before it, and `kind` what it is quoted as.

    A long answer stands without its cue, unless it bears on safety or is to be `cued`. `passage` is
    the number of its first sentence in the reading, where that is known.
    """

    when: str
    cue: str
    text: str
    kind: str = ""
    passage: int | None = None

    @classmethod
    def of(
        cls, quotation: Quotation, reading: Reading | None = None, *, cued: bool = False
    ) -> "Quote":
        when = "" if quotation.start_s is None else clock(quotation.start_s)
        short = len(quotation.text.split()) < _STANDS_ALONE_WORDS
        kind = RISKS[quotation.kind] if isinstance(quotation, RiskQuotation) else ""
        numbers = (
            each.number
            for each in (reading.sentences if reading else ())
            if (each.start_s, each.question) == (quotation.start_s, quotation.question)
            and quotation.text.startswith(each.text)
        )
        cue = ""
        if (question := quotation.question) and (short or kind or cued):
            cue = f"{'when asked' if '?' in question else 'after'} “{question}”"
        return cls(when, cue, quotation.text, kind, next(numbers, None))

    @property
    def context(self) -> str:
        return ", ".join(filter(None, [self.when, self.cue]))

    def __str__(self) -> str:
        parts = [
            self.kind and f"{self.kind}:",
            f"“{self.text}”",
            self.context and f"({self.context})",
        ]
        return " ".join(filter(None, parts))
