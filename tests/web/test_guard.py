import asyncio
from unittest.mock import AsyncMock

import pytest
from fastapi.testclient import TestClient

from fontwright.reading.store import Store
from fontwright.web.app import create_app
from fontwright.web.guard import Guard
from fontwright.web.site import Site


@pytest.fixture
def client(tmp_path):
    return TestClient(create_app(Store(tmp_path)), base_url="http://127.0.0.1:8347")


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Host": "LOCALHOST:9000", "Origin": "http://localhost:9000"},
        {"Host": "[::1]"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
    ],
)
def test_its_own_pages_and_a_followed_link_get_through(client, headers):
    assert client.get("/", headers=headers).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "127.0.0.1.other.example:8347"},
        {"Host": "localhost:8347@other.example"},
        {"Host": ""},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:9000"},
        {"Origin": "null"},
        {"X-Forwarded-For": "192.0.2.7"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
    ],
)
@pytest.mark.parametrize("route", ["GET /", "GET /static/style.css", "DELETE /r/token/"])
def test_a_foreign_host_or_origin_is_refused(client, headers, route):
    assert client.request(*route.split(), headers=headers).status_code == 403


def test_a_body_past_the_limit_or_of_unknown_length_is_refused(client):
    too_long = client.post("/r/token/text", content=b"x" * 2_000_001)
    assert (too_long.status_code, too_long.json()) == (413, {"error": "That is larger than 2 MB, the limit."})
    assert client.post("/r/token/text", content=iter([b"x"])).status_code == 411


def test_a_request_that_stopping_cuts_short_is_told_to_come_again():
    guard, send = Guard(AsyncMock(side_effect=asyncio.CancelledError), Site(), {}), AsyncMock()
    with pytest.raises(asyncio.CancelledError):
        guard({"type": "http", "path": "/", "headers": [(b"host", b"localhost")]}, None, send).send(None)
    assert send.call_args_list[0].args[0]["status"] == 503


def test_pages_may_load_nothing_from_elsewhere_and_pass_on_no_link(client):
    headers = client.get("/r/token/").headers
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("same-origin", "no-store")
    assert client.get("/docs").status_code == 404
