"""The routes of a study's overview. All lie under the researcher's unguessable link."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import FileResponse

from fontwright.errors import FontwrightError
from fontwright.reading.export import csv_table, trials_csv
from fontwright.reading.identity import same_token
from fontwright.reading.records import Protocol, Reader
from fontwright.reading.session.schedule import Progress, current_phase, progress
from fontwright.reading.store import UnknownReaderError
from fontwright.reading.study import MAX_PARTICIPANTS, Study, StudyStore, listed_names
from fontwright.reading.verdict import verdict
from fontwright.spaces import stored_words
from fontwright.web.access import DEAD_LINK
from fontwright.web.assets import STATIC
from fontwright.web.reading import Body, link
from fontwright.web.responses import csv_response, report_response

LINK_KIND = "study"
BODY_LIMITS = {f"/{LINK_KIND}/*": 100_000}  # bytes

router = APIRouter(prefix=f"/{LINK_KIND}/{{token}}")


@dataclass(frozen=True)
class Participant:
    id: int
    name: str
    link: str
    search: Progress
    confirmation: Progress
    last_read_at: float | None  # seconds since the Unix epoch
    finding: str | None  # once they have read all the blocks that they asked for


@dataclass(frozen=True)
class Overview:
    title: str
    words: str | None
    language: str
    protocol: Protocol
    usual_name: str
    x_height_px: float
    removed: int  # have withdrawn, or were deleted
    room: int  # for further participants
    participants: list[Participant]


def overview_link(study: Study) -> str:
    return f"{router.prefix.format(token=study.token)}/"


def _store(request: Request, token: str) -> StudyStore:
    store: StudyStore = request.app.state.store
    if not same_token(token, store.study().token):
        raise UnknownReaderError(DEAD_LINK)
    return store


Opened = Annotated[StudyStore, Depends(_store)]


@router.get("/")
def page(store: Opened) -> Response:
    return FileResponse(STATIC / "study" / "index.html")


@router.get("/overview")
def overview(request: Request, store: Opened) -> Overview:
    study, readers = store.study(), store.readers()
    return Overview(
        title=study.title,
        words=stored_words(store.shared_file("space")),
        language=study.settings.language,
        protocol=study.settings.protocol,
        usual_name=study.settings.usual_name,
        x_height_px=study.settings.x_height_px,
        removed=study.enrolled - len(readers),
        room=MAX_PARTICIPANTS - len(readers),
        participants=[_participant(request, store, reader) for reader in readers],
    )


@router.post("/participants")
def add_participants(
    request: Request, store: Opened, body: Body, numbered: Annotated[int, Query(ge=0)] = 0
) -> Overview:
    """The body holds names, one a line."""
    try:
        names = listed_names(body.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise FontwrightError("The names are not UTF-8 text.") from error
    if not names and not numbered:
        raise FontwrightError("Give some names, or a number of participants.")
    store.add_participants(names, numbered)
    return overview(request, store)


@router.post("/participants/{id}/link")
def replace_link(request: Request, store: Opened, id: int) -> Overview:
    store.replace_token(store.reader_by_id(id))
    return overview(request, store)


@router.delete("/participants/{id}")
def delete_participant(request: Request, store: Opened, id: int) -> Overview:
    store.delete(store.reader_by_id(id))
    return overview(request, store)


@router.get("/participants/{id}/report")
def participant_report(request: Request, store: Opened, id: int) -> Response:
    return report_response(request.app.state.researcher, store, [store.reader_by_id(id)])


@router.get("/report")
def group_report(request: Request, store: Opened) -> Response:
    """Of those who have begun."""
    if not (readers := [reader for reader in store.readers() if store.trials(reader)]):
        raise FontwrightError("Nobody has read a passage yet.")
    return report_response(request.app.state.researcher, store, readers)


@router.get("/trials.csv")
def export(store: Opened) -> Response:
    return csv_response(trials_csv(store, store.readers()), "study-trials.csv")


@router.get("/links.csv")
def links(request: Request, store: Opened) -> Response:
    rows = [{"participant": reader.name, "link": _full_link(request, reader)} for reader in store.readers()]
    return csv_response(csv_table(("participant", "link"), rows), "study-links.csv")


@router.post("/link")
def replace_overview_link(store: Opened) -> dict[str, str]:
    store.replace_overview_token()
    return {"link": overview_link(store.study())}


def _participant(request: Request, store: StudyStore, reader: Reader) -> Participant:
    trials = store.trials(reader)
    _, search, confirmation = progress(reader, trials)
    tested = reader.blocks and current_phase(reader, trials) is None
    last_read_at = trials[-1].started_at if trials else None
    finding = verdict(trials).summary if tested else None
    return Participant(reader.id, reader.name, _full_link(request, reader), search, confirmation, last_read_at, finding)


def _full_link(request: Request, reader: Reader) -> str:
    return f"{request.app.state.site.origin}{link(reader)}"
