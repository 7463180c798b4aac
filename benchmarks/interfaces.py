"""What a user waits for, in the shell and in the browser."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.reference import FILES
from benchmarks.timing import median, once, peak_gb, quick, row
from depscreen.paths import SAMPLES
from tests.browser.driving import Dashboard, Server, launch, serve

_SESSIONS = 50
# From an event to the last change in what a selector finds, within two seconds.
_TIME_REDRAW = """([event, selector]) => {
    window.redrawn = new Promise(done => addEventListener(event, () => {
        let start = performance.now(), last = NaN;
        const watcher = new MutationObserver(() => last = performance.now());
        for (const part of document.querySelectorAll(selector))
            watcher.observe(part, {subtree: true, childList: true, attributes: true});
        setTimeout(() => { watcher.disconnect(); done(last - start) }, 2000);
    }, {once: true, capture: true}));
}"""
_LAST_TO_APPEAR = {
    "Explain": "text=The passages that were scored",
    "Performance": ".st-key-usefulness-1 .main-svg",
    "Report": "text=Download PDF",
    "Screen": ".st-key-curves-1 .main-svg",
}


def run_shell(reference: Path) -> None:
    def depscreen(*arguments: object) -> None:
        command = [Path(sys.executable).with_name("depscreen"), *map(str, arguments)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    files = [reference / name for name in FILES]
    with tempfile.TemporaryDirectory() as scratch:
        commands = {
            "`--help`": ["--help"],
            "`screen`, actigraphy": ["screen", SAMPLES / "well" / "actigraphy.csv"],
            "`screen`, transcript": ["screen", files[0]],
            "`screen --json`, reference": ["screen", *files, "--json"],
            "`screen --pdf`, sample": ["screen", SAMPLES / "low_mood", "--pdf", f"{scratch}/a.pdf"],
            "`screen --pdf`, reference": ["screen", *files, "--pdf", Path(scratch, "report.pdf")],
            "`batch`, the three samples": ["batch", SAMPLES, "--out", Path(scratch, "cases.csv")],
        }
        depscreen(*commands["`screen --pdf`, reference"])  # fills the system's file cache
        for name, arguments in commands.items():
            row(name, (once if quick() else median)(partial(depscreen, *arguments)))


@contextmanager
def _opened() -> Iterator[tuple[Dashboard, Server, float]]:
    """A fresh server, and the seconds from starting it to its first page."""
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        app = Dashboard(launch(playwright), "about:blank")
        start = time.perf_counter()
        with serve(Path(scratch)) as server:
            app.page.goto(server.url)
            app.button("Low mood").wait_for()
            yield app, server, time.perf_counter() - start


def _until_idle(server: Server) -> None:
    """Wait for the loading that the server does in the background."""
    while server.process.cpu_percent(1.5) > 2:
        pass


def run_browser(reference: Path) -> None:
    with _opened() as (app, server, first_page_s):
        page = app.page
        row("First page, from starting the server", first_page_s)
        _until_idle(server)
        files = page.locator("input[type=file]")
        paths = [reference / name for name in FILES]
        row(
            "Upload to result, reference",
            once(lambda: (files.set_input_files(paths), app.probability.wait_for())),
        )
        page.locator(_LAST_TO_APPEAR["Screen"]).first.wait_for()
        _until_idle(server)

        def redraw(name: str, event: str, selector: str, act: Callable[[], None]) -> None:
            def timed() -> tuple[float, float]:
                page.evaluate(_TIME_REDRAW, [event, selector])
                before = sum(server.process.cpu_times()[:2])
                act()
                shown_s = page.evaluate("window.redrawn") / 1000
                return shown_s, sum(server.process.cpu_times()[:2]) - before

            shown, used = map(
                statistics.median, zip(*(timed() for _ in range(5 if quick() else 9)), strict=True)
            )
            row(f"{name}, redrawn", shown)
            row(f"{name}, the server's CPU", used)

        slide = partial(app.slide, "Threshold", "ArrowRight")
        redraw("Slider move", "keydown", "[data-testid=stPlotlyChart]", slide)
        page.locator(".sentence.marked.present").first.click()
        marks = page.locator(".st-key-editor [data-testid=stButtonGroup]").first
        stances = cycle([marks.get_by_text(stance) for stance in ("Past", "Present")])
        marks.wait_for()
        redraw("Overruled mark", "click", ".stHtml", lambda: next(stances).click())

        def switch(title: str) -> None:
            page.get_by_role("link", name=title, exact=True).click()
            page.locator(_LAST_TO_APPEAR[title]).first.wait_for()

        for visit in ("first", "second"):
            for title in _LAST_TO_APPEAR:
                app.settle()
                time.sleep(1)
                row(f"Switch to {title}, {visit} time", once(partial(switch, title)))
        app.go("Report")
        row("Download PDF", once(partial(app.download, "Download PDF")))
        row("Server's peak memory", f"{peak_gb(server.process.pid):.2f} GB")


def run_memory(reference: Path) -> None:
    with _opened() as (app, server, _):
        for number in range(1, _SESSIONS + 1):
            app.upload(*(SAMPLES / ("well", "low_mood")[number % 2]).iterdir())
            app.probability.wait_for()
            app.settle()
            app.erase("Clear session")
            if number in (1, 5) or number % 10 == 0:
                row(f"After {number} sessions", f"{server.process.memory_info().rss / 1e9:.2f} GB")
