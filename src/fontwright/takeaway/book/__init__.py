"""A copy of a reader's EPUB, in their font and layout."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import PurePath
from urllib.parse import quote

import uharfbuzz as hb
from lxml import etree

from fontwright.epub import Book, Element, local_name
from fontwright.epub.book import APPLE_OPTIONS, STYLE_TYPE
from fontwright.epub.markup import tag_beside
from fontwright.errors import FontwrightError
from fontwright.files import Kind
from fontwright.takeaway.book.cascade import Cascade
from fontwright.takeaway.book.chapters import FAMILY, HEADINGS, Chapters
from fontwright.takeaway.kit import Files, Kit, add_entry

MAX_ELEMENTS = 500_000
LEAST_COVERED = 0.5  # of a book's letters
FOLDER, SHEET = "fontwright", "reading.css"
MIMETYPE, SIGNATURES = "mimetype", "META-INF/signatures.xml"
RESTYLED = Kind("a book that Fontwright wrote", rb"PK.{28}mimetypeapplication/epub\+zip.{,1000}fontwright/reading\.css")
FONT_TYPES = {2: "application/vnd.ms-opentype", 3: "font/ttf"}
VOID_TAGS = re.compile("area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr")
PACKED_ALREADY = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".mp3", ".mp4", ".m4a", ".woff", ".woff2")


def restyled_name(name: str) -> str:
    """A Kobo knows its own kind of EPUB by the double extension."""
    stem = PurePath(name).stem
    kepub = stem.lower().endswith(".kepub")
    return f"{stem[: -len('.kepub')] if kepub else stem} (Fontwright){'.kepub' * kepub}.epub"


def restyled_book(book: Book, kit: Kit) -> bytes:
    """Its identifier stays, since the fonts that a publisher obfuscated are undone with it."""
    kit.require_embeddable("a book")
    try:
        documents = _restyled_documents(book, kit)
    except RecursionError as error:
        raise FontwrightError(f"{book.container.name} nests its styles too deeply.") from error
    folder = posixpath.join(posixpath.dirname(book.package_path), FOLDER)
    added = {posixpath.join(folder, name): data for name, data in _style_files(kit).items()}
    sheet = posixpath.join(folder, SHEET)
    # Each tree is dropped as it is written, since it takes several times the memory of its text.
    changed = {path: _serialised(_linked(documents.pop(path), _reference(path, sheet))) for path in list(documents)}
    changed |= {book.package_path: _package(book, added), APPLE_OPTIONS: _apple_options(book)}

    stored = io.BytesIO()
    with zipfile.ZipFile(stored, "w") as archive:
        add_entry(archive, MIMETYPE, b"application/epub+zip", zipfile.ZIP_STORED)
        for path in dict.fromkeys([*added, *book.container.entries, *changed]):
            if path not in (MIMETYPE, SIGNATURES):  # a signature of the original would be false of the copy
                data = added.get(path) or changed.get(path) or book.container.read(path)
                packed = path.lower().endswith(PACKED_ALREADY)
                add_entry(archive, path, data, zipfile.ZIP_STORED if packed else zipfile.ZIP_DEFLATED)
    return stored.getvalue()


def _restyled_documents(book: Book, kit: Kit) -> dict[str, Element]:
    name, chapters, elements = book.container.name, Chapters(Cascade(book)), 0
    items = [part.item for part in book.spine if part.item.is_document and not part.fixed]
    if not items:
        raise FontwrightError(
            f"{name} has a fixed layout, like a picture book, and another font would not fit its pages."
        )
    roots = {}
    for item in items:
        roots[item.path] = book.document(item)
        if (elements := elements + sum(1 for _ in roots[item.path].iter())) > MAX_ELEMENTS:
            raise FontwrightError(f"{name} has more than {MAX_ELEMENTS:,} elements, which is the limit for a book.")
    documents = {path: root for path, root in roots.items() if chapters.read(root, path)}
    covered = set(map(chr, hb.Face(kit.setting.sfnt).unicodes))
    letters = {letter: count for letter, count in chapters.letters.items() if letter.isalpha()}
    if not letters:
        raise FontwrightError(f"{name} has no text to set. Its pages may be pictures.")
    if sum(count for letter, count in letters.items() if letter in covered) < LEAST_COVERED * sum(letters.values()):
        raise FontwrightError(f"Your font lacks most of the letters of {name}.")
    chapters.restyle(kit.layout)
    return documents


def _style_files(kit: Kit) -> Files:
    """The sheet comes before the publisher's. It has the fonts, and what must not be inherited from the text."""
    fonts = {style: f"{kit.info(style).style.replace(' ', '')}.ttf" for style in kit.fonts}
    rules = [
        f'@font-face {{ font-family: "{FAMILY}"; font-weight: {"bold" if style.bold else "normal"}; '
        f'font-style: {"italic" if style.italic else "normal"}; src: url("{name}"); }}'
        for style, name in fonts.items()
    ]
    rules += [
        f"{', '.join(sorted(HEADINGS))}, pre {{ line-height: 1.25; }}",
        "pre, code, kbd, samp, tt { font-family: monospace, monospace; }",  # said once, browsers shrink it
        "pre { white-space: pre-wrap; }",
        "math { font-family: math, serif; }",
    ]
    return {SHEET: "\n".join(rules).encode() + b"\n"} | {name: kit.fonts[style] for style, name in fonts.items()}


def _linked(root: Element, reference: str) -> Element:
    if (head := root.find("{*}head")) is None:
        root.insert(0, head := root.makeelement(tag_beside(root, "head")))
    if not any(link.get("href") == reference for link in head.iterfind("{*}link")):
        first = next((n for n, child in enumerate(head) if local_name(child) in ("link", "style")), len(head))
        head.insert(
            first,
            head.makeelement(tag_beside(head, "link"), {"rel": "stylesheet", "type": STYLE_TYPE, "href": reference}),
        )
    for element in root.iter(tag_beside(root, "*")):
        name = local_name(element)
        if element.text is None and not VOID_TAGS.fullmatch(name):
            element.text = ""  # some reading systems parse HTML, where <title/> never ends
        if name == "meta" and element.get("charset"):
            element.set("charset", "utf-8")
        elif name == "meta" and element.get("http-equiv", "").lower() == "content-type":
            element.set("content", re.sub(r"(?i)charset=[\w-]+", "charset=utf-8", element.get("content", "")))
    return root


def _package(book: Book, added: Iterable[str]) -> bytes:
    package = book.container.xml(book.package_path)
    manifest = package.find("{*}manifest")
    assert manifest is not None
    listed, taken = {item.path for item in book.items.values()}, {element.get("id") for element in package.iter("*")}
    for path in added:
        if path not in listed:
            key = f"{FOLDER}-{posixpath.basename(path)}"
            while key in taken:
                key += "-2"
            kind = STYLE_TYPE if path.endswith(SHEET) else FONT_TYPES[book.version]
            attributes = {"id": key, "href": _reference(book.package_path, path), "media-type": kind}
            etree.SubElement(manifest, tag_beside(manifest, "item"), attributes)
    for meta in package.iterfind("{*}metadata/{*}meta[@property='dcterms:modified']"):
        if not meta.get("refines"):
            meta.text = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return _serialised(package)


def _apple_options(book: Book) -> bytes:
    """Apple Books ignores a book's fonts unless this file asks for them."""
    root = book.container.xml(APPLE_OPTIONS) if book.container.find(APPLE_OPTIONS) else etree.Element("display_options")
    if (option := root.find(".//option[@name='specified-fonts']")) is None:
        if (platform := root.find("platform[@name='*']")) is None:
            platform = etree.SubElement(root, "platform", name="*")
        option = etree.SubElement(platform, "option", name="specified-fonts")
    option.text = "true"
    return _serialised(root)


def _reference(source: str, target: str) -> str:
    return quote(posixpath.relpath(f"/{target}", posixpath.dirname(f"/{source}")))


def _serialised(root: Element) -> bytes:
    return etree.tostring(root.getroottree(), encoding="utf-8", xml_declaration=True)
