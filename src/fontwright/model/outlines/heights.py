"""Moving the x-height, ascenders and descenders without changing the thickness of the strokes that lie on them."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points
from fontwright.glyphs.outlined import OLD_STYLE
from fontwright.glyphs.proportions import Proportions

# In units: how far on each side of a line everything moves as one.
OVERSHOOT, STROKE, SERIF = 25.0, 90.0, 70.0
SPACING_ACCENTS = "¯ˇ΄`"


def follows_x_height(key: str) -> bool:
    above = unicodedata.combining(key[0]) == 230 or key in SPACING_ACCENTS
    return key[0].islower() or key.endswith(OLD_STYLE) or above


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
    shifts[np.repeat(floating, np.diff(firsts, append=len(points)))] = rise
    return points + 1j * shifts
