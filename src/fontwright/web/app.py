"""The web application: the guard, the static files, the routes, and errors as one line of JSON."""

import logging
import operator
from collections.abc import Callable, Iterable, Mapping
from http import HTTPStatus
from pathlib import Path
from urllib.parse import quote

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, RedirectResponse

from fontwright.errors import FontwrightError
from fontwright.reading.session import OutOfStepError
from fontwright.reading.store import StorageError, Store, UnknownReaderError
from fontwright.reading.study import StaleListError
from fontwright.web import reading
from fontwright.web.access import STORAGE_TROUBLE, Access, NotOwnerError
from fontwright.web.assets import STATIC, static_files
from fontwright.web.guard import Guard, error_response, refusal
from fontwright.web.reading import books
from fontwright.web.site import Site
from fontwright.web.throttle import Throttle
from fontwright.web.validation import explained
from fontwright.workers import BusyError

ERROR_STATUSES: dict[type[FontwrightError], HTTPStatus] = {
    UnknownReaderError: HTTPStatus.NOT_FOUND,
    OutOfStepError: HTTPStatus.CONFLICT,
    StaleListError: HTTPStatus.CONFLICT,
    NotOwnerError: HTTPStatus.FORBIDDEN,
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

    `Access` says who reaches `home` and the further `routers`, and what `links` is. `body_limits` is as for `Guard`.
    """
    site = site or Site()
    links = {reading.LINK_KIND: store.has_token, **(links or {})}
    # The framework's redirects name a scheme, which behind an HTTPS proxy is http: a link would travel unencrypted.
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.store, app.state.site = store, site
    app.state.sessions = reading.Sessions(store)
    app.state.takeaways = operator.call  # a `Runner`
    if site.shared:
        app.add_middleware(Throttle)  # the last that is added sees a request first
    app.add_middleware(Access, site=site, links=links)
    limits = {**reading.BODY_LIMITS, **(body_limits or {})}
    if not store.holds_study():  # what a participant reads for pleasure is not for a researcher's server
        limits, routers = limits | books.BODY_LIMITS, (books.router, *routers)
    app.add_middleware(Guard, site=site, body_limits=limits)
    for router in (*reading.ROUTERS, *routers):
        app.include_router(router)
    app.mount("/static", static_files())
    for kind in links:
        app.add_api_route(f"/{kind}/{{token}}", _add_slash)
        app.mount(f"/{kind}/{{token}}/static", static_files())  # a link opens all that its page needs, with no cookie

    @app.get("/")
    def home_page() -> Response:
        return FileResponse(home)

    app.exception_handler(FontwrightError)(explain)

    @app.exception_handler(StorageError)
    def explain_storage(request: Request, error: StorageError) -> Response:
        """The page keeps its result, and sends it again. The cause names a path, which is not for guests."""
        logging.getLogger(__name__).error("%s", error)
        return error_response(HTTPStatus.SERVICE_UNAVAILABLE, STORAGE_TROUBLE if site.shared else str(error))

    @app.exception_handler(RequestValidationError)
    def explain_invalid(request: Request, error: RequestValidationError) -> Response:
        return refusal(request, HTTPStatus.BAD_REQUEST, explained(error.errors()[0]))

    return app


def explain(request: Request, error: FontwrightError) -> Response:
    return refusal(request, ERROR_STATUSES.get(type(error), HTTPStatus.BAD_REQUEST), str(error))


def _add_slash(token: str) -> Response:
    """Mail programs often leave the last one out of a link."""
    return RedirectResponse(f"{quote(token, safe='')}/")
