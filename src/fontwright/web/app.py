"""The web application: the guard, the static files, the routes, and errors as one line of JSON."""

import logging
from collections.abc import Callable, Iterable, Mapping
from http import HTTPStatus
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse

from fontwright.errors import FontwrightError
from fontwright.reading.session import OutOfStepError
from fontwright.reading.store import StorageError, Store, UnknownReaderError
from fontwright.web import reading
from fontwright.web.access import STORAGE_TROUBLE, Access
from fontwright.web.assets import STATIC, static_files
from fontwright.web.guard import Guard, error_response, refusal
from fontwright.web.site import Site
from fontwright.web.throttle import Throttle
from fontwright.workers import BusyError

ERROR_STATUSES: dict[type[FontwrightError], HTTPStatus] = {
    UnknownReaderError: HTTPStatus.NOT_FOUND,
    OutOfStepError: HTTPStatus.CONFLICT,
    BusyError: HTTPStatus.SERVICE_UNAVAILABLE,
}


def create_app(
    store: Store,
    site: Site | None = None,
    *,
    routers: Iterable[APIRouter] = (),
    home: Path = STATIC / "home.html",
    body_limits: Mapping[str, int] | None = None,
    links: Mapping[str, Callable[[str], bool]] | None = None,
) -> FastAPI:
    """The reading sessions of `store`, on loopback unless `site` says otherwise.

    `home` and the further `routers` are the owner's alone, unless `links` opens them as in `Access`. `body_limits` is
    as for `Guard`.
    """
    site = site or Site()
    app = FastAPI(openapi_url=None)
    app.state.store, app.state.site = store, site
    app.state.sessions = reading.Sessions(store)
    if site.owner_token:
        app.add_middleware(Throttle)  # the last that is added sees a request first
        app.add_middleware(Access, site=site, links={reading.LINK_KIND: store.has_token, **(links or {})})
    app.add_middleware(Guard, site=site, body_limits={**reading.BODY_LIMITS, **(body_limits or {})})
    for router in (reading.router, *routers):
        app.include_router(router)
    app.mount("/static", static_files())

    @app.get("/")
    def home_page() -> Response:
        return FileResponse(home)

    @app.exception_handler(FontwrightError)
    def explain(request: Request, error: FontwrightError) -> Response:
        return refusal(request, ERROR_STATUSES.get(type(error), HTTPStatus.BAD_REQUEST), str(error))

    @app.exception_handler(StorageError)
    def explain_storage(request: Request, error: StorageError) -> Response:
        """The page keeps its result, and sends it again. The cause names a path, which is not for guests."""
        logging.getLogger(__name__).error("%s", error)
        return error_response(HTTPStatus.SERVICE_UNAVAILABLE, STORAGE_TROUBLE if site.owner_token else str(error))

    @app.exception_handler(RequestValidationError)
    def explain_invalid(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return error_response(HTTPStatus.BAD_REQUEST, f"Invalid request: {first['loc'][-1]}: {first['msg']}.")

    return app
