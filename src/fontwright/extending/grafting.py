"""New glyphs in a font file. They go after its own, which keep their numbers and their bytes."""

from collections.abc import Mapping
from typing import Any

from fontTools.misc.arrayTools import intRect
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables.O_S_2f_2 import calcCodePageRanges, intersectUnicodeRanges

from fontwright.errors import FontwrightError
from fontwright.extending.additions import Additions
from fontwright.extending.original import Original
from fontwright.fontfile.design import glyph_name
from fontwright.glyphs.outline import Glyph, decomposed

MOST_GLYPHS = 0xFFFF
CURVE_ERROR = 0.0006  # of the em, between a cubic and the quadratics that stand for it
SIZED_BY_GLYPHS = ("glyf", "CFF ", "hmtx", "vmtx", "post", "cmap", "hdmx", "LTSH", "kern", "GPOS")
WIDE_CMAP_FORMATS = (4, 12)

IntBox = tuple[int, int, int, int]


def graft(font: TTFont, original: Original, added: Additions) -> dict[str, str]:
    """Add the glyphs and map the characters. Gives the glyph name for each key of `added.glyphs`."""
    order, mapped = list(font.getGlyphOrder()), font.getBestCmap()
    for tag in SIZED_BY_GLYPHS:  # read while the number of glyphs is still the one that they were written for
        font.get(tag)
    subtables = [table for table in font["cmap"].tables if table.isUnicode() and table.format in WIDE_CMAP_FORMATS]
    if not subtables:
        raise FontwrightError("The font has no Unicode character map that can take more letters.")
    if len(order) + len(added.new) > MOST_GLYPHS:
        raise FontwrightError(f"The font has no room for {len(added.new)} more glyphs.")
    names = {key: mapped[ord(key)] for key in added.glyphs if key not in added.new}
    # The parts come first, since a composite is measured by them. CFF has no composites, and so needs no parts.
    keys = [key for key in added.new if "glyf" in font or (len(key) == 1 and key in added.characters)]
    keys.sort(key=lambda key: bool(added.glyphs[key].components))
    taken = set(order)
    for key in keys:
        names[key] = glyph_name(key)
        while names[key] in taken:
            names[key] += ".1"
    font.setGlyphOrder([*order, *(names[key] for key in keys)])

    for key in keys:
        advance = max(round(original.scale * added.glyphs[key].advance), 0)
        write = _write_truetype if "glyf" in font else _write_cff
        _record(font, names[key], advance, write(font, original, added.glyphs, key, names, advance), names["H"])
    font["maxp"].numGlyphs = len(order) + len(keys)
    if font["post"].formatType == 1:
        font["post"].formatType, font["post"].extraNames, font["post"].mapping = 2.0, [], {}
    for table in subtables:
        table.cmap = table.cmap | {ord(character): names[character] for character in added.characters}
    _declare_ranges(font, set(mapped), set(map(ord, added.characters)))
    return names


def _draw(glyph: Glyph, original: Original, pen: Any) -> None:
    for contour in glyph.contours:
        contour.mapped(original.restored).draw(pen)


def _write_truetype(
    font: TTFont, original: Original, glyphs: Mapping[str, Glyph], key: str, names: Mapping[str, str], advance: int
) -> IntBox | None:
    """As a composite where it can be: the font's own letter then keeps its hints under a new accent."""
    glyf, glyph, pen = font["glyf"], glyphs[key], TTGlyphPen(font["glyf"])
    if glyph.components and all(_stands_as_drawn(font, names[part]) for part, _ in glyph.components):
        for part, at in glyph.components:
            offset = original.scale * (at + original.shear * at.imag)
            pen.addComponent(names[part], (1, 0, 0, 1, round(offset.real), round(offset.imag)))
    else:
        error = CURVE_ERROR * font["head"].unitsPerEm
        _draw(decomposed(glyph, glyphs), original, Cu2QuPen(pen, error, reverse_direction=True))
    record = glyf.glyphs[names[key]] = pen.glyph(dropImpliedOnCurves=True)
    if not record.numberOfContours:
        return None
    record.recalcBounds(glyf)
    limits = font["maxp"]
    if record.isComposite():
        points, contours, depth = record.getCompositeMaxpValues(glyf)
        _raise(limits, maxCompositePoints=points, maxCompositeContours=contours, maxComponentDepth=depth)
        _raise(limits, maxComponentElements=len(record.components))
    else:
        _raise(limits, maxPoints=len(record.coordinates), maxContours=record.numberOfContours)
    return record.xMin, record.yMin, record.xMax, record.yMax


def _stands_as_drawn(font: TTFont, name: str) -> bool:
    """A glyph is shifted to its left bearing when it is shown alone, but not as a component."""
    return bool(getattr(font["glyf"][name], "xMin", None) == font["hmtx"][name][1])


def _write_cff(
    font: TTFont, original: Original, glyphs: Mapping[str, Glyph], key: str, names: Mapping[str, str], advance: int
) -> IntBox | None:
    top = font["CFF "].cff.topDictIndex[0]
    if hasattr(top, "ROS"):
        raise FontwrightError("The font is CID-keyed, as East Asian fonts are, and cannot take glyphs with names.")
    pen, bounds = T2CharStringPen(advance - top.Private.nominalWidthX, None), BoundsPen(None)
    _draw(decomposed(glyphs[key], glyphs), original, pen)
    program = pen.getCharString(top.Private, top.GlobalSubrs)
    strings = top.CharStrings
    strings.charStringsIndex.append(program)
    strings.charStrings[names[key]] = len(strings.charStringsIndex) - 1
    top.charset = font.getGlyphOrder()
    program.draw(bounds)
    if bounds.bounds is None:
        return None
    box: IntBox = intRect(bounds.bounds)
    top.FontBBox = [*map(min, top.FontBBox[:2], box[:2]), *map(max, top.FontBBox[2:], box[2:])]
    return box


def _record(font: TTFont, name: str, advance: int, box: IntBox | None, usual: str) -> None:
    """Enter the glyph in the tables that have a row for each, and widen the font's extremes to hold it."""
    left, bottom, right, top = box or (0, 0, 0, 0)
    font["hmtx"][name] = advance, left
    head, hhea = font["head"], font["hhea"]
    head.xMin, head.yMin = min(head.xMin, left), min(head.yMin, bottom)
    _raise(head, xMax=right, yMax=top)
    _raise(hhea, advanceWidthMax=advance, xMaxExtent=right)
    hhea.minLeftSideBearing = min(hhea.minLeftSideBearing, left)
    hhea.minRightSideBearing = min(hhea.minRightSideBearing, advance - right)
    if "vmtx" in font:
        height, above = font["vmtx"][usual]
        bounds = BoundsPen(glyphs := font.getGlyphSet())
        glyphs[usual].draw(bounds)
        font["vmtx"][name] = height, above + round(bounds.bounds[3]) - top
    if "LTSH" in font:
        font["LTSH"].yPels[name] = 1  # it scales linearly at every size
    if "hdmx" in font:
        sizes = font["hdmx"].hdmx
        for size in sizes:
            sizes[size] = {**sizes[size], name: min(round(advance * size / head.unitsPerEm), 0xFF)}


def _raise(table: Any, **least: int) -> None:
    for field, value in least.items():
        setattr(table, field, max(getattr(table, field), value))


def _declare_ranges(font: TTFont, own: set[int], added: set[int]) -> None:
    """Word takes a letter from another font unless this one declares its range and code page."""
    if os2 := font.get("OS/2"):
        os2.setUnicodeRanges(os2.getUnicodeRanges() | intersectUnicodeRanges(added))
        if os2.version > 0:
            os2.setCodePageRanges(os2.getCodePageRanges() | calcCodePageRanges(own | added))
