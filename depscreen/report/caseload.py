"""A caseload as a table, and as a zip of reports."""

import io
import zipfile
from collections.abc import Sequence

import pandas as pd

from depscreen.report.quotes import Quote
from depscreen.report.summary import summarise
from depscreen.report.wording import file_stem
from depscreen.scoring.caseload import ARCHIVE, Case

_COLUMNS = ["session", "safety", "decision", "probability", "threshold", "counted", "remarks"]


def caseload_table(cases: Sequence[Case]) -> pd.DataFrame:
    table = pd.DataFrame([_row(case) for case in cases], columns=[*_COLUMNS, "prevalence", "pack"])
    return table.astype(dict.fromkeys(("probability", "threshold", "prevalence"), float))


def _row(case: Case) -> dict[str, object]:
    if (result := case.result) is None:
        quoted = (str(Quote.of(quotation)) for quotation in case.unscored_safety)
        row = {
            "safety": "FLAG"
            if case.safety_flag
            else "history"
            if case.unscored_safety
            else "not checked",
            "decision": "not screened",
            "remarks": " ".join([*quoted, case.problem]),
        }
        return {"session": case.name, "counted": "", "pack": "", **row}
    outcome, summary = result.outcome, summarise(result)
    unflagged = "history" if result.safety else "none found"
    unflagged = "not checked" if result.safety is None else unflagged
    others = (f"{line.name}: {line.effect}" for line in summary.models if line.status != "Counted")
    return {
        "session": case.name,
        "safety": "FLAG" if result.safety_flag else unflagged,
        "decision": outcome.decision,
        "probability": outcome.probability,
        "threshold": outcome.threshold,
        "counted": " ".join(outcome.counted),
        "remarks": " ".join(
            [*(f"{banner}." for banner in summary.banners), *others, *result.warnings]
        ),
        "prevalence": result.settings.prevalence,
        "pack": f"{result.pack.name} {result.pack.digest}",
    }


def zip_of_reports(cases: Sequence[Case]) -> bytes:
    """A PDF for each session that was screened, numbered in the table's order."""
    from depscreen.report.pdf import render_pdf

    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for number, case in enumerate(cases, 1):
            if case.result:
                name = file_stem(ARCHIVE.sub("", case.name))
                archive.writestr(f"{number:03}_{name}.pdf", render_pdf(case.result))
    return data.getvalue()
