"""From the file that a reader picks to its text."""

from pathlib import PurePath

from fontwright.epub import open_book
from fontwright.errors import FontwrightError
from fontwright.files import decode_text
from fontwright.reading.books.markup import epub_text, markdown_text
from fontwright.reading.books.plain import plain_book
from fontwright.reading.books.text import BookText, cleaned
from fontwright.reading.passages.prose import DOCUMENT_SUFFIXES, MARKDOWN_SUFFIXES

MAX_TEXT_FILE_BYTES = 5_000_000
OTHER_BOOKS = (*DOCUMENT_SUFFIXES, ".xhtml", ".mobi", ".azw", ".azw3", ".kfx", ".fb2", ".djvu", ".cbz", ".pages")
ZIP_START, PDF_START = b"PK\x03\x04", b"%PDF-"


def book_text(data: bytes, name: str) -> BookText:
    """Of an EPUB, a plain text or a Markdown file. Anything else, and whatever passes a limit, is refused."""
    path = PurePath(name)
    suffix = path.suffix.lower()
    if suffix == ".acsm":
        raise FontwrightError(f"{name} is a ticket for a book with DRM, which only its seller's programs can open.")
    if suffix == ".epub" or (data.startswith(ZIP_START) and suffix not in OTHER_BOOKS):
        return epub_text(open_book(data, name))
    if suffix in OTHER_BOOKS or data.startswith(PDF_START):
        raise FontwrightError(f"{name} is another kind of document. Convert it to EPUB, or save it as plain text.")
    if len(data) > MAX_TEXT_FILE_BYTES:
        raise FontwrightError(f"{name} is larger than {MAX_TEXT_FILE_BYTES // 10**6} MB, the limit for a text file.")
    text = cleaned("\n".join(decode_text(data, name).splitlines()))
    return (markdown_text if suffix in MARKDOWN_SUFFIXES else plain_book)(text, path.stem, name)
