"""Refusals as the page shows them: with no command in them, and with suggestions that it can offer as buttons."""

from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse

from fontwright.errors import FontwrightError
from fontwright.prompts.prompt import WHERE_LABELS_ARE
from fontwright.prompts.spelling import MOST_SHOWN, UnknownWordsError
from fontwright.web.app import explain

WHERE_LABELS_ARE_ON_THE_PAGE = "the down arrow key lists them all"


def word_for_the_page(app: FastAPI) -> None:
    @app.exception_handler(FontwrightError)
    def reworded(request: Request, error: FontwrightError) -> Response:
        error.args = (str(error).replace(WHERE_LABELS_ARE, WHERE_LABELS_ARE_ON_THE_PAGE),)
        return explain(request, error)

    @app.exception_handler(UnknownWordsError)
    def with_suggestions(request: Request, error: UnknownWordsError) -> Response:
        shown = dict(list(error.suggestions.items())[:MOST_SHOWN])
        *others, last = [f"“{word}”" for word in shown] + ["others"] * (len(shown) < len(error.suggestions))
        message = f"Fontwright does not know {' or '.join(filter(None, [', '.join(others), last]))}."
        return JSONResponse({"error": message, "suggestions": list(shown.items())}, HTTPStatus.BAD_REQUEST)
