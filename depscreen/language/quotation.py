"""Words that are shown as the participant said them."""

from depscreen.language.labels import Risk
from depscreen.schema import Stored


class Quotation(Stored):
    """A participant's words, with the question that they answer where that gives them meaning."""

    text: str
    start_s: float | None = None
    question: str | None = None


class RiskQuotation(Quotation):
    """Words about suicide or self-harm."""

    kind: Risk
