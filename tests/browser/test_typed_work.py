"""Type and then tap at once, and click twice, as people do."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driving import Dashboard
from tests.factories import pdf_text


def tapped_download(app, name):
    with app.page.expect_download() as started:
        app.touch(app.button(name))
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()


def paste(app, words):
    app.page.get_by_text("Or paste a transcript").click()
    app.page.get_by_label("The transcript, with").fill(words)
    app.touch(app.button("Screen this text"))


def test_what_was_typed_just_before_a_tap_is_in_the_next_page_and_in_every_file(app):
    paste(app, "I feel hopeless and low every day. I worry all the time and I cannot sleep.")
    app.see("Models: starter")
    app.within("Enter a PHQ").get_by_text("PHQ-9", exact=True).click()
    app.page.get_by_label("Item 9").get_by_text("2").dblclick()
    app.see("self-harm, was answered")
    app.leave_popover()
    app.type("Clinician's note", "Seen today")
    app.touch(app.page.get_by_role("link", name="Report", exact=True))
    app.see("Download PDF")
    expect(app.page.get_by_label("Clinician's note")).to_have_value("Seen today")

    app.type("Participant label", "Pat")
    name, saved = tapped_download(app, "Save result")
    assert "pat" in name.lower()
    assert (json.loads(saved)["label"], json.loads(saved)["phq"]["answers"][8]) == ("Pat", 2)
    app.page.get_by_label("Clinician's note").fill("Call on Monday")
    assert "Call on Monday" in pdf_text(tapped_download(app, "Download PDF")[1])

    app.page.get_by_label("Clinician's note").fill("Typed, then Back")
    app.page.go_back()
    expect(app.page.locator(".st-key-note")).to_contain_text("Typed, then Back")
    app.within("Your service")
    for _ in range(6):
        app.slide("Prevalence", "ArrowRight")
        app.page.wait_for_timeout(210)
    expect(app.page.get_by_role("slider", name="Prevalence")).to_have_value("16")
    app.leave_popover()
    assert "Reset to" not in app.text
    app.slide("Threshold", "End")
    app.page.get_by_role("button", name="Reset to").click()
    expect(app.page.get_by_role("slider", name="Threshold")).not_to_have_value("99")

    app.page.get_by_text("Clear session").first.click()
    app.click("No, go back")
    app.see("Pat ·")


def test_the_second_participant_sees_nothing_of_the_first_and_loses_no_answer(browser, server):
    app = Dashboard(browser, f"{server.url}/interview", has_touch=True)
    app.type("Answer 1: type it", "I keep bees.")
    assert b"I keep bees." in tapped_download(app, "Download a draft")[1]
    app.click("Continue")
    app.button("Finish and screen").dblclick()
    app.see("Models: starter")
    assert "Same person or new" not in app.text

    app.go("Guided interview")
    app.type("Staff code to come back", "47")
    app.touch(app.button("Hand to the participant"))
    expect(app.page.get_by_role("link", name="Report")).to_have_count(0)
    app.page.go_back()
    app.page.wait_for_url("**/interview")
    assert not any(words in app.text for words in ("bees", "Clear session", "Models"))
    app.type("Answer 1: type it", "Flat.")
    app.page.get_by_label("Answer 2: type it").press_sequentially(
        "I want to kill myself.", delay=40
    )
    app.touch(app.button("Continue"))
    app.see("speak to a member of staff now")
    app.touch(app.button("Finish"))
    app.see("Thank you")
    app.page.get_by_text("For staff").click()
    app.click("Leave the participant's view")
    app.see("That is not the code")
    app.type("Staff code", "47")
    app.touch(app.button("Leave the participant's view"))
    app.see("Same person or new?")
    app.see("I want to kill myself.")
    app.close()
