import time
from urllib.parse import urljoin

import httpx
import numpy as np
import pytest

from depscreen.intake.interview import Answer, Interview
from depscreen.io.sound.wav import to_wav
from tests.browser.driving import Dashboard, serve
from tests.browser.provider import CLIENT, USER, provider


def test_by_default_the_server_listens_on_loopback_only(server):
    listening = {
        link.laddr.ip for link in server.process.net_connections() if link.status == "LISTEN"
    }
    assert listening == {"127.0.0.1"}


def test_a_shared_server_asks_for_sign_in_even_on_a_deep_link_to_a_cold_server(browser, tmp_path):
    with serve(
        tmp_path, "--server.allowedHosts=127.0.0.1", "--server.allowedHosts=clinic.example"
    ) as server:
        app = Dashboard(browser, f"{server.url}/train")
        app.see("sign-in is not set up")
        assert "Cohort folder" not in app.text
        app.close()


@pytest.fixture
def metadata_url():
    with provider() as url:
        yield url


def test_signing_out_ends_every_tab_and_a_copy_of_the_cookie(browser, metadata_url, tmp_path):
    (tmp_path / ".streamlit").mkdir()
    (tmp_path / ".streamlit" / "secrets.toml").write_text(
        f"""[auth]
        redirect_uri = "http://127.0.0.1:{{port}}/oauth2callback"
        cookie_secret = "{"for this test alone " * 2}"
        client_id = "{CLIENT}"
        client_secret = "test"
        server_metadata_url = "{metadata_url}"
        """
    )

    def sign_in(app):
        app.button("Sign in").click()
        app.see(f"Signed in as {USER}")

    with serve(tmp_path) as server:
        app = Dashboard(browser, server.url)
        app.button("Sign in").wait_for()
        assert "Upload" not in app.text
        sign_in(app)
        cookies = app.context.storage_state()
        other = Dashboard(browser, f"{server.url}/interview", storage_state=cookies)
        other.fill("Answer 1: type it", "Left on the tablet.")

        app.page.get_by_text("Sign out").first.click()
        app.button("Yes, sign out").click()
        other.see("Your sign-in has ended")
        other.page.reload()
        other.see("Your sign-in has ended")
        assert "Answer 1" not in other.text
        sign_in(other)
        app.close()
        other.close()


def test_an_upload_never_touches_the_disk_and_goes_with_its_closed_tab(browser, tmp_path):
    with serve(tmp_path, "--server.disconnectedSessionTTL=5") as server:
        app = Dashboard(browser, f"{server.url}/interview")
        app.page.get_by_text("Resume a draft").click()
        app.upload({"name": "big.json", "mimeType": "text/plain", "buffer": bytes(3 << 20)})
        app.see("big.json is not a whole draft")
        assert "TEMPORARY" not in server.log.read_text()

        draft = Interview()
        draft.answers[0] = Answer(text="Spoken.", recording=to_wav(np.zeros(1600, np.float32)))
        app.upload(
            {"name": "a.json", "mimeType": "text/plain", "buffer": draft.model_dump_json().encode()}
        )
        recording = urljoin(server.url, app.page.get_by_test_id("stAudio").get_attribute("src"))
        assert httpx.get(recording, trust_env=False).content.startswith(b"RIFF")
        app.close()
        for _ in range(600):
            if not (kept := httpx.get(recording, trust_env=False).is_success):
                break
            time.sleep(0.1)
        assert not kept
