"""What the renderings say of the person, from given marks."""

import datetime as dt
import io
import re

import pytest
from pypdf import PdfReader

from depscreen.evaluation.severity import SeverityRule, Term
from depscreen.explain.types import Passage, TextExplanation
from depscreen.language.corrections import with_risk
from depscreen.language.quotation import Quotation, RiskQuotation
from depscreen.language.reading import Marks
from depscreen.report import trend
from depscreen.report.fhir import to_fhir
from depscreen.report.note import record_note
from depscreen.report.passages import passages_table
from depscreen.report.pdf import render_pdf
from depscreen.report.performance import Measured
from depscreen.report.quotes import Quote
from depscreen.report.summary import summarise
from depscreen.scoring.phq import Phq
from depscreen.scoring.result import ModelScore
from tests.factories import TODAY, pdf_text, result_of, scores_of
from tests.readings import reading_with, said

STATED = with_risk(Marks(), "stated")


def result_with(reading, evidence=1.0, **fields):
    return result_of({"text": evidence}, reading=reading, safety=reading.safety, **fields)


def test_what_to_ask_is_suicide_then_topics_the_course_and_what_is_open():
    covered = [said(name, "denied") for name in ("interest", "energy", "appetite", "worth")]
    reading = reading_with(*covered, said("mood", "present", 2, "grief"), said("sleep", "past"))
    assert [each.subject for each in summarise(result_with(reading)).prompts] == [
        "Suicide",
        "Grief",
        "Duration",
        "Daily life",
        "Disturbed sleep",
        "Poor concentration",
        "Slowed or restless",
        "Questionnaire",
    ]


def test_an_entered_phq_stands_in_the_symptom_table_and_its_items_are_not_asked_again():
    result = result_with(reading_with(said("mood")), None, phq=Phq(answers=[3] * 7 + [None, 0]))
    summary = summarise(result)
    assert [row.entered for row in summary.symptoms[6:]] == [
        "On the PHQ: nearly every day",
        "",
        "On the PHQ: not at all",
    ]
    subjects = [each.subject for each in summary.prompts]
    assert subjects == ["Suicide", "Duration", "Daily life", "Slowed or restless"]
    assert pdf_text(render_pdf(result)).count("nearly every day") == 7
    note = record_note(result, summary)
    assert note.index("PHQ-9: 24") < note.index("Inconclusive")


def test_hints_alone_are_all_in_the_note_and_call_for_more_than_one_question():
    hint = with_risk(Marks(), "hint")
    result = result_with(reading_with(hint, *[said("mood")] * 4, hint))
    summary = summarise(result)
    assert summary.symptoms[-1].state == "See Safety"
    assert "plans, intent, means" in summary.prompts[0].ask
    assert record_note(result, summary).count("- Hint: “Sentence") == 2


def test_elation_leaves_no_bare_negative():
    result = result_with(reading_with(said("mood", "denied", 2, "elation")), -3.0)
    summary = summarise(result)
    assert (result.decision, summary.tone) == ("negative", "caution")
    for rendering in (record_note(result, summary), str(to_fhir(result)), summary.verdict):
        assert "ask about mania" in rendering


@pytest.mark.parametrize(
    ("evidence", "item", "leads"),
    [(None, 2, True), (-2.0, 2, True), (0.1, 2, True), (2.0, 2, False), (None, 1, False)],
)
def test_a_raised_questionnaire_leads_unless_the_estimate_agrees(evidence, item, leads):
    lead = summarise(result_of({"text": evidence}, phq=Phq(answers=[item] * 9))).lead
    assert lead == (("PHQ-9: 18", "Moderately severe; the cut-off is 10") if leads else None)


def test_an_overruled_statement_of_risk_is_in_every_file():
    reading = reading_with(STATED)
    result = result_with(reading.overrule(reading.sentences[0], Marks()))
    change = "Was safety: stated; thoughts of death or self-harm (present). Now no mark."
    for rendering in (pdf_text(render_pdf(result)), str(to_fhir(result))):
        assert change in rendering
        assert "no passage was read" not in rendering
    assert result.to_dict()["overruled"][0]["overruled"]["risk"] == "stated"


def test_page_one_is_the_person_and_no_safety_quotation_is_dropped():
    reading = reading_with(*[STATED, said("mood")] * 40)
    result = result_with(reading, phq=Phq(answers=[1] * 8), note="Seen today " + "x" * 400)
    data = render_pdf(result)
    first = PdfReader(io.BytesIO(data)).pages[0].extract_text()
    for expected in ("And 36 more", "Positive", "Low mood", "PHQ-8: 8", "Seen today", "Visit of"):
        assert expected in first
    assert max(map(len, re.findall("x+", first))) < 200
    assert all(f"Sentence {number}." in pdf_text(data) for number in range(0, 80, 2))


def test_the_printed_points_add_up():
    passages = tuple(Passage(text="Words.", start_s=None, push=0.334) for _ in range(9))
    explanation = TextExplanation(start=2, passages=passages)
    _, *parts, total = passages_table(result_of({"text": 1.0}), explanation, most=3)
    assert [row[0] for row in parts] == ["+2.00", "+0.33", "+0.34", "+0.33", "+2.01"]
    assert total == ("5.01", "The score of the words, on the model's own scale")


@pytest.mark.parametrize(
    ("push", "points", "note"),
    [
        (2, ["+9.0", "+4.0", "13.0"], "pulled towards 11"),
        (9, ["+9.0", "+18.0", "−8.0", "19.0"], "highest estimate"),
    ],
)
def test_the_points_add_up_to_the_estimated_total_beside_them(push, points, note):
    terms = {"text": Term(slope=2, lowest=0, highest=10)}
    rule = SeverityRule(
        scale="PHQ-9", terms=terms, offset=-1, margins=(-7, 7), span=(0, 27), mean=11
    )
    explanation = TextExplanation(start=5, passages=[Passage(text="Low.", start_s=3, push=push)])
    result = result_of({"text": 1.0}, pack={"severity": [rule]}).replace(
        scores={"text": ModelScore(raw=5 + push, evidence=1.0, explanation=explanation)}
    )
    _, *rows = passages_table(result, explanation)
    summary = summarise(result)
    assert [row[0] for row in rows] == points
    assert summary.severity.startswith(f"{rows[-1][1]}: {points[-1][:2]},")
    assert note in summary.severity_note


def test_a_denial_never_stands_bare_beside_an_admission_or_a_hint():
    sleep = [said("sleep", stance) for stance in ("denied", "present", "denied")]
    reading = reading_with(*sleep, said("suicide", "denied"), with_risk(Marks(), "hint"))
    result = result_with(reading)
    summary = summarise(result)
    for rendering in (record_note(result, summary), pdf_text(render_pdf(result))):
        assert "Mostly denied" in rendering
        assert "Denied; see Safety" in rendering
    assert str(summary.symptoms[2].quotes[1]).startswith("But: “Sentence 1.”")


def test_a_safety_quotation_keeps_the_words_before_it_however_long_it_is():
    words = {"text": "I do get that feeling, but it is very mild on most days."}
    asked = {"question": "Is life worth living?"}
    assert str(Quote.of(Quotation(**words, **asked))) == f"“{words['text']}”"
    assert "asked “Is life" in str(Quote.of(RiskQuotation(**words, **asked, kind="hint")))
    assert Quote.of(Quotation(text="Yes.", question="That is hard.")).cue == "after “That is hard.”"


def test_the_hundred_people_agree_with_the_sensitivity_beside_them():
    scores = scores_of([1] * 4 + [0] * 4, [2, 0.1, 0.1, -2, 0.1, -0.1, -2, -2])
    model = Measured("Words", "", scores, "", prevalence=0.2, threshold=0.2)
    assert "sensitivity 75%" in model.at_threshold
    assert model.hundred[1:] == [["20 with depression", "15", "5"], ["80 without", "20", "60"]]
    assert "50 of the 100" in model.undecided


@pytest.mark.parametrize(("later", "verdict"), [(10, "within noise"), (9, "beyond noise")])
def test_a_change_is_held_to_the_estimates_own_error(later, verdict):
    """Margins of 1.2816 x 3.6 make the reliable change 1.96 x sqrt(2) x 3.6 = 9.98."""
    terms = {"text": Term(slope=1, lowest=0, highest=27)}
    rule = SeverityRule(
        scale="PHQ-9", terms=terms, offset=0, margins=(-4.614, 4.614), span=(0, 27), mean=9
    )
    visits = [
        result_of(
            {"text": 1.0}, pack={"severity": [rule]}, date=TODAY + dt.timedelta(days)
        ).replace(scores={"text": ModelScore(raw=raw, evidence=1.0)})
        for days, raw in ((0, 19), (30, later))
    ]
    assert verdict in trend.estimate_change(visits)
