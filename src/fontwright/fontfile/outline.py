"""Outlines in font units. A point is a complex number, x + yj, and ink lies to the left of a contour."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Box = tuple[float, float, float, float]  # left, bottom, right, top


@dataclass(frozen=True)
class Contour:
    """A closed run of cubic segments. Row i holds the start of segment i and its two handles."""

    points: Points  # (segments, 3)
    straight: NDArray[np.bool_]  # (segments,)

    @property
    def starts(self) -> Points:
        return self.points[:, 0]

    @property
    def ends(self) -> Points:
        return np.concatenate([self.points[1:, 0], self.points[:1, 0]])

    def mapped(self, move: Callable[[Points], Points]) -> "Contour":
        return Contour(move(self.points), self.straight)

    def reversed(self) -> "Contour":
        return Contour(np.column_stack([self.ends, self.points[:, 2], self.points[:, 1]])[::-1], self.straight[::-1])

    def draw(self, pen: Any) -> None:
        rows = np.column_stack([self.points[:, 1:], self.ends]).view(np.float64).tolist()
        pen.moveTo((rows[-1][4], rows[-1][5]))
        for index, ((x1, y1, x2, y2, x, y), straight) in enumerate(zip(rows, self.straight.tolist(), strict=True)):
            if not straight:
                pen.curveTo((x1, y1), (x2, y2), (x, y))
            elif index < len(rows) - 1:
                pen.lineTo((x, y))
        pen.closePath()


@dataclass(frozen=True)
class Glyph:
    """Either contours, or components: the names of glyphs that have contours, each with an offset."""

    advance: float
    contours: tuple[Contour, ...] = ()
    components: tuple[tuple[str, complex], ...] = ()

    def mapped(self, move: Callable[[Points], Points], advance: float | None = None) -> "Glyph":
        contours = tuple(contour.mapped(move) for contour in self.contours)
        return Glyph(self.advance if advance is None else advance, contours)

    def samples(self, per_segment: int) -> Points:
        """Points along the contours, nodes among them."""
        controls = np.concatenate([np.column_stack([contour.points, contour.ends]) for contour in self.contours])
        points: Points = (controls @ bernstein(np.arange(per_segment) / per_segment).T).ravel()
        return points

    def box(self) -> Box:
        """The box of the nodes, which lie at the extremes while the glyph is upright."""
        nodes = np.concatenate([contour.starts for contour in self.contours])
        return nodes.real.min(), nodes.imag.min(), nodes.real.max(), nodes.imag.max()


def decomposed(glyph: Glyph, glyphs: Mapping[str, Glyph]) -> Glyph:
    parts = (Contour(c.points + offset, c.straight) for name, offset in glyph.components for c in glyphs[name].contours)
    return Glyph(glyph.advance, (*glyph.contours, *parts))


def rectangle(left: float, bottom: float, right: float, top: float) -> Contour:
    corners = np.array([complex(left, bottom), complex(right, bottom), complex(right, top), complex(left, top)])
    return Contour(straight_rows(corners, np.roll(corners, -1)), np.ones(4, bool))


def straight_rows(starts: Points, ends: Points) -> Points:
    """Rows of `Contour.points` for straight segments."""
    return np.column_stack([starts, (2 * starts + ends) / 3, (starts + 2 * ends) / 3])


def bernstein(t: NDArray[np.floating]) -> NDArray[np.floating]:
    """The weights of a cubic's four control points at each t, along a new last axis."""
    s = 1 - t
    return np.stack([s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t], axis=-1)


def unit(vectors: Points) -> Points:
    return vectors / (np.abs(vectors) + 1e-12)
