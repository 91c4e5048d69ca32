"""Telling I, l and 1 apart in a font that was cut from someone else's file."""

import math
import string
import unicodedata

import uharfbuzz as hb
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from fontwright.fontfile.compose.ink import Ink, middle
from fontwright.glyphs.glyphset import CAP_HEIGHT, SLANT_PIVOT
from fontwright.glyphs.outline import Glyph
from fontwright.model.refining import with_distinct_il1
from fontwright.model.refining.gauging import GAUGED, can_gauge
from fontwright.sources.contours import real_outlines

LOOK_ALIKES = "Il1"
CURVE_ERROR = 1.0  # font units
LINING_HEIGHT = 0.85  # of the capitals; an old-style 1 is lower, and so differs as it is
MARK_TO_BASE, EXTENSION = 4, 9  # types of GPOS lookup
USE_MY_METRICS = 0x200  # on a component
OVERLAP_FLAG = 0x40  # on a glyph's first point


def distinguish(font: TTFont, source: hb.Font) -> None:
    """Redraw those of the three that need it, and the letters that are composed of them. `source` is the same font."""
    glyph_of = font.getBestCmap()
    if len({glyph_of.get(ord(c)) for c in string.ascii_letters}) < len(string.ascii_letters):
        return  # letters share a glyph, and would change together
    plain = real_outlines(source, (*GAUGED, "t", "1"))
    if not can_gauge(plain.glyphs):
        return
    distinct = with_distinct_il1(plain)
    scale, shear = _height(source, "H") / CAP_HEIGHT, math.tan(math.radians(plain.slant))
    for character in LOOK_ALIKES:
        old, new = plain.glyphs.get(character), distinct.glyphs.get(character)
        if old and new and new is not old and _height(source, character) > LINING_HEIGHT * _height(source, "H"):
            name, shift = glyph_of[ord(character)], round(scale * (_stem_at(new) - _stem_at(old)))
            gain = round(scale * new.advance) - font["hmtx"][name][0]
            following = _release_other_composites(font, name, character)
            pen = TTGlyphPen(None)
            back = (scale, 0, shear * scale, scale, -shear * SLANT_PIVOT * scale, 0)
            for contour in new.contours:
                contour.draw(TransformPen(Cu2QuPen(pen, CURVE_ERROR, reverse_direction=True), back))
            font["glyf"][name] = pen.glyph()
            for changed in (name, *following):
                _make_room(font, changed, name, shift, gain)
            if shift:
                _move_anchors(font, {name, *following}, shift)
    font["maxp"].recalc(font)
    font["hhea"].recalc(font)


def _height(font: hb.Font, character: str) -> float:
    return float(font.get_glyph_extents(font.get_nominal_glyph(ord(character))).y_bearing)


def _stem_at(glyph: Glyph) -> float:
    ink = Ink.of(glyph.contours)
    return middle(ink.widest(ink.centre.imag))


def _release_other_composites(font: TTFont, name: str, character: str) -> list[str]:
    """Returns the accented letters that are built on the glyph. Any other that uses it keeps its present shape."""
    glyphs = font["glyf"]
    forms = {glyph: unicodedata.normalize("NFD", chr(code)) for code, glyph in font.getBestCmap().items()}
    following = []
    for user in [user for user in font.getGlyphOrder() if name in glyphs[user].getComponentNames(glyphs)]:
        if forms.get(user, " ")[0] == character:
            following.append(user)
        else:
            points, ends, flags = glyphs[user].getCoordinates(glyphs)
            flat = TTGlyphPen(None).glyph()
            flat.coordinates, flat.endPtsOfContours, flat.flags, flat.numberOfContours = points, ends, flags, len(ends)
            flat.flags[0] |= OVERLAP_FLAG
            flat.recalcBounds(glyphs)
            glyphs[user] = flat
    return following


def _make_room(font: TTFont, name: str, base: str, shift: int, gain: int) -> None:
    glyph = font["glyf"][name]
    for component in getattr(glyph, "components", ()):
        component.flags &= ~USE_MY_METRICS
        if component.glyphName != base and hasattr(component, "x"):
            component.x += shift
    glyph.recalcBounds(font["glyf"])
    font["hmtx"][name] = font["hmtx"][name][0] + gain, glyph.xMin


def _move_anchors(font: TTFont, names: set[str], shift: int) -> None:
    """So that a combining mark stays over the stem."""
    lookups = font["GPOS"].table.LookupList if "GPOS" in font else None
    for lookup in lookups.Lookup if lookups else ():
        for table in (one.ExtSubTable if lookup.LookupType == EXTENSION else one for one in lookup.SubTable):
            if table.LookupType == MARK_TO_BASE:
                for glyph, record in zip(table.BaseCoverage.glyphs, table.BaseArray.BaseRecord, strict=True):
                    for anchor in filter(None, record.BaseAnchor if glyph in names else ()):
                        anchor.XCoordinate += shift
