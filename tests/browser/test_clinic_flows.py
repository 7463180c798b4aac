import io
import json
import zipfile

import soundfile
from playwright.sync_api import expect

from depscreen import load_session
from depscreen.paths import SAMPLES
from depscreen.scoring.phq import Phq
from tests.browser.driving import PATIENCE_MS, Dashboard, launch
from tests.factories import TODAY, pdf_text, wrist_cohort

LOW = SAMPLES / "low_mood"


def test_a_guided_interview_by_microphone_and_keyboard_with_a_draft(playwright, server, tmp_path):
    audio = load_session(LOW).audio
    start_s = max(audio.spans, key=lambda span: span[1] - span[0])[0]
    soundfile.write(
        tmp_path / "voice.wav", audio.samples[round(start_s * 16000) :][:160_000], 16000
    )
    microphone = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    browser = launch(
        playwright, *microphone, f"--use-file-for-fake-audio-capture={tmp_path / 'voice.wav'}"
    )
    app = Dashboard(browser, f"{server.url}/interview")
    app.page.get_by_role("button", name="Record").first.click()
    app.page.wait_for_timeout(6000)
    app.page.get_by_role("button", name="Stop recording").click()
    expect(app.page.get_by_label("Answer 1: type it").first).not_to_be_empty()
    app.settle()
    app.fill(
        "Answer 2: type it",
        "I feel hopeless and low every day. I worry all the time and I cannot sleep.",
    )
    (tmp_path / "draft.json").write_bytes(app.download("Download a draft"))
    app.close()

    app = Dashboard(browser, f"{server.url}/interview")
    app.page.get_by_text("Resume a draft").click()
    app.upload(tmp_path / "draft.json")
    app.see("Delete the recording")
    app.click("Continue")
    app.see("thoughts of killing yourself")
    app.click("Finish and screen")
    expect(app.verdict).to_contain_text("Positive")
    app.see("Voice, not counted")
    browser.close()


def test_work_survives_a_dropped_connection(browser, server):
    app = Dashboard(browser, "about:blank")
    app.page.add_init_script(
        "window.links = []; const Real = WebSocket;"
        "WebSocket = class extends Real { constructor(...a) { super(...a); links.push(this) } }"
    )
    app.page.goto(f"{server.url}/interview")
    app.fill("Answer 1: type it", "Kept while the tablet slept.")
    app.page.evaluate("links[0].close()")
    app.page.wait_for_function("links.length > 1 && links.at(-1).readyState == 1")
    app.settle()
    assert b"Kept while the tablet slept." in app.download("Download a draft")
    app.close()


def test_audio_is_transcribed_corrected_and_confirmed_before_it_is_scored(app, tmp_path):
    soundfile.write(tmp_path / "call.flac", load_session(LOW).audio.samples[: 40 * 16000], 16000)
    app.upload(tmp_path / "call.flac")
    app.click("Transcribe it on this computer")
    app.see("Check the transcript before it is scored")
    line = app.page.get_by_label("Words of line 1", exact=True)
    line.fill("A corrected opening line.")
    app.touch(app.button("Use this transcript"))
    expect(app.verdict).to_have_count(0)
    app.button("This is the participant").last.click()
    app.see("A note for the record")
    app.page.get_by_text("Files: what was read").click()
    app.click("Correct the transcript")
    expect(line).to_have_value("A corrected opening line.")


def test_the_sample_videos_go_from_upload_to_pdf(app, data):
    for number, clip in enumerate(sorted((data / "samples/video").glob("*.mp4"))):
        app.upload(clip, *filter(lambda path: path.exists(), [clip.with_suffix(".csv")]))
        if number:
            app.click("New person: start again")
        face = app.page.get_by_role("button", name="Face 0, seen in")
        skip = app.button("Two speakers: skip the audio")
        expect(face.or_(skip)).to_be_visible()
        if skip.count():
            skip.click()
        face.click()
        app.see("Negative emotions")
        app.go("Explain")
        app.tab("Expression")
        app.see("gives no clinical decision")
        app.go("Report")
        assert "trained on emotion labels" in pdf_text(app.download("Download PDF"))
        app.go("Screen")


def test_a_caseload_lists_opens_and_exports(app, tmp_path):
    for name in ("well", "low_mood"):
        with zipfile.ZipFile(tmp_path / f"{name}.zip", "w") as archive:
            archive.write(SAMPLES / name / "transcript.csv", "transcript.csv")
    (tmp_path / "cut.zip").write_bytes((tmp_path / "well.zip").read_bytes()[:200])
    app.go("Caseload")
    app.upload(*tmp_path.iterdir())
    app.see("Safety: 1 session to assess today")
    rows = app.download("Download CSV").decode("utf-8-sig").splitlines()[1:]
    assert [row.split(",")[:3] for row in rows] == [
        ["low_mood.zip", "FLAG", "positive"],
        ["cut.zip", "not checked", "not screened"],
        ["well.zip", "none found", "negative"],
    ]
    assert len(zipfile.ZipFile(io.BytesIO(app.download("Download PDFs"))).namelist()) == 2
    app.button("Open").last.click()
    expect(app.verdict).to_contain_text("Negative")


def test_saved_results_make_a_trend_and_open_to_the_same_figures(app, low_mood, tmp_path):
    first = low_mood.replace(date=TODAY, phq=Phq(answers=[2] * 8), threshold=0.3)
    second = low_mood.replace(
        phq=Phq(answers=[1] * 8), pack=low_mood.pack.model_copy(update={"digest": "other"})
    )
    for name, text in {
        "1.json": first.to_json(),
        "2.json": second.to_json(),
        "3.json": "{}",
    }.items():
        (tmp_path / name).write_text(text)
    app.go("Follow-up")
    app.upload(*tmp_path.iterdir())
    for expected in (
        "3.json is not a saved result",
        "different models",
        "from 16 on 2026-03-20 to 8",
    ):
        app.see(expected)
    app.button("Open result").first.click()
    expect(app.probability).to_have_text(f"{first.probability:.0%}")
    app.go("Explain")
    app.tab("Face network (simulated)")
    app.see("Influence over time")
    app.go("Report")
    assert json.loads(app.download("Save result")) == json.loads(first.to_json())


def test_training_is_cancelled_then_survives_a_reload_and_its_pack_is_used(app, tmp_path):
    cohort = wrist_cohort(tmp_path / "study", people=14)
    app.go("Train")
    app.fill("Cohort folder", str(cohort))
    app.see("7 depressed")
    app.button("Start training").click()
    app.button("Cancel").click()
    app.see("No pack was written")
    assert not (tmp_path / "study-pack").exists()
    app.click("Train another")
    app.button("Start training").click()
    app.see("Training goes on if you reload")
    app.page.reload()
    app.button("Use this pack").click(timeout=5 * PATIENCE_MS)
    app.see("Models: study-pack")
    app.see("on 14 people")
    app.page.reload()
    app.see("Models: study-pack")
    app.go("Train")
    app.click("Train another")
