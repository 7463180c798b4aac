"""A caseload as a table, and as a zip of reports."""

from collections.abc import Sequence

import pandas as pd

from depscreen.intake.folders import ARCHIVE
from depscreen.report.figures import zipped
from depscreen.report.safety import safety_notice
from depscreen.report.summary import summarise
from depscreen.report.wording import file_stem
from depscreen.scoring.caseload import Case

_COLUMNS = [
    "session", "safety", "decision", "probability", "threshold", "counted", "remarks",
    "prevalence", "pack", "label", "date", "quotation",
]  # fmt: skip


def caseload_table(cases: Sequence[Case]) -> pd.DataFrame:
    blank = dict.fromkeys(("counted", "pack", "label", "date", "quotation"), "")
    rows = [blank | _person(case) | _estimate(case) for case in cases]
    table = pd.DataFrame(rows, columns=_COLUMNS)
    return table.astype(dict.fromkeys(("probability", "threshold", "prevalence"), float))


def _person(case: Case) -> dict[str, object]:
    if (record := case.record) is None:
        return {"session": case.name, "safety": "not checked"}
    unflagged = "history" if record.safety else "none found"
    if record.safety is None or (record.reading and not record.reading.whole):
        unflagged = "not checked"
    notice = safety_notice(record)
    return {
        "session": case.name,
        "safety": "FLAG" if record.safety_flag else unflagged,
        "label": record.label,
        "date": str(record.settings.date),
        "quotation": " ".join(map(str, notice.quotes)) or notice.detail * record.safety_flag,
    }


def _estimate(case: Case) -> dict[str, object]:
    if (result := case.result) is None:
        quoted = map(str, safety_notice(case.unscored).quotes if case.unscored else ())
        return {"decision": "not screened", "remarks": " ".join([*quoted, case.problem])}
    outcome, summary = result.outcome, summarise(result)
    remarks = [
        *(f"{banner}." for banner in summary.banners),
        *[f"{summary.verdict}."] * (summary.tone == "caution"),
        *[summary.questionnaire] * bool(summary.lead),
        *(f"{names}: {reason}" for names, reason in summary.left_out),
        *result.warnings,
    ]
    return {
        "decision": outcome.decision,
        "probability": outcome.probability,
        "threshold": outcome.threshold,
        "counted": " ".join(outcome.counted),
        "remarks": " ".join(remarks),
        "prevalence": result.settings.prevalence,
        "pack": f"{result.pack.name} {result.pack.digest}",
    }


def zip_of_reports(cases: Sequence[Case]) -> bytes:
    """A PDF for each session that was screened or flagged, numbered in the table's order."""
    from depscreen.report.pdf import render_pdf

    reports = {
        f"{number:03}_{file_stem(ARCHIVE.sub('', case.name))}.pdf": render_pdf(case.record)
        for number, case in enumerate(cases, 1)
        if case.record and (case.result or case.record.safety or case.safety_flag)
    }
    return zipped(reports)
