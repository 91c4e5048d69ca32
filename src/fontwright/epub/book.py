"""A book's package: its files, their reading order, and its table of contents."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from fontwright.epub.container import CONTAINER, MAX_BYTES, MB, Container, check_size
from fontwright.epub.markup import Element, local_name, plain_text
from fontwright.errors import FontwrightError

MAX_TEXT_BYTES = 50 * MB  # of all markup and styles
DOCUMENT_TYPES = ("application/xhtml+xml", "text/html")
STYLE_TYPE, NCX_TYPE = "text/css", "application/x-dtbncx+xml"
EPUB_TYPE = "{http://www.idpf.org/2007/ops}type"
APPLE_OPTIONS = "META-INF/com.apple.ibooks.display-options.xml"
# Of Kobo, Adobe, Apple and Readium. Such a file also stays behind in a book that is no longer locked.
RIGHTS_FILES = ("rights.xml", "META-INF/rights.xml", "META-INF/sinf.xml", "META-INF/license.lcpl")
MARKUP_START = re.compile(rb"(\xef\xbb\xbf)?\s*<[?!\w]|\xff\xfe|\xfe\xff")


@dataclass(frozen=True)
class Item:
    """A file of the book."""

    path: str  # its entry in the container
    media_type: str
    properties: frozenset[str]

    @property
    def is_document(self) -> bool:
        return self.media_type in DOCUMENT_TYPES


@dataclass(frozen=True)
class Part:
    """A file in the reading order."""

    item: Item
    linear: bool  # false for what is reached only by links, such as notes
    fixed: bool  # laid out as a picture of a page, where text does not reflow


@dataclass(frozen=True)
class Heading:
    """A line of the table of contents."""

    title: str
    path: str
    fragment: str  # the id that it leads to, or empty for the start of the file
    depth: int  # from 0


@dataclass(frozen=True)
class Book:
    container: Container
    package_path: str
    package: Element
    items: Mapping[str, Item]  # by id; those that are remote or missing are left out
    spine: tuple[Part, ...]

    @property
    def version(self) -> int:
        return 3 if self.package.get("version", "").startswith("3") else 2

    @property
    def title(self) -> str:
        return plain_text(self.package.find("{*}metadata//{*}title")) or Path(self.container.name).stem

    @property
    def language(self) -> str:
        """As the book declares it, such as en-GB. It may be empty, or wrong."""
        return plain_text(self.package.find("{*}metadata//{*}language"))

    def document(self, item: Item) -> Element:
        """Parsed anew at each call."""
        return self.container.xml(item.path)

    @cached_property
    def contents(self) -> tuple[Heading, ...]:
        """From EPUB 3's navigation document, or else from EPUB 2's NCX. A book may have neither."""
        navigation = next((item for item in self.items.values() if "nav" in item.properties), None)
        ncx = next((item for item in self.items.values() if item.media_type == NCX_TYPE), None)
        for item, lines in ((navigation, _navigation_lines), (ncx, _ncx_lines)):
            if item and (
                headings := tuple(
                    Heading(title, path, unquote(reference.partition("#")[2]), depth)
                    for title, reference, depth in lines(self.document(item))
                    if title and reference and (path := self.container.resolve(item.path, reference))
                )
            ):
                return headings
        return ()


def read_book(path: Path) -> Book:
    if path.is_dir():
        raise FontwrightError(f"{path} is a folder, not an EPUB file.")
    try:
        check_size(path.stat().st_size, path.name)
        with path.open("rb") as file:
            return open_book(file.read(MAX_BYTES + 1), path.name)
    except OSError as error:
        raise FontwrightError(f"Cannot read {path}: {error.strerror or error}.") from error


def open_book(data: bytes, name: str) -> Book:
    """Refuses a book that is locked, damaged or past a limit. `name` is its file's, for messages."""
    container = Container(data, name)
    rootfile = container.xml(CONTAINER).find(".//{*}rootfile")
    declared = "" if rootfile is None else rootfile.get("full-path", "")
    if not (package_path := container.resolve("", declared)):
        raise FontwrightError(f"{name} is damaged: it lacks the list of its files.")
    package = container.xml(package_path)
    listed = {entry.get("id", ""): entry.get("href", "") for entry in package.iterfind("{*}manifest/{*}item")}
    items = {
        entry.get("id", ""): Item(path, entry.get("media-type", "").strip().lower(), _properties(entry))
        for entry in package.iterfind("{*}manifest/{*}item")
        if entry.get("href") and (path := container.resolve(package_path, entry.get("href", "")))
    }
    texts = (item for item in items.values() if item.is_document or item.media_type == STYLE_TYPE)
    if sum(container.entries[item.path].file_size for item in texts) > MAX_TEXT_BYTES:
        raise FontwrightError(f"{name} has more than {MAX_TEXT_BYTES // MB} MB of text, which is the limit for a book.")

    fixed = _is_fixed(container, package)
    spine: dict[str, Part] = {}
    for reference in package.iterfind("{*}spine/{*}itemref"):
        if (key := reference.get("idref", "")) not in items:
            raise FontwrightError(f"{name} is damaged: it lacks {listed.get(key) or key!r}.")
        own = _properties(reference)
        own_fixed = "rendition:layout-pre-paginated" in own or (fixed and "rendition:layout-reflowable" not in own)
        spine.setdefault(items[key].path, Part(items[key], reference.get("linear") != "no", own_fixed))
    if not spine:
        raise FontwrightError(f"{name} is damaged: it has no pages.")
    if any(map(container.find, RIGHTS_FILES)):
        documents = (part.item.path for part in spine.values() if part.item.is_document)
        if not all(MARKUP_START.match(container.read_document(path)) for path in documents):
            raise container.locked()
    return Book(container, package_path, package, items, tuple(spine.values()))


def _properties(element: Element) -> frozenset[str]:
    return frozenset(element.get("properties", "").split())


def _is_fixed(container: Container, package: Element) -> bool:
    """As EPUB 3 says it, or as Amazon and Apple did before."""
    for meta in package.iterfind("{*}metadata//{*}meta"):
        if meta.get("property") == "rendition:layout" and not meta.get("refines"):
            return plain_text(meta) == "pre-paginated"
        if (meta.get("name"), meta.get("content")) == ("fixed-layout", "true"):
            return True
    options = container.xml(APPLE_OPTIONS).iterfind(".//{*}option") if container.find(APPLE_OPTIONS) else ()
    return any(option.get("name") == "fixed-layout" and plain_text(option) == "true" for option in options)


def _navigation_lines(root: Element) -> Iterator[tuple[str, str, int]]:
    table = next((nav for nav in root.iterfind(".//{*}nav") if "toc" in nav.get(EPUB_TYPE, "").split()), None)
    for link in () if table is None else table.iterfind(".//{*}li/{*}a"):
        yield plain_text(link), link.get("href", ""), _within(link, "li") - 1


def _ncx_lines(root: Element) -> Iterator[tuple[str, str, int]]:
    for point in root.iterfind("{*}navMap//{*}navPoint"):
        if (content := point.find("{*}content")) is not None:
            yield plain_text(point.find("{*}navLabel")), content.get("src", ""), _within(point, "navPoint")


def _within(element: Element, name: str) -> int:
    return sum(local_name(ancestor) == name for ancestor in element.iterancestors())
