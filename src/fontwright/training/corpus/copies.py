"""Telling when two files hold the same font: as TTF and OTF, say, or static and as a variable font's instance."""

import numpy as np

from fontwright.glyphs.charset import LETTERS
from fontwright.glyphs.glyphset import WIDTH, Floats
from fontwright.training.corpus.columns import name_key
from fontwright.training.corpus.packing import Style, unpack_fields

TOLERANCE = 3.0  # units; converting an outline's curves and rounding its points move it less than this
UNITS_PER_DEGREE = 3.0  # of slant


class Originals:
    """The fonts met so far. A copy has the family and weight of one, and each letter's metrics and mean field."""

    def __init__(self) -> None:
        self.seen: dict[tuple[str, float, int], list[tuple[str, Floats]]] = {}

    def of(self, style: Style) -> str:
        """The file of the font that this one copies, or else its own."""
        font, letters = style.font, len(LETTERS)
        depths = unpack_fields(font.fields[:letters]).mean((1, 2))
        likeness = np.concatenate([font.metrics[:letters].ravel(), depths, [font.slant * UNITS_PER_DEGREE]])
        # Shelved by the width of A, so that a family of thousands is not compared pair by pair.
        family, weight, shelf = name_key(font.family), style.place["wght"], int(font.metrics[0, WIDTH] / TOLERANCE)
        for near in (shelf, shelf - 1, shelf + 1):
            for file, other in self.seen.get((family, weight, near), ()):
                if np.abs(likeness - other).max() <= TOLERANCE:
                    return file
        self.seen.setdefault((family, weight, shelf), []).append((style.file, likeness))
        return style.file
