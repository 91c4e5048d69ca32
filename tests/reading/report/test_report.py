import base64
import io
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont
from playwright.sync_api import sync_playwright

from fontwright.errors import FontwrightError
from fontwright.reading.judging.confirmation import block_slots
from fontwright.reading.passages import built_in
from fontwright.reading.records import Arm, Outcome, Phase, Protocol, Settings, Trial
from fontwright.reading.report import html_report
from fontwright.reading.searching.replay import replay
from fontwright.reading.simulation.readers import Population, SimulatedReader
from fontwright.reading.store import Store
from fontwright.spaces import default_space, open_space, paper_space

HOSTILE = '</title><script>alert("x")</script>'
SETTINGS = Settings(Protocol.DEFAULT, "en", 12, 0, 9.0, f"Usual {HOSTILE}")


def add_reader(store, name, *, searched=0, confirmed=0, gain=0.0, space=None, settings=SETTINGS):
    space = space or default_space()
    usual = next(Path("/usr/share/fonts").rglob("LiberationSerif-Regular.ttf")).read_bytes()
    reader = store.add_reader(name, settings, space=space.to_bytes(), usual=usual)
    person = SimulatedReader(Population(gain, 0.02, len(space.axes), lapse_rate=0), reader.id)
    trials = []

    def read(phase, share, **where):
        passage = built_in("en")[len(trials)]
        seconds = 60 * passage.words / person.read(share)
        trials.append(Trial(len(trials) + 1, phase, passage, False, outcome=Outcome.COUNTED, seconds=seconds, **where))
        store.add_trial(reader, trials[-1])

    for _ in range(searched):
        point = replay(settings, space, trials).ask()
        read(Phase.SEARCH, person.share(point), point=point)
    if confirmed:
        found = replay(settings, space, trials).best()
        store.freeze_found(reader, found, space.font(found, "Found"))
    for slot in (block_slots(0, 0) + block_slots(0, 1))[:confirmed]:
        read(Phase.CONFIRM, slot.arm is Arm.FOUND, arm=slot.arm, block=slot.block, pair=slot.pair)
    return store.reader(name)


def words(html):
    return " ".join(re.sub(r"<style>.*</style>|<[^>]*>", " ", html, flags=re.DOTALL).split())


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("readers"))
    add_reader(store, HOSTILE, searched=12, confirmed=27, gain=0.3)
    add_reader(store, "Ben", searched=12, confirmed=20)
    add_reader(store, "New")
    return store


@pytest.fixture(scope="module")
def single(store):
    return html_report(store, [store.reader(HOSTILE)])


def test_gives_the_verdict_and_the_font_that_was_tested(store, single):
    assert "You read faster in your new font." in words(single)
    assert int(re.search(r"makes you (\d+) % faster", words(single))[1]) == pytest.approx(30, abs=3)
    linked = base64.b64decode(re.search(r'href="data:font/ttf;base64,([^"]+)"', single)[1])
    assert linked == store.file(store.reader(HOSTILE), "found")


def test_leaves_out_an_unfinished_block(single):
    assert "32 timed passages" in words(single)
    assert "Counted 12 10 10" in words(single)


def test_does_not_pass_on_the_readers_link_or_their_whole_usual_font(store, single):
    assert store.reader(HOSTILE).token not in single
    fonts = [TTFont(io.BytesIO(base64.b64decode(data))) for data in re.findall(r"font/woff;base64,([^)]+)", single)]
    assert len(fonts) >= 2
    assert all(len(font.getBestCmap()) < 50 for font in fonts)


def test_chromium_draws_every_picture_and_font_without_a_request_or_a_script(single):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_viewport_size({"width": 360, "height": 700})
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.set_content(single)
        statuses = page.evaluate("document.fonts.ready.then(fonts => [...fonts].map(face => face.status))")
        assert set(statuses) == {"loaded"}
        assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 5
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert (page.inner_text("h1"), page.locator("script").count()) == (HOSTILE, 0)
        assert [url for url in requests if not url.startswith("data:")] == []


def test_a_study_compares_those_who_can_be_compared(store):
    html = html_report(store, store.readers())
    assert "<script" not in html
    for phrase in ("confirmed for 1 of 2 tested", "Do their fonts differ? (readers 1, 2)", "space of their own: New."):
        assert phrase in words(html)
    first, second = (reader.found for reader in store.readers()[:2])
    distance = sum((a - b) ** 2 for a, b in zip(first, second, strict=True)) ** 0.5
    assert f"lie {distance:.2f} apart on average" in words(html)
    assert 'download="group-font.ttf"' in html


def test_fonts_that_cannot_be_made_leave_the_rest_of_the_report(store, monkeypatch):
    def fail(*_, **__):
        raise FontwrightError("The glyph for “/” has no ink.")

    monkeypatch.setattr(type(default_space()), "font", fail)
    html = html_report(store, store.readers()[:2])
    assert "confirmed for 1 of 2 tested" in words(html) and "group-font" not in html
    assert "blind comparison. This font cannot be made." in words(html)
    assert "Words per minute This font cannot be made." in words(html)


def test_a_reader_with_no_trials_gets_a_report_that_says_so(store):
    text = words(html_report(store, [store.reader("New")]))
    assert "Not tested yet." in text
    assert "No passage has been timed yet." in text


@pytest.mark.parametrize(
    ("space", "protocol"), [(paper_space, Protocol.ADAPTIFONT), (lambda: open_space(axes=["weight"]), Protocol.DEFAULT)]
)
def test_an_unfinished_search_claims_nothing_and_offers_no_download(tmp_path, space, protocol):
    store, settings = Store(tmp_path), replace(SETTINGS, protocol=protocol, language="de")
    html = html_report(store, [add_reader(store, "Ada", searched=6, gain=1.0, space=space(), settings=settings)])
    assert all(phrase in words(html) for phrase in ("Not tested yet.", "The leading font so far", "Zwölf"))
    assert "download=" not in html
