"""Opening a font file that a user brings."""

import io
from collections.abc import Mapping
from pathlib import Path

import uharfbuzz as hb
from fontTools.ttLib import TTFont

from fontwright.errors import FontwrightError

FONT_SUFFIXES = (".ttf", ".otf", ".woff", ".woff2", ".ttc", ".otc")
MAX_FONT_BYTES = 200_000_000


def find_fonts(folder: Path) -> list[Path]:
    """Every font file in the folder and below it, sorted."""
    if not folder.is_dir():
        raise FontwrightError(f"{folder} is not a folder.")
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() in FONT_SUFFIXES and path.is_file())


def read_sfnt(path: Path) -> bytes:
    """The file as an uncompressed TTF or OTF; of a collection, its first font."""
    try:
        if path.stat().st_size > MAX_FONT_BYTES:
            raise FontwrightError(f"{path} is larger than {MAX_FONT_BYTES // 1_000_000} MB, the limit for a font.")
        stored = path.read_bytes()
    except OSError as error:
        raise FontwrightError(f"Cannot read {path}: {error.strerror}.") from error
    plain = io.BytesIO()
    try:
        font = TTFont(io.BytesIO(stored), fontNumber=0, recalcBBoxes=False, recalcTimestamp=False)
        font.flavor = None
        font.save(plain, reorderTables=None)
    except Exception as error:  # fontTools raises whatever a damaged table happens to trip
        raise FontwrightError(f"{path} is not a readable font file.") from error
    return plain.getvalue()


def open_font(sfnt: bytes, location: Mapping[str, float] | None = None) -> hb.Font:
    """A font to draw and shape with; `location` picks the instance of a variable font."""
    font = hb.Font(hb.Face(sfnt))
    if location:
        font.set_variations(dict(location))
    return font
