import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import PATIENCE_MS, Dashboard, launch, serve


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def playwright():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    chromium = launch(playwright)
    yield chromium
    chromium.close()


@pytest.fixture
def app(browser, server):
    """A fresh browser session. It must end without an error shown or another host contacted."""
    dashboard = Dashboard(browser, server.url, has_touch=True)
    yield dashboard
    errors = dashboard.page.get_by_test_id("stException").count()
    dashboard.close()
    shutil.rmtree(server.folder / "config", ignore_errors=True)
    assert not errors, server.log.read_text()
    assert dashboard.hosts == {"127.0.0.1"}
    assert not server.outside_contacts()
