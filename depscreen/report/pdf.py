"""The report for the patient's record, typeset by Typst. Users' text goes in as data only."""

import json
import unicodedata
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any, cast

import matplotlib as mpl
import typst
from matplotlib.ft2font import FT2Font

from depscreen.explain.types import TextExplanation
from depscreen.paths import ASSETS
from depscreen.report import explanation_charts, performance_charts, wording
from depscreen.report.measures import HEADINGS
from depscreen.report.passages import passages_table
from depscreen.report.performance import behind
from depscreen.report.summary import summarise
from depscreen.report.svg_chart import to_svg
from depscreen.scoring.result import Screening

_FONTS = (
    Path(mpl.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"),
    *sorted((ASSETS / "fonts").glob("*.ttf")),
)
_HALF_IN = 3.45
_PASSAGES = 6


def render_pdf(result: Screening, *, uncounted_charts: bool = False) -> bytes:
    """A PDF/A. For a real person, an uncounted model's charts appear only if asked for."""
    return cast(bytes, _typeset(compose(result, uncounted_charts), pdf_standards="a-2b"))


def render_preview(result: Screening, *, uncounted_charts: bool = False) -> list[bytes]:
    """The same pages as PNG pictures."""
    pages = _typeset(compose(result, uncounted_charts), format="png", ppi=110)
    return pages if isinstance(pages, list) else [pages]


def compose(result: Screening, uncounted_charts: bool) -> dict[str, Any]:
    """All that the template lays out."""
    counted = result.outcome.counted
    models, caution = behind(result.pack, counted, result.settings)
    curves = [performance_charts.roc_chart, performance_charts.pr_chart] if models else []
    summary = summarise(result)
    return asdict(summary) | {
        "leading": summary.safety.leading,
        "measure_headings": HEADINGS,
        "label": result.label,
        "date": str(result.settings.date),
        "note": result.note,
        "disclaimer": wording.DISCLAIMER,
        "admitted": wording.ADMITTED,
        "as_read": wording.AS_READ,
        "hundred_title": wording.HUNDRED,
        "overruled_title": wording.OVERRULED,
        "curves": [to_svg(draw(models), width_in=_HALF_IN) for draw in curves],
        "caution": caution,
        "at_threshold": [f"{model.at_threshold} {model.predictive_values}" for model in models],
        "hundreds": [(model.hundred, model.undecided) for model in models],
        "explanations": _explanations(result, uncounted_charts or result.invented),
    }


def _explanations(result: Screening, uncounted_charts: bool) -> list[dict[str, Any]]:
    not_counted, sections = result.outcome.not_counted, []
    for modality, score in result.scores.items():
        if score.explanation is None or (modality in not_counted and not uncounted_charts):
            continue
        passages = []
        if isinstance(score.explanation, TextExplanation):
            passages = passages_table(result, score.explanation, most=_PASSAGES)
        charts = explanation_charts.headline_charts(score.explanation)
        sections.append(
            {
                "title": wording.MODALITIES[modality],
                "remark": f"Not counted. {not_counted[modality]}"
                if modality in not_counted
                else "",
                "passages": passages,
                "charts": [to_svg(chart, width_in=_HALF_IN) for chart in charts],
            }
        )
    return sections


@cache
def _glyphs() -> frozenset[int]:
    return frozenset().union(*(FT2Font(str(font)).get_charmap() for font in _FONTS))


def _spell_out(text: str) -> tuple[str, bool]:
    """Replace each character that no font has by its code, and say whether there was one."""
    text = unicodedata.normalize("NFC", text)
    missing = {
        ord(character): f"[U+{ord(character):04X}]"
        for character in set(text)
        if ord(character) not in _glyphs() or unicodedata.category(character) in ("Co", "Cn")
    }
    return text.translate(missing), bool(missing)


def _typeset(content: dict[str, Any], **options: Any) -> Any:
    replaced = False

    def printable(value: Any) -> Any:
        nonlocal replaced
        if isinstance(value, dict):
            return {key: printable(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [printable(item) for item in value]
        if not isinstance(value, str):
            return value
        lines = [_spell_out(line.expandtabs()) for line in value.splitlines()]
        replaced |= any(changed for _, changed in lines)
        return "\n".join(line for line, _ in lines)

    content = printable(content)
    return typst.compile(
        str(ASSETS / "report.typ"),
        font_paths=sorted({str(font.parent) for font in _FONTS}),
        ignore_system_fonts=True,
        sys_inputs={"report": json.dumps(content | {"spelled_out": replaced})},
        **options,
    )
