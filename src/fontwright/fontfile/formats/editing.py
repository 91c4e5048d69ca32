"""A finished font, opened to change its tables or to compress it for the web."""

import io

from fontTools.ttLib import TTFont

WEB_FORMATS = ("woff", "woff2")


def editable(sfnt: bytes) -> TTFont:
    """Saving it changes no box and no date."""
    return TTFont(io.BytesIO(sfnt), recalcBBoxes=False, recalcTimestamp=False)


def saved(font: TTFont) -> bytes:
    font.save(file := io.BytesIO())
    return file.getvalue()


def web_font(sfnt: bytes, format: str) -> bytes:
    """The same tables, in one of `WEB_FORMATS`."""
    font = editable(sfnt)
    font.flavor = format
    return saved(font)
