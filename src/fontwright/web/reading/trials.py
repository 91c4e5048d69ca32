"""The routes of the session's steps: its status, the choices and the timed passages."""

import contextlib
from typing import Annotated, Literal

from fastapi import APIRouter, BackgroundTasks, Path, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from fontwright.errors import FontwrightError
from fontwright.reading.records import Outcome, Route
from fontwright.reading.session import Session, Shown
from fontwright.reading.session.status import Status
from fontwright.reading.setting.paging import Room
from fontwright.web.assets import STATIC
from fontwright.web.reading.sessions import MAX_SECONDS, MIN_SECONDS, PREFIX, Current, font_response

MAX_PRESSES = 10_000
MAX_PIXELS = 10**5

router = APIRouter(prefix=PREFIX)


class Screen(BaseModel):
    width: float = Field(ge=1, le=MAX_PIXELS)
    height: float = Field(ge=1, le=MAX_PIXELS)


class Start(BaseModel):
    tab: str = Field(min_length=1, max_length=64)
    font_digest: str = Field(max_length=64)
    room: Screen | None = None


class Finish(BaseModel):
    seconds: float = Field(ge=MIN_SECONDS, le=MAX_SECONDS)
    presses: int = Field(default=0, ge=0, le=MAX_PRESSES)


class Abandon(BaseModel):
    outcome: Literal[Outcome.UNREADABLE, Outcome.INTERRUPTED]


class Answer(BaseModel):
    choice: int


class Blocks(BaseModel):
    blocks: int


class Taken(BaseModel):
    route: Route


class Picked(BaseModel):
    picked: Literal[0, 1] | None


@router.get("/")
def page() -> Response:
    """The same for every token. The script asks for the status, and explains a link that leads nowhere."""
    return FileResponse(STATIC / "reading" / "index.html")


@router.get("/status")
def status(session: Current) -> Status:
    return session.status()


@router.post("/route")
def take_route(session: Current, body: Taken) -> Status:
    session.take_route(body.route)
    return session.status()


@router.get("/choices/{number}/{side}/font")
def choice_font(session: Current, number: int, side: Annotated[int, Path(ge=0, le=1)]) -> Response:
    return font_response(session, session.pair(number)[side])


@router.post("/choices/{number}")
def choose(session: Current, number: int, body: Picked) -> Status:
    session.choose(number, body.picked)
    return session.status()


@router.get("/trials/{number}/font")
def trial_font(session: Current, number: int) -> Response:
    return font_response(session, session.next_font(number), session.column_px(number))


@router.post("/trials/{number}/start")
def start(session: Current, number: int, body: Start) -> Shown:
    return session.start(
        number, body.tab, body.font_digest, Room(body.room.width, body.room.height) if body.room else None
    )


@router.post("/trials/{number}/finish")
def finish(session: Current, number: int, body: Finish, afterwards: BackgroundTasks) -> Status:
    session.finish(number, body.seconds, body.presses)
    afterwards.add_task(_prepare, session)
    return session.status()


@router.post("/trials/{number}/abandon")
def abandon(session: Current, number: int, body: Abandon) -> Status:
    session.abandon(number, body.outcome)
    return session.status()


@router.post("/trials/{number}/answer")
def answer(session: Current, number: int, body: Answer) -> Status:
    session.answer(number, body.choice)
    return session.status()


@router.post("/blocks")
def request_blocks(session: Current, body: Blocks) -> Status:
    session.request_blocks(body.blocks)
    return session.status()


def _prepare(session: Session) -> None:
    """Whatever stops this is reported to the request that needs the font."""
    with contextlib.suppress(FontwrightError):
        session.prepare()
