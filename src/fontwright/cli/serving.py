"""What the commands that serve pages share: their options, and running until Ctrl-C."""

import contextlib
import socket
import threading
import webbrowser
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from starlette.types import ASGIApp

    from fontwright.web.site import Site

PANEL = "Server"
UNENCRYPTED = (
    "This is plain HTTP: anyone on the network can read the links and what they show. "
    "Outside a network that you trust, serve through an HTTPS proxy and give --public-url."
)

Host = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS",
        help="Where to listen. On any address but loopback, every page needs its private link.",
        show_default="127.0.0.1",
        rich_help_panel=PANEL,
    ),
]
Port = Annotated[
    int | None, typer.Option(min=0, max=65535, show_default="8347, or else a free one", rich_help_panel=PANEL)
]
PublicUrl = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        help="Where others reach this server, such as https://read.example.org. Every page then needs its link.",
        rich_help_panel=PANEL,
    ),
]
Browser = Annotated[bool, typer.Option(help="Open the page.", rich_help_panel=PANEL)]


@dataclass(frozen=True)
class Server:
    listener: socket.socket
    site: "Site"

    def run(self, app: "ASGIApp", open_url: str | None) -> None:
        """Until Ctrl-C."""
        from fontwright.web.launch import Launch
        from fontwright.web.server import serve

        if open_url:
            app = launch = Launch(app, open_url)
            # A text-mode browser does not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[launch.address], daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            serve(app, self.listener)


@contextlib.contextmanager
def listening(host: str | None, port: int | None, public_url: str | None, *, shared: bool = False) -> Iterator[Server]:
    """Take the address first, so that a wrong one stops a command before it has stored anything.

    `shared` demands a token for every route on loopback too.
    """
    from urllib.parse import urlsplit

    from fontwright.web.server import DEFAULT_PORT, LOOPBACK, listen
    from fontwright.web.site import is_loopback, site_at

    if port is None and public_url is not None:  # a proxy would not find any other
        port = DEFAULT_PORT
    with listen(port, LOOPBACK if host is None else host) as listener:
        address, port = listener.getsockname()[:2]
        site = site_at(address, port, public_url, shared=shared)
        if not site.encrypted and not (is_loopback(address) and is_loopback(urlsplit(site.origin).hostname or "")):
            typer.echo(UNENCRYPTED, err=True)
        if public_url is not None:
            typer.echo(f"Listening on {address}, port {port}, for {site.origin}.", err=True)
        yield Server(listener, site)
