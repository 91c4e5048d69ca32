"""The routes of a reading session. All lie under the reader's unguessable link, and reach that reader alone."""

import contextlib
import json
import operator
from dataclasses import dataclass
from functools import lru_cache
from http import HTTPStatus
from typing import Annotated, Literal

from fastapi import APIRouter, BackgroundTasks, Depends, Path, Query, Request, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from fontwright.errors import FontwrightError
from fontwright.reading.export import choices_csv, trials_csv
from fontwright.reading.passages.prose import prose
from fontwright.reading.records import Outcome, Reader, Route, Rules
from fontwright.reading.session import Session, Shown
from fontwright.reading.session.fonts import Runner
from fontwright.reading.session.status import Status
from fontwright.reading.session.texts import AddedText, add_text, added_texts, preview_text, remove_text
from fontwright.reading.setting.layout import Layout
from fontwright.reading.setting.making import family_name
from fontwright.reading.setting.paging import Room
from fontwright.reading.setting.setting import Setting
from fontwright.reading.setting.usual import change_usual
from fontwright.reading.setting.usual_font import installed_families, is_file_name
from fontwright.reading.store import Store
from fontwright.web.assets import STATIC
from fontwright.web.responses import attachment, csv_response, report_response

OPEN_SESSIONS = 256  # each holds a few fonts
MAX_PRESSES = 10_000
MIN_SECONDS, MAX_SECONDS = 0.001, 10**7
MAX_PIXELS = 10**5

LINK_KIND = "r"
SLOW_ROUTES = ("/report", "/text")
BODY_LIMITS = dict.fromkeys(
    ("/r/*/trials/*", "/r/*/blocks*", "/r/*/choices/*", "/r/*/route", "/r/*/usual"), 10_000
)  # bytes

router = APIRouter(prefix=f"/{LINK_KIND}/{{token}}")


def link(reader: Reader) -> str:
    return f"{router.prefix.format(token=reader.token)}/"


class Sessions:
    """The sessions in recent use. They are only a cache: dropping one loses nothing.

    `fonts` makes their fonts, and `chores` their reports and passages.
    """

    def __init__(self, store: Store, fonts: Runner = operator.call, chores: Runner = operator.call) -> None:
        self.store = store
        self.chores = chores
        self._by_id = lru_cache(OPEN_SESSIONS)(lambda id: Session(store, store.reader_by_id(id), run=fonts))

    def by_token(self, token: str) -> Session:
        """The token is looked up every time, because it may have been replaced."""
        return self._by_id(self.store.reader_by_token(token).id)


def _session(request: Request, token: str) -> Session:
    sessions: Sessions = request.app.state.sessions
    return sessions.by_token(token)


async def _body(request: Request) -> bytes:
    return await request.body()


Current = Annotated[Session, Depends(_session)]
Body = Annotated[bytes, Depends(_body)]
FileName = Annotated[str, Query(max_length=255)]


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


class UsualChange(BaseModel):
    family: str | None = Field(default=None, max_length=255)
    layout: dict[Literal["size_px", "line_spacing", "line_length", "word_spacing", "letter_spacing"], float] = {}


@dataclass(frozen=True)
class Usual:
    name: str
    layout: Layout


@router.get("/")
def page() -> Response:
    """The same for every token. The script asks for the status, and explains a link that leads nowhere."""
    return FileResponse(STATIC / "reading" / "index.html")


@router.delete("/", status_code=HTTPStatus.NO_CONTENT)
def delete(session: Current) -> None:
    session.store.delete(session.reader)


@router.get("/status")
def status(session: Current) -> Status:
    return session.status()


@router.post("/route")
def take_route(session: Current, body: Taken) -> Status:
    session.take_route(body.route)
    return session.status()


@router.get("/choices/{number}/{side}/font")
def choice_font(session: Current, number: int, side: Annotated[int, Path(ge=0, le=1)]) -> Response:
    return _font_response(session, session.pair(number)[side])


@router.post("/choices/{number}")
def choose(session: Current, number: int, body: Picked) -> Status:
    session.choose(number, body.picked)
    return session.status()


@router.get("/trials/{number}/font")
def trial_font(session: Current, number: int) -> Response:
    return _font_response(session, session.next_font(number), session.column_px(number))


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


@router.post("/text")
def upload_text(request: Request, session: Current, name: FileName, data: Body) -> dict[str, str]:
    return {"summary": request.app.state.sessions.chores(_add_file, session.store, session.reader, data, name)}


@router.get("/texts")
def texts(session: Current) -> list[AddedText]:
    return added_texts(session.store, session.reader)


@router.get("/texts/preview")
def text_preview(session: Current, name: FileName) -> list[str]:
    return preview_text(session.store, session.reader, name)


@router.delete("/texts")
def delete_text(session: Current, name: FileName) -> dict[str, str]:
    return {"summary": remove_text(session.store, session.reader, name)}


@router.get("/usual-font")
def usual_font(session: Current) -> Response:
    return _font_response(session, session.fonts.usual(session.reader))


@router.get("/usual")
def usual(session: Current) -> Usual:
    reader = session.reader
    return Usual(reader.settings.usual_name, session.fonts.usual(reader).layout)


@router.get("/families")
def families(request: Request, session: Current) -> list[str]:
    """The fonts of this computer are not for guests."""
    return [] if request.app.state.site.shared else installed_families()


@router.post("/usual")
def set_usual(request: Request, session: Current, body: UsualChange) -> Usual:
    if not session.status().usual_may_change:
        raise FontwrightError("The usual setting is fixed in a study, and once the blind test has begun.")
    if body.family is not None and (request.app.state.site.shared or is_file_name(body.family)):
        raise FontwrightError("The page can only pick among the families on its list. `--usual` takes any font.")
    change_usual(session.store, session.reader, body.family, {str(part): value for part, value in body.layout.items()})
    return usual(session)


@router.get("/font")
def found_font(session: Current) -> Response:
    font = session.found_font()
    assert font.point is not None
    stem = family_name(session.reader.name, font.point).replace(" ", "-")
    return attachment(_font_response(session, font), f"{stem}.{'otf' if font.sfnt.startswith(b'OTTO') else 'ttf'}")


@router.get("/trials.csv")
def export(session: Current) -> Response:
    return csv_response(trials_csv(session.store, [session.reader], blind=True), "fontwright-trials.csv")


@router.get("/choices.csv")
def export_choices(session: Current) -> Response:
    return csv_response(choices_csv(session.store, [session.reader]), "fontwright-choices.csv")


@router.get("/report")
def report(request: Request, session: Current) -> Response:
    return report_response(request.app.state.sessions.chores, session.store, [session.reader])


def _add_file(store: Store, reader: Reader, data: bytes, name: str) -> str:
    return add_text(store, reader, prose(data, name), name).summary


def _prepare(session: Session) -> None:
    """Whatever stops this is reported to the request that needs the font."""
    with contextlib.suppress(FontwrightError):
        session.prepare()


def _font_response(session: Session, setting: Setting, column_px: float | None = None) -> Response:
    style = setting.layout.css()
    if session.reader.settings.rules is Rules.FONT:  # the style sheet has the rest, with its own leading for phones
        style = {"font-size": style["font-size"]}
    column_px = column_px or setting.layout.line_px
    headers = {"Font-Style": json.dumps(style), "Column-Px": f"{column_px:.2f}", "Font-Digest": setting.digest}
    return Response(setting.sfnt, media_type="font/sfnt", headers=headers)
