import re
from urllib.parse import urljoin

import pytest
from fastapi import APIRouter
from fastapi.testclient import TestClient

from fontwright.errors import FontwrightError
from fontwright.reading.records import Protocol, Settings
from fontwright.reading.store import StorageError, Store
from fontwright.web.app import create_app
from fontwright.web.site import site_at

PUBLIC = "https://read.example.org"
SETTINGS = Settings(Protocol.DEFAULT, "en", 50, 0, 10.0, "Usual")


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


@pytest.fixture
def site():
    return site_at("127.0.0.1", 8347, PUBLIC)


@pytest.fixture
def client(store, site):
    router = APIRouter()
    router.add_api_route("/api/mine", lambda: "mine", methods=["GET", "POST"])
    return TestClient(create_app(store, site, routers=[router], body_limits={"/api/*": 3_000_000}), base_url=PUBLIC)


@pytest.mark.parametrize(
    ("address", "public_url", "origin", "tokens"),
    [
        ("127.0.0.1", None, "http://127.0.0.1:80", False),
        ("::1", None, "http://[::1]:80", False),
        ("192.0.2.7", None, "http://192.0.2.7:80", True),
        ("0.0.0.0", "http://lab:8000", "http://lab:8000", True),
        ("127.0.0.1", "HTTPS://Read.example.org:443/", PUBLIC, True),
    ],
)
def test_only_loopback_with_no_public_url_is_unshared(address, public_url, origin, tokens):
    site = site_at(address, 80, public_url)
    assert (site.origin, site.shared) == (origin, tokens)


@pytest.mark.parametrize("url", ["", "read.example.org", "https://example.org/read", "ftp://a", "https://me@a"])
def test_a_public_url_is_a_scheme_and_a_host(url):
    with pytest.raises(FontwrightError, match="A public URL looks like"):
        site_at("127.0.0.1", 80, url)


@pytest.mark.parametrize("path", ["/", "/?token=", "/?token=é", "/api/mine", "/static/style.css", "/absent"])
@pytest.mark.parametrize("host", ["read.example.org", "127.0.0.1:8347"])
def test_nothing_opens_without_a_token_even_from_the_proxy(client, path, host):
    assert client.get(path, headers={"Host": host}).status_code == 403


def test_the_owners_link_trades_its_token_for_a_cookie(client, site):
    first = client.get(site.owner_link + "&words=calm", follow_redirects=False)
    assert first.headers["Location"] == "/?words=calm"
    assert first.headers["Set-Cookie"].endswith("; HttpOnly; Max-Age=2592000; Path=/; SameSite=lax; Secure")
    assert [client.get(path).status_code for path in ("/", "/api/mine", "/static/style.css")] == [200] * 3
    assert client.post("/api/mine", headers={"Host": "127.0.0.1:8347", "Origin": PUBLIC}).status_code == 200
    assert client.post("/api/mine", headers={"Origin": "https://other.example"}).status_code == 403
    assert client.get("/", headers={"Host": "other.example"}).status_code == 403


def test_a_readers_link_opens_their_page_and_its_files_but_nothing_of_the_owners(client, store):
    reader = store.add_reader("Ada", SETTINGS, space=b"", usual=b"")
    assert client.get(f"/r/{reader.token}x/").status_code == 404
    assert client.get(f"/r/{reader.token}/").status_code == 200
    files = re.findall(r'(?:src|href)="([^"]*static/[^"]+)"', client.get(f"/r/{reader.token}/").text)
    assert {client.get(urljoin(f"/r/{reader.token}/", file)).status_code for file in files * 30} == {
        200
    }  # past the throttle's burst
    assert not client.cookies
    as_owner = {"Cookie": f"fontwright-owner-443={reader.token}"}
    for path in ("/", f"/?token={reader.token}", "/api/mine"):
        assert client.get(path, headers=as_owner).status_code == 403
    store.delete(reader)
    assert client.get(f"/r/{reader.token}/static/style.css").status_code == 404


def test_a_route_can_take_more_than_the_usual_body(client, site):
    client.get(site.owner_link)
    assert client.post("/api/mine", content=b"x" * 3_000_000).status_code == 200
    assert client.post("/api/mine", content=b"x" * 3_000_001).json() == {
        "error": "That is larger than 3 MB, the limit."
    }


@pytest.mark.parametrize("failing", ["reading", "reader_by_token"])
def test_a_guest_is_not_told_where_the_data_lies(client, store, monkeypatch, failing):
    reader = store.add_reader("Ada", SETTINGS, space=b"", usual=b"")

    def fail(*_):
        raise StorageError(f"Cannot use {store.path}: disk full.")

    monkeypatch.setattr(store, failing, fail)
    response = client.get(f"/r/{reader.token}/status")
    assert response.status_code == 503 and "readers.sqlite" not in response.text
