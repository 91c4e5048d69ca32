"""The routes of reading one's own books. They lie under the reader's link."""

import json
from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated, Literal

from fastapi import APIRouter, Path, Request, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from fontwright.epub import MAX_BYTES
from fontwright.reading.books import shelf, summary, switching, turning
from fontwright.reading.books.evidence import Ending
from fontwright.reading.books.export import screens_csv
from fontwright.reading.books.opening import book_text
from fontwright.reading.books.text import MAX_CHARACTERS, Chapter, Part
from fontwright.reading.records import Arm
from fontwright.web.assets import STATIC
from fontwright.web.reading.sessions import LINK_KIND, MAX_SECONDS, MIN_SECONDS, PREFIX, Body, Current, FileName
from fontwright.web.responses import csv_response

LAST_PLACE = 2 * MAX_CHARACTERS
BODY_LIMITS = {f"/{LINK_KIND}/*/books/file": MAX_BYTES, f"/{LINK_KIND}/*/books/*": 10_000}

router = APIRouter(prefix=f"{PREFIX}/books")


class Ended(BaseModel):
    number: int = Field(ge=0, le=LAST_PLACE)
    ending: Literal[Ending.READ, Ending.PAUSED, Ending.RESIZED, Ending.TURNED_BACK, Ending.JUMPED]
    seconds: float | None = Field(default=None, ge=MIN_SECONDS, le=MAX_SECONDS)
    choice: int | None = Field(default=None, ge=0, le=100)


class Turn(BaseModel):
    comparison: str | None = Field(max_length=64)
    move: turning.Move
    start: int = Field(ge=0, le=LAST_PLACE)
    stop: int = Field(ge=0, le=LAST_PLACE)
    ended: Ended | None = None


class Fixed(BaseModel):
    fixed: Arm | None


@dataclass(frozen=True)
class Opened:
    title: str
    language: str
    length: int
    place: int
    contents: tuple[Chapter, ...]
    parts: tuple[int, ...]
    comparison: str | None
    sides: tuple[int, ...]  # the settings that may come, each of which a screen must fit
    settled: bool


@router.get("")
def page() -> Response:
    return FileResponse(STATIC / "books" / "index.html")


@router.get("/shelf")
def get_shelf(session: Current) -> summary.Shelf:
    return summary.shelf(session.store, session.reader)


@router.post("/file")
def add(request: Request, session: Current, name: FileName, data: Body) -> dict[str, str]:
    text = request.app.state.sessions.chores(book_text, data, name)
    return {"id": shelf.add_book(session.store, session.reader, text)}


@router.post("/setting")
def read_in(session: Current, body: Fixed) -> summary.Shelf:
    switching.read_in(session.store, session.reader, body.fixed)
    return get_shelf(session)


@router.post("/renew")
def renew(session: Current) -> summary.Shelf:
    switching.renew(session.store, session.reader)
    return get_shelf(session)


@router.get("/fonts/{side}")
def font(session: Current, side: Annotated[int, Path(ge=0, le=1)]) -> Response:
    test = switching.in_use(session.store, session.reader)
    setting = test.setting(test.sides[side]) if test else session.fonts.usual(session.reader)
    return Response(setting.sfnt, media_type="font/sfnt", headers={"Font-Style": json.dumps(setting.layout.css())})


@router.get("/screens.csv")
def export(session: Current) -> Response:
    return csv_response(screens_csv(session.store, [session.reader], blind=True), "fontwright-screens.csv")


@router.post("/{id}/open")
def open_(session: Current, id: str) -> Opened:
    book, outline = shelf.book(session.store, session.reader, id)
    text = (book.title, book.language, book.length, book.place, outline.contents, outline.parts)
    if (test := switching.begin(session.store, session.reader)) is None:
        return Opened(*text, comparison=None, sides=(0,), settled=False)
    return Opened(*text, test.key, (test.sides.index(test.fixed),) if test.fixed else (0, 1), test.settled)


@router.get("/{id}/parts/{place}")
def part(session: Current, id: str, place: Annotated[int, Path(ge=0, le=LAST_PLACE)]) -> Part:
    reader = session.reader
    with session.store.reading() as db:
        return shelf.part_at(db, reader, id, place)


@router.post("/{id}/turn")
def turn(session: Current, id: str, body: Turn) -> turning.Showing:
    ended = turning.Ended(**body.ended.model_dump()) if body.ended else None
    asked = turning.Turn(body.comparison, body.move, body.start, body.stop, ended)
    return turning.turn(session.store, session.reader, id, asked)


@router.delete("/{id}", status_code=HTTPStatus.NO_CONTENT)
def remove(session: Current, id: str) -> None:
    shelf.remove_book(session.store, session.reader, id)
