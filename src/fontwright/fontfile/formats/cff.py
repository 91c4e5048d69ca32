"""Glyphs as PostScript outlines, with the font's alignment zones."""

from collections.abc import Mapping

import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen

from fontwright.fontfile.design import Design, glyph_name
from fontwright.fontfile.formats.metadata import VERSION, italic_angle
from fontwright.fontfile.info import FontInfo
from fontwright.glyphs.outline import Glyph, decomposed

# Letters whose feet or heads lie in one zone: flat ones, and those that overshoot them.
BASELINE, DESCENDER = "HxOo", "pq"
HEADS = ("xzo", "HO", "bl")
DEEPEST_ZONE = 25  # units; at the default BlueScale, a deeper one is invalid
ZONE_GAP = 3  # units that the format asks for between two zones


def setup_cff(builder: FontBuilder, design: Design, info: FontInfo) -> None:
    programs = {}
    for key, glyph in design.glyphs.items():
        pen = T2CharStringPen(glyph.advance, None, roundTolerance=0.5)
        for contour in decomposed(glyph, design.glyphs).contours:
            contour.draw(pen)
        programs[glyph_name(key)] = pen.getCharString()
    top = {"ItalicAngle": italic_angle(design, info), "isFixedPitch": design.monospace, "version": VERSION}
    top |= {"FullName": info.postscript_name}  # without it, LibreOffice embeds the font in a PDF as “DummyName”
    blues, other_blues = alignment_zones(design.glyphs)
    private = {name: zones for name, zones in (("BlueValues", blues), ("OtherBlues", other_blues)) if zones}
    builder.setupCFF(info.postscript_name, top, programs, private)


def alignment_zones(glyphs: Mapping[str, Glyph]) -> tuple[list[int], list[int]]:
    """The edges of the baseline's zone and of those above it, and the edges of the descenders'."""

    def zone(letters: str, edge: int) -> list[int]:
        heights = [round(glyphs[c].box()[edge]) for c in letters if c in glyphs and glyphs[c].contours]
        middle = np.median(heights or 0)
        near = [height for height in heights if abs(height - middle) <= DEEPEST_ZONE]
        return [min(near), min(max(near), min(near) + DEEPEST_ZONE)] if near else []

    blues = zone(BASELINE, 1) or [0, 0]
    for head in sorted(filter(None, (zone(letters, 3) for letters in HEADS))):
        if head[0] >= blues[-1] + ZONE_GAP:
            blues += head
    low = zone(DESCENDER, 1)
    return blues, low if low and low[1] + ZONE_GAP <= blues[0] else []
