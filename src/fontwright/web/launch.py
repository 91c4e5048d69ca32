"""The address at which a command opens the browser.

Every account on a computer can read the arguments of its programs, and a browser keeps its own while it runs. So it is
given a ticket, which leads to the private link once.
"""

import time
from http import HTTPStatus
from urllib.parse import urljoin

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from fontwright.reading.identity import new_token, same_token

VALID_SECONDS = 300  # for a browser to start


class Launch:
    """`app`, and at `address` a redirect to `link`."""

    def __init__(self, app: ASGIApp, link: str) -> None:
        self._app, self._link = app, link
        self._path = f"/open/{new_token()}"
        self._expires_at = time.monotonic() + VALID_SECONDS
        self._used = False
        self.address = urljoin(link, self._path)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._used or time.monotonic() > self._expires_at or not same_token(scope.get("path", ""), self._path):
            return await self._app(scope, receive, send)
        self._used = True
        await RedirectResponse(self._link, HTTPStatus.SEE_OTHER, {"Cache-Control": "no-store"})(scope, receive, send)
