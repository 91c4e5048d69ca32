"""The server of a study: the participants' sessions and the overview, with processes to share the work."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from anyio import to_thread
from fastapi import APIRouter, FastAPI

from fontwright.reading.identity import same_token
from fontwright.reading.session.fonts import centre_font
from fontwright.reading.study import MAX_PARTICIPANTS, StudyStore
from fontwright.web import reading, study
from fontwright.web.app import create_app
from fontwright.web.site import Site
from fontwright.web.workers import Workers, stop_all

MAX_FONT_WORKERS = 8
MAX_CHORES = 8  # reports and texts that may run or wait
# A request that waits for a worker holds a thread. With too few, results could not be stored meanwhile.
THREADS = 3 * MAX_PARTICIPANTS
MAX_TEXT_BYTES = 500_000


def create_study_app(store: StudyStore, site: Site) -> FastAPI:
    """`site` must demand tokens. Nobody is given the owner's, so only the study's own links open anything."""
    if site.owner_token is None:
        raise ValueError("a study is never served without tokens")
    fonts = Workers(min(os.cpu_count() or 1, MAX_FONT_WORKERS), MAX_PARTICIPANTS)
    chores, researcher = (Workers(1, MAX_CHORES, patient=True) for _ in range(2))

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        to_thread.current_default_thread_limiter().total_tokens = THREADS
        fonts.warm_up(centre_font, store.shared_file("space"))
        yield
        stop_all()
        for workers in (fonts, chores, researcher):
            workers.close()

    app = create_app(
        store,
        site,
        routers=[study.router, APIRouter(lifespan=lifespan)],
        body_limits=study.BODY_LIMITS | {f"/{reading.LINK_KIND}/*/text*": MAX_TEXT_BYTES},
        links={study.LINK_KIND: lambda token: same_token(token, store.study().token)},
    )
    app.state.sessions = reading.Sessions(store, fonts, chores)
    app.state.researcher = researcher
    return app
