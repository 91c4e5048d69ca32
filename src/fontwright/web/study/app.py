"""A study's application, with processes to share the work."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from anyio import to_thread
from fastapi import APIRouter, FastAPI

from fontwright.processes import cores
from fontwright.reading.identity import same_token
from fontwright.reading.setting.making import centre_setting
from fontwright.reading.study import MAX_PARTICIPANTS, StudyStore
from fontwright.web import reading
from fontwright.web.app import create_app
from fontwright.web.reading import takeaway
from fontwright.web.site import Site
from fontwright.web.study import routes
from fontwright.web.study.reports import Reports
from fontwright.workers import Workers

MAX_FONT_WORKERS = 8
MAX_CHORES = 8  # reports and texts that may run or wait
# A request that waits for a worker holds a thread. With too few, results could not be stored meanwhile.
THREADS = 3 * MAX_PARTICIPANTS
MAX_TEXT_BYTES = 500_000
MAX_BOOK_BYTES = 20_000_000
TAKEAWAY_SECONDS = 120


def create_study_app(store: StudyStore, site: Site) -> FastAPI:
    """`site` must be shared. Nobody is given the owner's token, so only the study's own links open anything."""
    if not site.shared:
        raise ValueError("a study is never served without tokens")
    fonts = Workers(cores(MAX_FONT_WORKERS), MAX_PARTICIPANTS, warm_up=partial(_warm_up, store))
    chores, researcher = (Workers(1, MAX_CHORES, patient=True) for _ in range(2))
    takeaways = Workers(1, MAX_CHORES, seconds=TAKEAWAY_SECONDS, patient=True)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        to_thread.current_default_thread_limiter().total_tokens = THREADS
        with fonts, chores, researcher, takeaways:
            yield

    app = create_app(
        store,
        site,
        routers=[routes.router, APIRouter(lifespan=lifespan)],
        body_limits=routes.BODY_LIMITS
        | {f"/{reading.LINK_KIND}/*/text*": MAX_TEXT_BYTES, takeaway.BOOK_ROUTE: MAX_BOOK_BYTES},
        links={routes.LINK_KIND: lambda token: same_token(token, store.study().token)},
    )
    app.state.sessions = reading.Sessions(store, fonts, chores)
    app.state.takeaways = takeaways
    app.state.reports = Reports(store, researcher)
    return app


def _warm_up(store: StudyStore) -> None:
    centre_setting(store.shared_file("space"), store.study().settings)
