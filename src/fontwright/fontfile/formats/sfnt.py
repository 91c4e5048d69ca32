"""A design as a TrueType, CFF or WOFF2 file."""

import io
from collections.abc import Sequence

from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.arrayTools import intRect
from fontTools.otlLib.maxContextCalc import maxCtxFont
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables.O_S_2f_2 import Panose

from fontwright.fontfile.design import Design, glyph_name
from fontwright.fontfile.features import feature_text
from fontwright.fontfile.formats import metadata
from fontwright.fontfile.formats.legacy_kerning import setup_legacy_kerning
from fontwright.fontfile.formats.positioning import Vary, fixed, setup_positioning
from fontwright.fontfile.formats.stat import stat_text
from fontwright.fontfile.formats.truetype import setup_truetype
from fontwright.fontfile.info import FontInfo
from fontwright.fontfile.untangling import ONE_MASTER
from fontwright.glyphs.glyphset import UNITS_PER_EM, Floats

TIMESTAMP = 3_850_070_400  # 2026-01-01, in seconds from 1904: fixed, so that the same design gives the same bytes
ITALIC, BOLD, REGULAR, USE_TYPO_METRICS = 0x01, 0x20, 0x40, 0x80


def compile_sfnt(design: Design, info: FontInfo, format: str) -> bytes:
    """`format` is ttf, otf or woff2."""
    [font] = compile_masters([design], info, truetype=format != "otf")
    add_layout(font, [design], info)
    if format == "ttf" and design.kerning:  # browsers have no use for it, and a CFF font may not have it
        setup_legacy_kerning(font, design.kerning)
    return file_of(font, format)


def compile_masters(
    designs: Sequence[Design], info: FontInfo, truetype: bool = True, blends: Floats = ONE_MASTER
) -> list[TTFont]:
    """Fonts with no features yet, that differ only in their numbers, and so can be merged."""
    builders = [FontBuilder(UNITS_PER_EM, isTTF=truetype) for _ in designs]
    for builder, design in zip(builders, designs, strict=True):
        builder.setupGlyphOrder(list(map(glyph_name, design.glyphs)))
        builder.setupCharacterMap({ord(character): glyph_name(key) for character, key in design.characters.items()})
    if truetype:
        setup_truetype(builders, [design.glyphs for design in designs], blends)
    for builder, design in zip(builders, designs, strict=True):
        if not truetype:
            from fontwright.fontfile.formats.cff import setup_cff

            setup_cff(builder, design, info)
        _setup_metrics(builder, design, info)
        builder.setupNameTable(metadata.names(design, info), mac=False)
        _setup_os2(builder, design, info)
        builder.font["meta"] = newTable("meta")
        builder.font["meta"].data = dict.fromkeys(("dlng", "slng"), ",".join(metadata.scripts(design)))
    return [builder.font for builder in builders]


def add_layout(font: TTFont, masters: Sequence[Design], info: FontInfo, vary: Vary = fixed) -> None:
    addOpenTypeFeaturesFromString(font, all_features(masters[0], info), tables=["GSUB", "GDEF", "STAT"])
    setup_positioning(font, masters, vary)
    font["OS/2"].usMaxContext = maxCtxFont(font)


def all_features(design: Design, info: FontInfo) -> str:
    """The substitutions, and for a style of a family, the table that gives its place."""
    text = feature_text(design.glyphs, design.monospace)
    return f"{text}\n{stat_text(design.weights, design.has_widths, info.italic)}" if design.weights else text


def file_of(font: TTFont, format: str) -> bytes:
    font.flavor = "woff2" if format == "woff2" else None
    font["name"].removeNames(platformID=1)  # those for the classic Mac OS
    file = io.BytesIO()
    font.save(file, reorderTables=False)
    return file.getvalue()


def _setup_metrics(builder: FontBuilder, design: Design, info: FontInfo) -> None:
    font = builder.font
    if builder.isTTF:
        lefts = {name: getattr(glyph, "xMin", 0) for name, glyph in font["glyf"].glyphs.items()}
    else:
        programs = font["CFF "].cff.topDictIndex[0].CharStrings
        lefts = {name: intRect(programs[name].calcBounds(None) or (0, 0, 0, 0))[0] for name in font.getGlyphOrder()}
    advances = {glyph_name(key): glyph.advance for key, glyph in design.glyphs.items()}
    builder.setupHorizontalMetrics({name: (advance, lefts[name]) for name, advance in advances.items()})
    builder.setupHorizontalHeader(**metadata.horizontal_header(design, info))
    builder.updateHead(
        created=TIMESTAMP,
        modified=TIMESTAMP,
        macStyle=info.bold + 2 * info.italic,
        lowestRecPPEM=metadata.SMALLEST_READABLE_SIZE,
    )
    builder.setupPost(
        keepGlyphNames=builder.isTTF,
        italicAngle=metadata.italic_angle(design, info),
        isFixedPitch=int(design.monospace),
        underlinePosition=metadata.UNDERLINE_POSITION,
        underlineThickness=metadata.UNDERLINE_THICKNESS,
    )
    if builder.isTTF:  # the glyphs' boxes are known, and saving would measure each again
        font["maxp"].recalc(font)
        font["hhea"].recalc(font)
        font.recalcBBoxes = False


def _setup_os2(builder: FontBuilder, design: Design, info: FontInfo) -> None:
    builder.setupOS2(
        version=4,
        achVendID=metadata.VENDOR,
        fsType=info.embedding,
        fsSelection=USE_TYPO_METRICS | ((BOLD * info.bold | ITALIC * info.italic) or REGULAR),
        panose=Panose(bFamilyType=metadata.LATIN_TEXT, bProportion=metadata.MONOSPACED * design.monospace),
        sCapHeight=max(0, design.cap_height),
        sxHeight=max(0, design.x_height),
        usBreakChar=ord(" "),
        **metadata.os2_numbers(design, info),
    )
    builder.font["OS/2"].recalcCodePageRanges(builder.font)
