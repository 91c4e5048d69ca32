"""The extension in real Chromium and real Firefox, on pages whose policy allows only their own files."""

import hashlib
import json
import shutil
import threading
import time
from contextlib import closing
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import uharfbuzz as hb
from playwright.sync_api import sync_playwright

import fontwright
from fontwright.sources.source import open_font
from fontwright.takeaway.extension import extension_files
from fontwright.takeaway.fonts.styles import BOLD, ITALIC, REGULAR
from fontwright.takeaway.kit import zipped

PAGES = Path(__file__).with_name("pages")
POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; frame-src http:; img-src 'self'"
TEXT, LABEL = "Fontwright Text", "Fontwright Label"
KEPT = ["awesome", "awesome-in-button", "material", "nameless", "stacked", "code", "monospace", "inheriting", "math"]
KEPT += ["listing", "drawing"]
PATIENCE = 60  # seconds; only a failing test waits this long


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (met := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return met


@pytest.fixture(scope="module")
def site(system_font):
    """Serves the pages, with Font Awesome and Material Icons as the system has them."""
    fonts = {
        "/ligatures.ttf": system_font("MaterialIcons-Regular"),
        "/text.ttf": system_font("LiberationSerif-Regular"),
    }
    asked = set()

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            asked.add(path := path.partition("?")[0])
            if path.startswith("/awesome/"):
                return path.replace("/awesome", "/usr/share/fonts-font-awesome", 1)
            if path == "/trial.html":
                return str(Path(fontwright.__file__).parent / "web/static/reading/index.html")
            return str(fonts.get(path, PAGES / Path(path).name))

        def end_headers(self):
            self.send_header("Content-Security-Policy", POLICY)
            super().end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        # The two names are two sites.
        server.here, server.there = (f"http://{host}:{server.server_port}" for host in ("127.0.0.1", "localhost"))
        server.asked = asked
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def files(kit):
    return extension_files(kit)


class Driver:
    def type_of(self, id):
        return self.run(f"return typeOf(find('{id}'))")

    def wait_for(self, id, family):
        until(lambda: self.type_of(id)["family"] == family and self.run("return document.fonts.status") == "loaded")
        return self.type_of(id)


class Chromium(Driver):
    caches_pages = False  # Playwright turns the back-forward cache off

    def __init__(self, context, folder):
        self.page, self.behind = context.pages[0], context.new_page()
        self.page.bring_to_front()
        # An unpacked extension's id is the hash of its path, in the letters a to p.
        letters = (chr(ord("a") + int(digit, 16)) for digit in hashlib.sha256(bytes(folder)).hexdigest()[:32])
        self.popup = f"chrome-extension://{''.join(letters)}/popup.html"

    def open(self, url):
        self.page.goto(url)

    def back(self):
        self.page.go_back()

    def run(self, script):
        return self.page.evaluate(f"() => {{ {script} }}")

    def press_switch(self):
        """The popup is in a tab behind the page, as no driver can press a button of the toolbar. Gives its words."""
        self.page.bring_to_front()
        self.behind.goto(self.popup)
        words = self.behind.locator("#switch:not([hidden])").inner_text()
        self.behind.evaluate("document.getElementById('on').click(), chrome.storage.local.get()")
        return words


class Firefox(Driver):
    caches_pages = True

    def __init__(self, session, id):
        self.session, self.page = session, session.current_window_handle
        self.behind = session.open("tab", focus=False)["handle"]
        with session.using_context("chrome"):
            self.popup = session.execute_script(f"return WebExtensionPolicy.getByID('{id}').getURL('popup.html')")

    def open(self, url):
        self.session.navigate(url)

    def back(self):
        self.session.go_back()

    def run(self, script):
        return self.session.execute_script(f"with (window) {{ {script} }}", sandbox=None)

    def press_switch(self):
        session = self.session
        session.switch_to_window(self.behind, focus=False)
        session.navigate(self.popup)
        words = session.find_element("css selector", "#switch:not([hidden])").get_property("textContent")
        self.run("document.getElementById('on').click(); return browser.storage.local.get()")
        session.switch_to_window(self.page)
        return words

    def close(self):
        self.session.switch_to_window(self.behind)
        self.session.close()
        self.session.switch_to_window(self.page)


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def driver(request, files, tmp_path_factory):
    folder = tmp_path_factory.mktemp("extension").resolve()
    if request.param == "firefox":
        from marionette_driver.addons import Addons

        session = request.getfixturevalue("firefox")
        session.set_window_rect(width=1280, height=900)
        (folder / "extension.zip").write_bytes(zipped(files))
        with closing(Firefox(session, Addons(session).install(str(folder / "extension.zip"), temp=True))) as firefox:
            yield firefox
        return
    for name, data in files.items():
        (folder / name).write_bytes(data)
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            tmp_path_factory.mktemp("profile"),
            executable_path=shutil.which("chromium"),
            args=[
                f"--load-extension={folder}",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
                "--font-render-hinting=none",
            ],
            ignore_default_args=["--disable-extensions"],
        )
        yield Chromium(context, folder)
        context.close()


@pytest.fixture
def page(driver, site):
    driver.open(f"{site.here}/article.html")
    driver.wait_for("prose", TEXT)
    return driver


def width_in_em(sfnt, text):
    font, buffer = open_font(sfnt), hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    return sum(place.x_advance for place in buffer.glyph_positions) / font.face.upem


def test_running_text_is_drawn_in_the_readers_font_and_layout(page, kit, site):
    for id in ("prose", "short", "item", "insistent", "open", "closed"):
        assert page.wait_for(id, TEXT) == {"family": TEXT, "size": 24, "line": pytest.approx(43.2), "em": 25}, id
    for id, style, text in (
        ("sample", REGULAR, "To find a way"),
        ("bold", BOLD, "past the boats"),
        ("italic", ITALIC, "the empty sheds"),
    ):
        page.run(f"find('{id}').style.whiteSpace = 'nowrap'")
        assert page.type_of(id)["em"] == pytest.approx(width_in_em(kit.fonts[style], text), rel=0.015)
    assert page.type_of("heading")["size"] > 24
    assert page.run("return [getComputedStyle(find('prose')).textAlign, violations]") == ["start", []]
    own = {f"/{path.name}" for path in PAGES.iterdir()} | {"/ligatures.ttf", "/text.ttf", "/favicon.ico", "/trial.html"}
    assert {path for path in site.asked - own if not path.startswith(("/awesome/", "/static/"))} == set()


def test_icons_code_mathematics_and_boxes_are_as_they_are_with_the_switch_off(page, site):
    def look():
        fits = "const box = find(id); return box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth"
        assert page.run(f"return ['menu', 'card'].map((id) => {{ {fits} }})") == [True, True]
        return {id: page.type_of(id) for id in KEPT}, page.run("return find('editor').innerHTML")

    assert [page.type_of(id)["family"] for id in ("button", "boxed")] == [LABEL, LABEL]
    assert page.type_of("boxed")["size"] == 15
    on, edited = look()
    assert page.press_switch() == "Use it on 127.0.0.1"
    try:
        assert page.wait_for("prose", "House")["size"] == 15
        assert "fontwright" not in page.run("return document.documentElement.outerHTML")
        off, unedited = look()
        page.open(f"{site.there}/article.html")
        page.wait_for("prose", TEXT)
    finally:
        page.open(f"{site.here}/article.html")
        time.sleep(0.3)
        remembered = page.type_of("prose")["family"]
        page.press_switch()
    page.wait_for("prose", TEXT)
    assert (remembered, edited) == ("House", unedited)
    for id in KEPT:
        if id != "stacked":  # its icon is in a pseudo-element
            assert on[id]["family"] == off[id]["family"], id
        assert on[id]["em"] == pytest.approx(off[id]["em"], rel=0.08), id
    assert [on[id]["size"] for id in ("listing", "drawing")] == [off[id]["size"] for id in ("listing", "drawing")]
    # Eight letters in one em are a ligature.
    assert [on[id]["em"] for id in ("material", "nameless")] == pytest.approx([1, 1], abs=0.03)


def test_what_comes_or_changes_later_is_followed(page):
    assert [page.type_of(id)["family"] for id in ("becoming", "slow")] == [TEXT, TEXT]
    page.run("""
        find('article').append(paragraph('added'));
        find('open').getRootNode().append(paragraph('added-inside'));
        find('folded').hidden = false;
        find('becoming').className = 'k7';
        find('short').removeAttribute('data-fontwright-font');
        customElements.define('late-note', note('open'));
    """)
    for id in ("added", "unfolded", "late-note", "short"):
        assert page.wait_for(id, TEXT)["size"] == 24
    assert page.run("return typeOf(find('open').nextSibling).family") == TEXT
    assert page.wait_for("becoming", "K7")["em"] == pytest.approx(1, abs=0.03)
    page.run(
        "document.head.append(Object.assign(document.createElement('link'), {rel: 'stylesheet', href: 'slow.css'}))"
    )
    assert page.wait_for("slow", "K7")["em"] == pytest.approx(1, abs=0.03)


def test_frames_are_restyled_and_follow_the_switch_of_the_page_around_them(page, site):
    page.run(f"""
        const frame = (settings) => Object.assign(document.createElement('iframe'), {{ width: 900, ...settings }});
        document.body.prepend(frame({{ src: '{site.there}/article.html' }}), frame({{ srcdoc: `<p>${{LONG}}` }}));
        addEventListener('message', ({{ data }}) => (window.told = data.family));
    """)

    def families():
        return page.run("""
            frames[0].postMessage('which font?', '*');
            const written = frames[1].document.querySelector('p');
            return [window.told ?? '', written ? typeOf(written).family.startsWith('Fontwright') : null];
        """)

    until(lambda: families() == [TEXT, True])
    page.press_switch()
    try:
        until(lambda: families() == ["House", False])
    finally:
        page.press_switch()


def test_the_switch_reaches_the_sites_other_tabs_and_the_page_that_back_returns_to(page, site):
    page.run("window.cached = true")
    page.open(f"{site.here}/article.html?next")
    page.run("window.other = open('article.html?other')")

    def families():
        return page.run("return [window, other].map((tab) => tab.typeOf?.(tab.find('prose')).family)")

    until(lambda: families() == [TEXT, TEXT])
    page.press_switch()
    try:
        until(lambda: families() == ["House", "House"])
        page.run("other.close()")
        page.back()
        assert page.run("return 'cached' in window") == page.caches_pages
        page.wait_for("prose", "House")
    finally:
        page.press_switch()
    page.wait_for("prose", TEXT)


def test_a_reading_trial_keeps_the_fonts_that_it_tests(driver, site):
    driver.open(f"{site.here}/trial.html")
    time.sleep(0.3)
    assert driver.run("return document.querySelectorAll('[data-fontwright-font]').length") == 0


def test_it_asks_only_for_storage_and_shows_pages_nothing_of_the_reader(files):
    manifest = json.loads(files["manifest.json"])
    assert (manifest["manifest_version"], manifest["permissions"]) == (3, ["storage"])
    assert not {"host_permissions", "web_accessible_resources", "background", "update_url"} & set(manifest)
    assert '"Fontwright Ada' not in files["setting.js"].decode()
    scripts = b"".join(data for name, data in files.items() if name.endswith(".js") and name != "setting.js").decode()
    assert not [
        word for word in ("fetch(", "XMLHttp", "Beacon", "WebSocket", "storage.sync.", "://") if word in scripts
    ]


def test_pages_do_not_wait_for_the_storage_event_that_firefox_can_lose(files):
    assert not [name for name, data in files.items() if name != "setting.js" and b"onChanged" in data]
