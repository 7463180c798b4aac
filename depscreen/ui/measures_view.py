"""The caseload's measures table, made when it is asked for."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import streamlit as st

from depscreen.report.spreadsheet import to_csv
from depscreen.ui import widgets

if TYPE_CHECKING:
    from depscreen.ui.caseload_view import Row


def offer(rows: Sequence["Row"]) -> None:
    """The files are read again, since a result does not keep them."""
    due = [row for row in rows if row.measures is None]
    if due and st.button("Measure the sessions", help="For a table of measures, a row a session."):
        from depscreen.training.measuring import from_sessions, measure_all

        with widgets.progress_bar("Measuring sessions") as progress:
            for done, row in enumerate(due):
                progress("Measuring sessions", done / len(due))
                [row.measures] = measure_all(from_sessions({row.name: row.sources}, row.choices))
        st.rerun()
    if not due:
        widgets.download("Download measures", "measures.zip", lambda: _zipped(rows))


def _zipped(rows: Sequence["Row"]) -> bytes:
    from depscreen.report.figures import zipped
    from depscreen.training.measuring import dictionary, measures_table

    table = measures_table([row.measures for row in rows if row.measures])
    return zipped({"measures.csv": to_csv(table), "measures-dictionary.csv": to_csv(dictionary())})
