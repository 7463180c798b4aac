"""The Report page's downloads and preview."""

import json
from collections.abc import Callable

import streamlit as st

from depscreen.report.fhir import to_fhir
from depscreen.report.wording import file_stem
from depscreen.scoring.result import Screening
from depscreen.ui import fields, warm, widgets
from depscreen.ui.workspace import Visit


def downloads(visit: Visit, result: Screening) -> None:
    if result.outcome.not_counted and not result.invented:
        st.checkbox(
            "Include the charts of models that were not counted",
            **fields.bound(
                f"uncounted-{visit.number}",
                visit.uncounted_charts,
                lambda wanted: setattr(visit, "uncounted_charts", wanted),
            ),
        )

    def latest() -> Screening:
        return visit.result or result

    def pdf() -> bytes:
        from depscreen.report.pdf import render_pdf

        return render_pdf(latest(), uncounted_charts=visit.uncounted_charts)

    stem = file_stem(f"depscreen {result.label} {result.settings.date}")
    files: dict[str, tuple[Callable[[], str | bytes], str]] = {
        "Download PDF": (pdf, f"{stem}.pdf"),
        "Save result": (lambda: latest().to_json(), f"{stem}.json"),
        "Export FHIR": (lambda: json.dumps(to_fhir(latest()), indent=1), f"{stem}.fhir.json"),
    }
    with st.container(horizontal=True):
        for label, (make, name) in files.items():
            style = "primary" if make is pdf else "secondary"
            widgets.download(label, name, make, type=style)
    widgets.small(
        "A saved result opens again on the Follow-up page. It holds the quoted words, and no "
        "recording."
    )


def preview(visit: Visit, result: Screening) -> None:
    shown, pages = visit.preview
    if shown != (result, visit.uncounted_charts):
        with st.spinner("Typesetting the report"):
            warm.wait()
            from depscreen.report.pdf import render_preview

            pages = render_preview(result, uncounted_charts=visit.uncounted_charts)
        visit.preview = ((result, visit.uncounted_charts), pages)
    for page in pages:
        st.container(border=True).image(page, width="stretch", output_format="PNG")
