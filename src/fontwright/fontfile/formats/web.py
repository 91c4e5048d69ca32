"""A finished font, compressed for the web."""

import io

from fontTools.ttLib import TTFont

WEB_FORMATS = ("woff", "woff2")


def web_font(sfnt: bytes, format: str) -> bytes:
    """The same tables, in one of `WEB_FORMATS`."""
    font, file = TTFont(io.BytesIO(sfnt), recalcBBoxes=False, recalcTimestamp=False), io.BytesIO()
    font.flavor = format
    font.save(file)
    return file.getvalue()
