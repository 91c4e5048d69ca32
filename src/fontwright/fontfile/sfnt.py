"""A design as a TrueType, CFF or WOFF2 file."""

import io
import math

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables._g_l_y_f import OVERLAP_COMPOUND
from fontTools.ttLib.tables.DefaultTable import DefaultTable
from fontTools.ttLib.tables.O_S_2f_2 import Panose
from fontTools.ttLib.tables.ttProgram import Program

from fontwright.fontfile.design import COPYRIGHT, LICENCE, LICENCE_URL, Design, FontInfo
from fontwright.fontfile.gpos import pack_gpos
from fontwright.fontfile.outline import decomposed
from fontwright.glyphs.glyphset import UNITS_PER_EM

TIMESTAMP = 3_850_070_400  # 2026-01-01, in seconds from 1904: fixed, so that the same design gives the same bytes
QUADRATIC_ERROR = 1.0  # units
SMOOTH_AT_ALL_SIZES = {0xFFFF: 0x000F}
DROPOUT_CONTROL = ["PUSHW[]", "511", "SCANCTRL[]", "PUSHB[]", "4", "SCANTYPE[]"]
ITALIC, BOLD, REGULAR, USE_TYPO_METRICS = 0x01, 0x20, 0x40, 0x80


def compile_sfnt(design: Design, info: FontInfo, kind: str) -> bytes:
    """`kind` is ttf, otf or woff2."""
    builder = FontBuilder(UNITS_PER_EM, isTTF=kind != "otf")
    builder.setupGlyphOrder(list(design.glyphs))
    builder.setupCharacterMap({ord(character): name for character, name in design.characters.items()})
    left_edges = _setup_cff(builder, design, info) if kind == "otf" else _setup_glyf(builder, design)
    builder.setupHorizontalMetrics({name: (glyph.advance, left_edges[name]) for name, glyph in design.glyphs.items()})
    builder.setupHorizontalHeader(
        ascent=design.line.ascent,
        descent=-design.line.descent,
        caretSlopeRise=UNITS_PER_EM,
        caretSlopeRun=round(UNITS_PER_EM * math.tan(math.radians(design.slant))),
    )
    builder.updateHead(created=TIMESTAMP, modified=TIMESTAMP, macStyle=info.bold + 2 * info.italic, lowestRecPPEM=8)
    builder.setupNameTable(names(info), mac=False)
    _setup_os2(builder, design, info)
    builder.setupPost(
        keepGlyphNames=kind != "otf",
        italicAngle=-design.slant,
        isFixedPitch=int(design.monospace),
        underlinePosition=-100,
        underlineThickness=50,
    )
    if design.kerning:
        glyph_ids = {character: builder.font.getGlyphID(name) for character, name in design.characters.items()}
        builder.font["GPOS"] = DefaultTable("GPOS")
        builder.font["GPOS"].data = pack_gpos(design.kerning, glyph_ids)
    builder.font.flavor = "woff2" if kind == "woff2" else None
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()


def names(info: FontInfo) -> dict[str, str]:
    entries = {
        "copyright": COPYRIGHT,
        "familyName": info.family,
        "styleName": info.style,
        "uniqueFontIdentifier": f"1.000;{info.postscript_name}",
        "fullName": f"{info.family} {info.style}",
        "version": "Version 1.000",
        "psName": info.postscript_name,
        "description": info.description,
        "licenseDescription": LICENCE,
        "licenseInfoURL": LICENCE_URL,
    }
    return {name: text for name, text in entries.items() if text}


def _setup_glyf(builder: FontBuilder, design: Design) -> dict[str, int]:
    glyphs = {}
    for name, glyph in design.glyphs.items():
        pen = TTGlyphPen(design.glyphs)
        quadratic = Cu2QuPen(pen, QUADRATIC_ERROR)
        for contour in glyph.contours:
            contour.reversed().draw(quadratic)
        for part, offset in glyph.components:
            pen.addComponent(part, (1, 0, 0, 1, offset.real, offset.imag))
        glyphs[name] = pen.glyph()
        if glyph.components:
            glyphs[name].components[0].flags |= OVERLAP_COMPOUND
    builder.setupGlyf(glyphs)
    builder.font["gasp"], builder.font["prep"] = newTable("gasp"), newTable("prep")
    builder.font["gasp"].gaspRange = SMOOTH_AT_ALL_SIZES
    builder.font["prep"].program = Program()
    builder.font["prep"].program.fromAssembly(DROPOUT_CONTROL)
    builder.font["maxp"].maxStackElements = 1
    return {name: glyph.xMin for name, glyph in glyphs.items()}


def _setup_cff(builder: FontBuilder, design: Design, info: FontInfo) -> dict[str, int]:
    programs = {}
    for name, glyph in design.glyphs.items():
        pen = T2CharStringPen(glyph.advance, None)
        for contour in decomposed(glyph, design.glyphs).contours:
            contour.draw(pen)
        programs[name] = pen.getCharString()
    top = {"ItalicAngle": -design.slant, "isFixedPitch": design.monospace, "version": "1.000"}
    builder.setupCFF(info.postscript_name, top, programs, {})
    return {name: math.floor((program.calcBounds(None) or (0,))[0]) for name, program in programs.items()}


def _setup_os2(builder: FontBuilder, design: Design, info: FontInfo) -> None:
    builder.setupOS2(
        version=4,
        achVendID="NONE",
        fsType=0,
        fsSelection=USE_TYPO_METRICS | ((BOLD * info.bold | ITALIC * info.italic) or REGULAR),
        usWeightClass=700 if info.bold else 400,
        panose=Panose(bFamilyType=2, bProportion=9 if design.monospace else 0),
        sTypoAscender=design.line.ascent,
        sTypoDescender=-design.line.descent,
        sTypoLineGap=0,
        usWinAscent=design.line.ascent,
        usWinDescent=design.line.descent,
        sCapHeight=design.cap_height,
        sxHeight=design.x_height,
        ulCodePageRange1=1,  # Latin 1
        usMaxContext=2 if design.kerning else 0,
        usBreakChar=ord(" "),
        yStrikeoutPosition=round(0.6 * design.x_height),
        yStrikeoutSize=50,
        ySubscriptXSize=650,
        ySubscriptYSize=600,
        ySubscriptYOffset=75,
        ySuperscriptXSize=650,
        ySuperscriptYSize=600,
        ySuperscriptYOffset=350,
    )
