"""The zero level of each field, as evenly spaced points. A whole font goes in one array, so that numpy does the loops."""

from dataclasses import dataclass
from functools import cached_property

import contourpy
import numpy as np
from numpy.typing import NDArray

from fontwright.errors import FontwrightError
from fontwright.fontfile.outline import Points, unit
from fontwright.glyphs.glyphset import LEFT_BEARING, PADDING, TOP, Floats, GlyphSet

Indices = NDArray[np.intp]

STEP_RANGE = (2.5, 7.0)  # units between points; within it, half a cell
MIN_POINTS = 12
SPECK_AREA = 260.0  # square units
SPECK_SHARE = 0.004  # of the glyph's largest ring


@dataclass(frozen=True)
class Rings:
    """Ring r has `count[r]` points from `first[r]`. A place on a ring is counted in points, and wraps around."""

    points: Points
    first: Indices
    count: Indices
    step: Floats  # (rings,) units between points
    glyph: Indices  # (rings,) index into the characters

    @cached_property
    def ring(self) -> Indices:
        """The ring of each point."""
        return np.repeat(np.arange(len(self.first)), self.count)

    @cached_property
    def place(self) -> Indices:
        """The place of each point on its ring."""
        return np.arange(len(self.points)) - self.first[self.ring]

    def index(self, ring: Indices, place: Indices) -> Indices:
        return self.first[ring] + place % self.count[ring]

    def neighbour(self, offset: int) -> Indices:
        """For each point, the index of the one `offset` places on."""
        return self.index(self.ring, self.place + offset)

    def at(self, ring: Indices, place: Floats | Indices) -> Points:
        whole = np.floor(place).astype(np.intp)
        before, after = self.points[self.index(ring, whole)], self.points[self.index(ring, whole + 1)]
        points: Points = before + (after - before) * (place - whole)
        return points

    def heading(self, reach: int) -> Points:
        """The direction at each point, over `reach` points to either side."""
        return unit(self.points[self.neighbour(reach)] - self.points[self.neighbour(-reach)])


def find_rings(glyphs: GlyphSet) -> Rings:
    """Specks of ink and pinholes are left out."""
    size = glyphs.fields.shape[-1]
    strip = np.pad(glyphs.fields, ((0, 0), (1, 1), (1, 1)), constant_values=-PADDING).reshape(-1, size + 2)
    found: dict[int, list[tuple[float, Points]]] = {index: [] for index in range(len(glyphs.characters))}
    cells = [glyphs.cell_size(character) for character in glyphs.characters]
    for line in contourpy.contour_generator(z=strip, line_type="Separate").lines(0.0):
        line = np.asarray(line)[::-1]  # rows run downwards, which turns the contours round
        index = int(line[0, 1] // (size + 2))
        across, down = cells[index]
        x = glyphs.metrics[index, LEFT_BEARING] - PADDING + (line[:, 0] - 0.5) * across
        y = glyphs.metrics[index, TOP] + PADDING - (line[:, 1] - index * (size + 2) - 0.5) * down
        found[index].append((abs(x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2, x + 1j * y))

    rings, steps, owners = [], [], []
    for index, lines in found.items():
        largest = max((area for area, _ in lines), default=0.0)
        if largest < 1:
            raise FontwrightError(f"The glyph for “{glyphs.characters[index]}” has no ink.")
        for area, closed in lines:
            if area >= min(largest / 4, max(SPECK_AREA, SPECK_SHARE * largest)):
                along = np.concatenate([[0], np.cumsum(np.abs(closed[1:] - closed[:-1]))])
                count = max(
                    MIN_POINTS, round(along[-1] / min(max(max(cells[index]) / 2, STEP_RANGE[0]), STEP_RANGE[1]))
                )
                rings.append(np.interp(np.arange(count) * (along[-1] / count), along, closed))
                steps.append(along[-1] / count)
                owners.append(index)
    counts = np.array([len(ring) for ring in rings])
    return Rings(np.concatenate(rings), np.cumsum(counts) - counts, counts, np.array(steps), np.array(owners))
