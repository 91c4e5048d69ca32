"""The routes under a reader's unguessable link. They reach that reader alone."""

from fontwright.web.reading import results, takeaway, texts, trials, usual
from fontwright.web.reading.sessions import LINK_KIND, Body, Sessions, link

__all__ = ["BODY_LIMITS", "LINK_KIND", "ROUTERS", "SLOW_ROUTES", "Body", "Sessions", "link"]

ROUTERS = (trials.router, texts.router, usual.router, results.router, takeaway.router)  # a study has no `books`
SLOW_ROUTES = ("/report", "/text", "/takeaway/fonts", "/takeaway/extension", "/takeaway/book", "/books/file")
STEPS = ("/trials/*", "/blocks*", "/choices/*", "/route", "/usual")
BODY_LIMITS = {f"/{LINK_KIND}/*{step}": 10_000 for step in STEPS} | takeaway.BODY_LIMITS  # bytes
