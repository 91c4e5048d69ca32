"""A real font's own curves: upright, without overlaps, and scaled so that H is `CAP_HEIGHT` tall."""

import math
import unicodedata
from string import digits

import numpy as np
import pathops
import uharfbuzz as hb

from fontwright.glyphs.glyphset import CAP_HEIGHT, SLANT_PIVOT, Pen
from fontwright.glyphs.outline import Glyph, Outlines
from fontwright.glyphs.outlined import CYRILLIC, GREEK, OLD_STYLE, OUTLINED
from fontwright.glyphs.paths import contours_of
from fontwright.sources.extract import MAX_GLYPH_EXTENT, USUAL_WORD_SPACE, measure_slant

MAX_POINTS = 700  # of a glyph; one with more is a texture
OLD_STYLE_DEPTH = -70.0  # units that an old-style 9 reaches at least
# A font's own combining marks are often missing or drawn for capitals, so most are cut from a letter.
CARRIERS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308", "èéêñēăżö", strict=True))
CARRIERS |= dict(zip("\u0309\u030a\u030b\u030c\u0326", "ẻåőěș", strict=True)) | {"\u0306.cyr": "й"}
ATTACHED = {"\u0327": "¸", "\u0328": "˛\u0328"}  # these touch their letter, so they come from a glyph of their own


def real_outlines(font: hb.Font, keys: tuple[str, ...] = OUTLINED, most_points: int = MAX_POINTS) -> Outlines:
    """Those of the keys that the font has. It must have Latin capitals. Figures are lining where it has such."""
    height = font.get_glyph_extents(font.get_nominal_glyph(ord("H"))).y_bearing
    scale, slant = CAP_HEIGHT / height, measure_slant(font)
    shear = math.tan(math.radians(slant))
    upright = (scale, 0.0, -shear * scale, scale, shear * SLANT_PIVOT, 0.0)

    def drawn(glyph: int | None) -> Glyph | None:
        path = pathops.Path()
        if glyph:
            font.draw_glyph_with_pen(glyph, path.getPen())
        if not 0 < len(path.points) <= most_points or scale * np.abs(path.bounds).max() > MAX_GLYPH_EXTENT:
            return None
        try:
            path.simplify()
        except pathops.PathOpsError:
            return None
        contours = tuple(contours_of(path.transform(*upright)))
        return Glyph(scale * font.get_glyph_h_advance(glyph), contours) if contours else None

    def letter(character: str) -> Glyph | None:
        return drawn(font.get_nominal_glyph(ord(character)))

    figures, foreign = _figures(font, scale), _foreign_letters(font)
    glyphs: dict[str, Glyph | None] = {}
    for key in keys:
        if key[0] in digits:
            glyphs[key] = drawn(figures.get(key))
        elif key in CARRIERS:
            glyphs[key] = _mark(letter(CARRIERS[key]), letter(unicodedata.normalize("NFD", CARRIERS[key])[0]))
        elif key in ATTACHED:
            mark = next(filter(None, map(letter, ATTACHED[key])), None)
            glyphs[key] = mark and _about(mark, mark)
        elif key not in foreign:
            glyphs[key] = letter(key)
    space = font.get_nominal_glyph(ord(" "))
    word_space = scale * font.get_glyph_h_advance(space) if space else USUAL_WORD_SPACE
    return Outlines({key: glyph for key, glyph in glyphs.items() if glyph}, word_space, slant, Pen.RULED)


def _figures(font: hb.Font, scale: float) -> dict[str, int]:
    """The glyph of each lining and old-style figure, told apart by their shapes, since either may be the default."""
    found: dict[str, int] = {}
    for features in ({}, {"lnum": True}, {"onum": True}):
        buffer = hb.Buffer()
        buffer.add_str(digits)
        buffer.guess_segment_properties()
        hb.shape(font, buffer, features)
        if len(glyphs := [info.codepoint for info in buffer.glyph_infos]) == len(digits) and all(glyphs):
            nine = font.get_glyph_extents(glyphs[-1])
            suffix = OLD_STYLE * (scale * (nine.y_bearing + nine.height) < OLD_STYLE_DEPTH)
            found = {figure + suffix: glyph for figure, glyph in zip(digits, glyphs, strict=True)} | found
    return found


def _foreign_letters(font: hb.Font) -> set[str]:
    """Letters that are not in the font's style: a lone mathematical π, or the full-width ones of an East Asian font."""

    def advances(characters: str) -> set[int]:
        glyphs = [font.get_nominal_glyph(ord(character)) for character in characters]
        return set(map(font.get_glyph_h_advance, glyphs)) if all(glyphs) else set()

    fewest = min(len(advances("im")), 2)
    samples = {GREEK: "ιλω", CYRILLIC: "гбж"}
    return {letter for script, sample in samples.items() if len(advances(sample)) < fewest for letter in script}


def _mark(accented: Glyph | None, base: Glyph | None) -> Glyph | None:
    """The contours that stand clear of the base."""
    if not accented or not base:
        return None
    _, bottom, _, top = base.box()
    clear = [c for c in accented.contours if c.starts.imag.min() > top or c.starts.imag.max() < bottom]
    return _about(Glyph(0, tuple(clear)), base) if clear else None


def _about(mark: Glyph, base: Glyph) -> Glyph:
    left, _, right, _ = base.box()
    return mark.mapped(lambda points: points - (left + right) / 2, advance=0)
