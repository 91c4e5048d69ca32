"""Many glyphs as one list of control points, and as the polygons that those give."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from fontwright.glyphs.outline import Contour, Glyph, Points, bernstein, neighbours, next_in_contour, straight_rows

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]

SIDE = 24.0  # units, at most, of a polygon's side


@dataclass(frozen=True)
class Mesh:
    """A line has only its node among the points, and a curve its handles too. A leg runs from a point to the next."""

    glyphs: Sequence[Glyph]
    points: Points
    before: Indices
    after: Indices
    straight: Flags  # its leg is a line
    is_node: Flags
    contour: Indices  # this and the next: what each point belongs to
    glyph: Indices
    corners: "csr_array"  # times the points, it gives the corners of polygons that follow the contours
    next_corner: Indices
    corner_contour: Indices
    corner_bounds: Indices  # each glyph's first, and then their number

    def glyphs_at(self, points: Points, advances: Sequence[float]) -> list[Glyph]:
        nodes = np.flatnonzero(self.is_node)
        first = self.after[nodes]
        curves = np.column_stack([points[nodes], points[first], points[self.after[first]]])
        straight = self.straight[nodes]
        rows = np.where(straight[:, None], straight_rows(points[nodes], points[first]), curves)
        cuts = np.flatnonzero(np.diff(self.contour[nodes])) + 1
        contours = map(Contour, np.split(rows, cuts), np.split(straight, cuts))
        pairs = zip(self.glyphs, advances, strict=True)
        return [Glyph(advance, tuple(next(contours) for _ in glyph.contours)) for glyph, advance in pairs]


def points_of(glyphs: Sequence[Glyph]) -> Points:
    """In a mesh's order."""
    contours = [contour for glyph in glyphs for contour in glyph.contours]
    rows, straight = np.concatenate([c.points for c in contours]), np.concatenate([c.straight for c in contours])
    points: Points = rows[_used(straight)]
    return points


def _used(straight: Flags) -> Flags:
    return np.column_stack([np.ones_like(straight), ~straight, ~straight])


def mesh_of(glyphs: Sequence[Glyph]) -> Mesh:
    """Each glyph must have contours."""
    from scipy.sparse import csr_array  # slow to import, and most fonts need none of it

    contours = [contour for glyph in glyphs for contour in glyph.contours]
    points, straight = points_of(glyphs), np.concatenate([contour.straight for contour in contours])
    sizes = np.array([len(contour.points) for contour in contours])
    contour = np.repeat(np.arange(len(contours)), sizes)
    glyph = np.repeat(np.arange(len(glyphs)), [len(one.contours) for one in glyphs])[contour]
    used = _used(straight)
    segment, role = np.nonzero(used)
    nodes = np.flatnonzero(role == 0)
    cubics = np.column_stack([nodes[:, None] + np.arange(3) * used, nodes[next_in_contour(sizes)]])

    counts = np.ceil(np.abs(np.diff(points[cubics])).sum(1) / SIDE).astype(np.intp).clip(1)
    owner = np.repeat(np.arange(len(nodes)), counts)
    t = (np.arange(len(owner)) - (counts.cumsum() - counts)[owner]) / counts[owner]
    weights = np.where(straight[owner, None], np.column_stack([1 - t, 0 * t, 0 * t, t]), bernstein(t))
    places = np.repeat(np.arange(len(owner)), 4), cubics[owner].ravel()
    return Mesh(
        glyphs,
        points,
        *neighbours(np.bincount(contour[segment])),
        straight[segment],
        role == 0,
        contour[segment],
        glyph[segment],
        csr_array((weights.ravel(), places), (len(owner), len(points))),
        next_in_contour(np.bincount(contour[owner])),
        contour[owner],
        np.append(0, np.bincount(glyph[owner]).cumsum()),
    )
