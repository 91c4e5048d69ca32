"""Cutting a static font from a variable one."""

from collections.abc import Mapping, Set

import uharfbuzz as hb
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont, newTable

from fontwright.errors import FontwrightError
from fontwright.fontfile import FontInfo
from fontwright.fontfile.formats.editing import editable, saved
from fontwright.fontfile.formats.smoothing import add_smoothing
from fontwright.sources.source import open_font
from fontwright.spaces.sizing import set_x_height, x_height
from fontwright.spaces.variable.distinguishing import CURVE_ERROR, OVERLAP_FLAG, distinguish

# Latin, Greek, Cyrillic, punctuation and symbols. Letter spacing would tear the joining scripts apart.
KEPT_CODE_POINTS = (range(0x20, 0x530), range(0x1D00, 0x2C00))
# A ligature keeps its own spacing while the letters about it move.
LIGATURE_FEATURES = (b"liga", b"clig", b"dlig", b"hlig")
DROPPED_TABLES = (b"STAT", b"BASE", b"DSIG", b"meta", b"VORG")
LEGAL_NAME_IDS = (0, 7, 8, 9, 11, 12, 13, 14)  # copyright, trademark, makers, licence
FIRST_FEATURE_NAME_ID = 256
WORD_SPACES = (0x20, 0xA0)
REGULAR_WEIGHT, NORMAL_WIDTH = 400, 5
STYLE_BITS, REGULAR_BIT = 0b10_0110_0001, 0b100_0000  # of OS/2 fsSelection


def reduce_font(sfnt: bytes) -> bytes:
    """The variable font less what no instance will hold, so that it is small to store and quick to cut."""
    return _subset(sfnt, {})


def cut_instance(
    sfnt: bytes,
    location: Mapping[str, float],
    letter_spacing: float,
    word_spacing: float,
    info: FontInfo,
    distinct: bool = False,
    only: Set[str] | None = None,
) -> bytes:
    """The Regular of a new family, at the standard x-height. Both spacings are added widths, in x-heights."""
    static = _subset(sfnt, location, only)
    height = x_height(static)
    font = editable(static)
    if "CFF2" in font:
        _redraw_as_truetype(font, open_font(static))
    if distinct:
        distinguish(font, open_font(static))
    units = height * font["head"].unitsPerEm
    add_spacing(font, round(letter_spacing * units), round(word_spacing * units))
    set_x_height(font, height)
    unclip(font, open_font(static))
    add_smoothing(font)
    _rename(font, info)
    return saved(font)


def _subset(sfnt: bytes, location: Mapping[str, float], only: Set[str] | None = None) -> bytes:
    face = hb.Face(sfnt)
    request = hb.SubsetInput()
    for block in KEPT_CODE_POINTS:
        request.unicode_set.add_range(block[0], block[-1])
    if only:
        request.unicode_set.intersection_update(hb.Set(map(ord, only)))
    request.layout_feature_tag_set.clear()
    request.layout_feature_tag_set.invert()  # all, where HarfBuzz would keep only those that are on by default
    request.layout_feature_tag_set.difference_update(hb.Set(map(int.from_bytes, LIGATURE_FEATURES)))
    request.drop_table_tag_set.update(hb.Set(map(int.from_bytes, DROPPED_TABLES)))
    request.name_id_set.update(hb.Set(LEGAL_NAME_IDS))
    request.flags = hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.NOTDEF_OUTLINE
    if location:
        request.flags |= hb.SubsetFlags.SET_OVERLAPS_FLAG
    for tag, value in location.items():
        request.pin_axis_location(face, tag, value)
    try:
        return bytes(hb.subset(face, request).blob.data)
    except RuntimeError as error:
        raise FontwrightError("No static font can be cut from this variable font: it may be damaged.") from error


def _redraw_as_truetype(font: TTFont, outlines: hb.Font) -> None:
    """Few systems install a CFF2 font, and HarfBuzz's conversion to CFF overruns the argument stack."""
    glyphs = {}
    for index, name in enumerate(font.getGlyphOrder()):
        pen = TTGlyphPen(None)
        outlines.draw_glyph_with_pen(index, Cu2QuPen(pen, CURVE_ERROR, reverse_direction=True))
        glyph = glyphs[name] = pen.glyph()
        glyph.recalcBounds(None)
        font["hmtx"][name] = font["hmtx"][name][0], glyph.xMin
        if glyph.numberOfContours:
            glyph.flags[0] |= OVERLAP_FLAG
    del font["CFF2"]
    font.sfntVersion, font.recalcBBoxes = "\0\1\0\0", True
    font["glyf"] = newTable("glyf")  # tells the builder which kind of font it has
    builder = FontBuilder(font=font)
    builder.setupGlyf(glyphs)
    builder.setupMaxp()


def add_spacing(font: TTFont, letter: int, word: int) -> None:
    glyph_of = font.getBestCmap()
    spaces = {glyph_of.get(code) for code in WORD_SPACES}
    metrics = font["hmtx"].metrics
    for name, (advance, left_bearing) in metrics.items():
        if advance:
            metrics[name] = max(1, advance + letter + (word if name in spaces else 0)), left_bearing
    font["hhea"].advanceWidthMax = max(advance for advance, _ in metrics.values())
    font["hhea"].minRightSideBearing += letter
    font["OS/2"].recalcAvgCharWidth(font)
    if word:
        font["post"].isFixedPitch = 0


def unclip(font: TTFont, outlines: hb.Font) -> None:
    """Windows cuts off what passes its ascent and descent, which were set for the source's default instance."""
    boxes = [box for glyph in range(outlines.face.glyph_count) if (box := outlines.get_glyph_extents(glyph))]
    os2 = font["OS/2"]
    os2.usWinAscent = max(os2.usWinAscent, *(box.y_bearing for box in boxes))
    os2.usWinDescent = max(os2.usWinDescent, *(-box.y_bearing - box.height for box in boxes))


def _rename(font: TTFont, info: FontInfo) -> None:
    postscript = info.postscript_name
    unique = f"{postscript};{info.description}"  # systems cache a font by this name, so each point has its own
    names = {name_id: font["name"].getDebugName(name_id) for name_id in LEGAL_NAME_IDS}
    names |= {1: info.family, 2: "Regular", 3: unique, 4: info.full_name, 5: "Version 1.000", 6: postscript}
    names[10] = info.description
    table = font["name"]
    table.names = [record for record in table.names if record.nameID >= FIRST_FEATURE_NAME_ID]
    for name_id, text in names.items():
        if text:
            table.setName(text, name_id, 3, 1, 0x409)
    font["head"].fontRevision, font["head"].macStyle = 1.0, 0
    os2 = font["OS/2"]
    os2.usWeightClass, os2.usWidthClass = REGULAR_WEIGHT, NORMAL_WIDTH
    os2.fsSelection = os2.fsSelection & ~STYLE_BITS | REGULAR_BIT
