"""What researchers, REDCap and Qualtrics call the columns of a label sheet."""

import re
from collections.abc import Iterable

from depscreen.errors import InputError
from depscreen.io.amounts import listed

_ASKED = r"(dem|demo|demographics?|participant|subject|what|.*your)?"
"""The start of a REDCap variable's name, or of a question."""
ID = (
    rf"{_ASKED}(participant|subject|subj|sub|study|record|patient|person|client|ppt)"
    rf"(id|code|no|number)*|{_ASKED}p?id|code|externalreference"
)
PATH = r"path|file|filename|filepath"
VISIT = r"(redcap)?(eventname|repeatinstance)|visit|timepoint|session|wave"
SEX = rf"{_ASKED}(biological)?(sex|gender)(wereyou)?(assigned)?(atbirth)?(selectedchoice)?"
AGE = rf"{_ASKED}age(years|inyears)?|howoldareyou"
LABEL = r"label"
_TOTAL = r"(total|tot|sum|score|calc|024|027)*"


def plain(heading: str) -> str:
    """`phq9total` for `PHQ-9 Total`."""
    return re.sub(r"[\W_]", "", heading.casefold())


def headed(columns: Iterable[str], pattern: str) -> list[str]:
    """The columns whose heading fits. A Qualtrics heading has a name and, on a new line, a text."""
    return [
        column
        for column in columns
        if any(re.fullmatch(pattern, plain(line)) for line in column.splitlines())
    ]


def total_of(scale: str | None) -> str:
    """The pattern of the heading over a questionnaire's total; by default, the PHQ's."""
    name = plain(scale or "phq")
    return _TOTAL + ("phq[89]?" if is_phq(name) else re.escape(name)) + _TOTAL


def is_phq(scale: str) -> bool:
    return plain(scale) in ("phq", "phq8", "phq9")


def named(columns: Iterable[str], typed: str, sheet: str) -> str:
    """The column that the user means."""
    columns = list(columns)
    exact = [column for column in columns if shown(column) == typed.strip().lower()]
    if found := exact or headed(columns, re.escape(plain(typed))):
        return found[0]
    raise InputError(f"{sheet} has no column {typed}. It has {listed(map(shown, columns))}.")


def shown(column: str) -> str:
    return column.partition("\n")[0]
