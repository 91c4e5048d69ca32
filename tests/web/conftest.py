import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import sync_playwright

from fontwright.reading.store import Store

FONTWRIGHT = "from fontwright.cli import main; main()"
USUAL = "/usr/share/fonts/truetype/liberation/LiberationSerif-Regular.ttf"


class Server:
    """`fontwright read` in a process of its own."""

    def __init__(self, folder):
        self.folder, self.port, self.process = folder, "0", None

    def start(self, *arguments):
        options = ["--no-browser", "--data", self.folder, "--port", self.port, "--usual", USUAL]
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
