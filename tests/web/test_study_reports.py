"""The researcher's reports, with the worker's jobs run in this process."""

import asyncio
import operator
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from fastapi import Request
from fastapi.testclient import TestClient

from fontwright.cli.reading.report import report
from fontwright.errors import FontwrightError
from fontwright.reading.judging.confirmation import block_slots
from fontwright.reading.records import Arm, Outcome, Passage, Phase, Protocol, Settings, Trial
from fontwright.reading.report import draft
from fontwright.reading.study import StudyStore
from fontwright.spaces import default_space
from fontwright.web.app import create_app
from fontwright.web.study import reports, routes

PASSAGE = Passage("p", "word " * 100, "?", ("a", "b"), 0)
PRACTICE = Trial(1, Phase.PRACTICE, PASSAGE, False, outcome=Outcome.COUNTED, seconds=24)
BROWSER = {"Accept": "text/html"}


@pytest.fixture
def store(tmp_path):
    settings, names = Settings(Protocol.DEFAULT, "en", 50, 0, 10.0, "Usual"), ["Ada", "Ben", "Cy", "Not begun"]
    store = StudyStore.create(tmp_path, "Pilot", settings, space=default_space().to_bytes(), usual=b"", names=names)
    for reader in store.readers()[:3]:
        store.add_trial(reader, PRACTICE)
    return store


@pytest.fixture
def described(monkeypatch):
    """The names of the readers whose sections have been made."""
    names, describe = [], draft.describe_reader
    monkeypatch.setattr(draft, "describe_reader", lambda *given: names.append(given[1].name) or describe(*given))
    return names


@pytest.fixture
def client(store, monkeypatch):
    monkeypatch.setattr(reports, "PROGRESS_SECONDS", -1)
    app = create_app(store, routers=[routes.router])
    app.state.reports = reports.Reports(store, operator.call)
    with TestClient(app, base_url=f"http://localhost/study/{store.study().token}") as client:
        yield client


def in_report(html):
    return re.findall(r'<a href="#reader-\d+">(.*?)</a>', html)


def test_the_overview_the_button_and_the_command_agree_while_a_reader_adds_a_block(client, store, tmp_path):
    ada = store.reader("Ada")
    store.request_blocks(ada, 2)
    for number, slot in enumerate((block_slots(0, 0) + block_slots(0, 1))[:23], start=2):
        seconds = (20 if slot.arm is Arm.FOUND else 30) + number / 100
        store.add_trial(ada, replace(PRACTICE, number=number, phase=Phase.CONFIRM, seconds=seconds, **vars(slot)))
    findings = [participant["finding"] for participant in client.get("overview").json()["participants"]]
    assert findings == ["Faster in the new font", None, None, None]
    html = client.get("report").text
    assert "confirmed for 1 of 1 tested" in html and in_report(html) == ["Ada", "Ben", "Cy"]
    report(output=tmp_path / "all.html", everyone=True, data=tmp_path)
    assert (tmp_path / "all.html").read_text(encoding="utf-8") == html


def test_a_browser_sees_progress_and_work_is_done_only_while_it_asks(client, store, described):
    def progress(path):
        page = client.get(path, headers=BROWSER)
        assert (page.status_code, page.headers["Refresh"]) == (202, "0; url=report?building")
        return re.search(r"\d of \d", page.text)[0]

    assert [progress("report"), progress("report?building")] == ["0 of 3", "1 of 3"]
    client.get(f"participants/{store.reader('Cy').id}/report").raise_for_status()
    assert described == ["Ada", "Cy"]
    assert [progress("report?building"), progress("report?building")] == ["2 of 3", "3 of 3"]
    assert in_report(client.get("report?building", headers=BROWSER).text) == ["Ada", "Ben", "Cy"]

    described.clear()
    store.add_trial(store.reader("Ben"), replace(PRACTICE, number=2))
    client.get("report").raise_for_status()
    assert described == ["Ben"]


def test_a_script_that_hangs_up_stops_the_work(store, described):
    async def receive():
        return {"type": "http.disconnect"} if described else {"type": "http.request"}

    request = Request({"type": "http", "headers": []}, receive)
    with pytest.raises(FontwrightError, match="Nobody is waiting"), ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, reports.Reports(store, operator.call).of_group(request)).result()
    assert described == ["Ada"]
