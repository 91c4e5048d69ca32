"""Moving the x-height, ascenders and descenders without changing the thickness of the strokes that lie on them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points, next_in_contour
from fontwright.glyphs.proportions import Proportions

# In units: how far on each side of a line everything moves as one.
OVERSHOOT, STROKE, SERIF = 25.0, 90.0, 70.0
LONG_DIAGONAL = 300.0  # units of height


def at_heights(points: Points, firsts: Sequence[int], own: Proportions, wanted: Proportions) -> Points:
    """`points` are rows of `Contour.points`, and `firsts` each contour's first. A dot or accent moves whole."""
    knots = [
        min(own.descender + SERIF, -OVERSHOOT - 20),
        -OVERSHOOT,
        STROKE,
        own.x_height - STROKE,
        own.x_height + OVERSHOOT,
    ]
    knots.append(max(own.ascender - SERIF, knots[-1] + 40))
    rise = wanted.x_height - own.x_height
    moves = [wanted.descender - own.descender, 0, 0, rise, rise, wanted.ascender - own.ascender]
    shifts: Floats = np.interp(points.imag, knots, moves)
    floating = np.minimum.reduceat(points[:, 0].imag, firsts) > own.x_height - OVERSHOOT
    sizes = np.diff(firsts, append=len(points))
    shifts[np.repeat(floating, sizes)] = rise
    return points + shifts * (1j + np.repeat(_leans(points[:, 0], sizes), sizes)[:, None] * (points.imag < 0))


def _leans(nodes: Points, sizes: NDArray[np.intp]) -> Floats:
    """Of the stroke by which each contour descends. A tail moves along it, or the diagonal of y would bend."""
    ends, contours = nodes[next_in_contour(sizes)], np.repeat(np.arange(len(sizes)), sizes)
    chords = ends - nodes
    long = (np.abs(chords.imag) > LONG_DIAGONAL) & (np.minimum(nodes.imag, ends.imag) < -OVERSHOOT)
    across, down = (np.bincount(contours, long * np.sign(chords.imag) * part) for part in (chords.real, chords.imag))
    return across / np.maximum(down, 1)
