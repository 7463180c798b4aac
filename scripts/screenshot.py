"""Retake the README's picture of the low-mood sample: `python -m scripts.screenshot`."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.driving import ROOT, Dashboard, launch, serve

_WIDTH = 1280
_MARGIN = 12


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as scratch,
        sync_playwright() as playwright,
        serve(Path(scratch)) as server,
    ):
        app = Dashboard(launch(playwright), server.url, viewport={"width": _WIDTH, "height": 2000})
        app.click("Low mood")
        app.page.locator(".st-key-curves-1 .main-svg").first.wait_for()
        app.page.mouse.move(0, 0)
        app.settle()
        bottom = app.page.locator(".prompts").evaluate("it => it.getBoundingClientRect().bottom")
        app.page.screenshot(
            path=ROOT / "docs" / "screenshot.png",
            clip={"x": 0, "y": 0, "width": _WIDTH, "height": bottom + _MARGIN},
        )


if __name__ == "__main__":
    main()
