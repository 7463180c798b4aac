import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from depscreen.paths import SAMPLES
from tests.browser.driving import FAINT_TEXT, Dashboard
from tests.factories import pdf_text

LOW, WELL = SAMPLES / "low_mood", SAMPLES / "well"


def named(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def test_upload_slider_attributions_and_a_pdf_that_matches_the_page(app, server, low_mood):
    app.upload(*(path for path in LOW.iterdir() if path.name != "session.json"))
    app.page.get_by_label("relaxed conversation?").get_by_text("Yes").click()
    expect(app.probability).to_have_text(f"{low_mood.probability:.0%}")
    expect(app.verdict).to_contain_text("Positive")
    app.see(low_mood.safety[0].text)
    app.slide("Threshold", "End")
    expect(app.verdict).to_contain_text("Negative")
    shown = [app.probability.inner_text(), app.verdict.inner_text(), "Threshold 99%"]

    app.go("Explain")
    app.tab("Face network (simulated)")
    app.see("Net direction by group")
    app.see("The most influential moments")
    expect(app.page.locator("audio").first).to_be_attached()
    app.go("Performance")
    app.tab("Words")
    app.see("Model Facts")
    expect(app.page.get_by_role("slider", name="Threshold")).to_have_value("99")

    app.go("Report")
    app.fill("Participant label", "Żaneta ![x](http://127.0.0.1:9/x.png)")
    app.fill("Clinician's note", "<b>Seen</b> today")
    text = pdf_text(app.download("Download PDF"))
    for expected in (*shown, low_mood.safety[0].text, "Żaneta ![x]", "<b>Seen</b> today"):
        assert expected in text
    assert json.loads(app.download("Export FHIR"))["resourceType"] == "Bundle"
    app.go("Screen")
    app.see("Żaneta ![x](http://127.0.0.1:9/x.png)")
    assert not app.page.locator("img[src*='x.png']").count()
    assert "Żaneta" not in server.log.read_text()
    assert not [path for path in (server.folder / "tmp").rglob("*") if path.is_file()]


def test_the_first_screen_holds_the_answer_and_a_tapped_passage_is_overruled(app):
    app.page.set_viewport_size({"width": 1280, "height": 800})
    app.click("Low mood")
    for part in (".alert", ".probability", ".counted", ".st-key-curves-1 .main-svg"):
        expect(app.page.locator(part).first).to_be_in_viewport(ratio=1)
    expect(app.page.get_by_test_id("stSlider").first).to_be_in_viewport(ratio=1)
    assert not re.search(r"\b(pack|digest|held-out)\b|evidence [+-]", app.text)
    app.page.get_by_text("No, a clinical interview").click()
    expect(app.page.locator(".panel[role=status]")).not_to_contain_text("face")

    app.page.locator(".alert [data-passage]").first.click()
    editor = app.page.locator(".st-key-editor")
    expect(editor.locator("audio")).to_be_attached()
    editor.get_by_label("Safety").get_by_text("History").click()
    expect(app.page.locator(".sentence.history[aria-pressed=true]")).to_be_visible()
    app.page.locator(".sentence", has_text="stock control").press("Enter")
    expect(editor).to_contain_text("stock control")
    app.pick("Add a symptom", "Slowed or restless")
    expect(app.page.locator(".symptoms tr", has_text="Slowed")).to_contain_text("stock control")
    assert not app.page.evaluate(FAINT_TEXT)
    app.page.set_viewport_size({"width": 768, "height": 1024})
    assert app.page.get_by_test_id("stMain").evaluate("it => it.scrollWidth <= it.clientWidth")

    app.go("Report")
    app.see("The clinician changed the safety mark of 1 passage")
    assert "Now slowed or restless (present)" in pdf_text(app.download("Download PDF"))


def test_one_persons_data_never_reaches_anothers_result(app):
    app.click("Low mood")
    app.see("Invented session")
    app.settle()
    app.page.get_by_text("Or paste a transcript").hover()
    app.upload(WELL / "transcript.csv")
    expect(app.verdict).to_contain_text("Negative")
    expect(app.verdict).to_be_in_viewport()
    assert "Invented" not in app.text
    assert "Activity" not in app.text

    app.upload(named("broken.wav", b"RIFF"))
    app.see("What was loaded stays")
    expect(app.verdict).to_contain_text("Negative")
    app.upload(WELL / "actigraphy.csv")
    app.see("Same person or new?")
    expect(app.verdict).to_have_count(0)
    app.click("Same person: add them")
    app.see("Activity, not counted")

    app.fill("Participant label", "First person")
    app.within("Enter a PHQ").get_by_text("PHQ-9", exact=True).click()
    for item in range(1, 10):
        app.page.get_by_label(f"Item {item}").get_by_text("2").click()
    app.leave_popover()
    expect(app.page.locator(".total")).to_have_text("PHQ-9: 18")
    app.see("The two disagree")
    app.see("self-harm, was answered")

    app.upload(LOW / "transcript.csv")
    app.click("New person: start again")
    expect(app.verdict).to_contain_text("Positive")
    assert not any(left in app.text for left in ("First person", "PHQ-9: 18", "Activity"))
    app.erase("Clear session")
    app.see("Screen a session")
    app.go("Report")
    app.see("There is no result yet")


def test_the_page_asks_who_is_who_and_names_stay_text(app):
    transcript = (LOW / "transcript.csv").read_text()
    transcript = transcript.replace("Interviewer", "![a](x.png)").replace(
        "Participant", "<i>Bo</i>"
    )
    app.upload(named("**talk**.csv", transcript.encode()))
    app.see("<i>Bo</i> (proposed): “")
    app.see("**talk**.csv")
    app.button("This is the participant").first.click()
    expect(app.verdict).to_contain_text("Positive")
    app.upload(LOW / "audio.ogg")
    app.click("New person: start again")
    app.click("Only the participant speaks")
    expect(app.verdict).to_have_text("Inconclusive")
    app.see("Safety was not checked")


def test_the_demonstration_is_one_click_away_and_marked_on_every_page(app):
    app.click("Demonstration: words, voice and face fused")
    app.see("from words, voice and face")
    app.see("Fused words, voice and face (simulated people), AUC")
    before = app.probability.inner_text()
    app.within("Your service").get_by_text("Soft vote").click()
    expect(app.probability).not_to_have_text(before)
    app.leave_popover()
    app.go("Performance")
    expect(app.within("Your service").get_by_role("radio", name="Soft vote")).to_be_checked()
    expect(app.page.get_by_role("slider", name="Prevalence")).to_have_value("10")
    app.leave_popover()
    for page in ("Explain", "Report", "Performance"):
        app.go(page)
        app.see("Demonstration: trained on simulated people")
    app.see("Ablation")


def test_five_browsers_at_once_each_see_only_their_own_result(browser, server):
    apps = [Dashboard(browser, server.url) for _ in range(5)]
    for number, app in enumerate(apps):
        details = named("session.json", json.dumps({"label": f"Person {number}"}).encode())
        files = [(LOW, WELL)[number % 2] / name for name in ("transcript.csv", "openface.csv")]
        app.settle()
        app.files = [details, *(named(path.name, path.read_bytes()) for path in files)]
    for app in apps:
        app.page.locator("input[type=file]").set_input_files(app.files)
    for number, app in enumerate(apps):
        expect(app.verdict).to_contain_text(("Positive", "Negative")[number % 2])
        assert [f"Person {other}" in app.text for other in range(5)] == [
            other == number for other in range(5)
        ]
        app.close()


@pytest.mark.parametrize("kind", ["face", "motion", "speech", "text"])
def test_real_files_go_through_the_browser(app, data, kind):
    import pandas as pd

    with zipfile.ZipFile(data / "depresjon.zip") as archive:
        week = archive.read("control/control_1.csv").splitlines(keepends=True)[: 7 * 1440 + 1]
    answer = pd.read_csv(data / "mood_answers/dep_wor_data.csv")["Deptext"][0]
    file, expected = {
        "face": (data / "samples/openface/openfacer_b.csv", "trained on simulated people"),
        "motion": (named("week.csv", b"".join(week)), "over two weeks before the interview"),
        "speech": (data / "eatd/t_1/neutral.ogg", "relaxed conversation?"),
        "text": (named("answer.txt", answer.encode()), "Probability of depression, from words"),
    }[kind]
    app.upload(file)
    if kind == "motion":
        app.click("Actiwatch AW4")
    if kind == "speech":
        app.click("Only the participant speaks")
    app.see(expected)
