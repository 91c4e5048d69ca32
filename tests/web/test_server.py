import pytest

from fontwright.errors import FontwrightError
from fontwright.web.server import listen


def test_it_listens_on_loopback_only():
    with listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_taken_port_is_an_error_only_if_it_was_asked_for(monkeypatch):
    with listen(0) as first:
        taken = first.getsockname()[1]
        with pytest.raises(FontwrightError, match=f"Cannot listen on port {taken}: another program is using it"):
            listen(taken)
        monkeypatch.setattr("fontwright.web.server.DEFAULT_PORT", taken)
        with listen() as second:
            assert second.getsockname()[1] != taken
