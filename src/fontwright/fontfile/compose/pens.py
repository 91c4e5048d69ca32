"""How a real font's letters were made."""

from collections.abc import Mapping

import numpy as np

from fontwright.fontfile.compose.ink import Ink
from fontwright.fontfile.compose.workshop import pixel_size
from fontwright.glyphs.glyphset import Pen
from fontwright.glyphs.outline import Glyph


def pen_of(glyphs: Mapping[str, Glyph]) -> Pen:
    curved = [contour for letter in "OSC" if letter in glyphs for contour in glyphs[letter].contours]
    steps = [step for contour in curved for step in (contour.ends - contour.starts).tolist()]
    if steps and all(c.straight.all() for c in curved) and all(min(abs(s.real), abs(s.imag)) < 10 for s in steps):
        return Pen.PIXEL if pixel_size(glyphs) else Pen.RULED
    if all(letter in glyphs for letter in "aeinmu"):
        whites = [glyphs[letter].advance - Ink.of(glyphs[letter].contours).width for letter in "aeinmu"]
        if np.median(whites) < 0:
            return Pen.FREE
    if "-" not in glyphs:
        return Pen.RULED
    dash = Ink.of(glyphs["-"].contours)
    spans = (dash.span(dash.bottom + share * dash.height) for share in (0.08, 0.92))
    inset = min(min(left - dash.left, dash.right - right) for left, right in spans)
    return Pen.ROUNDED if inset > 0.1 * dash.height else Pen.RULED
