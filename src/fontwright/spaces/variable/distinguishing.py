"""Telling I, l and 1 apart in a font that was cut from someone else's file."""

import math
import string
import unicodedata

import pathops
import uharfbuzz as hb
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from fontwright.fontfile.compose.ink import Ink, middle
from fontwright.glyphs.glyphset import CAP_HEIGHT, SLANT_PIVOT
from fontwright.glyphs.outline import Glyph, rectangle
from fontwright.model.refining import with_distinct_il1
from fontwright.model.refining.gauging import GAUGED, can_gauge
from fontwright.sources.contours import real_outlines

LOOK_ALIKES = "Il1"
CURVE_ERROR = 1.0  # font units
LINING_HEIGHT = 0.85  # of the capitals; an old-style 1 is lower, and so differs as it is
STRUCK = {"ł": "l", "ƚ": "l", "ŀ": "l", "Ɨ": "I"}  # Unicode does not take these apart
FOOT_HEIGHT = 0.3  # of the x-height: above a serif or a tail, and below a slash
SAME_STEM = 0.03  # x-heights by which two stems may differ
MARK_TO_BASE, EXTENSION = 4, 9  # types of GPOS lookup
USE_MY_METRICS = 0x200  # on a component
OVERLAP_FLAG = 0x40  # on a glyph's first point


def distinguish(font: TTFont, source: hb.Font) -> None:
    """Redraw those of the three that need it, and the letters that are built on them. `source` is the same font."""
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
            kin = {glyph for code, glyph in glyph_of.items() if _base_of(chr(code)) == character} - {name}
            following = _release_other_composites(font, name, kin)
            pen = TTGlyphPen(None)
            back = (scale, 0, shear * scale, scale, -shear * SLANT_PIVOT * scale, 0)
            for contour in new.contours:
                contour.draw(TransformPen(Cu2QuPen(pen, CURVE_ERROR, reverse_direction=True), back))
            font["glyf"][name] = pen.glyph()
            whole = sorted(glyph for glyph in kin if font["glyf"][glyph].numberOfContours > 0)
            following += [glyph for glyph in whole if _graft(font, source, glyph, name, shift, character == "l")]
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


def _base_of(character: str) -> str:
    return STRUCK.get(character) or unicodedata.normalize("NFD", character)[0]


def _graft(font: TTFont, source: hb.Font, name: str, base: str, shift: int, new_foot: bool) -> bool:
    """Lay the redrawn `base` over the stem of a letter that is drawn whole. False if it has another stem."""
    letter, old, new = pathops.Path(), pathops.Path(), pathops.Path()
    for glyph, path in ((name, letter), (base, old)):
        source.draw_glyph_with_pen(font.getGlyphID(glyph), path.getPen())
    font["glyf"][base].draw(new.getPen(), font["glyf"])
    x_height = _height(source, "x")
    level, slack = FOOT_HEIGHT * x_height, SAME_STEM * x_height
    try:
        (left, right), (own_left, own_right) = (_span(path, level, level + 1) for path in (old, letter))
        if abs((own_right - own_left) - (right - left)) > slack:
            return False
        offset = round((own_left + own_right - left - right) / 2)
        if new_foot:
            bottom = old.bounds[1] - 1
            left, right = _span(old, bottom, level)
            foot = _box(left + offset - slack, bottom, right + offset + slack, level)
            letter = pathops.op(letter, foot, pathops.PathOp.DIFFERENCE)
        parts = letter.transform(translateX=shift), new.transform(translateX=offset)
        joined = pathops.op(*parts, pathops.PathOp.UNION, clockwise=True)
    except pathops.PathOpsError:
        return False
    joined.draw(Cu2QuPen(pen := TTGlyphPen(None), CURVE_ERROR))
    font["glyf"][name] = pen.glyph()
    return True


def _span(path: pathops.Path, low: float, high: float) -> tuple[float, float]:
    """Of the ink between two heights."""
    left, _, right, _ = path.bounds
    left, _, right, _ = pathops.op(path, _box(left - 1, low, right + 1, high), pathops.PathOp.INTERSECTION).bounds
    return left, right


def _box(left: float, bottom: float, right: float, top: float) -> pathops.Path:
    rectangle(left, bottom, right, top).draw((path := pathops.Path()).getPen())
    return path


def _release_other_composites(font: TTFont, name: str, kin: set[str]) -> list[str]:
    """Returns those of its `kin` that are composed of the glyph. Any other that uses it keeps its present shape."""
    glyphs = font["glyf"]
    following = []
    for user in [user for user in font.getGlyphOrder() if name in glyphs[user].getComponentNames(glyphs)]:
        if user in kin:
            following.append(user)
        else:
            points, ends, flags = glyphs[user].getCoordinates(glyphs)
            flags = bytearray(flag & ~OVERLAP_FLAG for flag in flags)  # each component may have had its own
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
