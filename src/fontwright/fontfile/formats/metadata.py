"""What a font file and its UFO both declare: names, line metrics and style."""

import hashlib
import math
from typing import Any

from fontwright.fontfile.design import Design
from fontwright.fontfile.features import script_tags
from fontwright.fontfile.grading import BOLD
from fontwright.fontfile.info import FontInfo
from fontwright.glyphs.glyphset import SLANT_PIVOT, UNITS_PER_EM

VERSION = "1.000"
WINDOWS_ENGLISH = (3, 1, 0x409)  # a name's platform, encoding and language
VENDOR = "NONE"
UNDERLINE_POSITION, UNDERLINE_THICKNESS = -100, 50
SMALLEST_READABLE_SIZE = 8  # pixels to the em
LATIN_TEXT, MONOSPACED = 2, 9  # in PANOSE


def italic_angle(design: Design, info: FontInfo) -> float:
    """Negative leans right. A Regular declares none, even a slanted script, or systems take it for an italic."""
    return -design.slant if info.italic else 0.0


def weight_class(design: Design, info: FontInfo) -> int:
    return BOLD if info.bold else design.grade.weight


def names(design: Design, info: FontInfo) -> dict[str, str]:
    """By FontBuilder's names for the entries."""
    entries = {
        "copyright": info.copyright,
        "familyName": info.family,
        "styleName": info.style,
        "uniqueFontIdentifier": f"{VERSION};{_digest(design, info)};{info.postscript_name}",
        "fullName": info.full_name,
        "version": f"Version {VERSION}",
        "psName": info.postscript_name,
        "description": info.description,
        "licenseDescription": info.licence,
        "licenseInfoURL": info.licence_url,
    }
    return {name: text for name, text in entries.items() if text}


def scripts(design: Design) -> list[str]:
    """Those that the font is designed for, by their ISO 15924 codes."""
    return [tag.title() for tag in script_tags(design.glyphs) if tag != "DFLT"]


def horizontal_header(design: Design, info: FontInfo) -> dict[str, int]:
    """By the names in `hhea`."""
    lean = math.tan(math.radians(-italic_angle(design, info)))
    return {
        "ascender": design.reach.line[0],
        "descender": -design.reach.line[1],
        "lineGap": 0,
        "caretSlopeRise": UNITS_PER_EM,
        "caretSlopeRun": round(UNITS_PER_EM * lean),
        "caretOffset": round(-SLANT_PIVOT * lean),
    }


def os2_numbers(design: Design, info: FontInfo) -> dict[str, Any]:
    """By the names in `OS/2`, each of which has a lower-case prefix that a UFO's name for it lacks."""
    return {
        "usWeightClass": weight_class(design, info),
        "usWidthClass": design.grade.width,
        "sTypoAscender": design.reach.line[0],
        "sTypoDescender": -design.reach.line[1],
        "sTypoLineGap": 0,
        "usWinAscent": design.reach.unclipped[0],
        "usWinDescent": design.reach.unclipped[1],
        "yStrikeoutPosition": round(0.6 * design.x_height),
        "yStrikeoutSize": UNDERLINE_THICKNESS,
        "ySubscriptXSize": 650,
        "ySubscriptYSize": 600,
        "ySubscriptXOffset": 0,
        "ySubscriptYOffset": 75,
        "ySuperscriptXSize": 650,
        "ySuperscriptYSize": 600,
        "ySuperscriptXOffset": 0,
        "ySuperscriptYOffset": 350,
    }


def _digest(design: Design, info: FontInfo) -> str:
    """Systems cache a font by its unique name, so two designs under one name must not share it."""
    digest = hashlib.sha256(repr((info, [glyph.advance for glyph in design.glyphs.values()])).encode())
    for glyph in design.glyphs.values():
        for contour in glyph.contours:
            digest.update(contour.points.tobytes())
    return digest.hexdigest()[:12].upper()
