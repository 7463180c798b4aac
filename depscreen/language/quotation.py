"""Words that are shown as the participant said them."""

from depscreen.schema import Stored


class Quotation(Stored):
    """A participant's words, with the question that they answer where that gives them meaning."""

    text: str
    start_s: float | None = None
    question: str | None = None
