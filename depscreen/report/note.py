"""A few plain lines to copy into the record."""

from collections import defaultdict

from depscreen.io.amounts import counted
from depscreen.report.summary import Summary
from depscreen.report.wording import DISCLAIMER, STATES, setting_percent
from depscreen.scoring.result import Screening


def record_note(result: Screening, summary: Summary) -> str:
    safety = summary.safety
    quoted = [f"- {quote}" for quote in safety.quotes[: safety.leading]]
    if others := len(safety.quotes[safety.leading :]):
        quoted.append(f"- {counted(others, 'more passage')} in the report.")
    questionnaire = " ".join(filter(None, [summary.questionnaire, summary.disagreement]))
    estimate = (
        f"{summary.probability_title}: {summary.probability} ({summary.interval}), at a prevalence "
        f"of {setting_percent(result.settings.prevalence)} and a threshold of "
        f"{setting_percent(result.outcome.threshold)}."
    )
    states: dict[str, list[str]] = defaultdict(list)
    for row in sorted(summary.symptoms, key=lambda row: [*STATES, "hint"].index(row.kind)):
        states[row.state].append(row.name.lower())
    topics = ", ".join(each.subject.lower() for each in summary.prompts if each.quotes)
    lines = [
        ", ".join(filter(None, ["Depression screen", result.label, str(result.settings.date)])),
        *(f"{banner}." for banner in summary.banners),
        str(safety),
        *quoted,
        summary.lead and questionnaire,
        f"{summary.verdict}. {estimate if summary.interval else summary.reason}",
        summary.severity and f"{summary.severity}.",
        not summary.lead and questionnaire,
        states and "Symptoms, as read from the transcript by a model:",
        *(f"- {state}: {', '.join(names)}." for state, names in states.items()),
        topics and f"Also spoke of: {topics}.",
        result.overruled and f"The clinician changed {counted(len(result.overruled), 'passage')}.",
        result.note.strip(),
        DISCLAIMER,
    ]
    return "\n".join(line for line in lines if isinstance(line, str) and line)
