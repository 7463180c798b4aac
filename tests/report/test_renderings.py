import csv
import datetime as dt
import io
import re

import pandas as pd
import pytest
from fhir.resources.R4B.bundle import Bundle
from pypdf import PdfReader

from depscreen.language.quotation import RiskQuotation
from depscreen.report import trend
from depscreen.report.facts import model_facts
from depscreen.report.fhir import to_fhir
from depscreen.report.pdf import render_pdf
from depscreen.report.performance import behind
from depscreen.report.result_charts import contributions
from depscreen.report.spreadsheet import to_csv
from depscreen.report.summary import summarise
from depscreen.scoring.phq import Phq
from depscreen.scoring.result import parse_result
from tests.factories import TODAY, model_card, pdf_text, result_of


def test_the_pdf_agrees_with_the_json_in_a_few_vector_pages(low_mood):
    result = low_mood.replace(
        threshold=0.37, setting="general", phq=Phq(answers=[1] * 9), note="Seen. " * 60
    )
    data, summary = render_pdf(result), result.to_dict()
    text, pages = pdf_text(data), PdfReader(io.BytesIO(data)).pages
    assert len(pages) in (2, 3, 4)
    assert not any(page.images for page in pages)
    assert f"{summary['probability']:.0%}" in text
    assert not re.search(r"\b(pack|digest|held-out)\b|evidence [+-]", text, re.IGNORECASE)
    for expected in (
        "Threshold 37%",
        summary["safety"][0]["text"],
        summary["pack"]["digest"],
        "ROC curve",
        "not validated",
    ):
        assert expected in text
    assert pdf_text(render_pdf(parse_result(result.to_json().encode(), "saved"))) == text


def test_a_real_persons_uncounted_charts_are_an_opt_in(low_mood):
    real = low_mood.replace(invented=False)
    plain, full = (pdf_text(render_pdf(real, uncounted_charts=wanted)) for wanted in (False, True))
    assert "Observed facial measures" in plain
    assert ("Net direction" in plain, "Net direction" in full) == (False, True)


@pytest.mark.parametrize(
    "words",
    [
        "Zażółć gęślą",
        "Nguyễn Thị Hồng",
        "Мария Иванова",
        "王小明",
        '#panic("x") *b* $x$ <a> @b \\',
        "![](http://x/y.png)",
    ],
)
def test_a_users_words_reach_the_pdf_as_typed(words):
    text = pdf_text(
        render_pdf(
            result_of(
                {"text": None},
                label=words,
                note=words,
                safety=(RiskQuotation(text=words, kind="stated"),),
            )
        )
    )
    assert text.replace(" ", "").count(words.replace(" ", "")) >= 3


@pytest.mark.parametrize("words", ["죽고 싶어요 똠 감", "मैं बहुत उदास हूँ", "ฉันอยากตาย"])
def test_korean_hindi_and_thai_are_printed_as_written(words):
    text = pdf_text(render_pdf(result_of({"text": None}, note=words)))
    assert "U+" not in text
    assert set(words) <= set(text)


def test_a_character_that_no_font_has_is_spelled_out():
    text = pdf_text(render_pdf(result_of({"text": None}, note="ሰ \x00 \u200b \ufeff \ue000")))
    assert "[U+1230]" in text
    assert "Unicode number" in text


def test_every_page_of_a_demonstration_says_so():
    result = result_of(
        {"face": 2.0},
        cards={"face": model_card("simulated")},
        pack={"demonstration": True},
        note="Line\n" * 90,
    )
    pages = [page.extract_text() for page in PdfReader(io.BytesIO(render_pdf(result))).pages]
    assert len(pages) > 1
    assert all("Demonstration: trained on simulated people" in page for page in pages)
    assert "Probability of depression" not in "".join(pages)


def test_a_figure_from_simulated_people_says_that_it_is_not_accuracy(low_mood):
    marked = {
        name: "not accuracy" in model_facts(low_mood.pack, name)["Validation"]
        for name in ("text", "face")
    }
    assert marked == {"text": False, "face": True}


def test_a_falling_bar_says_so_since_its_label_stands_at_its_start():
    assert contributions(result_of({"text": -2.0})).marks[-1].text == "down to 1%"


def test_strangers_are_never_paired_into_a_fused_curve(low_mood):
    models, caution = behind(low_mood.pack, ("text", "motion"), low_mood.settings)
    assert [model.name for model in models] == ["Words", "Activity"]
    assert "not validated" in caution
    assert "validated" not in summarise(low_mood.replace(conversation="clinical")).reason
    assert "not been validated together" in summarise(low_mood.replace(setting="general")).reason


@pytest.mark.parametrize("safety", [None, ()])
def test_nothing_says_that_there_is_no_risk(safety):
    notice = summarise(result_of({"text": -3.0}, safety=safety)).safety
    assert ("not checked" in notice.title) is (safety is None)
    assert not re.search(r"no risk|low risk|is safe", f"{notice.title} {notice.detail}")


@pytest.mark.parametrize(
    ("evidence", "item", "disagrees"), [(-2, 2, True), (2, 0, True), (2, 2, False), (0.1, 2, False)]
)
def test_disagreement_with_the_questionnaire_is_pointed_out(evidence, item, disagrees):
    summary = summarise(result_of({"text": evidence}, phq=Phq(answers=[item] * 8)))
    assert bool(summary.disagreement) is disagrees


@pytest.mark.parametrize("answers", [[1] * 9, [2] * 8, [None] * 9])
def test_the_fhir_bundle_validates(answers):
    result = result_of({"text": 2.1972}, label="P 7", note="![x](y)", phq=Phq(answers=answers))
    patient, assessment, observation = Bundle.model_validate(to_fhir(result)).entry
    assert float(assessment.resource.prediction[0].probabilityDecimal) == 50.0
    assert assessment.resource.subject.reference == patient.fullUrl
    assert assessment.resource.note[-1].text == r"!\[x\](y)"
    assert observation.resource.valueInteger == result.phq.total
    assert [coding.code for coding in observation.resource.code.coding or []] == ["44261-6"] * (
        len(answers) == 9
    )


def test_fhir_gives_no_probability_where_there_is_none():
    _, assessment = Bundle.model_validate(to_fhir(result_of({"text": None}))).entry
    assert assessment.resource.prediction[0].probabilityDecimal is None


def test_no_cell_runs_as_a_formula_and_numbers_stay_numbers():
    table = pd.DataFrame({"name": ["=1+1", " @x", "-2", "Zoë"], "value": [-1.5, 0, 1, None]})
    rows = list(csv.reader(to_csv(table).decode("utf-8-sig").splitlines()))
    assert rows[1:] == [["'=1+1", "-1.5"], ["' @x", "0.0"], ["'-2", "1.0"], ["Zoë", ""]]


def test_a_trend_joins_only_results_that_are_alike():
    def visit(week, total, evidence, **fields):
        return result_of(
            evidence, date=TODAY + dt.timedelta(weeks=week), phq=Phq(answers=[total] * 8), **fields
        )

    results = [
        visit(2, 1, {"text": 1.0}),
        visit(0, 2, {"text": 2.0}),
        visit(1, 2, {"text": 1.0}, pack={"digest": "other"}),
        visit(1, 2, {"text": 1.0}, prevalence=0.3),
        visit(1, 2, {"speech": 1.0}),
    ]
    assert [len(points) for points in trend.probability_series(results).values()] == [2, 1, 1, 1]
    assert (
        "from 16 on 2026-03-20 to 8 on 2026-04-03: a meaningful"
        in trend.questionnaire_changes(results)[0]
    )
