"""The routes of a reader's own texts, from which passages are cut."""

from fastapi import APIRouter, Request

from fontwright.reading.passages.prose import prose
from fontwright.reading.records import Reader
from fontwright.reading.session.texts import AddedText, add_text, added_texts, preview_text, remove_text
from fontwright.reading.store import Store
from fontwright.web.reading.sessions import PREFIX, Body, Current, FileName

router = APIRouter(prefix=PREFIX)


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


def _add_file(store: Store, reader: Reader, data: bytes, name: str) -> str:
    return add_text(store, reader, prose(data, name), name).summary
