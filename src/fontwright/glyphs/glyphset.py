"""`GlyphSet` and its coordinates.

Lengths are font units, at 1000 to the em, with y up from the baseline. Glyphs are held upright: a slanted font is
sheared about `SLANT_PIVOT` first, so that italics line up with romans and their stems are vertical in the field.

A field is a square grid over the glyph's ink box plus `PADDING` on each side, top row first, sampled at cell
centres. Its values are distances to the outline, positive in the ink, clipped at `FIELD_RANGE`.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Box = tuple[float, float, float, float]  # left, bottom, right, top

UNITS_PER_EM = 1000
CAP_HEIGHT = 700
SLANT_PIVOT = 250
PADDING = 40
FIELD_RANGE = 64
FIELD_SIZE = 64

# The columns of `GlyphSet.metrics`. A combining mark has no advance, and its origin is the centre of its base.
LEFT_BEARING, BOTTOM, WIDTH, TOP, RIGHT_BEARING = range(5)
METRIC_COUNT = 5


class Pen(Enum):
    """How the letters were made, which decides how far their outlines are tidied."""

    RULED = auto()  # straight stems, sharp corners
    ROUNDED = auto()  # straight stems, soft ends
    FREE = auto()  # by hand
    PIXEL = auto()  # on a coarse grid


@dataclass(frozen=True)
class GlyphSet:
    characters: str
    fields: Floats  # (characters, size, size)
    metrics: Floats  # (characters, METRIC_COUNT)
    word_space: float
    slant: float = 0.0  # degrees, positive to the right
    pen: Pen | None = None  # None leaves the back end to judge

    def only(self, characters: str) -> "GlyphSet":
        rows = [self.characters.index(character) for character in characters]
        return replace(self, characters=characters, fields=self.fields[rows], metrics=self.metrics[rows])

    def field(self, character: str) -> Floats:
        field: Floats = self.fields[self.characters.index(character)]
        return field

    def metric(self, character: str, column: int) -> float:
        return float(self.metrics[self.characters.index(character), column])

    def advance(self, character: str) -> float:
        return sum(self.metric(character, column) for column in (LEFT_BEARING, WIDTH, RIGHT_BEARING))

    def cell_size(self, character: str) -> tuple[float, float]:
        """The width and height of one cell of the character's field."""
        metrics = self.metrics[self.characters.index(character)].astype(np.float64)
        across, down = cell_size(metrics, self.fields.shape[-1]).tolist()
        return across, down


def cell_size(metrics: Floats, size: int = FIELD_SIZE) -> Floats:
    """The width and the height of a field's cell in font units, along the last axis."""
    extent = metrics[..., WIDTH : TOP + 1].copy()
    extent[..., 1] -= metrics[..., BOTTOM]
    sizes: Floats = (extent + 2 * PADDING) / size
    return sizes
