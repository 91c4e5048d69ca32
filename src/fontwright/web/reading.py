"""The routes of a reading session. All lie under the reader's unguessable link, and reach that reader alone."""

from functools import lru_cache
from http import HTTPStatus
from typing import Annotated, Literal

from fastapi import APIRouter, BackgroundTasks, Depends, Query, Request, Response
from fastapi.responses import FileResponse, HTMLResponse
from pydantic import BaseModel, Field

from fontwright.reading.export import trials_csv
from fontwright.reading.passages.prose import prose
from fontwright.reading.records import Outcome, Reader
from fontwright.reading.session import Session, Shown
from fontwright.reading.session.enrolment import add_text
from fontwright.reading.session.fonts import SizedFont, family_name
from fontwright.reading.session.status import Status
from fontwright.reading.store import Store
from fontwright.web.assets import STATIC

OPEN_SESSIONS = 64  # each holds a font space in memory
MAX_PRESSES = 10_000
MIN_SECONDS, MAX_SECONDS = 0.001, 10**7
REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:; frame-ancestors 'none'"

LINK_KIND = "r"
BODY_LIMITS = dict.fromkeys(("/r/*/trials/*", "/r/*/blocks"), 10_000)  # bytes

router = APIRouter(prefix=f"/{LINK_KIND}/{{token}}")


def link(reader: Reader) -> str:
    return f"{router.prefix.format(token=reader.token)}/"


class Sessions:
    """The sessions in recent use. They are only a cache: dropping one loses nothing."""

    def __init__(self, store: Store) -> None:
        self.by_token = lru_cache(OPEN_SESSIONS)(lambda token: Session(store, store.reader_by_token(token)))


def _session(request: Request, token: str) -> Session:
    sessions: Sessions = request.app.state.sessions
    return sessions.by_token(token)


async def _body(request: Request) -> bytes:
    return await request.body()


Current = Annotated[Session, Depends(_session)]


class Start(BaseModel):
    tab: str = Field(min_length=1, max_length=64)
    font_digest: str = Field(max_length=64)


class Finish(BaseModel):
    seconds: float = Field(ge=MIN_SECONDS, le=MAX_SECONDS)
    presses: int = Field(default=0, ge=0, le=MAX_PRESSES)


class Abandon(BaseModel):
    outcome: Literal[Outcome.UNREADABLE, Outcome.INTERRUPTED]


class Answer(BaseModel):
    choice: int


class Blocks(BaseModel):
    blocks: int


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


@router.get("/trials/{number}/font")
def trial_font(session: Current, number: int) -> Response:
    return _font_response(session.next_font(number))


@router.post("/trials/{number}/start")
def start(session: Current, number: int, body: Start) -> Shown:
    return session.start(number, body.tab, body.font_digest)


@router.post("/trials/{number}/finish")
def finish(session: Current, number: int, body: Finish, afterwards: BackgroundTasks) -> Status:
    session.finish(number, body.seconds, body.presses)
    afterwards.add_task(session.prepare)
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
def upload_text(
    session: Current, name: Annotated[str, Query(max_length=255)], data: Annotated[bytes, Depends(_body)]
) -> dict[str, str]:
    return {"summary": add_text(session.store, session.reader, prose(data, name)).summary}


@router.get("/usual-font")
def usual_font(session: Current) -> Response:
    return _font_response(session.fonts.usual(session.reader))


@router.get("/font")
def found_font(session: Current) -> Response:
    font = session.found_font()
    assert font.point is not None
    stem = family_name(session.reader.name, font.point).replace(" ", "-")
    return _attachment(_font_response(font), f"{stem}.{'otf' if font.sfnt.startswith(b'OTTO') else 'ttf'}")


@router.get("/trials.csv")
def export(session: Current) -> Response:
    table = trials_csv(session.store, [session.reader]).encode("utf-8-sig")  # Excel needs the mark to see UTF-8
    return _attachment(Response(table, media_type="text/csv"), "fontwright-trials.csv")


@router.get("/report")
def report(session: Current) -> Response:
    from fontwright.reading.report import html_report  # its plotting and clustering take seconds to import

    page = html_report(session.store, [session.reader])
    return HTMLResponse(page, headers={"Content-Security-Policy": REPORT_POLICY})


def _font_response(font: SizedFont) -> Response:
    headers = {"Font-Size-Px": f"{font.size_px:.4f}", "Font-Digest": font.digest}
    return Response(font.sfnt, media_type="font/sfnt", headers=headers)


def _attachment(response: Response, ascii_name: str) -> Response:
    response.headers["Content-Disposition"] = f'attachment; filename="{ascii_name}"'
    return response
