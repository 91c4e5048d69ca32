"""A design as a TrueType, CFF or WOFF2 file."""

import io
import math

from fontTools.fontBuilder import FontBuilder
from fontTools.misc.arrayTools import intRect
from fontTools.ttLib import newTable
from fontTools.ttLib.tables._g_l_y_f import Glyph as TrueTypeGlyph
from fontTools.ttLib.tables.DefaultTable import DefaultTable
from fontTools.ttLib.tables.O_S_2f_2 import Panose

from fontwright.fontfile.design import Design
from fontwright.fontfile.glyf import pack_glyphs
from fontwright.fontfile.gpos import pack_gpos
from fontwright.fontfile.info import FontInfo
from fontwright.fontfile.smoothing import add_smoothing
from fontwright.glyphs.glyphset import UNITS_PER_EM, Box
from fontwright.glyphs.outline import decomposed

TIMESTAMP = 3_850_070_400  # 2026-01-01, in seconds from 1904: fixed, so that the same design gives the same bytes
ELIDABLE = 0x02
ITALIC, BOLD, REGULAR, USE_TYPO_METRICS = 0x01, 0x20, 0x40, 0x80


def compile_sfnt(design: Design, info: FontInfo, kind: str) -> bytes:
    """`kind` is ttf, otf or woff2."""
    builder = FontBuilder(UNITS_PER_EM, isTTF=kind != "otf")
    builder.setupGlyphOrder(list(design.glyphs))
    builder.setupCharacterMap({ord(character): name for character, name in design.characters.items()})
    boxes = _setup_cff(builder, design, info) if kind == "otf" else _setup_glyf(builder, design)
    builder.setupHorizontalMetrics(
        {name: (glyph.advance, boxes.get(name, (0,))[0]) for name, glyph in design.glyphs.items()}
    )
    lefts, bottoms, rights, tops = zip(*boxes.values(), strict=True)
    # Recalculating repacks each glyph. A TTF is spared that; FreeType opens a WOFF2 only with fontTools' packing.
    builder.font.recalcBBoxes = kind != "ttf"
    builder.updateHead(xMin=min(lefts), yMin=min(bottoms), xMax=max(rights), yMax=max(tops))
    builder.setupHorizontalHeader(
        advanceWidthMax=max(glyph.advance for glyph in design.glyphs.values()),
        minLeftSideBearing=min(lefts),
        minRightSideBearing=min(design.glyphs[name].advance - box[2] for name, box in boxes.items()),
        xMaxExtent=max(rights),
        ascent=design.line.ascent,
        descent=-design.line.descent,
        caretSlopeRise=UNITS_PER_EM,
        caretSlopeRun=round(UNITS_PER_EM * math.tan(math.radians(-design.italic_angle(info)))),
    )
    builder.updateHead(created=TIMESTAMP, modified=TIMESTAMP, macStyle=info.bold + 2 * info.italic, lowestRecPPEM=8)
    builder.setupNameTable(names(info), mac=False)
    _setup_os2(builder, design, info)
    builder.setupPost(
        keepGlyphNames=kind != "otf",
        italicAngle=design.italic_angle(info),
        isFixedPitch=int(design.monospace),
        underlinePosition=-100,
        underlineThickness=50,
    )
    if design.kerning:
        glyph_ids = {character: builder.font.getGlyphID(name) for character, name in design.characters.items()}
        builder.font["GPOS"] = DefaultTable("GPOS")
        builder.font["GPOS"].data = pack_gpos(design.kerning, glyph_ids)
    if design.in_family:
        _setup_stat(builder, info)
    builder.font.flavor = "woff2" if kind == "woff2" else None
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()


def names(info: FontInfo) -> dict[str, str]:
    entries = {
        "copyright": info.copyright,
        "familyName": info.family,
        "styleName": info.style,
        "uniqueFontIdentifier": f"1.000;{info.postscript_name}",
        "fullName": f"{info.family} {info.style}",
        "version": "Version 1.000",
        "psName": info.postscript_name,
        "description": info.description,
        "licenseDescription": info.licence,
        "licenseInfoURL": info.licence_url,
    }
    return {name: text for name, text in entries.items() if text}


def _setup_glyf(builder: FontBuilder, design: Design) -> dict[str, Box]:
    records = pack_glyphs(design.glyphs)
    glyf = builder.font["glyf"] = newTable("glyf")
    glyf.glyphs, glyf.glyphOrder = {name: TrueTypeGlyph(record.data) for name, record in records.items()}, list(records)
    builder.font["loca"] = newTable("loca")
    composites = [record for name, record in records.items() if design.glyphs[name].components]
    simple = [record for name, record in records.items() if not design.glyphs[name].components]
    limits = builder.font["maxp"]
    limits.maxPoints, limits.maxContours = max(r.points for r in simple), max(r.contours for r in simple)
    limits.maxCompositePoints = max((record.points for record in composites), default=0)
    limits.maxCompositeContours = max((record.contours for record in composites), default=0)
    limits.maxComponentElements = max(len(glyph.components) for glyph in design.glyphs.values())
    limits.maxComponentDepth = int(bool(composites))
    add_smoothing(builder.font)
    return {name: record.box for name, record in records.items() if record.data}


def _setup_cff(builder: FontBuilder, design: Design, info: FontInfo) -> dict[str, Box]:
    from fontTools.pens.t2CharStringPen import T2CharStringPen

    programs = {}
    for name, glyph in design.glyphs.items():
        pen = T2CharStringPen(glyph.advance, None)
        for contour in decomposed(glyph, design.glyphs).contours:
            contour.draw(pen)
        programs[name] = pen.getCharString()
    top = {"ItalicAngle": design.italic_angle(info), "isFixedPitch": design.monospace, "version": "1.000"}
    top |= {"FullName": info.postscript_name}  # without it, LibreOffice embeds the font in a PDF as “DummyName”
    builder.setupCFF(info.postscript_name, top, programs, {})
    boxes = {name: program.calcBounds(None) for name, program in programs.items()}
    return {name: intRect(box) for name, box in boxes.items() if box}


def _setup_stat(builder: FontBuilder, info: FontInfo) -> None:
    from fontTools.otlLib.builder import buildStatTable

    regular = {"value": 400, "name": "Regular", "flags": ELIDABLE, "linkedValue": 700}
    roman = {"value": 0, "name": "Roman", "flags": ELIDABLE, "linkedValue": 1}
    axes = [
        {"tag": "wght", "name": "Weight", "values": [{"value": 700, "name": "Bold"} if info.bold else regular]},
        {"tag": "ital", "name": "Italic", "values": [{"value": 1, "name": "Italic"} if info.italic else roman]},
    ]
    buildStatTable(builder.font, axes, macNames=False)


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
        sCapHeight=max(0, design.cap_height),
        sxHeight=max(0, design.x_height),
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
