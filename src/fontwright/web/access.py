"""The tokens that every request needs once others can reach the server.

| Path | Opened by |
|---|---|
| `/r/TOKEN/…`, `/study/TOKEN/…` | The token in the path, if it is a current one of that kind |
| `/static/…` | The cookie that such a path sets, or the owner's |
| Any other | The owner's cookie, which `/?token=TOKEN` sets |
"""

from collections.abc import Callable, Mapping
from http import HTTPStatus
from urllib.parse import urlencode

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fontwright.reading.identity import same_token
from fontwright.reading.store import StorageError
from fontwright.web.guard import refusal
from fontwright.web.site import Site

STORAGE_TROUBLE = "The server cannot use its data just now. Nothing is lost, and this page keeps trying."
NO_TOKEN = "This page opens only from its private link. Use the whole link that you were given."
DEAD_LINK = "This link leads nowhere. It may be incomplete or have been replaced, or its data may have been deleted."


class Access:
    """`links` maps the first part of a path to a test of the token that follows it."""

    def __init__(self, app: ASGIApp, site: Site, links: Mapping[str, Callable[[str], bool]]) -> None:
        self.app = app
        self.site = site
        self.links = links

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        try:
            answer = await run_in_threadpool(self._answer, request)
        except StorageError:
            answer = refusal(request, HTTPStatus.SERVICE_UNAVAILABLE, STORAGE_TROUBLE)
        await answer(scope, receive, send)

    def _answer(self, request: HTTPConnection) -> ASGIApp:
        """The application, or a response in its place."""
        kind, token = link_in(request.scope)
        if kind in self.links:
            if not self.links[kind](token):
                return refusal(request, HTTPStatus.NOT_FOUND, DEAD_LINK)
            return _with_cookie(self.app, self._cookie(request, "guest", token, "/static"))
        if request.scope["path"] == "/" and self._is_owners(token := request.query_params.get("token", "")):
            # The token leaves the address bar, because the studio's address is meant to be copied.
            rest = urlencode([pair for pair in request.query_params.multi_items() if pair[0] != "token"])
            onward = RedirectResponse(f"/?{rest}" if rest else "/", HTTPStatus.SEE_OTHER)
            return _with_cookie(onward, self._cookie(request, "owner", token, "/"))
        owner, guest = (request.cookies.get(_cookie_name(request, role), "") for role in ("owner", "guest"))
        if self._is_owners(owner) or (kind == "static" and guest and any(t(guest) for t in self.links.values())):
            return self.app
        return refusal(request, HTTPStatus.FORBIDDEN, NO_TOKEN)

    def _is_owners(self, token: str) -> bool:
        return self.site.owner_token is not None and same_token(token, self.site.owner_token)

    def _cookie(self, request: HTTPConnection, role: str, token: str, path: str) -> str:
        """Lax, not Strict: a link in an email is a visit from another site."""
        cookie = f"{_cookie_name(request, role)}={token}; Path={path}; HttpOnly; SameSite=Lax"
        return f"{cookie}; Secure" if self.site.encrypted else cookie


def link_in(scope: Scope) -> tuple[str, str]:
    """The first two parts of the path: in a link, its kind and its token."""
    _, kind, token, *_ = f"{scope['path']}//".split("/")
    return kind, token


def _cookie_name(request: HTTPConnection, role: str) -> str:
    """Browsers share cookies between the ports of a host, where two servers would replace each other's."""
    _, port = request.scope.get("server") or (None, 0)
    return f"fontwright-{role}-{port}"


def _with_cookie(app: ASGIApp, cookie: str) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("Set-Cookie", cookie)
            await send(message)

        await app(scope, receive, send_with_cookie)

    return answer
