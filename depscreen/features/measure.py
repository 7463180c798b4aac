"""A named quantity, as the page and the report show it."""

from depscreen.schema import Stored


class Measure(Stored):
    """One observed quantity.

    `typical` is its middle value in the reference, and `percentile` its place there. The reference
    is the training cohort, or a site's own sessions.
    """

    name: str
    value: float
    unit: str = ""
    typical: float | None = None
    percentile: int | None = None
    push: float | None = None
