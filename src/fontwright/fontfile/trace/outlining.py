"""A font's fields to its outlines: traced and aligned, or set on a grid of pixels."""

import numpy as np

from fontwright.errors import FontwrightError
from fontwright.fontfile.trace.align import align
from fontwright.fontfile.trace.trace import trace
from fontwright.glyphs.glyphset import BOTTOM, TOP, UNITS_PER_EM, WIDTH, GlyphSet, Pen
from fontwright.glyphs.outline import Outlines

MAX_EXTENT = 4 * UNITS_PER_EM
DECIMALS = 4


def outlines_of(drawn: GlyphSet, only: str | None = None, pixel: int = 0) -> Outlines:
    """All the glyphs, or at least those of `only`, which come out the same.

    `pixel` is the side of a pixel font's squares, if it was drawn to a grid.
    """
    _check(drawn)
    if drawn.pen is Pen.PIXEL:
        from fontwright.fontfile.trace.pixels import pixelate

        return Outlines(pixelate(drawn, pixel), drawn.word_space, drawn.slant, Pen.PIXEL)
    traced, pen = trace(drawn, only)
    aligned = traced if pen is Pen.FREE else align(traced, only)
    # Sums over all the glyphs at once differ in their last bits with `only`, which would decide how a half is rounded.
    glyphs = {key: glyph.mapped(lambda points: points.round(DECIMALS)) for key, glyph in aligned.items()}
    return Outlines(glyphs, drawn.word_space, drawn.slant, pen)


def _check(drawn: GlyphSet) -> None:
    for character, field, metrics in zip(drawn.characters, drawn.fields, drawn.metrics, strict=True):
        sized = np.abs(metrics).max() <= MAX_EXTENT and metrics[WIDTH] > 0 and metrics[TOP] > metrics[BOTTOM]
        if not (sized and np.isfinite(field).all()):
            raise FontwrightError(f"The glyph for “{character}” has no usable size or shape.")
