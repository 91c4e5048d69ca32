import base64

import pytest
from fastapi.testclient import TestClient

from fontwright.reading.store import Store
from fontwright.web.app import create_app
from fontwright.web.studio.readers import readers_router


@pytest.fixture
def client(tmp_path):
    with TestClient(create_app(Store(tmp_path), routers=[readers_router()]), base_url="http://localhost") as client:
        client.get(f"/?token={client.app.state.site.owner_token}")
        yield client


def test_a_new_reader_is_listed_with_a_link_that_works(client):
    added = client.post("/api/readers", json={"name": "Zoë", "language": "de", "trials": 20, "words": " "})
    assert (added.status_code, added.json()["progress"], added.json()["words"]) == (201, "not begun", None)
    assert client.get("/api/readers").json() == [added.json()]
    assert client.get(added.json()["link"] + "status").json()["language"] == "de"
    assert "already a reader" in client.post("/api/readers", json={"name": "ZOË", "words": "calm"}).json()["error"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"words": "pixel"}, "running text"),
        ({"words": "a" * 501}, "limit is 500"),
        ({"usual": "/a/b.ttf"}, "or choose its file."),
        ({"usual": "b.ttf"}, "or choose its file."),
        ({"usual": "C:\\Fonts\\b"}, "or choose its file."),
        ({"usual_file": {"name": "b.ttf", "data": base64.b64encode(b"text").decode()}}, "b.ttf is not a readable font"),
        ({"usual_file": {"name": "b.ttf", "data": "A"}}, "“Usual file” cannot be read."),
        ({"name": " "}, "name needs 1 to 60"),
        ({"name": "n" * 1001}, "“Name” is longer than 1000 characters, the limit."),
        ({"trials": "many"}, "“Trials” must be a whole number."),
        ({"seed": -1}, "“Seed” must be at least 0."),
    ],
)
def test_what_cannot_be_read_is_refused_and_nobody_is_stored(client, given, message):
    response = client.post("/api/readers", json={"name": "Ada"} | given)
    assert response.status_code == 400 and message in response.json()["error"]
    assert client.get("/api/readers").json() == []


@pytest.mark.parametrize("token", ["", "of-an-earlier-start"])
def test_another_account_on_the_computer_gets_the_page_but_no_reader(client, token):
    stranger = TestClient(client.app, base_url="http://localhost")
    assert stranger.get(f"/?token={token}&words=calm").raise_for_status().url.query == b"words=calm"
    for response in (stranger.get("/api/readers"), stranger.post("/api/readers", json={"name": "Ada"})):
        assert response.status_code == 403 and "open the link that “fontwright studio” printed" in response.text
    assert client.get("/api/readers").json() == []


def test_a_reading_server_has_no_such_routes(tmp_path):
    assert TestClient(create_app(Store(tmp_path)), base_url="http://localhost").get("/api/readers").status_code == 404
