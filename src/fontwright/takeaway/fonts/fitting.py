"""Putting a layout into a font, and the names and tables by which an e-reader links its styles."""

import hashlib

import uharfbuzz as hb
from fontTools.ttLib import TTFont

from fontwright.fontfile import FontInfo, grading
from fontwright.fontfile.formats import sfnt as selection
from fontwright.fontfile.formats.editing import editable, saved
from fontwright.fontfile.formats.legacy_kerning import MOST_LEGACY_PAIRS, character_use, set_legacy_pairs
from fontwright.fontfile.formats.metadata import LATIN_TEXT, VERSION, WINDOWS_ENGLISH
from fontwright.reading.setting.layout import Layout
from fontwright.sources.source import open_font
from fontwright.spaces.variable.instance import LIGATURE_FEATURES, STYLE_BITS, add_spacing, unclip

PANOSE_BOOK, PANOSE_BOLD = 5, 8
PANOSE_UPRIGHT, PANOSE_OBLIQUE = 2, 9
PANOSE_MONOSPACED = 9
TYPO_METRICS_SINCE = 4  # the version of OS/2
LINE_MIDDLE = 0.33  # em above the baseline, about as in Arial and Times
KERNED_FROM_USE = 0.1  # see `character_use`


def fitted(sfnt: bytes, info: FontInfo, layout: Layout) -> TTFont:
    """A style that has the layout's spacing, of letters, words and lines, where nothing else is set."""
    font = editable(sfnt)
    em = font["head"].unitsPerEm
    letter, word = round(layout.letter_spacing * em), round(layout.word_spacing * em)
    add_spacing(font, letter, word)
    if letter and "GSUB" in font:  # as a browser does, and so as it was tested
        for record in font["GSUB"].table.FeatureList.FeatureRecord:
            if record.FeatureTag.encode() in LIGATURE_FEATURES:
                record.Feature.LookupListIndex = []
    unclip(font, open_font(sfnt))
    _set_line(font, round(layout.line_spacing * em))
    _name(font, info, hashlib.sha256(sfnt + repr(layout).encode()).hexdigest()[:12].upper())
    return font


def for_e_reader(sfnt: bytes, info: FontInfo, layout: Layout) -> bytes:
    """A Kobo kerns only by the old `kern` table."""
    font = fitted(sfnt, info, layout)
    if "kern" not in font and (pairs := _kerned_pairs(sfnt)):
        names = font.getGlyphOrder()
        set_legacy_pairs(font, {(names[first], names[second]): value for (first, second), value in pairs.items()})
    return saved(font)


def _set_line(font: TTFont, height: int) -> None:
    """Every style has its baseline at the same place, so that a bold word does not push its line apart."""
    header, os2 = font["hhea"], font["OS/2"]
    ascent = round(height / 2 + LINE_MIDDLE * font["head"].unitsPerEm)
    header.ascent = os2.sTypoAscender = ascent
    header.descent = os2.sTypoDescender = ascent - height
    header.lineGap = os2.sTypoLineGap = 0
    if os2.version >= 2:  # an earlier one lacks fields
        os2.version = max(os2.version, TYPO_METRICS_SINCE)
        os2.fsSelection |= selection.USE_TYPO_METRICS


def _name(font: TTFont, info: FontInfo, digest: str) -> None:
    """The copyright and licence stay as they are."""
    unique = f"{VERSION};{digest};{info.postscript_name}"
    for name_id, text in {1: info.family, 2: info.style, 3: unique, 4: info.full_name, 6: info.postscript_name}.items():
        font["name"].removeNames(nameID=name_id)
        font["name"].setName(text, name_id, *WINDOWS_ENGLISH)
    font["head"].macStyle = info.bold + 2 * info.italic
    os2 = font["OS/2"]
    os2.usWeightClass = grading.BOLD if info.bold else grading.REGULAR
    linked = selection.BOLD * info.bold | selection.ITALIC * info.italic
    os2.fsSelection = os2.fsSelection & ~STYLE_BITS | (linked or selection.REGULAR)
    # A Kobo goes by these, and sets a whole book in bold if they are wrong.
    os2.panose.bFamilyType = LATIN_TEXT
    os2.panose.bWeight = PANOSE_BOLD if info.bold else PANOSE_BOOK
    os2.panose.bLetterForm = PANOSE_OBLIQUE if info.italic else PANOSE_UPRIGHT
    if os2.panose.bProportion == PANOSE_MONOSPACED and not font["post"].isFixedPitch:
        os2.panose.bProportion = 0


def _kerned_pairs(sfnt: bytes) -> dict[tuple[int, int], int]:
    """By glyph id: the largest pairs of the commonest characters, as the font's own positioning kerns them."""
    font = open_font(sfnt)
    uses = {c: use for c in map(chr, sorted(font.face.unicodes)) if (use := character_use(c)) >= KERNED_FROM_USE}
    glyphs = {c: font.get_nominal_glyph(ord(c)) for c in uses if c.isprintable()}
    advances = {c: advance for c, glyph in glyphs.items() if (advance := font.get_glyph_h_advance(glyph))}
    features = dict.fromkeys(("calt", "ccmp", "locl", "rlig", *map(bytes.decode, LIGATURE_FEATURES)), False)
    ranked = []
    for first, advance in advances.items():
        buffer = hb.Buffer()
        buffer.add_str("".join(first + second for second in advances))
        buffer.guess_segment_properties()
        hb.shape(font, buffer, features)
        if len(places := buffer.glyph_positions) == 2 * len(advances):
            for second, place in zip(advances, places[::2], strict=True):
                if value := place.x_advance - advance:
                    ranked.append((uses[first] * uses[second] * abs(value), glyphs[first], glyphs[second], value))
    return {(first, second): value for _, first, second, value in sorted(ranked, reverse=True)[:MOST_LEGACY_PAIRS]}
