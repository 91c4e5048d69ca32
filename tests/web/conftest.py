import os
import re
import shutil
import subprocess
import sys

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from fontwright.reading.store import Store

FONTWRIGHT = "from fontwright.cli import main; main()"
USUAL = "/usr/share/fonts/truetype/liberation/LiberationSerif-Regular.ttf"
PATIENCE_MS = 120_000  # a busy machine is slow, and only a failing test waits this long

expect.set_options(timeout=PATIENCE_MS)


class Server:
    """`fontwright read` in a process of its own."""

    def __init__(self, folder):
        self.folder, self.port, self.process = folder, "0", None

    def start(self, *arguments, route="search"):
        options = ["--no-browser", "--data", self.folder, "--port", self.port, "--usual", USUAL, "--route", route]
        command = [sys.executable, "-c", FONTWRIGHT, "read", *arguments, *options]
        environment = os.environ | {"PYTHONUTF8": "1"}
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=environment)
        found = next(filter(None, (re.search(r"http://127.0.0.1:(\d+)/\S+", line) for line in self.process.stdout)))
        self.url, self.port = found.group(0, 1)
        self.store = Store(self.folder)
        return self.url

    def kill(self):
        """SIGKILL: the process gets no chance to tidy up."""
        self.process.kill()
        self.process.communicate()

    @property
    def reader(self):
        return self.store.readers()[0]

    @property
    def trials(self):
        return self.store.trials(self.reader)


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path / "data")
    yield server
    if server.process and server.process.poll() is None:
        server.kill()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def open_page(browser):
    """A page in a browser profile of its own. A script's error or a breach of the content policy fails the test."""
    contexts, errors = [], []

    def open_(url="about:blank", script="", **device):
        context = browser.new_context(reduced_motion="reduce", **device)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(script or ";")
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
        page = context.new_page()
        page.goto(url)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def assert_accessible():
    """By axe-core, in dark and in light, and with nothing wider than the screen."""

    def check(page):
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            page.evaluate("document.getAnimations().filter(one => one instanceof CSSTransition).map(t => t.finish())")
            results = Axe().run(page)
            assert results.violations_count == 0, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    return check
