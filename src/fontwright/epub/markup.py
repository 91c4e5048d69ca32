"""The XML of a book, parsed without fetching anything that it names."""

import codecs
import re
from html.entities import html5
from typing import TypeAlias

from lxml import etree

from fontwright.errors import FontwrightError

MAX_DEPTH = 256  # libxml2's own limit
NAMED_ENTITY = re.compile(rb"<!\[CDATA\[.*?(?:]]>|\Z)|&(\w{2,32};)", re.DOTALL)

Element: TypeAlias = etree._Element


def parse(data: bytes, name: str) -> Element:
    """The root of the document called `name`. HTML's named entities are known, since EPUB 2 relies on its DTD's."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    parser = etree.XMLParser(encoding="utf-8" if wide else None, no_network=True)
    try:
        narrow = data.decode("utf-16").encode() if wide else data
        return etree.fromstring(NAMED_ENTITY.sub(_numbered, narrow.lstrip()), parser)
    except UnicodeDecodeError as error:
        raise FontwrightError(f"{name} is damaged: it is not whole UTF-16.") from error
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:
            raise FontwrightError(f"{name} nests its markup more than {MAX_DEPTH} deep.") from error
        cause = " ".join(error.msg.split())
        raise FontwrightError(
            f"{name} is not well-formed XML: {cause}. Converting the book to EPUB again, as with calibre, may mend it."
        ) from error


def local_name(element: Element) -> str:
    """The tag without its namespace. A comment or a processing instruction has none."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def tag_beside(element: Element, name: str) -> str:
    """The tag of that name in the element's namespace."""
    return str(element.tag).removesuffix(local_name(element)) + name


def plain_text(element: Element | None) -> str:
    return (
        ""
        if element is None
        else " ".join(etree.tostring(element, method="text", encoding=str, with_tail=False).split())
    )


def _numbered(match: re.Match[bytes]) -> bytes:
    characters = html5.get(match[1].decode()) if match[1] else None
    return b"".join(b"&#%d;" % ord(character) for character in characters) if characters else match[0]
