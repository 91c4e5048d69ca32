"""The routes of what is kept of a reader: their font, tables and report, and its deletion."""

from http import HTTPStatus

from fastapi import APIRouter, Request, Response

from fontwright.reading.export import choices_csv, trials_csv
from fontwright.reading.setting.making import family_name
from fontwright.web.reading.sessions import PREFIX, Current, font_response
from fontwright.web.responses import attachment, csv_response, report_response

router = APIRouter(prefix=PREFIX)


@router.get("/font")
def found_font(session: Current) -> Response:
    font = session.found_font()
    assert font.point is not None
    stem = family_name(session.reader.name, font.point).replace(" ", "-")
    return attachment(font_response(session, font), f"{stem}.{'otf' if font.sfnt.startswith(b'OTTO') else 'ttf'}")


@router.get("/trials.csv")
def export(session: Current) -> Response:
    return csv_response(trials_csv(session.store, [session.reader], blind=True), "fontwright-trials.csv")


@router.get("/choices.csv")
def export_choices(session: Current) -> Response:
    return csv_response(choices_csv(session.store, [session.reader]), "fontwright-choices.csv")


@router.get("/report")
def report(request: Request, session: Current) -> Response:
    return report_response(request.app.state.sessions.chores, session.store, [session.reader])


@router.delete("/", status_code=HTTPStatus.NO_CONTENT)
def delete(session: Current) -> None:
    session.store.delete(session.reader)
