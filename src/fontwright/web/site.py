"""Where a server is reached, and whether it trusts whoever reaches it."""

import ipaddress
import re
import socket
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from fontwright.errors import FontwrightError
from fontwright.reading.identity import new_token

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")
DEFAULT_PORTS = {"http": 80, "https": 443}
PUBLIC_URL = re.compile(r"(https?)://([a-z0-9_.-]+|\[[0-9a-f:]+\])(?::(\d{1,5}))?/?")


@dataclass(frozen=True)
class Site:
    origin: str = "http://127.0.0.1"  # what links begin with
    shared: bool = False  # with other computers, so that every route needs a token
    owner_token: str = field(default_factory=new_token, repr=False)

    @property
    def names(self) -> tuple[str, ...]:
        """Those that the server answers to. A proxy on this machine may call it by a loopback name."""
        return (*LOOPBACK_NAMES, urlsplit(self.origin).hostname or "")

    @property
    def encrypted(self) -> bool:
        return self.origin.startswith("https:")

    @property
    def owner_link(self) -> str:
        """To the home page, and through it to every route that no reader's or study's link leads to."""
        return f"{self.origin}/?token={self.owner_token}"


def site_at(address: str, port: int, public_url: str | None = None, *, shared: bool = False) -> Site:
    """For a server that listens on an IP address. Only one on loopback, with no public URL, can be unshared."""
    ip = ipaddress.ip_address(address)
    name = socket.gethostname().lower() if ip.is_unspecified else f"[{ip}]" if ip.version == 6 else str(ip)
    origin = f"http://{name}:{port}" if public_url is None else _origin(public_url)
    return Site(origin, shared or not ip.is_loopback or public_url is not None)


def is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def _origin(url: str) -> str:
    """Spelled as a browser spells it in the Origin header."""
    parts = PUBLIC_URL.fullmatch(url.strip().lower())
    if not parts:
        raise FontwrightError(f"A public URL looks like https://read.example.org, with no path. {url!r} does not.")
    scheme, name, port = parts.groups()
    return f"{scheme}://{name}" + (f":{int(port)}" if port and int(port) != DEFAULT_PORTS[scheme] else "")
