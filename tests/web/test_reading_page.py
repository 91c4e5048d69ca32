"""The page in Chromium, against `fontwright read` with the shipped font space."""

import csv
import socket
import time
from functools import partial

import pytest
import uharfbuzz as hb
from fontTools.ttLib import TTFont
from playwright.sync_api import expect

from fontwright.reading.passages import built_in
from fontwright.reading.records import Choice
from fontwright.reading.setting.making import setting_space
from fontwright.reading.setting.setting import Setting

# So that no test waits while a passage is "read", a key press or tap is dated `window.skipMs` late.
SKIP_TIME = """
const real = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
Object.defineProperty(Event.prototype, "timeStamp", { get() { return real.call(this) + (window.skipMs ?? 0); } });
"""
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
TALL = {"viewport": {"width": 1280, "height": 1400}}  # any passage fits one screen
TEXT_WIDTH_PX = """passage => {
    passage.style.whiteSpace = "nowrap";
    const range = document.createRange();
    range.selectNodeContents(passage);
    const width = range.getBoundingClientRect().width;
    passage.style.whiteSpace = "";
    return width;
}"""


@pytest.fixture
def open_page(open_page):
    return partial(open_page, script=SKIP_TIME, **TALL)


def reach(page, screen):
    selector = f"main[data-screen='{screen}'][data-settled]:not(:has(button:disabled))"
    page.wait_for_function("selector => document.querySelector(selector)", arg=selector, polling=25)


def press(page, screen, key="Space"):
    reach(page, screen)
    page.keyboard.press(key)


def tap(page, screen, label):
    reach(page, screen)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    page.get_by_role("button", name=label, exact=True).tap()


def stop_clock(page, seconds, key="Space"):
    page.evaluate(f"window.skipMs = {1000 * seconds}")
    press(page, "reading", key)


def answer(page, trial):
    press(page, "question", str(trial.passage.answer + 1))


def show_passage(page, server):
    press(page, "ready")
    reach(page, "reading")
    return server.trials[-1]


def read(page, server, seconds=25):
    trial = show_passage(page, server)
    stop_clock(page, seconds)
    answer(page, trial)


def assert_drawn_in(page, sfnt, layout, text):
    """By Chromium's own account of the fonts that it used, and by the text's width as HarfBuzz sets it in `sfnt`."""
    assert page.text_content(".passage") == text
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable"), tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    node = tools.send("DOM.querySelector", {"nodeId": root, "selector": ".passage"})
    assert [font["isCustomFont"] for font in tools.send("CSS.getPlatformFontsForNode", node)["fonts"]] == [True]
    tools.detach()

    font, buffer = hb.Font(hb.Face(sfnt)), hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    hb.shape(font, buffer, {"liga": not layout.letter_spacing})
    ems = sum(glyph.x_advance for glyph in buffer.glyph_positions) / font.face.upem
    ems += layout.letter_spacing * len(text) + layout.word_spacing * text.count(" ")
    assert page.eval_on_selector(".passage", TEXT_WIDTH_PX) == pytest.approx(layout.size_px * ems, rel=0.002)


def test_a_session_by_keyboard_survives_a_killed_server_and_ends_in_the_downloaded_font(
    server, open_page, assert_accessible
):
    page = open_page(server.start("Ada", "--trials", "3", "--seed", "1"))
    space = setting_space(server.store.file(server.reader, "space"), server.reader.settings)
    press(page, "welcome")
    read(page, server), read(page, server)
    press(page, "interlude")

    began = time.monotonic()
    trial = show_passage(page, server)
    assert_drawn_in(page, space.font(trial.point, "Any"), space.layout(trial.point), trial.passage.text)
    server.kill()
    stop_clock(page, 40)
    spent = time.monotonic() - began
    expect(page.get_by_role("alert")).to_contain_text("Nothing is lost")
    url = server.url
    page.goto("about:blank")  # the result now exists only in the browser's storage
    assert server.start("Ada") == url
    page.goto(url)
    answer(page, trial)
    assert 40.2 < server.trials[-1].seconds < 40 + spent

    trial = show_passage(page, server)
    server.kill()
    stop_clock(page, 25)
    server.start("Ada")  # this time the page stays open, and carries on by itself
    answer(page, trial)
    read(page, server)

    press(page, "offer")
    fonts = {arm: server.store.file(server.reader, arm) for arm in ("found", "usual")}
    layouts = {"found": space.layout(server.reader.found), "usual": Setting.standard(fonts["usual"], 10).layout}
    for number in range(40):
        if number == 20:
            press(page, "interlude")
        trial = show_passage(page, server)
        if number < 2:
            assert_drawn_in(page, fonts[trial.arm], layouts[trial.arm], trial.passage.text)
        stop_clock(page, trial.passage.words * (0.2 if trial.arm == "found" else 0.3))
        answer(page, trial)

    reach(page, "result")
    expect(page.locator("h1")).to_have_text("You read faster in your new setting.")
    assert_accessible(page)
    assert page.locator("a[href^='/']").count() == 0  # this server has no studio
    assert [trial.outcome for trial in server.trials] == ["counted"] * 45
    assert len({trial.passage.id for trial in server.trials}) == 45
    with page.expect_download() as download:
        page.get_by_role("link", name="The font as shown").press("Enter")
    family = TTFont(download.value.path())["name"].getDebugName(1)
    assert download.value.suggested_filename == family.replace(" ", "-") + ".ttf"
    assert download.value.path().read_bytes() == fonts["found"] == space.font(server.reader.found, family)

    page.set_viewport_size(PHONE["viewport"])
    page.goto(f"{url}report")
    expect(page.get_by_role("navigation")).to_have_count(0)
    assert_accessible(page)


def test_leaving_reloading_or_a_second_tab_never_counts_as_reading(server, open_page):
    page = open_page(server.start())
    press(page, "welcome")
    for leave in ("window.dispatchEvent(new Event('blur'))", "document.dispatchEvent(new Event('visibilitychange'))"):
        show_passage(page, server)
        page.evaluate(leave)  # a headless tab is never really hidden
        expect(page.locator("#feedback")).to_contain_text("Not counted")

    show_passage(page, server)
    page.reload()
    press(page, "welcome")

    show_passage(page, server)
    second = page.context.new_page()
    second.goto(server.url)
    press(second, "elsewhere")
    reach(second, "ready")
    stop_clock(page, 25)
    reach(page, "ready")

    show_passage(page, server)
    press(second, "ready")
    reach(second, "elsewhere")
    stop_clock(page, 0)
    reach(page, "ready")
    assert [trial.outcome for trial in server.trials] == ["interrupted"] * 4 + ["too_fast"]


def test_the_papers_protocol_works_by_touch_on_a_phone(server, open_page, assert_accessible):
    page = open_page(server.start("--protocol", "adaptifont", "--language", "de", "--x-height", "14"), **PHONE)
    tap(page, "welcome", "Start the practice")
    expect(page.locator(".signal")).to_have_text("Wait")
    category = page.text_content("h1")
    reach(page, "ready")
    assert_accessible(page)
    tap(page, "ready", "Show the passage")
    reach(page, "reading")
    assert_accessible(page)
    tap(page, "reading", "Found one")
    page.keyboard.press("Space")
    page.evaluate("window.skipMs = 25000")
    assert page.get_by_role("button", name="Done").count() == 0  # not while the passage's end is out of sight
    while page.get_by_role("button", name="More ↓").count():
        tap(page, "reading", "More ↓")
        page.evaluate("new Promise(requestAnimationFrame)")
    tap(page, "reading", "Done")
    passage = server.trials[0].passage
    reach(page, "question")
    assert_accessible(page)
    tap(page, "question", passage.options[passage.answer])
    expect(page.locator("#feedback")).to_contain_text("points")
    tap(page, "ready", "Show the passage")
    tap(page, "reading", "Unreadable")
    reach(page, "interlude")
    assert category == passage.category
    assert [(trial.outcome, trial.presses) for trial in server.trials] == [("counted", 2), ("unreadable", None)]


def test_markup_stays_text_and_a_reader_can_export_and_delete(server, open_page, tmp_path, assert_accessible):
    markup = "<img src=x onerror=alert(1)>"
    page = open_page(server.start(f"={markup}"))
    press(page, "welcome")
    for _ in range(2):
        show_passage(page, server)
        press(page, "reading", "u")
    press(page, "interlude")

    (tmp_path / "mine.txt").write_text(f"{markup} {built_in('de')[0].text}", encoding="utf-8")
    page.get_by_role("button", name="Menu").click()
    page.set_input_files("#text-file", tmp_path / "mine.txt")
    expect(page.locator("#menu-message")).to_have_text("The text gives 1 new passage.")
    expect(page.locator("#menu-summary")).to_contain_text(markup)
    page.locator("#menu-texts summary").click()
    expect(page.locator("#menu-texts ol li")).to_contain_text(markup)
    assert_accessible(page)
    page.keyboard.press("Escape")
    show_passage(page, server)
    assert page.text_content(".passage").startswith(markup)
    press(page, "reading", "u")

    page.get_by_role("button", name="Menu").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export all trials").click()
    rows = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert [row["reader"] for row in rows] == [f"'={markup}"] * 3

    page.get_by_role("button", name="Remove mine.txt").click()
    page.get_by_role("button", name="Remove the text").click()
    expect(page.locator("#menu-message")).to_contain_text("Removed mine.txt")
    expect(page.locator("#menu-texts")).to_be_hidden()
    assert server.store.own_passages(server.reader) == []

    page.get_by_role("button", name="Delete my data").click()
    page.get_by_role("button", name="Delete everything").click()
    reach(page, "deleted")
    # As a request that was still on its way would, once it fails.
    screen = page.evaluate("new URL('screen.js', document.querySelector('script[type=module]').src).href")
    page.evaluate("url => import(url).then(({ present }) => void present('problem', []))", screen)
    expect(page.locator("main")).to_contain_text("Your data is deleted")
    assert server.store.readers() == []
    page.reload()
    expect(page.locator("main")).to_contain_text("This link belongs to no reader")


def test_no_passage_is_shown_while_an_extension_overrides_the_fonts(server, open_page):
    page = open_page(server.start(), bypass_csp=True)
    page.add_style_tag(content="* { font-family: serif !important }")
    press(page, "welcome")
    expect(page.locator("main")).to_contain_text("replaces the page’s fonts")
    assert server.trials == []


def test_a_result_that_a_proxy_turns_away_is_sent_again(server, open_page):
    page = open_page(server.start())
    press(page, "welcome")
    trial = show_passage(page, server)
    page.route("**/finish", lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"), times=1)
    stop_clock(page, 25)
    answer(page, trial)
    reach(page, "ready")
    assert server.trials[0].outcome == "counted"


def test_a_deletion_that_does_not_arrive_is_never_sent_again(server, open_page):
    page = open_page(server.start())
    methods = []
    page.on("request", lambda request: methods.append(request.method))
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Delete my data").click()
    for fail in (lambda route: route.abort(), lambda route: route.fulfill(status=502)):
        page.route(server.url, fail, times=1)
        page.get_by_role("button", name="Delete everything").click()
        expect(page.locator("#menu-message")).to_contain_text("will not be sent again")
    page.get_by_role("button", name="Keep them").click()
    page.keyboard.press("Escape")
    press(page, "welcome")
    read(page, server)
    assert (methods.count("DELETE"), len(server.store.readers())) == (2, 1)


def test_a_guests_trial_needs_no_cookie_and_is_sent_when_the_storage_is_full_or_switched_off(server, open_page):
    with socket.create_server(("127.0.0.1", 0)) as free:
        server.port = str(free.getsockname()[1])
    server.start("--public-url", f"http://127.0.0.1:{server.port}")
    full = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); };"
    off = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } });"
    for script in (full, off):
        page = open_page(server.url, script=SKIP_TIME + script)
        press(page, "welcome")
        read(page, server)
        expect(page.locator("#feedback")).to_contain_text("words a minute")
        assert page.context.cookies() == []
    assert [trial.outcome for trial in server.trials] == ["counted"] * 2


def test_the_clock_neither_starts_behind_the_menu_nor_stops_at_a_double_tap(server, open_page):
    page = open_page(server.start("--x-height", "14", "--protocol", "adaptifont"), **PHONE)
    press(page, "welcome")
    held = []
    page.route("**/start", lambda route: held.append(route), times=1)
    press(page, "ready")
    waiting = page.query_selector(".ghost")
    page.get_by_role("button", name="Menu").tap()
    held[0].continue_()
    page.wait_for_function("card => !card.isConnected", arg=waiting)
    assert page.get_attribute("main", "data-screen") == "ready"
    page.get_by_role("button", name="Close").tap()

    tap(page, "ready", "Show the passage")
    reach(page, "reading")
    page.clock.install()
    page.clock.pause_at(time.time() + 60)
    more = page.locator(".actions .button").last
    box = more.bounding_box()
    page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    scrolled = page.evaluate("scrollY")
    page.clock.run_for(400)
    page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    assert page.evaluate("scrollY") == scrolled > 0
    assert (more.is_disabled(), page.get_attribute("main", "data-screen")) == (True, "reading")
    page.clock.run_for(8000)
    assert more.is_enabled()


def test_a_question_left_overnight_is_withdrawn_and_a_font_that_the_browser_rejects_is_skipped(server, open_page):
    page = open_page(server.start())
    press(page, "welcome")
    show_passage(page, server)
    stop_clock(page, 25)
    reach(page, "question")
    with server.store.writing() as db:
        db.execute("UPDATE trials SET started_at = started_at - 12 * 3600")
    page.evaluate("const now = Date.now; Date.now = () => now() + 12 * 3600_000; 0")
    expect(page.locator("#feedback")).to_contain_text("The question waited too long")

    show_passage(page, server)
    page.route("**/font", lambda route: route.fulfill(response=route.fetch(), body=b"damaged"), times=1)
    press(page, "reading", "u")
    press(page, "rejected")
    reach(page, "interlude")
    assert [trial.outcome for trial in server.trials] == ["interrupted", "unreadable", "unreadable"]


def test_on_a_phone_the_choices_lead_to_a_test_whose_screens_fit_in_both_settings(server, open_page, assert_accessible):
    page = open_page(server.start("--seed", "1", route="any"), **PHONE)
    reach(page, "routes")
    expect(page.locator("h2").first).to_have_text("Choose by comfort: 10 minutes")
    assert_accessible(page)
    tap(page, "routes", "Set my usual")
    page.get_by_label("Size").fill("16")
    assert_accessible(page)
    tap(page, "usual", "That is my usual")
    tap(page, "routes", "Start choosing")
    tap(page, "welcome", "Show the first two")

    page.wait_for_selector("main[data-screen=choice][data-settled]")
    page.keyboard.press("Space")  # before both have been seen
    page.get_by_role("button", name="Show setting 2").tap()
    assert_accessible(page)
    size = page.locator(".rivals p:visible").evaluate("text => parseFloat(getComputedStyle(text).fontSize)")
    tap(page, "choice", "Pick 2")
    expect(page.locator("h1")).to_contain_text("2 of 20")
    page.reload()
    press(page, "welcome")
    page.wait_for_selector("main[data-screen=choice][data-settled]")
    page.keyboard.press("ArrowRight")
    press(page, "choice", "0")
    expect(page.locator("h1")).to_contain_text("3 of 20")
    reader = server.reader
    first, second = server.store.choices(reader)
    space = setting_space(server.store.file(reader, "space"), reader.settings)
    assert (first.picked, second.picked, space.layout(first.points[1]).size_px) == (1, None, size)

    for number in range(3, 21):
        server.store.add_choice(reader, Choice(number, ((0.9,) * 9, (0.5,) * 9), 0, 0.0))
    page.reload()
    reach(page, "result")
    expect(page.locator("h1")).to_have_text("This is the setting that you prefer.")
    expect(page.get_by_role("row", name="Font size")).to_contain_text("16 px")
    assert_accessible(page)
    tap(page, "result", "Go to the blind test")
    tap(page, "offer", "Start the test")
    tap(page, "welcome", "Start the practice")
    for _ in range(2):
        show_passage(page, server)
        press(page, "reading", "u")
    press(page, "interlude")

    page.evaluate("const wait = setTimeout; window.setTimeout = (run, ms) => wait(run, Math.min(ms, 250)); 0")
    for _ in range(2):
        trial, screens = show_passage(page, server), []
        page.evaluate("window.skipMs = 25000")
        for label in ["Next →"] * (trial.screens - 1) + ["Done"]:
            screens.append(page.text_content(".passage"))
            assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
            reach(page, "reading")
            rests = page.get_by_role("button", name=label).evaluate("button => (button.click(), button.disabled)")
            assert rests == (label != "Done")
        assert " ".join(screens) == trial.passage.text and len(screens) > 1
        answer(page, trial)
    reach(page, "ready")
    assert {(trial.arm, trial.outcome) for trial in server.trials[2:]} == {("found", "counted"), ("usual", "counted")}
