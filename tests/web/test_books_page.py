"""Reading a book in Chromium, against `fontwright read`."""

import csv
import html
import io

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from fontwright.reading.books import shelf, switching
from fontwright.reading.books.opening import book_text
from fontwright.reading.passages import built_in
from fontwright.reading.session.enrolment import set_up
from fontwright.reading.setting.making import setting_space
from fontwright.reading.study import StudyStore
from fontwright.spaces import default_space
from fontwright.web.app import create_app

# So that no test waits while a screen is "read", every key press and touch is dated half a minute late.
# Every frame is dated at the start, so that a busy machine does not make a screen late.
SKIP_TIME = """
Object.defineProperty(Event.prototype, "timeStamp", { get: () => 30000 });
const frame = requestAnimationFrame;
window.requestAnimationFrame = (callback) => frame(() => callback(0));
"""
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
MARKUP = '<img src="x" onerror="alert(1)">'
FITS = """() => {
    const [page, frame] = ["page", "frame"].map((id) => document.getElementById(id));
    return page.offsetHeight <= frame.clientHeight && page.scrollWidth <= page.clientWidth;
}"""


@pytest.fixture
def ferry(make_epub):
    texts = [html.escape(passage.text) for passage in built_in("en")[:24]]
    first = f"<h1>Fog 🌫</h1><p>It was <em>not</em> {html.escape(MARKUP)}.</p><script>alert(2)</script>"
    return make_epub(first + "".join(f"<p>{text}</p>" for text in texts[:20]), f"<p>{'</p><p>'.join(texts[20:])}</p>")


def find_setting(server):
    """Much larger and wider than the usual one."""
    store, reader = server.store, server.reader
    space = setting_space(store.file(reader, "space"), reader.settings)
    point = (0.5,) * (len(space.axes) - 5) + (0.9, 0.8, 0.4, 0.8, 0.8)
    store.freeze_preferred(reader, point, space.font(point, "Found", basic=True))


def add(page, name, data):
    with page.expect_file_chooser() as asked:
        page.get_by_role("button", name="Add a book").click()
    asked.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def settled(page):
    selector = "#book:not([hidden], [aria-busy]) #folio:not(:empty)"
    page.wait_for_function("selector => document.querySelector(selector)", arg=selector, polling=25)
    return page.locator("#page").text_content()


def press(page, key):
    page.keyboard.press(key)
    return settled(page)


def screens(page, server):
    table = page.request.get(f"{server.url}books/screens.csv").body().decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(table)))


def test_a_book_is_read_by_keyboard_over_a_restart(server, open_page, assert_accessible, ferry):
    server.start(route="choose")
    find_setting(server)
    page = open_page(server.url, SKIP_TIME, viewport={"width": 1000, "height": 600})
    page.get_by_role("link", name="Go to your books").click()
    add(page, "scan.pdf", b"%PDF-1.7")
    expect(page.get_by_role("status")).to_contain_text("scan.pdf is another kind of document")
    add(page, "ferry.epub", ferry)
    page.get_by_role("link", name="The Ferry").click()

    shown, sizes = [settled(page)], []
    assert shown[0].startswith(f"Fog 🌫It was not {MARKUP}.")
    assert page.evaluate("[...new Set([...page.querySelectorAll('*')].map(e => e.localName))]") == ["h2", "p", "em"]
    for _ in range(7):
        shown.append(press(page, "Space"))
        sizes.append(page.evaluate("getComputedStyle(page).fontSize"))
        assert page.evaluate(FITS)
    assert len(set(sizes[:3])) == len(set(sizes[3:6])) == 1
    assert sizes[0] != sizes[3]
    whole = book_text(ferry, "ferry.epub").text
    assert whole.replace("\n", "").startswith("".join(shown))  # no word is lost or doubled
    assert_accessible(page)

    assert [press(page, "ArrowLeft"), press(page, "ArrowRight")] == shown[-2:]
    press(page, "Space")
    page.evaluate("dispatchEvent(new Event('blur'))")
    before = press(page, "Space")
    with page.expect_response("**/turn"):
        page.set_viewport_size({"width": 700, "height": 500})
    assert settled(page)[:40] == before[:40]
    assert page.evaluate(FITS)
    press(page, "Space"), press(page, "Space"), press(page, "Space")
    page.keyboard.press("c")
    assert_accessible(page)
    page.get_by_role("button", name="Chapter 2").click()
    assert settled(page).startswith(built_in("en")[20].text[:40])
    rows = screens(page, server)
    endings = [row["ending"] for row in rows]
    assert endings[:9] == [*["read"] * 5, "reread", "turned_back", "paused", "resized"]
    assert endings[-1] == "paused"
    assert [row["counted"] for row in rows[:9]] == ["1"] * 5 + ["0"] * 4
    assert [whole[int(row["start"]) : int(row["stop"])].replace("\n", "") for row in rows[:7]] == shown[1:]

    before = press(page, "Space")
    server.kill()
    server.start(route="choose")
    page = open_page(f"{server.url}books", SKIP_TIME)
    expect(page.get_by_role("heading", name="Too early to say.")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="The Ferry").click()
    assert settled(page)[:40] == before[:40]
    page.get_by_role("link", name="Books").click()
    page.get_by_role("button", name="Remove The Ferry").click()
    page.get_by_role("button", name="Remove the book").click()
    expect(page.get_by_role("status")).to_have_text("The book is removed.")
    assert shelf.books(server.store, server.reader) == []


def test_a_phone_turns_by_touch_and_cuts_the_same_screens_in_either_setting(
    server, open_page, assert_accessible, ferry
):
    server.start(route="choose")
    find_setting(server)
    store, reader = server.store, server.reader
    id = shelf.add_book(store, reader, book_text(ferry, "ferry.epub"))
    test = switching.begin(store, reader)
    runs = []
    for seed in (1, 3):  # they begin with different settings
        with store.writing() as db:
            db.execute("DELETE FROM screens")
            db.execute("UPDATE books SET place = 0, seen = '[]'")
            db.execute("UPDATE comparisons SET seed = ?", (seed,))
        page = open_page(f"{server.url}books?book={id}", SKIP_TIME, **PHONE)
        runs.append([])
        for _ in range(4):
            runs[-1].append((settled(page), page.evaluate("getComputedStyle(page).fontSize")))
            assert page.evaluate(FITS)
            page.touchscreen.tap(300, 300)
        settled(page)  # or its last turn could reach the server after the place is put back
    (texts, sizes), (other_texts, other_sizes) = (zip(*run, strict=True) for run in runs)
    assert texts == other_texts
    assert sizes[1] != other_sizes[1]
    page.touchscreen.tap(30, 300)
    assert settled(page) == texts[-1]

    with store.writing() as db:  # the next screen is the one after which a question comes
        db.executemany(
            "INSERT OR IGNORE INTO screens (reader, comparison, number, words, shown_at, ending)"
            " VALUES (?, ?, ?, 50, 0, 'left')",
            [(reader.id, test.id, number) for number in range(44)],
        )
        db.execute("UPDATE books SET seen = '[]'")
    page.touchscreen.tap(300, 300)
    text = settled(page)
    page.touchscreen.tap(300, 300)
    expect(page.get_by_role("heading", name="Which of these words")).to_be_visible()
    assert_accessible(page)
    (right,) = (word for word in page.locator(".options button").all_text_contents() if word in text)
    with page.expect_response("**/turn"):
        page.get_by_role("button", name=right).tap()
    assert screens(page, server)[44]["correct"] == "1"


def test_a_study_takes_no_books(tmp_path):
    setup = set_up(default_space(), usual="/usr/share/fonts/truetype/liberation/LiberationSerif-Regular.ttf")
    store = StudyStore.create(tmp_path, "Pilot", setup.settings, space=default_space().to_bytes(), usual=setup.usual)
    store.add_participants(["Ada"])
    client = TestClient(create_app(store), base_url=f"http://localhost/r/{store.readers()[0].token}/")
    assert client.get("status").json()["in_study"]
    assert client.post("books/file?name=a.txt", content=b"Some words.").status_code == 404
    assert client.post("books/file?name=a.txt", content=b"a" * 3_000_000).status_code == 413
