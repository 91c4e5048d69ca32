from unittest.mock import ANY

import pytest
from fastapi.testclient import TestClient

from fontwright.reading.passages import built_in
from fontwright.reading.session import enrol
from fontwright.reading.store import StorageError, Store
from fontwright.spaces import default_space
from fontwright.web.app import create_app

USUAL = "/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf"


@pytest.fixture(scope="module")
def space():
    return default_space()


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


@pytest.fixture
def client_of(store, space):
    app = create_app(store)

    def client(name):
        reader, _ = enrol(store, name, space, usual=USUAL, seed=1)
        return TestClient(app, base_url=f"http://localhost/r/{reader.token}/")

    return client


def start(client, tab="tab"):
    digest = client.get("usual-font").headers["Font-Digest"]
    return client.post("trials/1/start", json={"tab": tab, "font_digest": digest})


def test_the_text_goes_to_one_tab_and_the_answer_to_none(client_of, store):
    client = client_of("Ada Byron")
    shown = start(client).json()
    passage = store.trials(store.reader("Ada Byron"))[0].passage
    assert shown == {"text": passage.text, "category": "", "screens": [passage.text]}
    assert start(client, "second tab").status_code == 409
    status = client.post("trials/1/finish", json={"seconds": 25}).json()
    assert status["question"] == {"text": passage.question, "options": list(passage.options), "seconds_left": ANY}


def test_a_link_reaches_only_its_own_reader(client_of, store):
    ada, bob = client_of("Ada Byron"), client_of("Bob")
    start(ada), start(bob)
    assert "Ada Byron" not in bob.get("trials.csv").text + bob.get("report").text
    assert bob.delete("").status_code == 204
    for path in ("status", "font", "usual-font", "trials.csv", "report", "trials/1/font", "../guess/status"):
        assert bob.get(path).status_code == 404
    assert [reader.name for reader in store.readers()] == ["Ada Byron"]
    assert store.readers()[0].token not in ada.get("http://localhost/").text


@pytest.mark.parametrize(
    ("step", "body"),
    [
        ("finish", '{"seconds": NaN}'),
        ("finish", '{"seconds": -1}'),
        ("finish", '{"seconds": 25, "presses": 1e30}'),
        ("finish", "not JSON"),
        ("abandon", '{"outcome": "counted"}'),
    ],
)
def test_a_nonsensical_result_is_refused_in_one_line_and_not_stored(client_of, step, body):
    client = client_of("Ada Byron")
    start(client)
    response = client.post(f"trials/1/{step}", content=body, headers={"Content-Type": "application/json"})
    assert (response.status_code, list(response.json())) == (400, ["error"])
    assert client.get("status").json()["stage"] == "reading"


def test_a_full_disk_asks_the_page_to_try_again(client_of, store, monkeypatch):
    client = client_of("Ada Byron")
    start(client)

    def fail(*_, **__):
        raise StorageError("The disk is full.")

    monkeypatch.setattr(store, "advance_trial", fail)
    assert client.post("trials/1/finish", json={"seconds": 25}).status_code == 503


def test_an_uploaded_text_adds_passages_or_says_why_not(client_of):
    client = client_of("Ada Byron")
    added = client.post("text?name=a.md", content=f"# Title\n\n{built_in('de')[0].text}")
    assert added.json() == {"summary": "The text gives 1 new passage."}
    assert client.get("status").json()["passages_left"] == 201
    assert "is not text" in client.post("text?name=a.txt", content=b"\0\1").json()["error"]


def test_the_export_is_an_attachment_that_excel_reads_as_utf_8(client_of):
    response = client_of("Ada Byron").get("trials.csv")
    assert response.content.startswith(b"\xef\xbb\xbfreader,")
    assert response.headers["Content-Disposition"] == 'attachment; filename="fontwright-trials.csv"'
