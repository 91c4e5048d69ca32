"""What every request must pass, and the headers that every response gets."""

from collections.abc import Collection
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "[::1]")
MAX_BODY_BYTES = 2_000_000

RESPONSE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none';"
        " frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # a reader's link is their key
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Refuses what another site makes a browser send, directly or by pointing a name of its own at this machine."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self.app = app
        self.hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in RESPONSE_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(Headers(scope=scope))
        await (refusal or self.app)(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers) -> JSONResponse | None:
        host = headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        if (name if port.isdecimal() else host) not in self.hosts:
            return error_response(HTTPStatus.FORBIDDEN, "This server does not answer to that host name.")
        foreign_origin = headers.get("origin") not in (None, f"http://{host}", f"https://{host}")
        from_other_site = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if foreign_origin or (from_other_site and headers.get("sec-fetch-dest") != "document"):
            return error_response(HTTPStatus.FORBIDDEN, "This server answers only its own pages.")
        length = headers.get("content-length", "0")
        if "transfer-encoding" in headers or not length.isdecimal():
            return error_response(HTTPStatus.LENGTH_REQUIRED, "A request must state its length.")
        if int(length) > MAX_BODY_BYTES:
            limit = f"{MAX_BODY_BYTES // 1_000_000} MB"
            return error_response(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"That is larger than {limit}, the limit.")
        return None


def error_response(status: int, message: str) -> JSONResponse:
    return JSONResponse({"error": message}, status)
