"""Start the real app and drive it in Chromium."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

PATIENCE_MS = 60_000
ROOT = Path(__file__).resolve().parents[2]
MAIN_PAGES = ("Screen", "Explain", "Performance", "Report")

# Runs in the server before the app does, and notes every address that Python code looks up,
# and every upload that spills into a temporary file.
AUDITED = """
import sys
from traceback import walk_stack
def note(event, arguments):
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        print("CONTACT", arguments[0], file=sys.stderr, flush=True)
    if event == "socket.connect" and isinstance(arguments[1], tuple):
        print("CONTACT", arguments[1][0], file=sys.stderr, flush=True)
    if event == "open" and "rollover" in (f.f_code.co_name for f, _ in walk_stack(sys._getframe())):
        print("TEMPORARY", file=sys.stderr, flush=True)
sys.addaudithook(note)
from depscreen.cli import main
main()
"""

# Each visible text whose contrast with what lies behind it is under WCAG's 4.5 to 1.
FAINT_TEXT = """() => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
    function luminance(colours) {
        for (const colour of ["white", ...colours]) {
            canvas.fillStyle = colour;
            canvas.fillRect(0, 0, 1, 1);
        }
        const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data]
            .map(v => (v /= 255) <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    }
    return [...document.querySelectorAll("body *")].flatMap(it => {
        const words = [...it.childNodes].some(node => node.nodeType == 3 && node.data.trim());
        const seen = it.checkVisibility({opacityProperty: true, visibilityProperty: true});
        if (!words || !seen || it.closest(":disabled")) return [];
        const behind = [], style = getComputedStyle(it);
        const box = it.getBoundingClientRect(), middle = box.top + box.height / 2;
        for (let up = it; up; up = up.parentElement) {
            const {top, bottom} = up.getBoundingClientRect();
            if (top <= middle && middle <= bottom)
                behind.unshift(getComputedStyle(up).backgroundColor);
        }
        const ink = luminance([...behind, it instanceof SVGElement ? style.fill : style.color]);
        const ratio = Math.max(ink / luminance(behind), luminance(behind) / ink);
        return ratio < 4.5 ? [`${ratio.toFixed(1)} ${it.textContent}`] : [];
    });
}"""


@dataclass
class Server:
    url: str
    process: psutil.Process
    folder: Path

    @property
    def log(self):
        return self.folder / "server.log"

    def outside_contacts(self):
        lines = self.log.read_text().splitlines()
        noted = {line.split()[1] for line in lines if line.startswith("CONTACT")}
        connected = {link.raddr.ip for link in self.process.net_connections() if link.raddr}
        return (noted | connected) - {"127.0.0.1", "localhost", "::1"}


@contextmanager
def serve(folder, *options, **environment):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    (folder / "tmp").mkdir()
    private = {"TMPDIR": str(folder / "tmp"), "XDG_CONFIG_HOME": str(folder / "config")}
    command = [sys.executable, "-c", AUDITED, "app", f"--server.port={port}"]
    with (folder / "server.log").open("w") as log:
        process = subprocess.Popen(
            [*command, "--server.headless=true", *options],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(ROOT)} | private | environment,
            stdout=log,
            stderr=log,
        )
    try:
        for _ in range(3000):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0 or process.poll() is not None:
                    break
            time.sleep(0.02)
        yield Server(f"http://127.0.0.1:{port}", psutil.Process(process.pid), folder)
    finally:
        process.kill()
        process.wait()


def launch(playwright, *arguments):
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not chromium:
        pytest.skip("needs Chromium on PATH, or its path in CHROMIUM")
    return playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", *arguments])


class Dashboard:
    def __init__(self, browser, url, **options):
        self.context = browser.new_context(**{"viewport": {"width": 1280, "height": 900}} | options)
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.hosts = set()
        self.page.on("request", self._note)
        self.page.on("websocket", self._note)
        self.page.goto(url)

    def _note(self, request):
        if not request.url.startswith(("blob:", "data:")):
            self.hosts.add(urlsplit(request.url).hostname)

    def close(self):
        self.context.close()

    def settle(self):
        """Wait until the script has finished, and stayed so."""
        idle = self.page.locator('html:not(.holding) [data-test-script-state="notRunning"]')
        for _ in range(2):
            self.page.wait_for_timeout(150)
            idle.wait_for()

    def see(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    @property
    def text(self):
        self.settle()
        return self.page.get_by_test_id("stMain").inner_text()

    @property
    def probability(self):
        return self.page.locator(".probability")

    @property
    def verdict(self):
        return self.page.locator(".verdict")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, name):
        self.button(name).click()
        self.settle()

    def erase(self, name):
        self.within(name).get_by_role("button", name="Yes, ").click()
        self.settle()

    def type(self, label, text):
        """Type, and leave the focus in the field."""
        self.page.get_by_label(label).press_sequentially(text)

    def touch(self, target):
        """Tap as an iPad does: the field that has the focus keeps it."""
        target.evaluate("it => it.addEventListener('mousedown', event => event.preventDefault())")
        target.tap()

    def go(self, title):
        self.settle()
        if title in MAIN_PAGES:
            self.page.get_by_role("link", name=title, exact=True).click()
        else:
            self.button("More").click()
            self.page.get_by_test_id("stTopNavPopover").get_by_text(title, exact=True).click()
        self.settle()

    def tab(self, name):
        self.page.get_by_role("tab", name=name, exact=True).click()
        self.settle()

    def upload(self, *files):
        self.settle()
        self.page.locator("input[type=file]").set_input_files(list(files))

    def fill(self, label, text):
        self.page.get_by_label(label).fill(text)
        self.page.get_by_label(label).blur()
        self.settle()

    def pick(self, label, option):
        self.page.get_by_role("combobox", name=label).click()
        self.page.get_by_role("option", name=option).click()
        self.settle()

    def within(self, popover):
        self.page.get_by_test_id("stPopoverButton").filter(has_text=popover).first.click()
        return self.page.get_by_test_id("stPopoverBody")

    def leave_popover(self):
        self.settle()
        self.page.keyboard.press("Escape")
        expect(self.page.get_by_test_id("stPopoverBody")).to_be_hidden()

    def slide(self, label, key):
        self.page.get_by_role("slider", name=label).press(key)

    def download(self, name):
        with self.page.expect_download() as started:
            self.button(name).click()
        return Path(started.value.path()).read_bytes()
