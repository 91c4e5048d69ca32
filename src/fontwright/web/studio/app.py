"""The studio's application, and the processes that draw its fonts."""

from functools import partial
from pathlib import Path

from fastapi import FastAPI

from fontwright.model.model import load_model
from fontwright.processes import cores
from fontwright.reading.store import Store
from fontwright.web.app import create_app
from fontwright.web.assets import STATIC
from fontwright.web.site import Site
from fontwright.web.studio import jobs
from fontwright.web.studio.desk import Desk
from fontwright.web.studio.keeping import shortlist_router
from fontwright.web.studio.readers import BODY_LIMITS as READERS_LIMITS
from fontwright.web.studio.readers import readers_router
from fontwright.web.studio.routes import BODY_LIMITS, studio_router
from fontwright.web.studio.shelf import FOLDER_NAME, Shelf
from fontwright.web.studio.shortlist import FILE_NAME, Shortlist
from fontwright.web.studio.wording import word_for_the_page
from fontwright.workers import Workers

MAX_WORKERS = 4  # a browser sends six requests at once at most, and needs some for other things
JOB_SECONDS = 60


def studio_workers(model: Path | None, most: int = MAX_WORKERS) -> Workers:
    """None is the shipped model."""
    count = cores(most)
    return Workers(count, count, seconds=JOB_SECONDS, warm_up=partial(jobs.warm_up, model))


def create_studio_app(store: Store, site: Site, model: Path | None, workers: Workers) -> FastAPI:
    shelf, shortlist = Shelf(store.path.with_name(FOLDER_NAME)), Shortlist(store.path.with_name(FILE_NAME))
    desk = Desk(load_model(model), shelf, shortlist, workers)
    routers = [studio_router(desk, model), shortlist_router(desk), readers_router(model)]
    home = STATIC / "studio" / "index.html"
    app = create_app(store, site, routers=routers, home=home, body_limits=BODY_LIMITS | READERS_LIMITS)
    word_for_the_page(app)
    return app
