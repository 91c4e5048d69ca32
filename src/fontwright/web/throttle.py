"""How much one reader's link may ask of a server that others share."""

import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from fontwright.web.access import link_in
from fontwright.web.guard import refusal
from fontwright.web.reading import LINK_KIND, SLOW_ROUTES


@dataclass(frozen=True)
class Limit:
    burst: int  # requests
    per_second: float  # once the burst is spent
    at_once: int
    message: str


ORDINARY = Limit(120, 5, 6, "Too many requests have come from this link. Wait a moment.")
SLOW = Limit(4, 1 / 15, 1, "Reports, texts and take-aways are handled one at a time, and four a minute. Wait a moment.")


@dataclass
class _Bucket:
    spent: float = 0.0
    at: float = 0.0  # seconds on the clock
    running: int = 0


class Throttle:
    """Stands behind `Access`, so only real links get a bucket, and a stranger cannot empty one."""

    def __init__(self, app: ASGIApp, clock: Callable[[], float] = time.monotonic) -> None:
        self.app = app
        self._clock = clock
        self._buckets: defaultdict[tuple[str, Limit], _Bucket] = defaultdict(_Bucket)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        kind, token = link_in(scope) if scope["type"] == "http" else ("", "")
        if kind != LINK_KIND or scope["path"].startswith(f"/{kind}/{token}/static/"):
            return await self.app(scope, receive, send)
        # The router's patterns also match a path that ends in a line break.
        limit = SLOW if scope["path"].rstrip().endswith(SLOW_ROUTES) else ORDINARY
        bucket, now = self._buckets[token, limit], self._clock()
        bucket.spent, bucket.at = max(0.0, bucket.spent - (now - bucket.at) * limit.per_second), now
        if bucket.spent + 1 > limit.burst or bucket.running >= limit.at_once:
            response = refusal(HTTPConnection(scope), HTTPStatus.TOO_MANY_REQUESTS, limit.message)
            response.headers["Retry-After"] = str(max(1, round(1 / limit.per_second)))
            return await response(scope, receive, send)
        bucket.spent += 1
        bucket.running += 1
        try:
            await self.app(scope, receive, send)
        finally:
            bucket.running -= 1
