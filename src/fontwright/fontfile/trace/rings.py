"""The zero level of each field, as evenly spaced points. A whole font is one array, so that numpy loops."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

import contourpy
import numpy as np
from numpy.typing import NDArray

from fontwright.errors import FontwrightError
from fontwright.glyphs.glyphset import BOTTOM, LEFT_BEARING, PADDING, Floats, GlyphSet, cell_size
from fontwright.glyphs.outline import Points, neighbours

Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

STEP_CELLS = 0.66  # between points
STEP_RANGE = (3.0, 8.0)  # units
MIN_POINTS = 12
FIELDS_AT_ONCE = 8  # fresh memory for a whole font's takes longer to get than the contours take to find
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
    source: GlyphSet
    ring: Indices  # of each point
    before: Indices  # for each point, the index of the one before it on its ring
    after: Indices

    def moved(self, points: Points) -> "Rings":
        return replace(self, points=points)

    def only(self, kept: Mask) -> "Rings":
        """Those rings."""
        return _rings(self.points[kept[self.ring]], self.count[kept], self.step[kept], self.glyph[kept], self.source)

    def index(self, ring: Indices, place: Indices) -> Indices:
        return self.first[ring] + place % self.count[ring]

    def located(self, index: Indices) -> tuple[list[int], list[int]]:
        """The ring and the place of each of these points."""
        return self.ring[index].tolist(), (index - self.first[self.ring[index]]).tolist()

    def at(self, ring: Indices, place: Floats | Indices) -> Points:
        whole = np.floor(place).astype(np.intp)
        before, after = self.points[self.index(ring, whole)], self.points[self.index(ring, whole + 1)]
        points: Points = before + (after - before) * (place - whole)
        return points

    def depth(self, ring: Indices, points: Points) -> Floats:
        """The field of each ring's glyph at a point: how deep in the ink it lies."""
        glyph, size = self.glyph[ring], self.source.fields.shape[-1]
        left, bottom, width, top, _ = self.source.metrics[glyph].T
        column = np.clip((points.real - left + PADDING) / (width + 2 * PADDING) * size - 0.5, 0, size - 1.001)
        row = np.clip((top + PADDING - points.imag) / (top - bottom + 2 * PADDING) * size - 0.5, 0, size - 1.001)
        r, c, fields = row.astype(np.intp), column.astype(np.intp), self.source.fields
        upper, lower = (
            fields[glyph, at, c] * (c + 1 - column) + fields[glyph, at, c + 1] * (column - c) for at in (r, r + 1)
        )
        depths: Floats = upper * (r + 1 - row) + lower * (row - r)
        return depths

    @cached_property
    def edges(self) -> Points:
        """From each point to the next."""
        return self.points[self.after] - self.points

    @cached_property
    def turns(self) -> Floats:
        """The radians through which the ring turns at each point: positive round ink."""
        return np.angle(self.edges * self.edges[self.before].conj())

    def runs(self, opens: Mask, closes: Mask) -> tuple[Indices, Indices, Indices]:
        """From each opening point to the next closing point on its ring: the ring, the start and the end."""
        starts, stops = np.flatnonzero(opens), np.append(np.flatnonzero(closes), len(closes))
        ring = self.ring[starts]
        first, count = self.first[ring], self.count[ring]
        following = stops[np.searchsorted(stops, starts, side="right")]
        ends = np.where(following < first + count, following, stops[np.searchsorted(stops, first)] + count)
        return ring, starts - first, ends - first


def find_rings(glyphs: GlyphSet) -> Rings:
    """Specks of ink and pinholes are left out."""
    count, size, _ = glyphs.fields.shape
    if not (lines := list(_lines(glyphs.fields))):
        raise FontwrightError(f"The glyph for “{glyphs.characters[0]}” has no ink.")
    cells, ends = np.concatenate(lines), np.cumsum([len(line) for line in lines])
    first, last = np.append(0, ends[:-1]), ends - 1  # each line ends where it starts
    glyph = (cells[first, 1] // (size + 2)).astype(np.intp)
    owner = np.repeat(glyph, last - first + 1)
    metrics = glyphs.metrics.astype(np.float64)
    across, up = cell_size(metrics, size).T
    x = (cells[:, 0] - 0.5) * across[owner] + (metrics[:, LEFT_BEARING] - PADDING)[owner]
    y = (cells[:, 1] - owner * (size + 2) - 0.5) * up[owner] + (metrics[:, BOTTOM] - PADDING)[owner]

    swept = np.append(0, np.cumsum(x[:-1] * y[1:] - x[1:] * y[:-1]))
    area, largest = np.abs(swept[last] - swept[first]) / 2, np.zeros(count)
    np.maximum.at(largest, glyph, area)
    if largest.min() < 1:
        raise FontwrightError(f"The glyph for “{glyphs.characters[largest.argmin()]}” has no ink.")
    kept = area >= np.minimum(largest / 4, np.maximum(SPECK_AREA, SPECK_SHARE * largest))[glyph]
    first, last, glyph = first[kept], last[kept], glyph[kept]

    along = np.append(0, np.cumsum(np.sqrt(np.diff(x) ** 2 + np.diff(y) ** 2)))
    length = along[last] - along[first]
    step = np.clip(STEP_CELLS * np.maximum(across, up), *STEP_RANGE)[glyph]
    counts = np.maximum(MIN_POINTS, np.rint(length / step)).astype(np.intp)
    places = np.repeat(along[first], counts) + counting(counts) * np.repeat(length / counts, counts)
    return _rings(np.interp(places, along, x + 1j * y), counts, length / counts, glyph, glyphs)


def _rings(points: Points, counts: Indices, step: Floats, glyph: Indices, source: GlyphSet) -> Rings:
    ring = np.repeat(np.arange(len(counts)), counts)
    return Rings(points, np.cumsum(counts) - counts, counts, step, glyph, source, ring, *neighbours(counts))


def _lines(fields: Floats) -> Iterator[Floats]:
    """In cells, as if the fields stood one above another, each in a frame one cell wide."""
    side = fields.shape[-1] + 2
    strip = np.full((FIELDS_AT_ONCE, side, side), -float(PADDING))
    xs, ys = np.meshgrid(np.arange(float(side)), np.arange(float(FIELDS_AT_ONCE * side)))
    for done in range(0, len(fields), FIELDS_AT_ONCE):
        some = fields[done : done + FIELDS_AT_ONCE]
        strip[: len(some), 1:-1, 1:-1], strip[len(some) :] = some[:, ::-1], -PADDING  # so that y runs upwards
        generator = contourpy.contour_generator(xs, ys, strip.reshape(-1, side), line_type="Separate")
        offset = np.array([0, done * side])
        yield from (line + offset for line in cast(list[Floats], generator.lines(0.0)))


def counting(counts: Indices) -> Indices:
    """0 to n - 1 for each n, one after another."""
    return np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
