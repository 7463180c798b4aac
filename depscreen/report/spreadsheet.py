"""Tables as CSV that is safe to open in a spreadsheet."""

import re

import pandas as pd

_FORMULA = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=[ "]*+[=+@-])')
"""Where a formula could start. A spreadsheet set for semicolons starts cells inside ours."""


def to_csv(table: pd.DataFrame) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that would run as a formula gets an apostrophe."""

    def inert(cell: object) -> object:
        return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell

    safe = table.astype(object).apply(
        lambda column: pd.Series(map(inert, column), column.index, object)
    )
    return safe.to_csv(index=False).encode("utf-8-sig")
