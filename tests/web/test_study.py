"""One real `fontwright study serve`, on loopback. Each test enrols participants of its own."""

import csv
import io
import random
import re
import subprocess
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from playwright.sync_api import expect

from fontwright.reading.passages import built_in
from fontwright.reading.records import Outcome
from fontwright.reading.session.enrolment import set_up
from fontwright.reading.study import StudyStore
from fontwright.spaces import default_space

USUAL = "/usr/share/fonts/truetype/liberation/LiberationSerif-Regular.ttf"
MARKUP = '=1+1<img src=x alt="">'


class Study:
    def __init__(self, folder):
        space = default_space()
        setup = set_up(space, usual=USUAL, seed=1)
        self.store = StudyStore.create(
            folder, "<b>Pilot</b>", setup.settings, space=space.to_bytes(), usual=setup.usual
        )
        self.port, self.http = "0", httpx.Client(trust_env=False, timeout=120)
        self.start()

    def start(self, *options):
        serve = ["study", "serve", self.store.path.parent, "--no-browser", "--port", self.port, *options]
        command = [sys.executable, "-c", "from fontwright.cli import main; main()", *serve]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        found = re.search(r"(http://127.0.0.1:(\d+))/\S+", self.process.stdout.readline())
        self.url, self.origin, self.port = found.group(0, 1, 2)

    def kill(self):
        """The pipe closes only when the workers, which share it, have gone too."""
        self.process.kill()
        self.process.communicate(timeout=60)

    def enrol(self, *names):
        listed = self.http.post(self.url + "participants", content="\n".join(names)).json()["participants"]
        return [participant["link"] for participant in listed[-len(names) :]]

    def read(self, link, name, number, seconds=25.0, before_finishing=lambda: None):
        def post(step, **body):
            self.http.post(f"{link}trials/{number}/{step}", json=body).raise_for_status()

        post("start", tab="tab", font_digest=self.http.get(f"{link}trials/{number}/font").headers["Font-Digest"])
        before_finishing()
        post("finish", seconds=seconds)
        post("answer", choice=self.store.trials(self.store.reader(name))[-1].passage.answer)


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    study = Study(tmp_path_factory.mktemp("study"))
    yield study
    study.kill()


def test_a_participant_reaches_only_their_own_session(study):
    ada, bob = study.enrol("Ada Byron", "Bob")
    study.read(ada, "Ada Byron", 1), study.read(bob, "Bob", 1)
    token, status = bob.split("/")[-2], study.http.get(bob + "status").json()
    assert (status["name"], status["in_study"]) == ("Bob", True)
    assert "Ada Byron" not in study.http.get(bob + "trials.csv").text
    for path in ("/", f"/?token={token}", "/api/readers", f"/study/{token}/", f"/study/{token}/trials.csv"):
        assert study.http.get(study.origin + path).status_code in (403, 404)
    assert study.http.get(study.url.replace("/study/", "/r/") + "status").status_code == 404
    assert httpx.get(study.origin + "/static/style.css", trust_env=False).status_code == 403


def test_twenty_who_finish_in_the_same_instant_lose_no_trial(study):
    names, together = [f"Crowd {number}" for number in range(20)], threading.Barrier(20)

    def take_part(link, name, seconds):
        for number in (1, 2):
            study.read(link, name, number, seconds + number, lambda: together.wait(120))
        return [(trial.outcome, trial.seconds) for trial in study.store.trials(study.store.reader(name))]

    with ThreadPoolExecutor(20) as threads:
        stored = list(threads.map(take_part, study.enrol(*names), names, range(20, 40)))
    assert stored == [[(Outcome.COUNTED, seconds + 1), (Outcome.COUNTED, seconds + 2)] for seconds in range(20, 40)]


def test_a_replaced_link_is_dead_and_the_session_goes_on_under_the_new_one(study):
    (old,) = study.enrol("Leaky")
    study.read(old, "Leaky", 1)
    replaced = study.http.post(f"{study.url}participants/{study.store.reader('Leaky').id}/link")
    assert study.http.get(old + "status").status_code == 404
    assert study.http.get(replaced.json()["participants"][-1]["link"] + "status").json()["number"] == 2


def test_one_who_withdraws_leaves_only_a_count(study):
    (link,) = study.enrol("Wilhelmina")
    study.read(link, "Wilhelmina", 1)
    removed = study.http.get(study.url + "overview").json()["removed"]
    assert study.http.delete(link).status_code == 204
    assert study.http.get(study.url + "overview").json()["removed"] == removed + 1
    assert b"ilhelmina" not in study.store.path.read_bytes()


def test_a_participants_texts_have_lower_limits(study):
    (link,) = study.enrol("Writer")
    too_large = study.http.post(link + "text?name=a.txt", content=b"x" * 500_001)
    assert too_large.json() == {"error": "That is larger than 500 kB, the limit."}
    words, chance = re.findall(r"\b[a-z]+\b", " ".join(passage.text for passage in built_in("en"))), random.Random(0)
    book = " ".join(f"The {' '.join(chance.choices(words, k=11))}." for _ in range(5000))
    assert "500 passages in all" in study.http.post(link + "text?name=a.txt", content=book).text
    assert "1 new passage" in study.http.post(link + "text?name=a.txt", content=built_in("de")[0].text).text


def test_a_list_of_names_has_a_limit(study):
    too_large = study.http.post(study.url + "participants", content=b"\n" * 100_001)
    assert too_large.json() == {"error": "That is larger than 100 kB, the limit."}


def test_a_name_stays_text_in_the_exports_and_the_report(study):
    (link,) = study.enrol(MARKUP)
    study.read(link, MARKUP, 1)
    for table in ("trials.csv", "links.csv"):
        assert list(csv.reader(io.StringIO(study.http.get(study.url + table).text)))[-1][0] == f"'{MARKUP}"
    report = study.http.get(f"{study.url}participants/{study.store.reader(MARKUP).id}/report").text
    assert "=1+1&lt;img src=x" in report and "<img src=x" not in report


def test_the_overview_adds_and_deletes_by_keyboard_on_a_phone(study, open_page, assert_accessible):
    page = open_page(study.url, viewport={"width": 360, "height": 740})
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Pilot</b>")
    page.get_by_label("Names or codes").fill("<i>Eve</i>")
    page.get_by_role("button", name="Add").press("Enter")
    expect(page.get_by_role("heading", name="<i>Eve</i>")).to_be_visible()
    assert_accessible(page)

    participant = open_page(page.get_by_label("Link of <i>Eve</i>").input_value())
    expect(participant.locator("main")).to_contain_text("This is part of a study.")

    page.get_by_role("button", name="Delete for <i>Eve</i>").press("Enter")
    expect(page.get_by_role("button", name="Cancel")).to_be_focused()
    assert_accessible(page)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("Deleted <i>Eve</i>.")
    assert "<i>Eve</i>" not in [reader.name for reader in study.store.readers()]


def test_a_double_click_on_add_enrols_the_names_of_a_file_once(study, open_page):
    page, before = open_page(study.url), len(study.store.readers())
    expect(page.locator("#participants li")).to_have_count(before)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="from a file").click()
    saved = "Name\r\nJürgen\r\n".encode("cp1252")
    chooser.value.set_files({"name": "names.csv", "mimeType": "text/csv", "buffer": saved})
    expect(page.get_by_label("Names or codes")).to_have_value("Name\nJürgen\n")
    page.get_by_role("button", name="Add").dblclick()
    expect(page.get_by_role("status")).to_have_text(f"The study now has {before + 1} enrolled.")
    page.get_by_label("Or a number").fill("2")
    page.get_by_role("button", name="Add").dblclick()
    expect(page.get_by_role("status")).to_have_text(f"The study now has {before + 3} enrolled.")

    page.route("**/participants?*", lambda route: (route.fetch(), route.abort()), times=1)  # the answer is lost
    page.route("**/overview", lambda route: route.abort(), times=1)
    page.get_by_label("Or a number").fill("1")
    for message in ("does not answer", "Participants were added a moment ago."):
        page.get_by_role("button", name="Add").press("Enter")
        expect(page.get_by_role("status")).to_contain_text(message)
    names = [reader.name for reader in study.store.readers()[before:]]
    assert (names[0], len(names)) == ("Jürgen", 4)


def test_the_overview_keeps_itself_up_to_date_or_says_that_it_is_not(study, open_page):
    (link,), page = study.enrol("Watched"), open_page()
    page.clock.install()
    page.goto(study.url)
    copy = page.get_by_role("button", name="Copy link for Watched")
    copy.focus()
    study.read(link, "Watched", 1)
    page.clock.fast_forward(30_000)
    expect(page.get_by_role("link", name="Report for Watched")).to_be_visible()
    expect(copy).to_be_focused()
    page.route("**/overview", lambda route: route.abort(), times=1)
    page.clock.fast_forward(30_000)
    expect(page.get_by_role("alert")).to_contain_text("Out of date: this page is as of")
    page.clock.fast_forward(30_000)
    expect(page.locator("#stale")).to_be_empty()


def test_the_group_report_is_accessible_on_a_phone(study, open_page, assert_accessible):
    for name, link in zip(("First", "Second"), study.enrol("First", "Second"), strict=True):
        study.read(link, name, 1)
    page = open_page(study.url + "report", viewport={"width": 360, "height": 740})
    expect(page.locator("h1").first).to_contain_text("A study of")
    assert_accessible(page)


def test_links_outlive_the_server_and_the_overviews_can_be_replaced(study):
    (link,) = study.enrol("Steady")
    study.read(link, "Steady", 1)
    overview = study.url
    study.kill()
    study.start("--new-link")
    assert study.http.get(link + "status").json()["number"] == 2
    assert [study.http.get(url).status_code for url in (overview, study.url)] == [404, 200]


def test_a_participant_takes_away_their_own_setting_alone(study, prefer, make_epub):
    links = dict(zip(("Cleo", "Dirk", "Ebba"), study.enrol("Cleo", "Dirk", "Ebba"), strict=True))
    for name, at in (("Cleo", 0.2), ("Dirk", 0.8)):
        prefer(study.store, study.store.reader(name), at)
        files = zipfile.ZipFile(io.BytesIO(study.http.get(links[name] + "takeaway/fonts").content)).namelist()
        assert len(files) == 6 and all(name in file for file in files)
    assert "no reading setting yet" in study.http.get(links["Ebba"] + "takeaway/extension").json()["error"]
    assert study.http.get(f"{study.origin}/r/{'x' * 32}/takeaway/fonts").status_code in (403, 404)

    book = links["Cleo"] + "takeaway/book?name=Ferry.epub"
    assert b"OPS/fontwright/Bold.ttf" in study.http.post(book, content=make_epub("<p>One</p>")).content
    assert study.http.post(book, content=bytes(20_000_001)).json() == {"error": "That is larger than 20 MB, the limit."}
    assert [study.http.post(book, content=b"text").status_code for _ in range(6)][-1] == 429
