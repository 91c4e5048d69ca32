"""Tracking, for a bold or narrow cut whose serifs would touch."""

from fontwright.glyphs.outline import Glyph
from fontwright.glyphs.repertoire import is_mark

LEAST_WHITE = 32.0  # units between the feet of two letters
FOOT_HEIGHT = 60.0  # units


def kept_apart(glyphs: dict[str, Glyph]) -> dict[str, Glyph]:
    """The letter h shows how far the feet reach."""
    if "h" not in glyphs:
        return glyphs
    ink = glyphs["h"].samples(4)
    feet = ink.real[ink.imag < FOOT_HEIGHT]
    if (half := round((LEAST_WHITE - glyphs["h"].advance + feet.max() - feet.min()) / 2)) <= 0:
        return glyphs
    return {key: glyph if is_mark(key) else tracked(glyph, 2 * half) for key, glyph in glyphs.items()}


def tracked(glyph: Glyph, tracking: float) -> Glyph:
    return glyph.mapped(lambda points: points + tracking / 2, glyph.advance + tracking)
