"""A named quantity, as the page and the report show it."""

from depscreen.schema import Stored


class Measure(Stored):
    """One observed quantity. `typical` is its middle value in the training cohort."""

    name: str
    value: float
    unit: str = ""
    typical: float | None = None
    push: float | None = None
