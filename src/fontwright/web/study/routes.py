"""The routes of a study's overview. All lie under the researcher's unguessable link."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import FileResponse

from fontwright.errors import FontwrightError
from fontwright.files import decode_text
from fontwright.reading.export import choices_csv, trials_csv
from fontwright.reading.identity import same_token
from fontwright.reading.records import Plan, Protocol, Reader
from fontwright.reading.session.claims import reader_verdict
from fontwright.reading.session.schedule import Progress, stretches
from fontwright.reading.store import UnknownReaderError
from fontwright.reading.study import MAX_PARTICIPANTS, Study, StudyStore
from fontwright.reading.study.name_lists import MAX_LIST_BYTES, listed_names
from fontwright.spaces import stored_words
from fontwright.spreadsheet import csv_bytes
from fontwright.web.access import DEAD_LINK
from fontwright.web.assets import STATIC
from fontwright.web.reading import Body, link
from fontwright.web.responses import csv_response
from fontwright.web.study.reports import Reports

LINK_KIND = "study"
BODY_LIMITS = {f"/{LINK_KIND}/*": MAX_LIST_BYTES}

router = APIRouter(prefix=f"/{LINK_KIND}/{{token}}")


@dataclass(frozen=True)
class Participant:
    id: int
    name: str
    link: str
    progress: tuple[Progress, ...]  # of each part of their route
    last_read_at: float | None  # seconds since the Unix epoch
    finding: str | None  # from the blocks that they have finished, as in the reports


@dataclass(frozen=True)
class Overview:
    title: str
    words: str | None
    language: str
    protocol: Protocol
    usual_name: str
    x_height_px: float
    plan: Plan
    layout_axes: tuple[str, ...]
    enrolled: int  # ever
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


def _reports(request: Request, store: Opened) -> Reports:
    reports: Reports = request.app.state.reports
    return reports


def _chosen(store: Opened, id: int) -> Reader:
    return store.reader_by_id(id)


Reporting = Annotated[Reports, Depends(_reports)]
Chosen = Annotated[Reader, Depends(_chosen)]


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
        plan=study.settings.plan,
        layout_axes=study.settings.layout_axes,
        enrolled=study.enrolled,
        removed=study.enrolled - len(readers),
        room=MAX_PARTICIPANTS - len(readers),
        participants=[_participant(request, store, reader) for reader in readers],
    )


@router.post("/names")
def names_in_file(store: Opened, body: Body) -> dict[str, str]:
    """The text of a file, for the researcher to look over before it enrols anyone."""
    return {"text": decode_text(body, "That file")}


@router.post("/participants")
def add_participants(
    request: Request, store: Opened, body: Body, numbered: Annotated[int, Query(ge=0)] = 0, enrolled: int | None = None
) -> Overview:
    """The body holds names, one a line. `enrolled` is that of the overview on screen."""
    names = listed_names(decode_text(body, "The list of names"))
    if not names and not numbered:
        raise FontwrightError("Give some names, or a number of participants.")
    store.add_participants(names, numbered, enrolled=enrolled)
    return overview(request, store)


@router.post("/participants/{id}/link")
def replace_link(request: Request, store: Opened, reader: Chosen) -> Overview:
    store.replace_token(reader)
    return overview(request, store)


@router.delete("/participants/{id}")
def delete_participant(request: Request, store: Opened, reader: Chosen) -> Overview:
    store.delete(reader)
    return overview(request, store)


@router.get("/participants/{id}/report")
async def participant_report(request: Request, reports: Reporting, reader: Chosen) -> Response:
    return await reports.of_one(request, reader)


@router.get("/report")
async def group_report(request: Request, reports: Reporting) -> Response:
    return await reports.of_group(request)


@router.get("/trials.csv")
def export(store: Opened) -> Response:
    return csv_response(trials_csv(store, store.readers()), "study-trials.csv")


@router.get("/choices.csv")
def export_choices(store: Opened) -> Response:
    return csv_response(choices_csv(store, store.readers()), "study-choices.csv")


@router.get("/links.csv")
def links(request: Request, store: Opened) -> Response:
    rows = [(reader.name, _full_link(request, reader)) for reader in store.readers()]
    return csv_response(csv_bytes([("participant", "link"), *rows]), "study-links.csv")


@router.post("/link")
def replace_overview_link(store: Opened) -> dict[str, str]:
    store.replace_overview_token()
    return {"link": overview_link(store.study())}


def _participant(request: Request, store: StudyStore, reader: Reader) -> Participant:
    trials, choices = store.trials(reader), store.choices(reader)
    progress, judged = stretches(reader, trials, len(choices)), reader_verdict(reader, trials)
    last_read_at = trials[-1].started_at if trials else choices[-1].made_at if choices else None
    finding = judged.summary if judged.pairs else None
    return Participant(reader.id, reader.name, _full_link(request, reader), progress, last_read_at, finding)


def _full_link(request: Request, reader: Reader) -> str:
    return f"{request.app.state.site.origin}{link(reader)}"
