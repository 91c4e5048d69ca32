"""A design as a UFO 3 source, from which fontmake builds the same font."""

from pathlib import Path
from string import ascii_lowercase
from types import SimpleNamespace
from typing import Any

import numpy as np
from fontTools.ufoLib import UFOWriter

from fontwright.fontfile.design import NOTDEF, Design, glyph_name
from fontwright.fontfile.formats import metadata
from fontwright.fontfile.formats.cff import alignment_zones
from fontwright.fontfile.formats.positioning import category
from fontwright.fontfile.formats.sfnt import all_features
from fontwright.fontfile.formats.smoothing import DROPOUT_CONTROL, SMOOTH_AT_ALL_SIZES
from fontwright.fontfile.info import FontInfo
from fontwright.fontfile.kerning import Kerning
from fontwright.glyphs.glyphset import UNITS_PER_EM
from fontwright.glyphs.outline import Contour, Glyph, unit

USE_TYPO_METRICS_BIT = 7
SMOOTH_TURN = 0.05  # radians, at most, at a node that an editor is to keep smooth


def write_ufo(folder: Path, design: Design, info: FontInfo, style: str | None = None) -> None:
    """`style` names a master of a variable font."""
    codes: dict[str, list[int]] = {}
    for character, key in design.characters.items():
        codes.setdefault(key, []).append(ord(character))
    with UFOWriter(folder) as writer:
        writer.writeInfo(SimpleNamespace(styleName=style or info.style, **_font_info(design, info)))
        layer = writer.getGlyphSet()
        for key, glyph in design.glyphs.items():
            anchors = [{"name": name, "x": int(at.real), "y": int(at.imag)} for name, at in glyph.anchors.items()]
            attributes = SimpleNamespace(width=glyph.advance, unicodes=codes.get(key, []), anchors=anchors)
            layer.writeGlyph(glyph_name(key), attributes, lambda pen, glyph=glyph: _draw(glyph, pen))
        layer.writeContents()
        writer.writeLayerContents()
        writer.writeFeatures(all_features(design, info))
        writer.writeLib(_library(design))
        if design.kerning:
            _write_kerning(writer, design.kerning)


def _write_kerning(writer: UFOWriter, kerning: Kerning) -> None:
    firsts, seconds = (
        {f"public.kern{side}.{glyph_name(own[0])}": list(map(glyph_name, own)) for own in classes}
        for side, classes in ((1, kerning.firsts), (2, kerning.seconds))
    )
    writer.writeGroups(firsts | seconds)
    rows, columns = list(firsts), list(seconds)
    writer.writeKerning({(rows[r], columns[c]): int(kerning.values[r, c]) for r, c in np.argwhere(kerning.values)})


def _draw(glyph: Glyph, pen: Any) -> None:
    for contour in glyph.contours:
        _draw_contour(contour, pen)
    for key, offset in glyph.components:
        pen.addComponent(glyph_name(key), (1, 0, 0, 1, int(offset.real), int(offset.imag)))


def _draw_contour(contour: Contour, pen: Any) -> None:
    """Point by point, so that a master keeps a node that lies on its neighbour."""
    straight, after_straight = contour.straight, np.roll(contour.straight, 1)
    leaving = np.where(straight, contour.ends, contour.points[:, 1]) - contour.starts
    arriving = contour.starts - np.roll(np.where(straight, contour.starts, contour.points[:, 2]), 1)
    smooth = (np.abs(unit(leaving) - unit(arriving)) < SMOOTH_TURN) & ~(straight & after_straight)
    pen.beginPath()
    for index, (node, *handles) in enumerate(contour.points.view(np.float64).reshape(-1, 3, 2).astype(int).tolist()):
        pen.addPoint(node, "line" if after_straight[index] else "curve", bool(smooth[index]))
        for handle in () if straight[index] else handles:
            pen.addPoint(handle)
    pen.endPath()


def _library(design: Design) -> dict[str, Any]:
    program = {"formatVersion": "1", "controlValueProgram": "\n".join(DROPOUT_CONTROL), "maxStackElements": 1}
    return {
        "public.glyphOrder": list(map(glyph_name, design.glyphs)),
        "public.openTypeCategories": {glyph_name(key): category(key) for key in design.glyphs if key != NOTDEF},
        "public.openTypeMeta": dict.fromkeys(("dlng", "slng"), metadata.scripts(design)),
        "public.truetype.instructions": program,
    }


def _font_info(design: Design, info: FontInfo) -> dict[str, Any]:
    names = metadata.names(design, info)
    blues, other_blues = alignment_zones(design.glyphs)
    header, os2 = metadata.horizontal_header(design, info), metadata.os2_numbers(design, info)
    platform = dict(zip(("platformID", "encodingID", "languageID"), metadata.WINDOWS_ENGLISH, strict=True))
    return {
        "familyName": info.family,
        "styleMapFamilyName": info.family,
        "styleMapStyleName": info.style.lower(),
        "versionMajor": 1,
        "versionMinor": 0,
        "copyright": info.copyright,
        "unitsPerEm": UNITS_PER_EM,
        "capHeight": design.cap_height,
        "xHeight": design.x_height,
        "ascender": blues[-2],
        "descender": other_blues[-1] if other_blues else -design.reach.usual_depth,
        "italicAngle": metadata.italic_angle(design, info),
        "openTypeHeadLowestRecPPEM": metadata.SMALLEST_READABLE_SIZE,
        "openTypeGaspRangeRecords": [
            {"rangeMaxPPEM": size, "rangeGaspBehavior": [bit for bit in range(4) if flags >> bit & 1]}
            for size, flags in SMOOTH_AT_ALL_SIZES.items()
        ],
        **{f"openTypeHhea{name[0].upper()}{name[1:]}": value for name, value in header.items()},
        "openTypeNameDescription": names.get("description"),
        "openTypeNameLicense": info.licence,
        "openTypeNameLicenseURL": info.licence_url,
        "openTypeNameRecords": [{"nameID": 4, "string": info.full_name, **platform}],
        "openTypeNameUniqueID": names["uniqueFontIdentifier"],
        **{f"openTypeOS2{name.lstrip(ascii_lowercase)}": value for name, value in os2.items()},
        "openTypeOS2Panose": [metadata.LATIN_TEXT, 0, 0, metadata.MONOSPACED * design.monospace, *[0] * 6],
        "openTypeOS2Selection": [USE_TYPO_METRICS_BIT],
        "openTypeOS2Type": [bit for bit in range(16) if info.embedding >> bit & 1],
        "openTypeOS2VendorID": metadata.VENDOR,
        "postscriptBlueValues": blues,
        "postscriptOtherBlues": other_blues,
        "postscriptFontName": info.postscript_name,
        "postscriptFullName": info.postscript_name,
        "postscriptIsFixedPitch": design.monospace,
        "postscriptUnderlinePosition": metadata.UNDERLINE_POSITION,
        "postscriptUnderlineThickness": metadata.UNDERLINE_THICKNESS,
    }
