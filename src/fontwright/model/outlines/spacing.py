"""White added beside glyphs: to track a font, to part its serifs, or to fill a pitch."""

from dataclasses import replace

from fontwright.glyphs.outline import Glyph
from fontwright.glyphs.repertoire import is_mark

LEAST_WHITE = 32.0  # units between the feet of two letters
FOOT_HEIGHT = 60.0  # units


def kept_apart(glyphs: dict[str, Glyph]) -> dict[str, Glyph]:
    """Tracked, if the serifs of a bold or narrow cut would touch. The letter h shows how far the feet reach."""
    if "h" not in glyphs:
        return glyphs
    ink = glyphs["h"].samples(4)
    feet = ink.real[ink.imag < FOOT_HEIGHT]
    if (half := round((LEAST_WHITE - glyphs["h"].advance + feet.max() - feet.min()) / 2)) <= 0:
        return glyphs
    return all_tracked(glyphs, 2 * half)


def all_tracked(glyphs: dict[str, Glyph], tracking: float, pixel: float = 0) -> dict[str, Glyph]:
    return {key: glyph if is_mark(key) else tracked(glyph, tracking, pixel) for key, glyph in glyphs.items()}


def tracked(glyph: Glyph, tracking: float, pixel: float = 0) -> Glyph:
    """Half goes on each side. A pixel font's ink moves by whole pixels, and an odd one goes on the right."""
    left = round(tracking / pixel) // 2 * pixel if pixel else tracking / 2
    return glyph.mapped(lambda points: points + left, glyph.advance + tracking)


def in_pitch(glyph: Glyph, pitch: float, pixel: float = 0) -> Glyph:
    return replace(tracked(glyph, pitch - glyph.advance, pixel), advance=pitch)


def in_cell(glyph: Glyph, pitch: int) -> Glyph:
    """In the middle of it, and squeezed if it is wider."""
    squeeze = min(1, pitch / glyph.advance)
    return glyph.mapped(
        lambda points: pitch / 2 + squeeze * (points.real - glyph.advance / 2) + 1j * points.imag, pitch
    )
