"""A bolder pixel font, on its own grid."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from fontwright.fontfile.compose import fixed_pitch
from fontwright.fontfile.compose.edits import moved, polygon, united
from fontwright.fontfile.compose.ink import Ink
from fontwright.fontfile.compose.workshop import pixel_size
from fontwright.glyphs.charset import LETTERS
from fontwright.glyphs.outline import Contour, Glyph, Outlines, unit
from fontwright.glyphs.repertoire import is_mark
from fontwright.model.outlines.spacing import in_pitch

NOTICED = 1.15  # a factor on the stem, from which it gains a pixel
IN_LINE = 0.01  # radians


def heavier(outlines: Outlines, stem: float, factor: float) -> Outlines:
    """Upright strokes gain whole pixels. None can be taken away."""
    if factor < NOTICED:
        return outlines
    pixel, pitch = pixel_size(outlines.glyphs), fixed_pitch(outlines.glyphs)
    glyphs = outlines.glyphs
    for _ in range(max(round(stem * (factor - 1) / pixel), 1)):
        glyphs = {key: one if is_mark(key) else _smeared(one, pixel) for key, one in glyphs.items()}
    if pitch is None:
        return replace(outlines, glyphs=glyphs)
    pitch = max(glyphs[key].advance for key in LETTERS)
    glyphs = {key: in_pitch(one, pitch, pixel) if one.advance else one for key, one in glyphs.items()}
    return replace(outlines, glyphs=glyphs, word_space=pitch)


def _smeared(glyph: Glyph, pixel: float) -> Glyph:
    """Printed twice, a pixel apart. A gap that this would fill is first given another column."""
    levels = np.unique(np.concatenate([contour.starts.imag for contour in glyph.contours]).round())
    ink, cuts = Ink.of(glyph.contours), [-np.inf]
    rows = (ink.runs(float(low + high) / 2) for low, high in pairwise(levels))
    gaps = {(left[1], right[0]) for runs in rows for left, right in pairwise(runs)}
    for start, end in sorted(gaps, key=lambda gap: gap[1]):
        if pixel / 2 < end - start < 1.5 * pixel and cuts[-1] < start:
            cuts.append(end - pixel / 2)
    opened = glyph.mapped(lambda points: points + pixel * np.searchsorted(cuts[1:], points.real))
    copies = [contour for share in (0, 0.5, 1) for contour in moved(opened.contours, share * pixel)]
    return Glyph(glyph.advance + pixel * len(cuts), tuple(map(_by_its_corners, united(copies))))


def _by_its_corners(contour: Contour) -> Contour:
    headings = unit(contour.ends - contour.starts)
    corners = contour.starts[np.abs(headings - np.roll(headings, 1)) > IN_LINE]
    return polygon(*corners) if contour.straight.all() and len(corners) > 2 else contour
