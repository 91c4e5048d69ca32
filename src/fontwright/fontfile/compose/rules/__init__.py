"""The rule for each glyph that is not drawn."""

from dataclasses import replace

from fontwright.fontfile.compose.edits import fitted
from fontwright.fontfile.compose.ink import Ink
from fontwright.fontfile.compose.rules import accented, figures, letters, ligatures, marks, pixels, signs, written
from fontwright.fontfile.compose.workshop import MissingPartError, Workshop
from fontwright.glyphs.outline import Glyph
from fontwright.glyphs.repertoire import is_mark

RULES = accented.RULES | marks.RULES | letters.RULES | ligatures.RULES | figures.RULES | signs.RULES | written.RULES
REWORKED = {*marks.RULES, *"0123456789"}  # their rules look for a drawn glyph themselves
FULLEST_CELL = 0.94  # of a monospace font's advance


def make(shop: Workshop, key: str) -> Glyph:
    if key in shop.finished:
        return shop.drawn[key]
    if shop.italic and key in written.WRITTEN and shop.drawn_shape(key):
        glyph = written.in_italic(shop, key)
    elif key in shop.drawn and key not in REWORKED:
        glyph = shop.drawn[key]
    elif key not in RULES:
        raise MissingPartError(key)
    elif shop.pixel:
        glyph = pixels.on_grid(shop, key, pixels.RULES.get(key, RULES[key])(shop, key))
    else:
        glyph = RULES[key](shop, key)
    return _in_cell(shop, glyph, shop.pitch) if shop.pitch and not is_mark(key) else glyph


def _in_cell(shop: Workshop, glyph: Glyph, pitch: float) -> Glyph:
    """The glyph with a monospace font's advance: centred, and squeezed if it is too wide."""
    if abs(glyph.advance - pitch) < 1 or not (shape := shop.flattened(glyph)):
        return replace(glyph, advance=pitch)
    ink = Ink.of(shape)
    width = min(ink.width, FULLEST_CELL * pitch)
    return Glyph(pitch, fitted(shape, ink, ((pitch - width) / 2, ink.bottom, (pitch + width) / 2, ink.top)))
