import queue

from fastapi.testclient import TestClient
from starlette.responses import Response

from fontwright.cli.serving import Server
from fontwright.web.site import Site

LINK = "http://127.0.0.1/r/private/"


def launched(monkeypatch):
    """A client of what is served, and the argument that the browser gets."""
    served, opened = [], queue.Queue()
    monkeypatch.setattr("fontwright.web.server.serve", lambda app, listener: served.append(app))
    monkeypatch.setattr("webbrowser.open", opened.put)
    Server(None, Site()).run(Response(status_code=404), LINK)
    return TestClient(served[0], follow_redirects=False), opened.get(timeout=60)


def test_the_browsers_argument_is_not_the_link_and_leads_to_it_once(monkeypatch):
    client, address = launched(monkeypatch)
    assert address.startswith("http://127.0.0.1/") and "private" not in address
    assert client.get(address[:-1]).status_code == 404
    assert client.get(address).headers["Location"] == LINK
    assert client.get(address).status_code == 404


def test_an_unused_ticket_expires(monkeypatch):
    monkeypatch.setattr("fontwright.web.launch.VALID_SECONDS", -1)
    client, address = launched(monkeypatch)
    assert client.get(address).status_code == 404
