"""A glyph's colour: how thick its strokes are on average."""

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points, bernstein, next_in_contour
from fontwright.training.outlines.matching.rings import Indices

STEPS = 4  # along a segment
LEAST_GROWTH = 0.12  # of a glyph's strokes with its stem; with less, it has no weights to speak of
FURTHEST = 35.0  # units of stem by which a glyph is corrected
_WEIGHTS = bernstein(np.arange(STEPS) / STEPS).T


def colours(tables: Points, sizes: Indices) -> Floats:
    """Twice the area over the perimeter, for each table of a glyph whose contours have `sizes` segments."""
    cubics = np.concatenate([tables, tables[:, next_in_contour(sizes), :1]], axis=2)
    ring = (cubics @ _WEIGHTS).reshape(len(tables), -1)
    following = ring[:, next_in_contour(STEPS * sizes)]
    thickness: Floats = (ring.conj() * following).imag.sum(1) / np.abs(following - ring).sum(1)
    return thickness


def in_colour(points: Points, sizes: Indices, real: Floats, masters: Floats, span: float) -> Points:
    """Each font's glyph made lighter or bolder until it has the colour of the one that it stands for.

    `masters` are the sums of the fonts, whose stems differ by `span`.
    """
    ends = np.tensordot(masters[[0, -1]], points, 1)
    growth = float(np.diff(colours(ends, sizes))[0]) / span
    if growth < LEAST_GROWTH:
        return points
    stems = np.clip((real - colours(points, sizes)) / growth, -FURTHEST, FURTHEST)
    corrected: Points = points + stems[:, None, None] * (ends[1] - ends[0]) / span
    return corrected
