"""The web application: the guard, the static files, the routes, and errors as one line of JSON."""

from collections.abc import Collection
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse

from fontwright.errors import FontwrightError
from fontwright.reading.session import OutOfStepError
from fontwright.reading.store import StorageError, Store, UnknownReaderError
from fontwright.web import reading
from fontwright.web.assets import STATIC, static_files
from fontwright.web.guard import LOOPBACK_HOSTS, Guard, error_response

ERROR_STATUSES: dict[type[FontwrightError], HTTPStatus] = {
    UnknownReaderError: HTTPStatus.NOT_FOUND,
    OutOfStepError: HTTPStatus.CONFLICT,
    StorageError: HTTPStatus.SERVICE_UNAVAILABLE,  # the page keeps the result, and sends it again
}


def create_app(store: Store, hosts: Collection[str] = LOOPBACK_HOSTS) -> FastAPI:
    """`hosts` are the names, without a port, that the server answers to."""
    app = FastAPI(openapi_url=None)
    app.state.sessions = reading.Sessions(store)
    app.add_middleware(Guard, hosts=hosts)
    app.include_router(reading.router)
    app.mount("/static", static_files())

    @app.get("/")
    def home() -> Response:
        return FileResponse(STATIC / "home.html")

    @app.exception_handler(FontwrightError)
    def explain(request: Request, error: FontwrightError) -> Response:
        return error_response(ERROR_STATUSES.get(type(error), HTTPStatus.BAD_REQUEST), str(error))

    @app.exception_handler(RequestValidationError)
    def explain_invalid(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return error_response(HTTPStatus.BAD_REQUEST, f"Invalid request: {first['loc'][-1]}: {first['msg']}.")

    return app
