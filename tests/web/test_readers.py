import pytest
from fastapi.testclient import TestClient

from fontwright.reading.store import Store
from fontwright.web.app import create_app
from fontwright.web.studio.readers import readers_router


@pytest.fixture
def client(tmp_path):
    with TestClient(create_app(Store(tmp_path), routers=[readers_router()]), base_url="http://localhost") as client:
        yield client


def test_a_new_reader_is_listed_with_a_link_that_works(client):
    added = client.post("/api/readers", json={"name": "Zoë", "language": "de", "trials": 20, "words": " "})
    assert (added.status_code, added.json()["progress"], added.json()["words"]) == (201, "0 of 20 search trials", None)
    assert client.get("/api/readers").json() == [added.json()]
    assert client.get(added.json()["link"] + "status").json()["language"] == "de"
    assert "already a reader" in client.post("/api/readers", json={"name": "ZOË", "words": "calm"}).json()["error"]


@pytest.mark.parametrize(
    ("given", "message"),
    [({"words": "pixel"}, "running text"), ({"words": "a" * 501}, "limit is 500"), ({"usual": "/a/b.ttf"}, "usual")],
)
def test_what_cannot_be_read_is_refused_and_nobody_is_stored(client, given, message):
    response = client.post("/api/readers", json={"name": "Ada"} | given)
    assert response.status_code == 400 and message in response.json()["error"]
    assert client.get("/api/readers").json() == []


def test_a_reading_server_has_no_such_routes(tmp_path):
    assert TestClient(create_app(Store(tmp_path)), base_url="http://localhost").get("/api/readers").status_code == 404
