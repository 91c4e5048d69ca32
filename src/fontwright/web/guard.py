"""What every request must pass, and the headers that every response gets."""

import asyncio
import html
from collections.abc import Mapping
from fnmatch import fnmatchcase
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fontwright.web.site import Site

MAX_BODY_BYTES = 2_000_000
PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")

RESPONSE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none';"
        " frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # a reader's link is their key
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
# Plain, because its reader may not load the style sheet.
REFUSAL_PAGE = (
    '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark">'
    '<meta name="viewport" content="width=device-width, initial-scale=1"><title>Fontwright</title>'
    "<main><h1>Fontwright</h1><p>{}</p></main></html>"
)


class Guard:
    """Refuses what another site makes a browser send, directly or by pointing a name of its own at this machine.

    `body_limits` gives the most bytes for paths that match a pattern such as `/api/fonts/*`.
    """

    def __init__(self, app: ASGIApp, site: Site, body_limits: Mapping[str, int]) -> None:
        self.app = app
        self.site = site
        self.body_limits = body_limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        begun = False

        async def send_with_headers(message: Message) -> None:
            nonlocal begun
            if message["type"] == "http.response.start":
                begun = True
                headers = MutableHeaders(scope=message)
                for name, value in RESPONSE_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            await (self._foreign(scope) or self._oversized(scope) or self.app)(scope, receive, send_with_headers)
        except asyncio.CancelledError:  # by Ctrl-C. After the usual status, 500, a page would give its result up
            if not begun:
                stopping = error_response(HTTPStatus.SERVICE_UNAVAILABLE, "The server is stopping. Nothing is lost.")
                await stopping(scope, receive, send_with_headers)
            raise

    def _foreign(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        name = (name if port.isdecimal() else host).removeprefix("[").removesuffix("]")
        # A server that listens on every address also answers to the one at which this request arrived.
        arrived_at = scope["server"][:1] if self.site.shared and scope.get("server") else ()
        if name not in (*self.site.names, *arrived_at):
            return error_response(HTTPStatus.FORBIDDEN, "This server does not answer to that host name.")
        if not self.site.shared and any(header in headers for header in PROXY_HEADERS):
            return error_response(HTTPStatus.FORBIDDEN, "Behind a proxy, this server must be given --public-url.")
        foreign_origin = headers.get("origin") not in (None, self.site.origin, f"http://{host}", f"https://{host}")
        from_other_site = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if foreign_origin or (from_other_site and headers.get("sec-fetch-dest") != "document"):
            return error_response(HTTPStatus.FORBIDDEN, "This server answers only its own pages.")
        return None

    def _oversized(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        length = headers.get("content-length", "0")
        if "transfer-encoding" in headers or not length.isdecimal():
            return error_response(HTTPStatus.LENGTH_REQUIRED, "A request must state its length.")
        own_limits = (limit for pattern, limit in self.body_limits.items() if fnmatchcase(scope["path"], pattern))
        limit = next(own_limits, MAX_BODY_BYTES)
        if int(length) > limit:
            size = f"{limit / 1_000_000:g} MB" if limit >= 1_000_000 else f"{limit / 1000:g} kB"
            return error_response(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"That is larger than {size}, the limit.")
        return None


def error_response(status: int, message: str) -> JSONResponse:
    return JSONResponse({"error": message}, status)


def wants_page(request: HTTPConnection) -> bool:
    """Whether a browser has followed a link, rather than a script asked."""
    return "text/html" in request.headers.get("accept", "")


def refusal(request: HTTPConnection, status: HTTPStatus, message: str) -> Response:
    if wants_page(request):
        return HTMLResponse(REFUSAL_PAGE.format(html.escape(message)), status)
    return error_response(status, message)
