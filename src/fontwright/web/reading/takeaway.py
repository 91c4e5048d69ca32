"""The routes of what a reader takes away. They lie under the reader's link, and hold that reader's setting alone."""

from dataclasses import dataclass
from functools import lru_cache

from fastapi import APIRouter, Request, Response

from fontwright.epub import MAX_BYTES, open_book
from fontwright.files import portable_stem
from fontwright.reading.records import Reader
from fontwright.reading.session import Session
from fontwright.reading.store import Store
from fontwright.takeaway import steps
from fontwright.takeaway.book import restyled_book, restyled_name
from fontwright.takeaway.e_reader import font_files
from fontwright.takeaway.extension import extension_files
from fontwright.takeaway.kit import Kit, zipped
from fontwright.web.reading.sessions import LINK_KIND, PREFIX, Body, Current, FileName
from fontwright.web.responses import attachment

KEPT_KITS = 4
BOOK_ROUTE = f"/{LINK_KIND}/*/takeaway/book*"
BODY_LIMITS = {BOOK_ROUTE: MAX_BYTES}

router = APIRouter(prefix=f"{PREFIX}/takeaway")


@dataclass(frozen=True)
class Offer:
    setting: str
    e_readers: list[steps.Guide]
    browser_use: str = steps.BROWSER_USE
    browsers: tuple[steps.Guide, ...] = steps.BROWSER_GUIDES
    book_use: str = steps.BOOK_USE


@router.get("/steps")
def offer(session: Current) -> Offer:
    """Any font that this needs is made by the session's own workers, and kept."""
    kit = Kit.of(session)
    return Offer(steps.setting_in_words(kit), steps.e_reader_guides(kit.family))


@router.get("/fonts")
def fonts(request: Request, session: Current) -> Response:
    family, data = request.app.state.takeaways(_fonts, session.store, session.reader)
    return attachment(Response(data, media_type="application/zip"), f"{portable_stem(family)}.zip")


@router.get("/extension")
def extension(request: Request, session: Current) -> Response:
    data = request.app.state.takeaways(_extension, session.store, session.reader)
    return attachment(Response(data, media_type="application/zip"), "reading-extension.zip")


@router.post("/book")
def book(request: Request, session: Current, name: FileName, data: Body) -> Response:
    """Neither the book nor its copy is stored."""
    copy = request.app.state.takeaways(_book, session.store, session.reader, data, name)
    return attachment(Response(copy, media_type="application/epub+zip"), restyled_name(name))


def _kit(store: Store, reader: Reader) -> Kit:
    return _kept(Kit.of(Session(store, reader)))


@lru_cache(KEPT_KITS)
def _kept(kit: Kit) -> Kit:
    """The equal one that has made its styles already."""
    return kit


def _fonts(store: Store, reader: Reader) -> tuple[str, bytes]:
    kit = _kit(store, reader)
    return kit.family, zipped(font_files(kit))


def _extension(store: Store, reader: Reader) -> bytes:
    return zipped(extension_files(_kit(store, reader)))


def _book(store: Store, reader: Reader, data: bytes, name: str) -> bytes:
    return restyled_book(open_book(data, name), _kit(store, reader))
