"""The tokens that requests need.

| Path | On a shared site, opened by | On any other |
|---|---|---|
| `/r/TOKEN/…`, `/study/TOKEN/…` | The token, if it is a current one of that kind | Its routes check the token |
| A route that depends on `require_owner` | The owner's cookie, which `/?token=TOKEN` sets | The same |
| Any other | The owner's cookie | Open, so that a bookmark of a font outlives the token |
"""

from collections.abc import Callable, Mapping
from http import HTTPStatus
from urllib.parse import urlencode

from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from fontwright.errors import FontwrightError
from fontwright.reading.identity import same_token
from fontwright.reading.store import StorageError
from fontwright.web.guard import refusal
from fontwright.web.site import Site

COOKIE_SECONDS = 30 * 24 * 3600  # the token in it ends with the server
STORAGE_TROUBLE = "The server cannot use its data just now. Nothing is lost, and this page keeps trying."
NO_TOKEN = "This page opens only from its private link. Use the whole link that you were given."
NOT_OWNER = (
    "Readers are private. To see or add them, open the link that “fontwright studio” printed when it last started, "
    "in a browser that accepts cookies."
)
DEAD_LINK = "This link leads nowhere. It may be incomplete or have been replaced, or its data may have been deleted."


class NotOwnerError(FontwrightError):
    """The request may come from any account on this computer."""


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
            answer = await self._answer(request)
        except StorageError:
            answer = refusal(request, HTTPStatus.SERVICE_UNAVAILABLE, STORAGE_TROUBLE)
        await answer(scope, receive, send)

    async def _answer(self, request: HTTPConnection) -> ASGIApp:
        """The application, or a response in its place."""
        if request.scope["path"] == "/" and "token" in request.query_params:
            current = same_token(request.query_params["token"], self.site.owner_token)
            if current or not self.site.shared or _is_owners(request, self.site):
                return self._without_token(request, current)
        if not self.site.shared:
            return self.app
        kind, token = link_in(request.scope)
        if kind in self.links:
            current = await run_in_threadpool(self.links[kind], token)
            return self.app if current else refusal(request, HTTPStatus.NOT_FOUND, DEAD_LINK)
        return self.app if _is_owners(request, self.site) else refusal(request, HTTPStatus.FORBIDDEN, NO_TOKEN)

    def _without_token(self, request: HTTPConnection, current: bool) -> Response:
        """The token leaves the address bar, current or not, because the studio's address is meant to be copied."""
        rest = urlencode([pair for pair in request.query_params.multi_items() if pair[0] != "token"])
        onward = RedirectResponse(f"/?{rest}" if rest else "/", HTTPStatus.SEE_OTHER)
        if current:
            onward.set_cookie(
                _cookie_name(request),
                self.site.owner_token,
                max_age=COOKIE_SECONDS,
                secure=self.site.encrypted,
                httponly=True,
                samesite="lax",  # not strict: a link in an email is a visit from another site
            )
        return onward


def require_owner(request: HTTPConnection) -> None:
    if not _is_owners(request, request.app.state.site):
        raise NotOwnerError(NOT_OWNER)


def link_in(scope: Scope) -> tuple[str, str]:
    """The first two parts of the path: in a link, its kind and its token."""
    _, kind, token, *_ = f"{scope['path']}//".split("/")
    return kind, token


def _is_owners(request: HTTPConnection, site: Site) -> bool:
    return same_token(request.cookies.get(_cookie_name(request), ""), site.owner_token)


def _cookie_name(request: HTTPConnection) -> str:
    """Browsers share cookies between the ports of a host, where two servers would replace each other's."""
    _, port = request.scope.get("server") or (None, 0)
    return f"fontwright-owner-{port}"
